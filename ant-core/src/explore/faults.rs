//! Errors on a path, with the calls and the tests that lead to them.

use super::memory::Fault;
use super::{Arrival, Explorer};
use crate::base::{Code, Diagnostic};
use crate::cfg::{Cycle, CycleKind, Kind, NodeId, Operand, Slot};
use crate::value::Value;

/// How many calls, and how many of a path's last tests, an error shows.
const SHOWN_CALLS: usize = 4;
const SHOWN_TESTS: usize = 8;

/// Each of these ends the path, and so gives `None`.
impl Explorer<'_> {
    /// Reports an error at node `at`, unless that place has one already.
    pub(super) fn report<T>(&mut self, at: NodeId, error: impl FnOnce() -> Diagnostic) -> Option<T> {
        if self.reported.insert(self.cfg.nodes[at].span) {
            let error = self.explain(error(), at, self.arrival);
            self.graph.diagnostics.push(error);
        }
        None
    }

    pub(super) fn fault<T>(&mut self, at: NodeId, fault: Fault) -> Option<T> {
        let span = self.cfg.nodes[at].span;
        self.report(at, || Diagnostic::error(Code::BadOperand, span, fault))
    }

    /// The exception: the path goes on past a wrong constant, from which no other error can follow.
    pub(super) fn operand_fault(&mut self, at: NodeId, operand: Option<Operand>, fault: Fault) -> Option<()> {
        self.fault::<()>(at, fault);
        matches!(operand, Some(Operand::Constant(_))).then_some(())
    }

    pub(super) fn unset<T>(&mut self, at: NodeId, slot: Slot) -> Option<T> {
        let (label, span) = (self.cfg.label(slot)?, self.cfg.nodes[at].span);
        self.report(at, || {
            Diagnostic::error(
                Code::BadOperand,
                span,
                format!("`{}` is read on a path that has not set it", label.name.trim_start_matches('!')),
            )
            .label(label.span, "that path does not run this first")
            .help("give it a value at the start of the program")
        })
    }

    pub(super) fn failure<T>(&mut self, at: NodeId, error: &Diagnostic, witnesses: &[Slot]) -> Option<T> {
        if self.reported.contains(&self.cfg.nodes[at].span) {
            return None;
        }
        let mut values = Vec::new();
        for &slot in witnesses {
            let (label, value) = (self.cfg.label(slot)?, self.memory.get(slot));
            let shown = format!("`{}` is {}", label.name, value.show(&self.memory.heap, &self.cfg.data));
            if value != Value::Unknown && values.len() < SHOWN_TESTS && !values.contains(&shown) {
                values.push(shown);
            }
        }
        let mut error = error.clone();
        if !values.is_empty() {
            error.message += &format!(" when {}", values.join(" and "));
        }
        self.report(at, || error)
    }

    pub(super) fn explain(&self, mut error: Diagnostic, at: NodeId, arrival: Arrival) -> Diagnostic {
        let entered = &self.cfg.nodes[arrival.entered];
        for (id, name) in self.cfg.stack(self.cfg.nodes[at].frame).take(SHOWN_CALLS) {
            let frame = &self.cfg.frames[id];
            let site = match entered.kind {
                Kind::Again(Cycle { kind: CycleKind::Enter(it), .. }) if it == id => entered.span,
                _ if frame.shared => continue,
                _ => frame.site,
            };
            if site != error.span && error.labels.iter().all(|(span, _)| *span != site) {
                error.labels.push((site, crate::Label::Call(name.to_owned())));
            }
        }
        error.notes.extend(self.path(arrival));
        error
    }

    /// The last tests on the way, with their outcomes.
    fn path(&self, arrival: Arrival) -> Option<String> {
        let states = &self.graph.states;
        let steps = std::iter::successors(arrival.from, |&(state, _)| states[state as usize].arrival.from);
        let mut tests = steps.filter_map(|(state, outcome)| {
            let state = &states[state as usize];
            let (op, node) = (state.instruction.op, &self.cfg.nodes[state.node]);
            let matters = node.yes != node.no || matches!(op, crate::Op::Move | crate::Op::PickUp);
            matters.then(|| format!("`{op}` {}", if outcome { "is true" } else { "is false" }))
        });
        let mut shown: Vec<_> = tests.by_ref().take(SHOWN_TESTS).collect();
        shown.extend(tests.next().map(|_| "...".to_owned()));
        shown.reverse();
        (!shown.is_empty()).then(|| format!("on the path where {}", shown.join(", ")))
    }
}
