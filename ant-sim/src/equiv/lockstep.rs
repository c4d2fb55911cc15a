//! Decides whether two brains act alike in every round, by the algorithm of Hopcroft and Karp.

use petgraph::unionfind::UnionFind;

use super::graph::{Graph, NodeId, is_action};

/// Returns whether two brains run the same action, or both no action, in every round, whatever their tests find.
pub(super) fn act_alike([a, b]: &[Graph; 2]) -> bool {
    let offset = a.nodes().len() as NodeId;
    // Only a pair that joins two sets is examined, so there are fewer such pairs than nodes.
    let mut assumed_alike = UnionFind::<NodeId>::new(a.nodes().len() + b.nodes().len());
    let mut pending = vec![(0, 0)];
    while let Some((in_a, in_b)) = pending.pop() {
        if !assumed_alike.union(in_a, offset + in_b) {
            continue;
        }
        let first = a[in_a];
        let second = b[in_b];
        if first.op != second.op {
            if is_action(first.op) || is_action(second.op) {
                return false;
            }
            // Two different tests can disagree.
            pending.extend([(first.yes, second.no), (first.no, second.yes)]);
        }
        pending.extend([(first.no, second.no), (first.yes, second.yes)]);
    }
    true
}
