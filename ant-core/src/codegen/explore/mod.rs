//! From the control-flow graph to a state graph.
//!
//! A state is an instruction's node with the values that can still matter there. From each state the
//! explorer takes both outcomes, and [`free_run`]s to the next instruction. The search is breadth first, so
//! the path that an error shows is a shortest one.

mod faults;
mod free_run;
mod graph;
mod inputs;
mod memory;
mod overrun;
mod passages;
mod warnings;

pub use graph::{Edge, Exhausted, Explored, Start, StateGraph};
pub use inputs::forgotten_inputs;
pub use passages::Passages;

use super::cfg::{CARRYING, Cfg, HALT, HEADING, Kind, Node, NodeId};
use super::liveness::Liveness;
use crate::analysis::Analysis;
use crate::analysis::values::{Interner, Value};
use crate::base::{
    Budget, Cancel, Diagnostic, EntityRef, Limits, MAX_DIAGNOSTICS, STORAGE_COST, Set, Span, filled,
};
use crate::brain::{Instruction, Op, REST_ROUNDS, Side, StateId};
use graph::{Arrival, NOWHERE, State};
use memory::Memory;

/// How many steps go by between two looks at the budget.
const AUDIT: usize = 4_096;

const AT_THE_START: Arrival = Arrival { from: None, entered: HALT, role: HALT };

/// The graph, with the errors and warnings that its paths have.
pub fn explore(
    analysis: &Analysis,
    cfg: &Cfg,
    liveness: &Liveness,
    starts: &[Start],
    budget: &Budget,
) -> (StateGraph, Vec<Diagnostic>) {
    let mut explorer = Explorer::new(Some(analysis), cfg, liveness, analysis.constants.heap.clone(), budget);
    explorer.search(starts);
    explorer.report_overruns();
    (StateGraph { heap: explorer.memory.heap, ..explorer.graph }, explorer.diagnostics)
}

/// Follows the paths of a finished graph again, to list the calls that are made after each outcome of each state.
pub fn calls_made(Explored { cfg, liveness, graph }: &Explored) -> Set<(Option<Edge>, Span)> {
    let budget = Budget::new(usize::MAX, Cancel::default());
    let mut explorer = Explorer::new(None, cfg, liveness, graph.heap.clone(), &budget);
    explorer.calls = Some(Set::default());
    explorer.search(&graph.starts.iter().map(|&(start, _)| start).collect::<Vec<_>>());
    explorer.calls.unwrap_or_default()
}

/// Follows the paths from the first start again, to see where calls begin and end. `None` if the budget runs out.
pub fn passages(Explored { cfg, liveness, graph }: &Explored, budget: &Budget) -> Option<Passages> {
    let mut explorer = Explorer::new(None, cfg, liveness, graph.heap.clone(), budget);
    explorer.passages = Some(Passages::new(cfg));
    explorer.search(&[graph.starts[0].0]);
    explorer.passages.filter(|_| explorer.graph.exhausted.is_none())
}

struct Explorer<'a> {
    /// What messages need. A graph that is explored again has none.
    analysis: Option<&'a Analysis>,
    cfg: &'a Cfg,
    liveness: &'a Liveness,
    limits: Limits,
    account: Account<'a>,
    graph: StateGraph,
    memory: Memory,
    /// The edge that is being followed.
    arrival: Arrival,
    /// Scratch space for the identity of a state.
    row: Vec<Value>,
    /// The comment nodes passed since the last instruction.
    comments: Vec<NodeId>,
    calls: Option<Set<(Option<Edge>, Span)>>,
    passages: Option<Passages>,
    diagnostics: Vec<Diagnostic>,
    /// The places that already have an error, and those that have a warning.
    reported: Set<Span>,
    warned: Set<Span>,
    overruns: Vec<overrun::Overrun>,
}

/// What the budget has been told.
struct Account<'a> {
    budget: &'a Budget,
    steps: usize,
    bytes: usize,
    next_audit: usize,
}

impl<'a> Explorer<'a> {
    fn new(
        analysis: Option<&'a Analysis>,
        cfg: &'a Cfg,
        liveness: &'a Liveness,
        heap: Interner,
        budget: &'a Budget,
    ) -> Self {
        let graph = StateGraph {
            states: vec![],
            starts: vec![],
            identities: Interner::new(),
            heap: Interner::new(),
            comments: vec![],
            reached: filled(cfg.nodes.len(), false),
            unexpanded: vec![],
            exhausted: None,
        };
        Explorer {
            analysis,
            cfg,
            liveness,
            limits: budget.limits(),
            account: Account { budget, steps: 0, bytes: 0, next_audit: 0 },
            graph,
            memory: Memory::new(cfg.slots.len(), heap),
            arrival: AT_THE_START,
            row: vec![],
            comments: vec![],
            calls: None,
            passages: None,
            diagnostics: vec![],
            reported: Set::default(),
            warned: Set::default(),
            overruns: vec![],
        }
    }

