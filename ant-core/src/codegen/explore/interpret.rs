//! Interprets the nodes that take no game time, from one instruction up to the next.

use super::Explorer;
use super::graph::LimitExceeded;
use crate::analysis::values::Value;
use crate::analysis::values::operations;
use crate::base::{Code, Diagnostic, STORAGE_COST};
use crate::codegen::cfg::{Check, Computation, Cycle, CycleKind, HALT, NodeId, NodeKind};

/// Detects an endless loop, which is a back edge that is reached twice with the same live values.
///
/// It uses Brent's algorithm: save one iteration, compare the later ones with it, and save another each time the
/// count doubles.
struct CycleDetector {
    /// The number of back edges that have been passed.
    count: usize,
    /// The back edge of the saved iteration.
    node: NodeId,
    /// The key of the saved iteration, as `Memory::save` writes it.
    values: Vec<Value>,
    /// The outermost loop that was passed since the saved iteration. It has the least id, since outer loops are
    /// lowered first.
    outermost: NodeId,
    /// The work that had been done when the run began.
    work: usize,
    /// The size of the interner when the run began.
    stored: usize,
}

/// Cycle detection starts at this iteration. Most runs end sooner, and so pay nothing for it.
const FIRST_SAVED_ITERATION: usize = 16;

impl Explorer<'_> {
    /// Runs from `at` to the next instruction or pause, and returns its node or [`HALT`]. Returns `None` if the path ends
    /// first, at an error, a limit or code that is not lowered yet.
    pub(super) fn run_to_instruction(&mut self, mut at: NodeId) -> Option<NodeId> {
        let nodes = &self.cfg.nodes;
        let work = self.memory.work;
        let stored = self.memory.interner.size();
        let mut detector =
            CycleDetector { count: 0, node: HALT, values: Vec::new(), outermost: HALT, work, stored };
        loop {
            let node = &nodes[at];
            let first_visit = !std::mem::replace(&mut self.graph.reached[at], true);
            self.memory.work += 1;
            if self.memory.work >= self.charged.next_charge {
                self.charge_budget()?;
            }
            let mut holds = true;
            match &node.kind {
                NodeKind::Jump => {}
                NodeKind::CallStart(callee, become_target) => {
                    if become_target.is_some() {
                        self.arrival.last_become = at;
                    }
                    if let Some(calls) = &mut self.calls {
                        calls.insert((self.arrival.from, node.span));
                    }
                    if let Some(call_trace) = &mut self.call_trace {
                        call_trace.call(self.arrival.from, node.frame, *callee, become_target.is_some());
                    }
                }
                NodeKind::Instruction(..) | NodeKind::Pause(..) => return Some(at),
                NodeKind::Halt => {
                    self.warn_if_become_ends();
                    return Some(at);
                }
                NodeKind::Invalid => return None,
                NodeKind::Assign(slot, Computation::Copy(value)) => {
                    self.memory.set(*slot, self.memory.read(*value))
                }
                NodeKind::Assign(slot, computation) => match self.memory.compute(computation) {
                    Ok(value) => self.memory.set(*slot, value),
                    Err(error) => return self.report_eval_error(at, error),
                },
                NodeKind::Store(slot, steps, part) => {
                    match self.memory.replace(self.memory.get(*slot), steps, self.memory.read(*part)) {
                        Ok(value) => self.memory.set(*slot, value),
                        Err(error) => return self.report_eval_error(at, error),
                    }
                }
                NodeKind::Branch(value, case) => {
                    holds = self.memory.read(*value).discriminant() == case.discriminant()
                }
                NodeKind::BranchBelow(value, case) => {
                    holds = self.memory.read(*value).discriminant() < case.discriminant()
                }
                NodeKind::Check(check) => self.check(at, check)?,
                NodeKind::Comment => self.comments.push(at),
                NodeKind::BackEdge(cycle) => {
                    if let CycleKind::Enter(_) = cycle.kind {
                        self.arrival.last_shared_entry = at;
                    }
                    detector.count += 1;
                    if detector.count >= FIRST_SAVED_ITERATION && self.is_repeat(at, &mut detector) {
                        return self.stand_still(detector.outermost);
                    } else if detector.count >= FIRST_SAVED_ITERATION && self.is_too_long(at, &detector) {
                        return self.out_of_steps(at, &detector);
                    }
                }
                NodeKind::Fail(error, shown_slots) => return self.report_failure(at, error, shown_slots),
                NodeKind::Unexpanded(_) => {
                    if first_visit {
                        self.graph.unexpanded.push(at);
                    }
                    return None;
                }
            }
            at = if holds { node.yes } else { node.no };
        }
    }

    /// Returns whether the run has taken too many steps. It may take up to twice the limit, so that it can stop at
    /// the saved back edge and tell which variables changed.
    fn is_too_long(&self, at: NodeId, detector: &CycleDetector) -> bool {
        let spent =
            self.memory.work - detector.work + (self.memory.interner.size() - detector.stored) * STORAGE_COST;
        let can_compare = detector.node == at && !detector.count.is_power_of_two();
        let counted = if can_compare { spent } else { spent / 2 };
        counted > self.limits.free_steps
    }

    /// Returns whether the back edge `at` repeats the saved iteration. Saves this iteration if the count has
    /// doubled.
    fn is_repeat(&mut self, at: NodeId, detector: &mut CycleDetector) -> bool {
        detector.outermost = detector.outermost.min(at);
        if detector.node == at {
            self.memory.save(at, self.liveness, &mut self.key_buffer);
            if self.key_buffer == detector.values {
                return true;
            }
        }
        if detector.count.is_power_of_two() {
            self.memory.save(at, self.liveness, &mut detector.values);
            detector.node = at;
            detector.outermost = at;
        }
        false
    }

    /// Handles an endless loop that has no instruction, in which the ant stands still. That is an error inside
    /// `exactly`, and a warning unless the loop is written to be endless.
    fn stand_still(&mut self, outermost: NodeId) -> Option<NodeId> {
        let node = &self.cfg.nodes[outermost];
        if let Some(call_trace) = &mut self.call_trace {
            call_trace.visit(self.arrival.from, node.frame).stands_still = true;
        }
        match node.kind {
            NodeKind::BackEdge(Cycle { timer: Some(timer), .. }) => {
                let error = Diagnostic::error(
                    Code::Exactly,
                    self.cfg.timers[timer].span,
                    "a path through this `exactly` never ends",
                );
                return self.report(outermost, || error.label(node.span, "it stands still here"));
            }
            NodeKind::BackEdge(Cycle { kind: CycleKind::Endless, .. }) => {}
            _ if self.warned.insert(node.span) => {
                let message =
                    "this goes round for ever with no instruction in it, so the ant stands still for good";
                self.diagnostics.push(
                    Diagnostic::warning(Code::StandsStill, node.span, message)
                        .help("if that is meant, write `loop { }`"),
                );
            }
            _ => {}
        }
        Some(HALT)
    }

    /// Stops the exploration, and records which slots changed since the saved iteration.
    fn out_of_steps(&mut self, at: NodeId, detector: &CycleDetector) -> Option<NodeId> {
        self.memory.save(at, self.liveness, &mut self.key_buffer);
        let can_compare = detector.node == at;
        let mut changed = Vec::new();
        for (index, slot) in self.liveness.slots(at).enumerate() {
            // The first value of a key is its node.
            if !can_compare || self.key_buffer[index + 1] != detector.values[index + 1] {
                changed.push(slot);
            }
        }
        let node = if can_compare { detector.outermost } else { at };
        self.graph.limit_exceeded = Some(LimitExceeded::StepsWithoutInstruction(node, changed));
        None
    }

    /// Runs a check, and reports its failure. Returns `None` if the path ends here.
    fn check(&mut self, at: NodeId, check: &Check) -> Option<()> {
        let number = |operand| self.memory.read(operand).int();
        let (operand, result) = match *check {
            Check::IsSet(slot) if matches!(self.memory.get(slot), Value::Unset) => {
                return self.report_unset(at, slot);
            }
            Check::IsSet(_) => return Some(()),
            // An expired timer is unknown. `report_timeouts` reports it once the exploration is over.
            Check::InTime(timer) => return self.memory.get(self.cfg.timers[timer].left).int().map(drop),
            Check::Count(count, keyword) => (count, operations::count(keyword, number(count)?)),
            Check::Marker(bit) => (bit, operations::marker("Marker", number(bit)?).map(drop)),
            Check::Range(value, ref range) => {
                (value, range.run(self.memory.read(value), &self.memory.interner, &mut self.memory.work))
            }
        };
        match result {
            Ok(()) => Some(()),
            Err(error) => self.report_bad_operand(at, Some(operand), error),
        }
    }
}
