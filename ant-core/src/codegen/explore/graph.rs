//! What exploring finds: the states, and the values that each stands for.

use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{EntityRef, PrimaryMap, Spent};
use crate::brain::{Brain, Instruction, StateId};
use crate::codegen::cfg::{Cfg, NodeId, Slot};
use crate::codegen::liveness::Liveness;

/// The target of a path that ends in an error, or in a call that is not expanded yet.
pub const NOWHERE: StateId = StateId::MAX;

/// A state, and an outcome of its instruction.
pub type Edge = (StateId, bool);

/// What an ant knows of itself before its first instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Start {
    /// The way that it faces, 0 to 5.
    pub heading: u8,
    /// Whether it holds food.
    pub carrying: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub node: NodeId,
    pub instruction: Instruction,
    /// How the search first got here.
    pub arrival: Arrival,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// `None` at the start.
    pub from: Option<Edge>,
    /// The last call of a shared frame on the way, and the last `become`. Each is the halt if there was none.
    pub entered: NodeId,
    pub role: NodeId,
}

#[derive(Clone, Debug)]
pub struct StateGraph {
    pub states: Vec<State>,
    /// Each start, with its first state.
    pub starts: Vec<(Start, StateId)>,
    /// Row `n + 1` is the node of state `n`, then the values of the slots that are live there.
    pub identities: Interner,
    pub heap: Interner,
    /// Each state, with each comment node that leads to it.
    pub comments: Vec<(StateId, NodeId)>,
    pub reached: PrimaryMap<NodeId, bool>,
    /// The placeholders that ants reach. The graph is whole only if there are none.
    pub unexpanded: Vec<NodeId>,
    /// The limit that stopped the search, if one did.
    pub exhausted: Option<Exhausted>,
}

/// A state graph, with what is needed to read it.
#[derive(Clone, Debug)]
pub struct Explored {
    pub cfg: Cfg,
    pub liveness: Liveness,
    pub graph: StateGraph,
}

#[derive(Clone, Debug)]
pub enum Exhausted {
    States,
    /// At this loop, in which these slots were changing.
    FreeSteps(NodeId, Vec<Slot>),
    Budget(Spent),
}

impl StateGraph {
    pub fn identity(&self, state: usize) -> &[Value] {
        self.identities.get(SliceId::new(state + 1))
    }

    /// Each live slot of a state, with its value.
    pub fn values(&self, state: usize, liveness: &Liveness) -> impl Iterator<Item = (Slot, Value)> {
        liveness.slots(self.states[state].node).zip(self.identity(state)[1..].iter().copied())
    }

    pub fn show(&self, value: Value, cfg: &Cfg) -> String {
        value.show(&self.heap, &cfg.data)
    }

    /// The table of a whole graph that has no errors.
    pub fn brain(&self) -> Brain {
        let instructions = self.states.iter().map(|state| state.instruction).collect();
        Brain::new(instructions).expect("every path without an error leads to a state")
    }

    /// About how much memory it takes, with what merging will need.
    pub fn bytes(&self) -> usize {
        self.states.len() * 4 * size_of::<State>()
            + self.identities.bytes()
            + 2 * size_of_val(&self.comments[..])
    }
}
