//! The result of exploration: the states, and the node and live values that each stands for.

use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{EntityRef, PrimaryMap, StopReason};
use crate::brain::{Brain, Instruction, Op, REST_ROUNDS, StateId};
use crate::codegen::cfg::{Cfg, Node, NodeId, Slot};
use crate::codegen::liveness::Liveness;

/// The target of a path that ends in an error, or in a call that is not inlined yet.
pub const NOWHERE: StateId = StateId::MAX;

/// A state, and an outcome of its instruction.
pub type Edge = (StateId, bool);

/// The initial conditions of an ant. In a match every ant has the default: it faces direction 0 and holds no food.
///
/// ```
/// use ant_core::Start;
///
/// let brain = ant_core::compile("if carrying { drop } else { turn Left }")?;
/// let laden = Start { heading: 0, carrying: true };
/// let map = brain.source_map_for(&[laden])?;
/// let first = map.start(laden).unwrap();
/// assert_eq!(map.sources().text(map.span(first).unwrap()), "drop");
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Start {
    /// The direction that the ant faces, from 0 to 5. A larger number is taken modulo 6.
    pub heading: u8,
    /// Whether the ant holds food.
    pub carrying: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub node: NodeId,
    pub instruction: Instruction,
    /// How the search first reached this state.
    pub arrival: Arrival,
}

/// How a path reached a state. Error messages follow these backwards to show the path.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The edge that the path took last, or `None` at the start.
    pub from: Option<Edge>,
    /// The last jump into a shared frame on the path, or the halt node if there was none.
    pub last_shared_entry: NodeId,
    /// The last `become` on the path, or the halt node if there was none.
    pub last_become: NodeId,
}

#[derive(Clone, Debug)]
pub struct StateGraph {
    pub states: Vec<State>,
    /// Each start, with its first state.
    pub starts: Vec<(Start, StateId)>,
    /// The key of each state: its node, and then the values of the slots that are live there. State `n` has slice
    /// `n + 1`, since slice 0 is the empty slice.
    pub keys: Interner,
    /// The elements and fields of the compound values in the keys.
    pub interner: Interner,
    /// Each state, with each comment node that leads to it.
    pub comments: Vec<(StateId, NodeId)>,
    /// Whether some path reaches each node.
    pub reached: PrimaryMap<NodeId, bool>,
    /// The placeholder nodes that ants reach. The graph is complete only if there are none.
    pub unexpanded: Vec<NodeId>,
    /// The limit that stopped the search, if one did.
    pub limit_exceeded: Option<LimitExceeded>,
}

/// A state graph, with the control-flow graph and the liveness that its keys refer to.
#[derive(Clone, Debug)]
pub struct Explored {
    pub cfg: Cfg,
    pub liveness: Liveness,
    pub graph: StateGraph,
}

/// A limit that stopped the exploration.
#[derive(Clone, Debug)]
pub enum LimitExceeded {
    /// There are too many states before merging.
    States,
    /// This loop took too many steps with no instruction, while these slots kept changing.
    StepsWithoutInstruction(NodeId, Vec<Slot>),
    Budget(StopReason),
}

impl StateGraph {
    /// Returns the key of a state: its node, and then the values of its live slots.
    pub fn key(&self, state: usize) -> &[Value] {
        self.keys.get(SliceId::new(state + 1))
    }

    /// Returns each live slot of a state, with its value.
    pub fn values(&self, state: usize, liveness: &Liveness) -> impl Iterator<Item = (Slot, Value)> {
        liveness.slots(self.states[state].node).zip(self.key(state)[1..].iter().copied())
    }

    pub fn show(&self, value: Value, cfg: &Cfg) -> String {
        value.show(&self.interner, &cfg.data)
    }

    /// Returns the unmerged brain. Panics unless the graph is complete and has no errors.
    pub fn brain(&self) -> Brain {
        let instructions = self.states.iter().map(|state| state.instruction).collect();
        Brain::new(instructions).expect("every path without an error leads to a state")
    }

    /// Returns the approximate memory of the graph, including what merging will need.
    pub fn bytes(&self) -> usize {
        self.states.len() * 4 * size_of::<State>() + self.keys.bytes() + 2 * size_of_val(&self.comments[..])
    }
}

/// Returns whether the failure of `op` at `node` must be explored as an outcome of its own. A `sense` whose outcomes
/// lead to the same node, as in a `wait`, need not be.
pub fn can_fail(op: Op, node: &Node) -> bool {
    op.is_test() && !(matches!(op, Op::Sense(..)) && node.yes == node.no)
}

/// Returns the number of rounds that an instruction takes when it has this outcome.
pub fn rounds(op: Op, outcome: bool) -> i64 {
    if outcome && matches!(op, Op::Move) { 1 + i64::from(REST_ROUNDS) } else { 1 }
}
