//! Lowers the checks that a value stays within its declared ranges.

use super::Lowering;
use crate::analysis::data::{FieldId, Ranges};
use crate::analysis::names::VariableId;
use crate::analysis::values::operations::RangeCheck;
use crate::base::Span;
use crate::codegen::cfg::{Check, DISCARD, NodeId, NodeKind, Operand, Slot};
use crate::syntax::ast::Expr;

impl<'a> Lowering<'a> {
    pub(super) fn checks(&self, ranges: &Ranges, subject: impl Fn() -> String) -> Vec<RangeCheck> {
        if ranges.0.is_empty() || self.is_too_large() {
            vec![]
        } else {
            self.analysis.constants.checks(ranges, subject)
        }
    }

    /// Returns the checks for a variable, or for the part of it that has these `ranges`.
    pub(super) fn variable_checks(&self, id: VariableId, ranges: &Ranges) -> Vec<RangeCheck> {
        self.checks(ranges, || format!("`{}`", self.analysis.names.definition_of(id).name))
    }

    pub(super) fn field_checks(&self, field: FieldId, ranges: &Ranges) -> Vec<RangeCheck> {
        self.checks(ranges, || self.analysis.names.data.field_subject(field))
    }

    /// Adds a node for each of `checks` on `value`.
    pub(super) fn check_all(
        &mut self,
        checks: Vec<RangeCheck>,
        value: Operand,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        let node = |next, check| self.node(NodeKind::Check(Check::Range(value, Box::new(check))), span, next);
        checks.into_iter().rfold(next, node)
    }

    /// Lowers `produce` into `target`, and then the checks of that value.
    pub(super) fn with_checks(
        &mut self,
        checks: Vec<RangeCheck>,
        span: Span,
        target: Slot,
        next: NodeId,
        produce: impl FnOnce(&mut Self, Slot, NodeId) -> NodeId,
    ) -> NodeId {
        let target = if target == DISCARD && !checks.is_empty() { self.temporary() } else { target };
        let next = self.check_all(checks, Operand::Slot(target), span, next);
        produce(self, target, next)
    }

    /// Lowers the initial value of a `let` or of an argument, with its range checks.
    pub(super) fn initialise(
        &mut self,
        variable: VariableId,
        value: &'a Expr,
        slot: Slot,
        next: NodeId,
    ) -> NodeId {
        let checks = self.variable_checks(variable, self.analysis.names.ranges_of(variable));
        self.with_checks(checks, value.span, slot, next, |lowering, slot, next| {
            lowering.value(value, slot, next)
        })
    }
}
