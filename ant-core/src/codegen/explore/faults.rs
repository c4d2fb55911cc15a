//! Errors on a path, with the calls and the tests that lead to them.

use super::Explorer;
use super::graph::{Arrival, Edge};
use crate::analysis::values::Value;
use crate::analysis::values::operations::Fault;
use crate::base::{Code, Diagnostic, Label, Span};
use crate::brain::Op;
use crate::codegen::cfg::{Computation, Cycle, CycleKind, Kind, NodeId, Operand, Slot};

/// How many calls, and how many of a path's last tests, an error shows.
const SHOWN_CALLS: usize = 4;
const SHOWN_TESTS: usize = 8;

/// Each of these ends the path, and so gives `None`.
impl Explorer<'_> {
    /// Reports an error at node `at`, unless that place has one already.
    pub(super) fn report<T>(&mut self, at: NodeId, error: impl FnOnce() -> Diagnostic) -> Option<T> {
        if self.reported.insert(self.cfg.nodes[at].span) {
            let error = self.with_path(self.with_calls(error(), at, self.arrival), self.arrival);
            self.memory.work += error.message.len();
            self.diagnostics.push(error);
        }
        None
    }

    /// Where the number is written that the node computes with.
    pub(super) fn operand_span(&self, at: NodeId) -> Span {
        match self.cfg.nodes[at].kind {
            Kind::Act(action, _) | Kind::Assign(_, Computation::Hold(action)) => action.number_span(),
            _ => None,
        }
        .unwrap_or(self.cfg.nodes[at].span)
    }

    /// Whether the code has the same value on every path, so that the way to it explains nothing.
    pub(super) fn is_fixed(&self, span: Span) -> bool {
        self.analysis.is_some_and(|analysis| analysis.is_fixed(span))
    }

    pub(super) fn fault<T>(&mut self, at: NodeId, fault: Fault) -> Option<T> {
        let span = self.operand_span(at);
        self.memory.work += 100 + fault.1.len();
        if self.reported.contains(&self.cfg.nodes[at].span) || !self.is_fixed(span) {
            return self.report(at, || fault.at(span));
        }
        self.reported.insert(self.cfg.nodes[at].span);
        let path = self.steps_back(self.arrival).map(|steps| outcomes(&steps));
        self.diagnostics.push(Diagnostic { path, ..fault.at(span) });
        None
    }

    /// The exception: the path goes on past a wrong constant, from which no other error can follow.
    pub(super) fn operand_fault(&mut self, at: NodeId, operand: Option<Operand>, fault: Fault) -> Option<()> {
        self.fault::<()>(at, fault);
        matches!(operand, Some(Operand::Constant(_))).then_some(())
    }

    pub(super) fn unset<T>(&mut self, at: NodeId, slot: Slot) -> Option<T> {
        let (label, span) = (self.cfg.label(slot)?, self.cfg.nodes[at].span);
        self.report(at, || {
            let message =
                format!("`{}` is read on a path that has not set it", label.name.trim_start_matches('!'));
            Diagnostic::error(Code::Unset, span, message)
                .label(label.span, "that path does not run this first")
                .help("give it a value at the start of the program")
        })
    }

    pub(super) fn failure<T>(&mut self, at: NodeId, error: &Diagnostic, witnesses: &[Slot]) -> Option<T> {
        if self.reported.contains(&self.cfg.nodes[at].span) {
            return None;
        }
        let mut values = Vec::new();
        for (label, value) in
            witnesses.iter().filter_map(|&slot| Some((self.cfg.label(slot)?, self.memory.get(slot))))
        {
            if value != Value::Unknown && values.len() < SHOWN_TESTS {
                let shown = format!("`{}` is {}", label.name, value.show(&self.memory.heap, &self.cfg.data));
                values.extend(Some(shown).filter(|shown| !values.contains(shown)));
            }
        }
        let mut error = error.clone();
        if !values.is_empty() {
            error.message += &format!(" when {}", values.join(" and "));
        }
        self.report(at, || error)
    }

    /// Adds the innermost calls, and from inside the standard library, those up to the user's own.
    pub(super) fn with_calls(&self, mut diagnostic: Diagnostic, at: NodeId, arrival: Arrival) -> Diagnostic {
        let entered = &self.cfg.nodes[arrival.entered];
        let is_standard = |span| self.analysis.is_some_and(|analysis| analysis.program.is_standard(span));
        let mut innermost = diagnostic.span;
        for (depth, (id, name)) in self.cfg.stack(self.cfg.nodes[at].frame).enumerate() {
            let frame = &self.cfg.frames[id];
            let site = match entered.kind {
                _ if depth >= SHOWN_CALLS && !is_standard(innermost) => break,
                Kind::Again(Cycle { kind: CycleKind::Enter(shared), .. }) if shared == id => entered.span,
                _ if frame.shared && !is_standard(innermost) => continue,
                _ => frame.site,
            };
            if site != diagnostic.span && diagnostic.labels.iter().all(|(span, _)| *span != site) {
                diagnostic.labels.push((site, Label::Call(name.to_owned())));
            }
            innermost = site;
        }
        diagnostic
    }

    /// The way to a place, last step first, unless finding it would take too long.
    fn steps_back(&self, arrival: Arrival) -> Option<Vec<Edge>> {
        let steps =
            std::iter::successors(arrival.from, |&(state, _)| self.graph.states[state as usize].arrival.from);
        steps.map(|step| self.account.budget.can_spare(1).then_some(step)).collect()
    }

    /// Adds the path, and a note of the last tests on it.
    pub(super) fn with_path(&self, diagnostic: Diagnostic, arrival: Arrival) -> Diagnostic {
        let Some(steps) = self.steps_back(arrival) else { return diagnostic };
        let diagnostic = Diagnostic { path: Some(outcomes(&steps)), ..diagnostic };
        let mut tests = steps.into_iter().filter_map(|(state, outcome)| {
            let state = &self.graph.states[state as usize];
            let (op, node) = (state.instruction.op, &self.cfg.nodes[state.node]);
            let matters = node.yes != node.no || matches!(op, Op::Move | Op::PickUp);
            matters.then(|| format!("`{op}` is {outcome}"))
        });
        let mut shown: Vec<_> = tests.by_ref().take(SHOWN_TESTS).collect();
        shown.extend(tests.next().map(|_| "...".to_owned()));
        shown.reverse();
        if shown.is_empty() {
            diagnostic
        } else {
            diagnostic.note(format!("on the path where {}", shown.join(", ")))
        }
    }
}

fn outcomes(steps_back: &[Edge]) -> Vec<bool> {
    steps_back.iter().rev().map(|&(_, outcome)| outcome).collect()
}
