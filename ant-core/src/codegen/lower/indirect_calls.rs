//! Lowers the calls of function values.
//!
//! Such a call stores its callee and its arguments, and then branches on the callee, with an ordinary inlined call in
//! each branch. [`FunctionFlow`] tells which branches are needed. Inlining one call can reveal more callees of
//! another, so each chain of branches ends in a placeholder, which more branches can replace.

use super::Lowering;
use super::calls::InlineSite;
use super::function_flow::FunctionFlow;
use super::jobs::Task;
use crate::analysis::names::FunctionId;
use crate::analysis::values::Value;
use crate::base::{Map, PrimaryMap, Span, ids};
use crate::codegen::cfg::{HALT, JobId, NodeId, NodeKind, Operand, Slot};
use crate::syntax::ast::{Expr, ExprKind};

ids! {
    /// One inlined copy of a call of a function value.
    IndirectCallId;
}

#[derive(Clone)]
struct IndirectCall {
    span: Span,
    /// Whether the call is a `become`.
    becomes: bool,
    callee: Slot,
    /// The slot and the span of each argument.
    arguments: Vec<(Slot, Span)>,
    /// The job of the placeholder at the end of the branches.
    job: JobId,
}

#[derive(Default)]
pub(super) struct IndirectCalls {
    all: PrimaryMap<IndirectCallId, IndirectCall>,
    by_callee: Map<Slot, IndirectCallId>,
    /// The functions that each call may run, and has no branch for yet.
    missing: Map<IndirectCallId, Vec<FunctionId>>,
    flow: FunctionFlow,
}

impl<'a> Lowering<'a> {
    /// Lowers a call of a function value. The callee is evaluated before the arguments.
    pub(super) fn indirect_call(
        &mut self,
        call: &'a Expr,
        span: Span,
        becomes: bool,
        result: Slot,
        exit: NodeId,
    ) -> NodeId {
        let exprs = call.arguments().expect("a command with a syntax error is not lowered");
        let callee = self.temporary();
        let arguments: Vec<_> = exprs.iter().map(|expr| (self.temporary(), expr.span)).collect();
        self.budget.keep(2 * size_of::<IndirectCall>() + size_of_val(&arguments[..]));
        let job = self.jobs.next_key();
        let id = self.indirect_calls.all.push(IndirectCall {
            span,
            becomes,
            callee,
            arguments: arguments.clone(),
            job,
        });
        self.indirect_calls.by_callee.insert(callee, id);

        let mut next = self.defer(Task::Dispatch(id), result, exit, self.context, false);
        for (expr, (slot, _)) in exprs.iter().zip(arguments).rev() {
            next = self.value(expr, slot, next);
        }
        match &call.kind {
            ExprKind::Call(call) => match self.name_operand(&call.callee.name) {
                Some(operand) => self.copy(callee, operand, next),
                None => self.read_global(&call.callee.name, call.callee.span(), callee, next),
            },
            _ => self.value(call.children()[0], callee, next),
        }
    }

    /// Finds the functions that the code lowered so far can bring to each indirect call.
    fn find_callees(&mut self) {
        let IndirectCalls { all, by_callee, missing, flow } = &mut self.indirect_calls;
        if all.is_empty() {
            return;
        }
        let names = &self.analysis.names;
        flow.update(&self.cfg, names, self.interner, self.budget, |slot, function| {
            // The analysis does not tell the fields of a value apart, so it can find a function of another type.
            if let Some(&id) = by_callee.get(&slot)
                && names.functions[function].arguments.len() == all[id].arguments.len()
            {
                missing.entry(id).or_default().push(function);
            }
        });
    }

    /// Returns the job of an indirect call that lacks a branch, if there is one.
    pub(super) fn next_dispatch(&mut self) -> Option<JobId> {
        self.find_callees();
        let (&id, _) = self.indirect_calls.missing.last().filter(|_| !self.is_too_large())?;
        Some(self.indirect_calls.all[id].job)
    }

    /// Lowers the branches that a call lacks.
    pub(super) fn dispatch(&mut self, id: IndirectCallId, result: Slot, exit: NodeId) -> NodeId {
        self.find_callees();
        let call = self.indirect_calls.all[id].clone();
        // An ant can arrive with a value that no branch will take only after a type error, which has been reported.
        let Some(functions) = self.indirect_calls.missing.swap_remove(&id) else {
            return self.node(NodeKind::Invalid, call.span, HALT);
        };
        self.indirect_calls.all[id].job = self.jobs.next_key();
        let mut rest = self.defer(Task::Dispatch(id), result, exit, self.context, false);
        for function in functions {
            let taken = self.branch_to(function, &call, result, exit);
            let value = Value::constant(self.analysis.names.function_values[&function]);
            rest = self.fork(NodeKind::Branch(Operand::Slot(call.callee), value), call.span, taken, rest);
        }
        rest
    }

    /// Lowers the branch of `call` that runs one function, with the range checks of its arguments.
    fn branch_to(&mut self, id: FunctionId, call: &IndirectCall, result: Slot, exit: NodeId) -> NodeId {
        let names = &self.analysis.names;
        let function = &names.functions[id];
        let site = InlineSite {
            name: &function.syntax.name.text,
            span: call.span,
            function: id,
            becomes: call.becomes,
            is_recursive: function.is_recursive,
        };
        let (mut next, slots) = self.enter(site, vec![], result, exit);
        for ((&variable, &(stored, span)), slot) in
            function.arguments.iter().zip(&call.arguments).zip(slots).rev()
        {
            let checks = self.variable_checks(variable, names.ranges_of(variable));
            next = self.copy(slot, Operand::Slot(stored), next);
            next = self.check_all(checks, Operand::Slot(stored), span, next);
        }
        next
    }
}
