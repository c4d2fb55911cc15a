//! Decides whether two brains act alike in every round, by the algorithm of Hopcroft and Karp.

use ant_core::{Brain, Op, StateId};
use petgraph::unionfind::UnionFind;

use super::graph::{DRAW, simplified};

/// Returns whether two brains run the same action, or both no action, in every round, whatever their tests find.
///
/// This reads the brains' own states, because making a [`Graph`](super::graph::Graph) of a large brain costs about as
/// much as the whole search.
pub(super) fn act_alike(a: &Brain, b: &Brain) -> bool {
    let [a, b] = [a.states(), b.states()];
    let offset = a.len() as StateId;
    // Only a pair that joins two sets is examined, so there are fewer such pairs than states.
    let mut assumed_alike = UnionFind::<StateId>::new(a.len() + b.len());
    let mut pending = vec![(0, 0)];
    while let Some((in_a, in_b)) = pending.pop() {
        if !assumed_alike.union(in_a, offset + in_b) {
            continue;
        }
        let first = a[in_a as usize];
        let second = b[in_b as usize];
        if action(first.op) != action(second.op) {
            return false;
        }
        let first = simplified(first);
        let second = simplified(second);
        if first.op != second.op {
            // Two different tests can disagree.
            pending.extend([(first.yes, second.no), (first.no, second.yes)]);
        }
        if first.yes != first.no || second.yes != second.no {
            pending.push((first.no, second.no));
        }
        pending.push((first.yes, second.yes));
    }
    true
}

/// Returns what an operation does to the game, if anything.
fn action(op: Op) -> Option<Op> {
    match op {
        Op::Goto | Op::Sense(..) => None,
        Op::Flip(_) => Some(DRAW),
        _ => Some(op),
    }
}
