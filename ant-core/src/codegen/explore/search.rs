//! The breadth-first search over states, which follows each outcome of each instruction.

use super::graph::{Arrival, LimitExceeded, NOWHERE, Start, State, can_fail, rounds};
use super::{AT_THE_START, Explorer};
use crate::analysis::values::Value;
use crate::base::{EntityRef, MAX_DIAGNOSTICS, STORAGE_COST};
use crate::brain::{Instruction, Op, Side, StateId};
use crate::codegen::cfg::{CARRYING, HALT, HEADING, NodeId, NodeKind};

/// The number of steps between two charges to the budget.
const CHARGE_INTERVAL: usize = 4_096;

impl Explorer<'_> {
    /// Runs the breadth-first search. The list of states doubles as its queue.
    pub(super) fn search(&mut self, starts: &[Start]) {
        for &start in starts {
            self.start(start);
        }
        let mut id = 0;
        while id < self.graph.states.len()
            && self.graph.limit_exceeded.is_none()
            && self.reported.len() < MAX_DIAGNOSTICS
        {
            let State { node, instruction: Instruction { op, .. }, .. } = self.graph.states[id];
            let yes = self.follow(id, true);
            let no = if can_fail(op, &self.cfg.nodes[node]) { self.follow(id, false) } else { yes };
            self.graph.states[id].instruction = Instruction::new(op, yes, no);
            id += 1;
            if self.graph.states.len() > self.limits.explored_states {
                self.graph.limit_exceeded = Some(LimitExceeded::States);
            }
        }
        self.charge_budget();
    }

    /// Runs an ant from the program's entry to its first state.
    pub(super) fn start(&mut self, start: Start) {
        self.arrival = AT_THE_START;
        self.memory.clear();
        self.memory.set(HEADING, Value::Int(i64::from(start.heading % 6)));
        self.memory.set(CARRYING, Value::bool(start.carrying));
        for &slot in &self.cfg.globals {
            self.memory.set(slot, Value::Unset);
        }
        let state = self.advance(self.cfg.entry);
        self.graph.starts.push((start, state));
    }

    /// Charges the budget for the work and memory since the last charge. Returns `None` if the search must stop.
    pub(super) fn charge_budget(&mut self) -> Option<()> {
        let Explorer { graph, memory, charged, .. } = self;
        let stored = memory.interner.size() + graph.keys.size() + graph.comments.len();
        let steps = memory.work + stored * STORAGE_COST;
        let bytes = graph.bytes() + memory.interner.bytes() + size_of_val(&self.timeouts[..]);
        charged.budget.spend(steps - std::mem::replace(&mut charged.steps, steps));
        charged.budget.keep(bytes - std::mem::replace(&mut charged.bytes, bytes));
        charged.next_charge = memory.work + CHARGE_INTERVAL;
        let Some(reason) = charged.budget.stop_reason() else { return Some(()) };
        graph.limit_exceeded.get_or_insert(LimitExceeded::Budget(reason));
        None
    }

    /// Returns the state that follows one outcome of state `id`.
    pub(super) fn follow(&mut self, id: usize, outcome: bool) -> StateId {
        let State { node, instruction: Instruction { op, .. }, arrival } = self.graph.states[id];
        if node == HALT {
            return id as StateId;
        }
        self.arrival = Arrival { from: Some((id as StateId, outcome)), ..arrival };
        self.memory.restore(node, self.liveness, self.graph.key(id));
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
        if let NodeKind::Instruction(_, Some(timer)) = node.kind {
            self.count_down_timers(timer, rounds(op, outcome));
        }
        self.advance(if outcome { node.yes } else { node.no })
    }

    /// Runs from `start` to the next instruction, and returns its state.
    fn advance(&mut self, start: NodeId) -> StateId {
        self.comments.clear();
        let Some(node) = self.run_to_instruction(start) else { return NOWHERE };
        let state = self.state_at(node);
        if state != NOWHERE && !self.comments.is_empty() {
            self.graph.comments.extend(self.comments.iter().map(|&comment| (state, comment)));
        }
        state
    }

    /// Returns the state for `node` with the current live values, and adds it to the graph if it is new.
    fn state_at(&mut self, node: NodeId) -> StateId {
        let op = match self.cfg.nodes[node].kind {
            NodeKind::Instruction(action, _) => match self.memory.op(action) {
                Ok(op) => op,
                Err(error) => match self.report_bad_operand(node, action.operands()[0], error) {
                    Some(()) => Op::WAIT,
                    None => return NOWHERE,
                },
            },
            _ => Op::WAIT,
        };
        self.memory.save(node, self.liveness, &mut self.key_buffer);
        let id = self.graph.keys.intern(&self.key_buffer).index() - 1;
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
