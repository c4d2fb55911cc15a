//! A brain with its idle instructions skipped.

use ant_core::{Instruction, Op, StateId};

use super::graph::{DRAW, Graph};
use super::idle::idle_nodes;

/// A brain in which each state stands for the first instruction from there on that is not idle.
#[derive(Clone, Debug)]
pub(super) struct Reduced {
    graph: Graph,
    /// Whether each node is idle.
    idle: Vec<bool>,
    /// For each state, the first state that is not idle. If there is none, this is the first state that repeats.
    resolved: Vec<StateId>,
}

impl Reduced {
    /// Skips every idle instruction.
    pub fn new(graph: Graph) -> Self {
        let idle = idle_nodes(&graph);
        Reduced::skipping(graph, idle)
    }

    /// Returns the same brain with only its `Goto`s skipped, so that every test with two targets counts.
    pub fn with_every_test(&self) -> Self {
        let idle = self.graph.nodes().iter().map(|node| node.op == Op::Goto).collect();
        Reduced::skipping(self.graph.clone(), idle)
    }

    fn skipping(graph: Graph, idle: Vec<bool>) -> Self {
        let mut resolved: Vec<StateId> = (0..graph.state_count() as StateId).collect();
        let mut seen = vec![false; graph.state_count()];
        let mut chain = Vec::new();
        for mut state in 0..graph.state_count() as StateId {
            chain.clear();
            while idle[state as usize] && !seen[state as usize] {
                seen[state as usize] = true;
                chain.push(state);
                state = graph[state].yes;
            }
            // If the chain has run into itself, the states of that loop resolve to themselves.
            for &link in chain.iter().take_while(|&&link| link != state) {
                resolved[link as usize] = resolved[state as usize];
            }
        }
        Reduced { graph, idle, resolved }
    }

    pub fn state_count(&self) -> usize {
        self.resolved.len()
    }

    /// Returns the first state from `state` on that is not idle or, if there is none, the first that repeats.
    pub fn resolve(&self, state: StateId) -> StateId {
        self.resolved[state as usize]
    }

    /// Returns the first instruction from `state` on that is not idle. A `Flip` whose result changes nothing is
    /// [`DRAW`]. If the ant idles for ever, this is a `Goto` to itself.
    pub fn instruction(&self, state: StateId) -> Instruction {
        let state = self.resolve(state);
        let node = self.graph[state];
        if self.is_idle(state) {
            Instruction::then(Op::Goto, state)
        } else if node.op != DRAW {
            node
        } else if self.is_idle(node.yes) {
            Instruction::then(DRAW, self.graph[node.yes].yes)
        } else {
            self.graph[node.yes]
        }
    }

    pub fn is_idle(&self, state: StateId) -> bool {
        self.idle[state as usize]
    }

    /// Returns whether an ant in `state` idles for ever.
    pub fn has_stopped(&self, state: StateId) -> bool {
        self.is_idle(self.resolve(state))
    }

    /// Returns the state that follows an idle state. Of a test's two equivalent targets, this is the first.
    pub fn after_idle(&self, state: StateId) -> StateId {
        self.graph[state].yes
    }

    /// Returns the operation of a `Sense` or `Flip` that has two targets, if its result changes nothing.
    pub fn ignored_test(&self, state: StateId) -> Option<Op> {
        let test = if self.graph[state].op == DRAW { self.graph[state].yes } else { state };
        let op = self.graph[test].op;
        (self.is_idle(test) && op != Op::Goto).then_some(op)
    }
}

/// Returns the next instruction of each brain that is not idle.
pub(super) fn instructions([a, b]: &[Reduced; 2], [in_a, in_b]: [StateId; 2]) -> [Instruction; 2] {
    [a.instruction(in_a), b.instruction(in_b)]
}

/// Returns whether the next instructions of the two brains that are not idle have different operations.
pub(super) fn differ(brains: &[Reduced; 2], states: [StateId; 2]) -> bool {
    let [a, b] = instructions(brains, states);
    a.op != b.op
}
