//! Reports the errors that exploration finds on a path, with the calls and the tests that lead to them.
//!
//! An error ends its path, so the methods that report one return `None` for the caller to pass on.

use super::Explorer;
use super::graph::{Arrival, Edge};
use crate::analysis::test_blocks::instruction_in_steps;
use crate::analysis::values::Value;
use crate::analysis::values::operations::EvalError;
use crate::base::{Code, Diagnostic, Label, Span};
use crate::brain::Op;
use crate::codegen::cfg::{
    CARRYING, Computation, Cycle, CycleKind, HEADING, NodeId, NodeKind, Operand, Slot,
};

/// The most calls that an error shows.
const SHOWN_CALLS: usize = 4;
/// The most tests of the path that an error shows, and the most variables of a failed `assert`.
const SHOWN_TESTS: usize = 8;

impl Explorer<'_> {
    /// Reports an error at node `at` with its calls and path, unless that span has an error already.
    pub(super) fn report<T>(&mut self, at: NodeId, error: impl FnOnce() -> Diagnostic) -> Option<T> {
        if self.reported.insert(self.cfg.nodes[at].span) {
            let error = self.with_path(self.with_calls(error(), at, self.arrival), self.arrival);
            self.memory.work += error.message.len();
            self.diagnostics.push(error);
        }
        None
    }

    /// Returns the span of the node's marker or odds, or else the span of the node.
    pub(super) fn operand_span(&self, at: NodeId) -> Span {
        let node = &self.cfg.nodes[at];
        match node.kind {
            NodeKind::Instruction(action, _) | NodeKind::Assign(_, Computation::DeferTest(action)) => {
                action.number_span().unwrap_or(node.span)
            }
            _ => node.span,
        }
    }

    /// Returns whether the code at `span` has the same value on every path, in which case the path does not explain
    /// its error.
    pub(super) fn is_fixed(&self, span: Span) -> bool {
        self.analysis.is_some_and(|analysis| analysis.is_fixed(span))
    }

    /// Reports a failed operation at node `at`. If its operands are constant, the message leaves out the calls and
    /// tests.
    pub(super) fn report_eval_error<T>(&mut self, at: NodeId, error: EvalError) -> Option<T> {
        let span = self.operand_span(at);
        self.memory.work += 100 + error.message.len();
        if self.reported.contains(&self.cfg.nodes[at].span) || !self.is_fixed(span) {
            return self.report(at, || error.at(span));
        }
        self.reported.insert(self.cfg.nodes[at].span);
        let path = self.steps_back(self.arrival).map(|steps| outcomes(&steps));
        self.diagnostics.push(Diagnostic { path, ..error.at(span) });
        None
    }

    /// Reports a bad operand. Unlike other errors, a bad constant does not end the path, since it cannot cause
    /// further errors. Returns `Some` if the path continues.
    pub(super) fn report_bad_operand(
        &mut self,
        at: NodeId,
        operand: Option<Operand>,
        error: EvalError,
    ) -> Option<()> {
        self.report_eval_error::<()>(at, error);
        matches!(operand, Some(Operand::Constant(_))).then_some(())
    }

    /// Reports a read of a global that this path has not set.
    pub(super) fn report_unset<T>(&mut self, at: NodeId, slot: Slot) -> Option<T> {
        let slot_name = self.cfg.slot_name(slot)?;
        let span = self.cfg.nodes[at].span;
        if matches!(slot, HEADING | CARRYING) {
            return self.report(at, || instruction_in_steps(span));
        }
        self.report(at, || {
            let message =
                format!("`{}` is read on a path that has not set it", slot_name.name.trim_start_matches('!'));
            Diagnostic::error(Code::Unset, span, message)
                .label(slot_name.span, "that path does not run this first")
                .help("give it a value at the start of the program")
        })
    }

    /// Reports the error of a [`NodeKind::Fail`] node, with the values of the variables in `shown_slots`.
    pub(super) fn report_failure<T>(
        &mut self,
        at: NodeId,
        error: &Diagnostic,
        shown_slots: &[Slot],
    ) -> Option<T> {
        if self.reported.contains(&self.cfg.nodes[at].span) {
            return None;
        }
        let mut values = Vec::new();
        for &slot in shown_slots {
            let Some(slot_name) = self.cfg.slot_name(slot) else { continue };
            let value = self.memory.get(slot);
            if value != Value::Unknown && values.len() < SHOWN_TESTS {
                let shown =
                    format!("`{}` is {}", slot_name.name, value.show(&self.memory.interner, &self.cfg.data));
                if !values.contains(&shown) {
                    values.push(shown);
                }
            }
        }
        let mut error = error.clone();
        if !values.is_empty() {
            error.message += &format!(" when {}", values.join(" and "));
        }
        self.report(at, || error)
    }

    /// Adds a label for each of the innermost calls. Inside the standard library it continues outwards until it
    /// reaches a call in the user's code.
    pub(super) fn with_calls(&self, mut diagnostic: Diagnostic, at: NodeId, arrival: Arrival) -> Diagnostic {
        let last_shared_entry = &self.cfg.nodes[arrival.last_shared_entry];
        let is_standard = |span| self.analysis.is_some_and(|analysis| analysis.program.is_standard(span));
        let mut innermost = diagnostic.span;
        for (depth, (id, name)) in self.cfg.stack(self.cfg.nodes[at].frame).enumerate() {
            let frame = &self.cfg.frames[id];
            let site = match last_shared_entry.kind {
                _ if depth >= SHOWN_CALLS && !is_standard(innermost) => break,
                NodeKind::BackEdge(Cycle { kind: CycleKind::Enter(shared), .. }) if shared == id => {
                    last_shared_entry.span
                }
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

    /// Returns the edges from the start to `arrival`, last edge first, or `None` if the budget has no steps to
    /// spare for that.
    fn steps_back(&self, arrival: Arrival) -> Option<Vec<Edge>> {
        let steps =
            std::iter::successors(arrival.from, |&(state, _)| self.graph.states[state as usize].arrival.from);
        steps.map(|step| self.charged.budget.try_spend_on_suggestion(1).then_some(step)).collect()
    }

    /// Adds the outcomes of the whole path to `diagnostic`, and a note that lists the path's last tests.
    pub(super) fn with_path(&self, diagnostic: Diagnostic, arrival: Arrival) -> Diagnostic {
        let Some(steps) = self.steps_back(arrival) else { return diagnostic };
        let diagnostic = Diagnostic { path: Some(outcomes(&steps)), ..diagnostic };
        let mut tests = steps.into_iter().filter_map(|(state, outcome)| {
            let state = &self.graph.states[state as usize];
            let op = state.instruction.op;
            let node = &self.cfg.nodes[state.node];
            let matters = node.yes != node.no || matches!(op, Op::Move | Op::PickUp);
            matters.then(|| format!("`{op}` is {outcome}"))
        });
        let mut shown: Vec<_> = tests.by_ref().take(SHOWN_TESTS).collect();
        if tests.next().is_some() {
            shown.push("...".to_owned());
        }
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
