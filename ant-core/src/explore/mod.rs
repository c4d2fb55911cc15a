//! From the control-flow graph to a state graph.
//!
//! A state is an instruction's node with the values that can still matter there. From each state the
//! explorer takes both outcomes, and [`free_run`]s to the next instruction. The search is breadth first, so
//! the path that an error shows is a shortest one.

pub mod blame;
mod faults;
mod free_run;
mod memory;
mod overrun;

use std::collections::{BTreeSet, HashSet};

use crate::base::Span;
use crate::base::{Diagnostic, MAX_ERRORS};
use crate::brain::Brain;
use crate::brain::{Instruction, Op, REST_ROUNDS, Side, StateId};
use crate::cfg::liveness::Liveness;
use crate::cfg::{CARRYING, Cfg, HALT, HEADING, Kind, NodeId, Slot};
use crate::limits::{Budget, STORAGE_COST};
use crate::value::{Rows, Value};
use memory::Memory;

/// The target of a path that ends in an error, or in a call that is not expanded yet.
const NOWHERE: StateId = StateId::MAX;

/// A state, and an outcome of its instruction.
pub type Edge = (StateId, bool);

#[derive(Clone, Debug)]
pub struct State {
    pub node: NodeId,
    pub instruction: Instruction,
    /// How the search first got here.
    arrival: Arrival,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// The state before, and the outcome of its instruction. `None` at the start.
    from: Option<(StateId, bool)>,
    /// The last call of a shared frame on the way.
    entered: NodeId,
}

#[derive(Clone, Debug)]
pub struct StateGraph {
    pub states: Vec<State>,
    /// Row `n + 1` is the node of state `n`, then the values of the slots that are live there.
    identities: Rows,
    heap: Rows,
    /// Each state, with each comment node that leads to it.
    comments: Vec<(StateId, NodeId)>,
    pub reached: Vec<bool>,
    /// The placeholders that ants reach. The graph is whole only if there are none.
    pub unexpanded: Vec<NodeId>,
    pub diagnostics: Vec<Diagnostic>,
    /// The limit that stopped the search, if one did.
    pub exhausted: Option<Exhausted>,
    /// If they were asked for, the calls that are made after each outcome of each state.
    pub calls: Option<BTreeSet<(Option<Edge>, Span)>>,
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
    Work,
}

impl StateGraph {
    /// Each live slot of a state, with its value.
    pub fn values(&self, state: usize, liveness: &Liveness) -> impl Iterator<Item = (Slot, Value)> {
        let row = self.identities.get(state as u32 + 1);
        liveness.slots(self.states[state].node).zip(row[1..].iter().copied())
    }

    pub fn show(&self, value: Value, cfg: &Cfg) -> String {
        value.show(&self.heap, &cfg.data)
    }

    /// The table of a whole graph that has no errors.
    pub fn brain(&self, cfg: &Cfg) -> Brain {
        let brain = Brain::new(self.states.iter().map(|it| it.instruction).collect());
        let comments = self.comments.iter().filter_map(|&(state, node)| match &cfg.nodes[node].kind {
            Kind::Comment(text) => Some((state, text.clone().into())),
            _ => None,
        });
        brain.expect("every path without an error leads to a state").with_comments(comments)
    }
}

pub fn explore(cfg: &Cfg, liveness: &Liveness, budget: &mut Budget, notes_calls: bool) -> StateGraph {
    let graph = StateGraph {
        states: vec![],
        identities: Rows::new(),
        heap: Rows::new(),
        comments: vec![],
        reached: vec![false; cfg.nodes.len()],
        unexpanded: vec![],
        diagnostics: vec![],
        exhausted: None,
        calls: notes_calls.then(BTreeSet::new),
    };
    let mut explorer = Explorer {
        cfg,
        liveness,
        budget,
        graph,
        memory: Memory::new(cfg.slots.len()),
        arrival: Arrival { from: None, entered: HALT },
        row: vec![],
        comments: vec![],
        reported: HashSet::new(),
        warned: HashSet::new(),
        overruns: vec![],
    };
    explorer.search();
    explorer.report_overruns();
    StateGraph { heap: explorer.memory.heap, ..explorer.graph }
}

struct Explorer<'a> {
    cfg: &'a Cfg,
    liveness: &'a Liveness,
    budget: &'a mut Budget,
    graph: StateGraph,
    memory: Memory,
    /// The edge that is being followed.
    arrival: Arrival,
    /// Scratch space for the identity of a state.
    row: Vec<Value>,
    /// The comment nodes passed since the last instruction.
    comments: Vec<NodeId>,
    /// The places that already have an error, and those that have a warning.
    reported: HashSet<Span>,
    warned: HashSet<Span>,
    overruns: Vec<overrun::Overrun>,
}

impl Explorer<'_> {
    fn search(&mut self) {
        self.cfg.initial.iter().for_each(|&(slot, value)| self.memory.set(slot, value));
        self.advance(self.cfg.entry);
        let mut id = 0;
        while id < self.graph.states.len()
            && self.graph.exhausted.is_none()
            && self.reported.len() < MAX_ERRORS
        {
            let State { node, instruction: Instruction { op, .. }, .. } = self.graph.states[id];
            let yes = self.follow(id, true);
            let is_wait = matches!(op, Op::Sense(..)) && self.cfg.nodes[node].yes == self.cfg.nodes[node].no;
            let no = if op.is_test() && !is_wait { self.follow(id, false) } else { yes };
            self.graph.states[id].instruction = Instruction::new(op, yes, no);
            id += 1;
            if self.graph.states.len() > self.budget.limits.explored_states {
                self.graph.exhausted = Some(Exhausted::States);
            }
        }
    }

    /// The state that follows one outcome of state `id`.
    fn follow(&mut self, id: usize, outcome: bool) -> StateId {
        let State { node, instruction: Instruction { op, .. }, arrival } = self.graph.states[id];
        self.arrival = Arrival { from: Some((id as StateId, outcome)), ..arrival };
        self.memory.restore(node, self.liveness, self.graph.identities.get(id as u32 + 1));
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
        let stored = self.memory.heap.size() + self.graph.identities.size();
        let state = self.free_run(start).map_or(NOWHERE, |node| self.state_at(node));
        if state != NOWHERE && !self.comments.is_empty() {
            self.graph.comments.extend(self.comments.iter().map(|&comment| (state, comment)));
        }
        let added = self.memory.heap.size() + self.graph.identities.size() - stored + self.comments.len();
        self.budget.spent += added * STORAGE_COST + std::mem::take(&mut self.memory.work);
        if self.budget.is_spent() {
            self.graph.exhausted.get_or_insert(Exhausted::Work);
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
        let id = self.graph.identities.intern(&self.row) - 1;
        if id as usize == self.graph.states.len() {
            self.graph.states.push(State {
                node,
                instruction: Instruction::then(op, NOWHERE),
                arrival: self.arrival,
            });
        }
        id
    }
}

/// How long an instruction takes.
fn rounds(op: Op, outcome: bool) -> i64 {
    if outcome && matches!(op, Op::Move) { 1 + i64::from(REST_ROUNDS) } else { 1 }
}
