//! State exploration: takes the control-flow graph and its liveness, and returns the graph of states.
//!
//! A state is an instruction's node together with the values that are live there. From each state the explorer
//! takes both outcomes of the instruction, and [interprets](interpret) the nodes up to the next
//! instruction. This is an explicit-state search, as in a model checker. It is breadth first, so the path that an
//! error shows is a shortest one.

mod call_trace;
mod errors;
mod graph;
mod inputs;
mod interpret;
mod memory;
mod replay;
mod search;
mod steps;
mod timers;
mod warnings;

pub use call_trace::CallTrace;
pub use graph::{Edge, Explored, LimitExceeded, Start, can_fail, rounds};
pub use inputs::dead_inputs;
pub use memory::Memory;
pub use replay::{calls_made, trace_calls, visit_edges};
pub use steps::{StepInterpreter, Stop};

use super::cfg::{Cfg, HALT, NodeId};
use super::liveness::Liveness;
use crate::analysis::Analysis;
use crate::analysis::values::{Interner, Value};
use crate::base::{Budget, Diagnostic, Limits, Set, Span, filled};
use graph::{Arrival, StateGraph};

const AT_THE_START: Arrival = Arrival { from: None, last_shared_entry: HALT, last_become: HALT };

/// Explores every path from each of `starts`. Returns the state graph, and the errors and warnings on its paths.
/// `interner` holds the parts of the constants in `cfg`.
pub fn explore(
    analysis: &Analysis,
    cfg: &Cfg,
    liveness: &Liveness,
    interner: &Interner,
    starts: &[Start],
    budget: &Budget,
) -> (StateGraph, Vec<Diagnostic>) {
    let mut explorer = Explorer::new(Some(analysis), cfg, liveness, interner.clone(), budget);
    explorer.search(starts);
    explorer.report_timeouts();
    (StateGraph { interner: explorer.memory.interner, ..explorer.graph }, explorer.diagnostics)
}

/// The state of one exploration. Each submodule adds methods to it.
struct Explorer<'a> {
    /// The analysis, which only diagnostics need. It is `None` when a finished graph is replayed.
    analysis: Option<&'a Analysis>,
    cfg: &'a Cfg,
    liveness: &'a Liveness,
    limits: Limits,
    charged: Charged<'a>,
    graph: StateGraph,
    memory: Memory,
    /// The edge that is being followed.
    arrival: Arrival,
    /// A buffer for the key of a state, which is reused to avoid allocation.
    key_buffer: Vec<Value>,
    /// The comment nodes passed since the last instruction.
    comments: Vec<NodeId>,
    /// The calls that are made on each edge. Only [`calls_made`] records them.
    calls: Option<Set<(Option<Edge>, Span)>>,
    /// Where calls start and end. Only [`trace_calls`] records that.
    call_trace: Option<CallTrace>,
    diagnostics: Vec<Diagnostic>,
    /// The spans that have an error already.
    reported: Set<Span>,
    /// The spans that have a warning already.
    warned: Set<Span>,
    /// The instructions on which an `exactly` ran out of rounds.
    timeouts: Vec<timers::Timeout>,
}

/// The work and memory that have been charged to the budget so far.
struct Charged<'a> {
    budget: &'a Budget,
    steps: usize,
    bytes: usize,
    /// The amount of work at which the budget is charged next.
    next_charge: usize,
}

impl<'a> Explorer<'a> {
    fn new(
        analysis: Option<&'a Analysis>,
        cfg: &'a Cfg,
        liveness: &'a Liveness,
        interner: Interner,
        budget: &'a Budget,
    ) -> Self {
        let graph = StateGraph {
            states: vec![],
            starts: vec![],
            keys: Interner::new(),
            interner: Interner::new(),
            comments: vec![],
            reached: filled(cfg.nodes.len(), false),
            unexpanded: vec![],
            limit_exceeded: None,
        };
        Explorer {
            analysis,
            cfg,
            liveness,
            limits: budget.limits(),
            charged: Charged { budget, steps: 0, bytes: 0, next_charge: 0 },
            graph,
            memory: Memory::new(cfg.slots.len(), interner),
            arrival: AT_THE_START,
            key_buffer: vec![],
            comments: vec![],
            calls: None,
            call_trace: None,
            diagnostics: vec![],
            reported: Set::default(),
            warned: Set::default(),
            timeouts: vec![],
        }
    }
}
