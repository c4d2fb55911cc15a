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
        let states = brain.states();
        let is_flip = |state: &Instruction| matches!(state.op, Op::Flip(_));
        let mut nodes = Vec::with_capacity(states.len() + states.iter().copied().filter(is_flip).count());
        nodes.extend(states.iter().copied().map(simplified));
        for (id, _) in states.iter().enumerate().filter(|(_, state)| is_flip(state)) {
            let test = nodes[id];
            nodes[id] = Instruction::then(DRAW, nodes.len() as NodeId);
            nodes.push(test);
        }
        Graph { nodes, state_count: states.len() }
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

/// Returns an instruction that chooses the same next state, in its simplest spelling. A `Flip` may lose its draw.
pub(super) fn simplified(instruction: Instruction) -> Instruction {
    let Instruction { op, yes, no } = instruction;
    match op {
        Op::Flip(1) | Op::Sense(Place::Here, Cond::Friend) => Instruction::then(Op::Goto, yes),
        Op::Sense(Place::Here, Cond::Rock | Cond::Foe | Cond::FoeWithFood) => Instruction::then(Op::Goto, no),
        Op::Flip(_) | Op::Sense(..) if yes == no => Instruction::then(Op::Goto, yes),
        Op::Flip(odds) => Instruction::new(Op::Flip(odds.min(RANDOM_BOUND)), yes, no),
        _ => instruction,
    }
}