    fn search(&mut self, starts: &[Start]) {
        for &start in starts {
            self.start(start);
        }
        let mut id = 0;
        while id < self.graph.states.len()
            && self.graph.exhausted.is_none()
            && self.reported.len() < MAX_DIAGNOSTICS
        {
            let State { node, instruction: Instruction { op, .. }, .. } = self.graph.states[id];
            let yes = self.follow(id, true);
            let no = if can_fail(op, &self.cfg.nodes[node]) { self.follow(id, false) } else { yes };
            self.graph.states[id].instruction = Instruction::new(op, yes, no);
            id += 1;
            if self.graph.states.len() > self.limits.explored_states {
                self.graph.exhausted = Some(Exhausted::States);
            }
        }
        self.audit();
    }

    fn start(&mut self, start: Start) {
        self.arrival = AT_THE_START;
        self.memory.forget();
        self.memory.set(HEADING, Value::Int(i64::from(start.heading % 6)));
        self.memory.set(CARRYING, Value::bool(start.carrying));
        self.cfg.globals.iter().for_each(|&slot| self.memory.set(slot, Value::Unset));
        let state = self.advance(self.cfg.entry);
        self.graph.starts.push((start, state));
    }

    /// Tells the budget of all that has been done and kept. `None` if the search must stop.
    fn audit(&mut self) -> Option<()> {
        let Explorer { graph, memory, account, .. } = self;
        let stored = memory.heap.size() + graph.identities.size() + graph.comments.len();
        let (steps, bytes) = (
            memory.work + stored * STORAGE_COST,
            graph.bytes() + memory.heap.bytes() + size_of_val(&self.overruns[..]),
        );
        account.budget.spend(steps - std::mem::replace(&mut account.steps, steps));
        account.budget.keep(bytes - std::mem::replace(&mut account.bytes, bytes));
        account.next_audit = memory.work + AUDIT;
        let Some(spent) = account.budget.spent() else { return Some(()) };
        graph.exhausted.get_or_insert(Exhausted::Budget(spent));
        None
    }

    /// The state that follows one outcome of state `id`.
    fn follow(&mut self, id: usize, outcome: bool) -> StateId {
        let State { node, instruction: Instruction { op, .. }, arrival } = self.graph.states[id];
        if node == HALT {
            return id as StateId;
        }
        self.arrival = Arrival { from: Some((id as StateId, outcome)), ..arrival };
        self.memory.restore(node, self.liveness, self.graph.identity(id));
        match (op, self.memory.get(HEADING)) {
            (Op::Turn(Side::Left), Value::Int(heading)) => {
                self.memory.set(HEADING, Value::Int((heading + 5) % 6))
            }
            (Op::Turn(Side::Right), Value::Int(heading)) => {
                self.memory.set(HEADING, Value::Int((heading + 1) % 6))
            }
            (Op::PickUp, _) if outcome => self.memory.set(CARRYING, Value::TRUE),
            (Op::Drop, _) => self.memory.set(CARRYING, Value::FALSE),
            _ => {}
        }
        let node = &self.cfg.nodes[node];
        if let Kind::Act(_, Some(clock)) = node.kind {
            self.tick(clock, rounds(op, outcome));
        }
        self.advance(if outcome { node.yes } else { node.no })
    }

    /// Runs from `start` to the next instruction, and gives its state.
    fn advance(&mut self, start: NodeId) -> StateId {
        self.comments.clear();
        let Some(node) = self.free_run(start) else { return NOWHERE };
        let state = self.state_at(node);
        if state != NOWHERE && !self.comments.is_empty() {
            self.graph.comments.extend(self.comments.iter().map(|&comment| (state, comment)));
        }
        state
    }

    fn state_at(&mut self, node: NodeId) -> StateId {
        let op = match self.cfg.nodes[node].kind {
            Kind::Act(action, _) => match self.memory.op(action) {
                Ok(op) => op,
                Err(fault) => match self.operand_fault(node, action.operands()[0], fault) {
                    Some(()) => Op::WAIT,
                    None => return NOWHERE,
                },
            },
            _ => Op::WAIT,
        };
        self.memory.save(node, self.liveness, &mut self.row);
        let id = self.graph.identities.intern(&self.row).index() - 1;
        if id == self.graph.states.len() {
            self.graph.states.push(State {
                node,
                instruction: Instruction::then(op, NOWHERE),
                arrival: self.arrival,
            });
            if let Op::Flip(odds) = op {
                self.warn_of_inexact_odds(node, odds);
            }
        }
        id as StateId
    }
}

/// Whether failure is an outcome of its own. That of a wait is not.
pub fn can_fail(op: Op, node: &Node) -> bool {
    op.is_test() && !(matches!(op, Op::Sense(..)) && node.yes == node.no)
}

/// How long an instruction takes.
pub fn rounds(op: Op, outcome: bool) -> i64 {
    if outcome && matches!(op, Op::Move) { 1 + i64::from(REST_ROUNDS) } else { 1 }
}
