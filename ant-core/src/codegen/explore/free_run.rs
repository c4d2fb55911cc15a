//! Runs the nodes that take no time, up to the next instruction.

use super::Explorer;
use super::graph::Exhausted;
use crate::analysis::values::Value;
use crate::analysis::values::operations;
use crate::base::{Code, Diagnostic, STORAGE_COST};
use crate::codegen::cfg::{Check, Computation, Cycle, CycleKind, HALT, Kind, NodeId};

/// Looks for a repeat of a node with the same live values, by Brent's method: remember one lap, compare
/// the later ones with it, and remember another each time the count doubles.
struct Laps {
    count: usize,
    node: NodeId,
    values: Vec<Value>,
    /// The first-made loop since the remembered lap. Outer loops are made before those inside them.
    outermost: NodeId,
    /// The work done, and the size of the heap, when the run began.
    work: usize,
    stored: usize,
}

/// Most runs are over before this many laps, and then pay nothing for the search.
const FIRST_REMEMBERED_LAP: usize = 16;

impl Explorer<'_> {
    /// The node of the next instruction, or [`HALT`]. `None` if the path ends first.
    pub(super) fn free_run(&mut self, mut at: NodeId) -> Option<NodeId> {
        let nodes = &self.cfg.nodes;
        let (work, stored) = (self.memory.work, self.memory.heap.size());
        let mut laps = Laps { count: 0, node: HALT, values: Vec::new(), outermost: HALT, work, stored };
        loop {
            let node = &nodes[at];
            let first_visit = !std::mem::replace(&mut self.graph.reached[at], true);
            self.memory.work += 1;
            if self.memory.work >= self.account.next_audit {
                self.audit()?;
            }
            let mut holds = true;
            match &node.kind {
                Kind::Jump => {}
                Kind::Called(callee, role) => {
                    if role.is_some() {
                        self.arrival.role = at;
                    }
                    if let Some(calls) = &mut self.calls {
                        calls.insert((self.arrival.from, node.span));
                    }
                    if let Some(passages) = &mut self.passages {
                        passages.call(self.arrival.from, node.frame, *callee, role.is_some());
                    }
                }
                Kind::Act(..) => return Some(at),
                Kind::Halt => {
                    self.warn_of_ended_role();
                    return Some(at);
                }
                Kind::Faulty => return None,
                Kind::Assign(slot, Computation::Copy(value)) => {
                    self.memory.set(*slot, self.memory.read(*value))
                }
                Kind::Assign(slot, computation) => match self.memory.compute(computation) {
                    Ok(value) => self.memory.set(*slot, value),
                    Err(fault) => return self.fault(at, fault),
                },
                Kind::Store(slot, steps, part) => {
                    match self.memory.replace(self.memory.get(*slot), steps, self.memory.read(*part)) {
                        Ok(value) => self.memory.set(*slot, value),
                        Err(fault) => return self.fault(at, fault),
                    }
                }
                Kind::Branch(value, case) => holds = self.memory.read(*value).rank() == case.rank(),
                Kind::Below(value, case) => holds = self.memory.read(*value).rank() < case.rank(),
                Kind::Check(check) => self.check(at, check)?,
                Kind::Comment => self.comments.push(at),
                Kind::Again(cycle) => {
                    if let CycleKind::Enter(_) = cycle.kind {
                        self.arrival.entered = at;
                    }
                    laps.count += 1;
                    if laps.count >= FIRST_REMEMBERED_LAP && self.is_repeat(at, &mut laps) {
                        return self.stand_still(laps.outermost);
                    } else if laps.count >= FIRST_REMEMBERED_LAP && self.is_too_long(at, &laps) {
                        return self.out_of_steps(at, &laps);
                    }
                }
                Kind::Fail(error, witnesses) => return self.failure(at, error, witnesses),
                Kind::Unexpanded(_) => {
                    self.graph.unexpanded.extend(first_visit.then_some(at));
                    return None;
                }
            }
            at = if holds { node.yes } else { node.no };
        }
    }

    /// Past the limit, the run goes on a little, to stop where it can be compared with the remembered lap.
    fn is_too_long(&self, at: NodeId, laps: &Laps) -> bool {
        let spent = self.memory.work - laps.work + (self.memory.heap.size() - laps.stored) * STORAGE_COST;
        let can_compare = laps.node == at && !laps.count.is_power_of_two();
        (if can_compare { spent } else { spent / 2 }) > self.limits.free_steps
    }

    fn is_repeat(&mut self, at: NodeId, laps: &mut Laps) -> bool {
        laps.outermost = laps.outermost.min(at);
        if laps.node == at {
            self.memory.save(at, self.liveness, &mut self.row);
            if self.row == laps.values {
                return true;
            }
        }
        if laps.count.is_power_of_two() {
            self.memory.save(at, self.liveness, &mut laps.values);
            (laps.node, laps.outermost) = (at, at);
        }
        false
    }

    /// An endless loop with no instruction in it.
    fn stand_still(&mut self, outermost: NodeId) -> Option<NodeId> {
        let node = &self.cfg.nodes[outermost];
        if let Some(passages) = &mut self.passages {
            passages.visit(self.arrival.from, node.frame).stands_still = true;
        }
        match node.kind {
            Kind::Again(Cycle { clock: Some(clock), .. }) => {
                let error = Diagnostic::error(
                    Code::Exactly,
                    self.cfg.clocks[clock].span,
                    "a path through this `exactly` never ends",
                );
                return self.report(outermost, || error.label(node.span, "it stands still here"));
            }
            Kind::Again(Cycle { kind: CycleKind::Endless, .. }) => {}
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

    /// Stops the search, and notes which slots changed since the remembered lap.
    fn out_of_steps(&mut self, at: NodeId, laps: &Laps) -> Option<NodeId> {
        self.memory.save(at, self.liveness, &mut self.row);
        let changed = |index: &usize| laps.node != at || self.row[index + 1] != laps.values[index + 1];
        let slots =
            self.liveness.slots(at).enumerate().filter(|(index, _)| changed(index)).map(|(_, slot)| slot);
        self.graph.exhausted =
            Some(Exhausted::FreeSteps(if laps.node == at { laps.outermost } else { at }, slots.collect()));
        None
    }

    /// `None` if the path ends here.
    fn check(&mut self, at: NodeId, check: &Check) -> Option<()> {
        let number = |operand| self.memory.read(operand).int();
        let (operand, result) = match *check {
            Check::IsSet(slot) if matches!(self.memory.get(slot), Value::Unset) => {
                return self.unset(at, slot);
            }
            Check::IsSet(_) => return Some(()),
            Check::InTime(clock) => return self.memory.get(self.cfg.clocks[clock].left).int().map(drop),
            Check::Count(count, keyword) => (count, operations::count(keyword, number(count)?)),
            Check::Marker(bit) => (bit, operations::marker("Marker", number(bit)?).map(drop)),
            Check::Range(value, ref range) => {
                (value, range.run(self.memory.read(value), &self.memory.heap, &mut self.memory.work))
            }
        };
        result.map_or_else(|fault| self.operand_fault(at, Some(operand), fault), Some)
    }
}
