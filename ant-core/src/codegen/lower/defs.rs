//! Lowers `def`s. A `def` that holds tests stores them as a [`Value::Formula`], and each read runs that formula one
//! test at a time.

use super::Lowering;
use super::jobs::Task;
use crate::analysis::data::Type;
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Span};
use crate::codegen::cfg::{Action, Computation, HALT, NodeId, NodeKind, Operand, Slot};
use crate::syntax::ast::{Expr, ExprKind, Logic, Name};

const TRUE: Operand = Operand::Constant(Value::TRUE);
const FALSE: Operand = Operand::Constant(Value::FALSE);
const LET_OR_FUN: &str = "use `let` to compute it once, or `fun` to compute it at each call";

/// Returns the error for an instruction at `span` inside a `def` or an `assert`, whose span is `outer`.
pub(super) fn takes_time((outer, keyword): (Span, &str), span: Span) -> Diagnostic {
    let help = if keyword == "def" { LET_OR_FUN } else { "store the result with `let`, and assert on that" };
    Diagnostic::error(Code::TakesTime, outer, format!("this `{keyword}` would run an instruction"))
        .label(span, "this takes a round")
        .help(help)
}

impl<'a> Lowering<'a> {
    /// Runs `lower` in a context where reaching an instruction is an error. `span` and `keyword` identify the `def`
    /// or `assert`.
    pub(super) fn without_instructions(
        &mut self,
        span: Span,
        keyword: &'static str,
        lower: impl FnOnce(&mut Self) -> NodeId,
    ) -> NodeId {
        let outer = self.context.without_instructions.replace((span, keyword));
        let entry = lower(self);
        self.context.without_instructions = outer;
        entry
    }

    /// Returns whether a `def` can hold a formula, which is so if its type is `bool`.
    pub(super) fn may_hold_test(&self, def: &Name) -> bool {
        let types = &self.analysis.types;
        types.unifier.current(types.variables[self.variable(def)]) == Type::BOOL
    }

    pub(super) fn def(&mut self, name: &Name, value: &'a Expr, next: NodeId) -> NodeId {
        let slot = self.slot_of(name);
        let contents = self.contents(value);
        if contents.has_test && contents.has_variable_or_call {
            let message =
                "once its arguments are substituted, this `def` mixes a test with a variable or a call";
            return self.fail(Diagnostic::error(Code::HeldTest, value.span, message).help(LET_OR_FUN));
        }
        let is_formula = self.may_hold_test(name) && !contents.has_variable_or_call;
        self.without_instructions(value.span, "def", |lowering| {
            if is_formula { lowering.formula(value, slot, next) } else { lowering.value(value, slot, next) }
        })
    }

    /// Lowers `expr` into `target` as a formula, so that its tests are stored and not run.
    pub(super) fn formula(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        match &expr.kind {
            ExprKind::Not(operand) => {
                let inner = self.temporary();
                let next = self.compute(
                    target,
                    Computation::Choose([Operand::Slot(inner), FALSE, TRUE]),
                    expr.span,
                    next,
                );
                self.formula(operand, inner, next)
            }
            ExprKind::Logic(operator, terms) => self.logic_formula(*operator, terms, target, next),
            ExprKind::Def(path) => self.read_global(&path.name, expr.span, target, next),
            ExprKind::Argument(name) => {
                let closure = self.closure_of(name);
                self.defer(Task::DeferTest(closure), target, next, self.context, false)
            }
            _ if expr.is_test() => self.test(expr, |lowering, action| {
                lowering.compute(target, Computation::DeferTest(action), expr.span, next)
            }),
            _ => self.value(expr, target, next),
        }
    }

    /// Lowers `and` or `or` as a formula. The remaining terms are skipped once the result is known.
    fn logic_formula(&mut self, operator: Logic, terms: &'a [Expr], target: Slot, next: NodeId) -> NodeId {
        let so_far = self.temporary();
        let term_slot = self.temporary();
        let left = Operand::Slot(so_far);
        let right = Operand::Slot(term_slot);
        let parts = if operator == Logic::Or { [left, TRUE, right] } else { [left, right, FALSE] };
        let end = self.copy(target, left, next);
        let mut rest = end;
        for term in terms[1..].iter().rev() {
            let joined = self.compute(so_far, Computation::Choose(parts), term.span, rest);
            let undecided = self.formula(term, term_slot, joined);
            rest = self.fork(
                NodeKind::Branch(left, Value::bool(operator == Logic::Or)),
                term.span,
                end,
                undecided,
            );
        }
        self.formula(&terms[0], so_far, rest)
    }

    /// Lowers a read of a `def` of type `bool`, as a loop that runs the formula's tests until it is `true` or
    /// `false`.
    pub(super) fn run_formula(&mut self, name: &Name, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        let slot = self.temporary();
        let rest = Operand::Slot(slot);
        let after =
            [true, false].map(|outcome| self.compute(slot, Computation::After(rest, outcome), span, HALT));
        let test = self.instruction(Action::NextTest(rest), span, after[0], after[1]);
        let not_true = self.fork(NodeKind::Branch(rest, Value::FALSE), span, no, test);
        let head = self.fork(NodeKind::Branch(rest, Value::TRUE), span, yes, not_true);
        for node in after {
            self.link(node, head);
        }
        self.read_global(name, span, slot, head)
    }
}
