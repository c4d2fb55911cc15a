//! A brain in a normal form, in which instructions that behave alike are spelled alike.

use std::ops::Index;

use ant_core::{Brain, Cond, Instruction, Op, Place};

/// The index of a node. The first nodes are the brain's states, under their own numbers.
pub(super) type NodeId = u32;

/// The action of drawing a random number, which every `Flip` does.
pub(super) const DRAW: Op = Op::Flip(1);

/// The game's random numbers are below this bound, so all odds from here up succeed on 0 alone.
const RANDOM_BOUND: u32 = 16_384;

/// A brain's states, with two changes:
///
/// - A `Flip` is two nodes: the action [`DRAW`], and then a test of the number that was drawn.
/// - A test that always has the same next state is a `Goto`.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    nodes: Vec<Instruction>,
    state_count: usize,
}

impl Graph {
    pub fn new(brain: &Brain) -> Self {
        let mut nodes = brain.states().to_vec();
        let state_count = nodes.len();
        for state in 0..state_count {
            let Instruction { op, yes, no } = nodes[state];
            match op {
                Op::Sense(..) => nodes[state] = test(op, yes, no),
                Op::Flip(odds) => {
                    nodes[state] = Instruction::then(DRAW, nodes.len() as NodeId);
                    nodes.push(test(Op::Flip(odds.min(RANDOM_BOUND)), yes, no));
                }
                _ => {}
            }
        }
        Graph { nodes, state_count }
    }

    pub fn nodes(&self) -> &[Instruction] {
        &self.nodes
    }

    /// Returns how many of the nodes are states of the brain.
    pub fn state_count(&self) -> usize {
        self.state_count
    }
}

impl Index<NodeId> for Graph {
    type Output = Instruction;

    fn index(&self, node: NodeId) -> &Instruction {
        &self.nodes[node as usize]
    }
}

/// Returns whether a node's operation can change the game. Every other node only chooses the next one.
pub(super) fn is_action(op: Op) -> bool {
    !matches!(op, Op::Goto | Op::Sense(..) | Op::Flip(2..))
}

fn test(op: Op, yes: NodeId, no: NodeId) -> Instruction {
    match op {
        Op::Flip(1) | Op::Sense(Place::Here, Cond::Friend) => Instruction::then(Op::Goto, yes),
        Op::Sense(Place::Here, Cond::Rock | Cond::Foe | Cond::FoeWithFood) => Instruction::then(Op::Goto, no),
        _ if yes == no => Instruction::then(Op::Goto, yes),
        _ => Instruction::new(op, yes, no),
    }
}
