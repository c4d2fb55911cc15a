//! Lowers assignments.

use super::bindings::{Binding, ClosureId};
use super::closures::Contents;
use super::{Lowering, STEP_COST};
use crate::analysis::data::{FieldId, Ranges};
use crate::analysis::names::{Storage, VariableId};
use crate::base::{Code, Diagnostic, Span};
use crate::codegen::cfg::{Check, Computation, NodeId, NodeKind, Operand, Projection, Slot};
use crate::syntax::ast::{Arithmetic, Expr, ExprKind};

/// The left side of an assignment, with every by-name argument replaced by the expression that it stands for.
struct AssignmentTarget<'a> {
    variable: VariableId,
    slot: Slot,
    /// The fields and indexes that lead from the variable to the assigned part.
    parts: Vec<Access<'a>>,
    /// The by-name arguments that the assignment goes through, each with the number of `parts` that come after it.
    by_name_arguments: Vec<(VariableId, usize)>,
}

/// One field access or index on the left side of an assignment.
enum Access<'a> {
    Field(FieldId),
    Position(u32),
    /// An index, and the closure in whose scope it was written, if not the current one.
    Index(&'a Expr, Option<ClosureId>),
}

/// Returns the ranges that apply to the part of a value that `parts` lead to. A struct's field does not inherit the
/// ranges of the value, since it declares its own.
fn ranges_at(whole: &Ranges, parts: &[Access]) -> Ranges {
    parts.iter().fold(whole.clone(), |ranges, part| match part {
        Access::Field(_) => Ranges::default(),
        Access::Position(position) => ranges.part(*position),
        Access::Index(..) => ranges,
    })
}

impl<'a> Lowering<'a> {
    /// Checks `value` against the ranges of the variable, of each field on the way, and of each by-name argument.
    fn check_ranges(&mut self, target: &AssignmentTarget, value: Slot, span: Span, next: NodeId) -> NodeId {
        let names = &self.analysis.names;
        let parts = &target.parts[..];
        let mut checks = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if let Access::Field(field) = *part {
                let whole = &names.data.field(field).annotation.ranges;
                self.budget.spend(whole.bytes());
                checks.extend(self.field_checks(field, &ranges_at(whole, &parts[index + 1..])));
            }
        }
        let own = [(target.variable, parts.len())];
        for &(variable, count) in own.iter().chain(target.by_name_arguments.iter().rev()) {
            let declared = names.ranges_of(variable);
            self.budget.spend(declared.bytes());
            let ranges = ranges_at(declared, &parts[parts.len() - count..]);
            checks.extend(self.variable_checks(variable, &ranges));
        }
        self.check_all(checks, Operand::Slot(value), span, next)
    }

    /// Lowers an assignment. As in Rust, the right side is evaluated first, and then any indexes on the left.
    pub(super) fn assignment(
        &mut self,
        left: &'a Expr,
        operator: Option<Arithmetic>,
        right: &'a Expr,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        let target = match self.assignment_target(left) {
            Ok(target) => target,
            Err(error) => return self.fail(*error),
        };
        if target.parts.is_empty() && operator.is_none() {
            let next = self.check_ranges(&target, target.slot, span, next);
            return self.value(right, target.slot, next);
        }
        let value = self.temporary();
        let step = |part: &Access| match part {
            Access::Field(FieldId(_, index)) | Access::Position(index) => Projection::Field(*index),
            Access::Index(..) => Projection::Index(Operand::Slot(self.temporary())),
        };
        let steps: Vec<_> = target.parts.iter().map(step).collect();

        let mut next = match steps[..] {
            [] => self.copy(target.slot, Operand::Slot(value), next),
            _ => {
                self.node(NodeKind::Store(target.slot, steps.clone(), Operand::Slot(value)), left.span, next)
            }
        };
        next = self.check_ranges(&target, value, span, next);
        if let Some(operator) = operator {
            next = self.combine(target.slot, &steps, operator, value, span, next);
        }
        if self.may_be_unset(target.variable) {
            next = self.node(NodeKind::Check(Check::IsSet(target.slot)), left.span, next);
        }
        next = self.indexes(&target.parts, &steps, next);
        self.value(right, value, next)
    }

    /// Lowers the operator of `+=` or `-=`: reads the part of `whole` at `steps`, and combines it with `value` into
    /// `value`.
    fn combine(
        &mut self,
        whole: Slot,
        steps: &[Projection],
        operator: Arithmetic,
        value: Slot,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        let slots: Vec<_> = [whole].into_iter().chain(steps.iter().map(|_| self.temporary())).collect();
        let sum = Computation::Arithmetic(operator, Operand::Slot(slots[steps.len()]), Operand::Slot(value));
        let mut next = self.compute(value, sum, span, next);
        for (pair, &step) in slots.windows(2).zip(steps).rev() {
            next = self.compute(pair[1], Computation::Part(Operand::Slot(pair[0]), step), span, next);
        }
        next
    }

    /// Lowers each index among `parts` into the temporary of its step.
    fn indexes(&mut self, parts: &[Access<'a>], steps: &[Projection], mut next: NodeId) -> NodeId {
        for (part, step) in parts.iter().zip(steps).rev() {
            next = match (part, *step) {
                (Access::Index(index, None), Projection::Index(Operand::Slot(slot))) => {
                    self.value(index, slot, next)
                }
                (Access::Index(index, Some(scope)), Projection::Index(Operand::Slot(slot))) => {
                    let captures = self.closures.get(*scope).captures.clone();
                    let closure = self.closures.intern(index, captures, Contents::default());
                    self.evaluate(closure, slot, next)
                }
                _ => next,
            };
        }
        next
    }

    /// Resolves the left side of an assignment to a slot, following by-name arguments into their closures.
    fn assignment_target(&mut self, left: &'a Expr) -> Result<AssignmentTarget<'a>, Box<Diagnostic>> {
        let mut expr = left;
        let mut scope = None;
        let mut parts = Vec::new();
        let mut by_name_arguments = Vec::new();
        loop {
            self.budget.spend(STEP_COST);
            let variable = expr.name().and_then(|name| self.analysis.names.variable(name));
            let assignable = variable.filter(|&id| {
                !matches!(self.analysis.names.variables[id].storage, Storage::BuiltIn | Storage::Def)
            });
            match (&expr.kind, assignable.map(|id| (id, self.binding_in(scope, id)))) {
                (ExprKind::Field(base, name), _) => {
                    parts.push(Access::Field(self.analysis.types.fields[&name.id]));
                    expr = base;
                }
                (ExprKind::Part(base, position), _) => {
                    parts.push(Access::Position(*position));
                    expr = base;
                }
                (ExprKind::Index(base, index), _) => {
                    parts.push(Access::Index(index, scope));
                    expr = base;
                }
                (_, Some((argument, Binding::Closure(id)))) => {
                    by_name_arguments.push((argument, parts.len()));
                    expr = self.closures.get(id).expr;
                    scope = Some(id);
                }
                (_, Some((variable, Binding::Slot(slot)))) => {
                    parts.reverse();
                    return Ok(AssignmentTarget { variable, slot, parts, by_name_arguments });
                }
                _ => {
                    let message =
                        "this argument is assigned to, so it must be a `let` variable, a field or an element";
                    return Err(Box::new(
                        Diagnostic::error(Code::ReadOnly, expr.span, message)
                            .label(left.span, "assigned to here"),
                    ));
                }
            }
        }
    }

    /// Returns what `variable` stands for inside the closure `scope`, or in the current code if there is no such
    /// closure.
    fn binding_in(&mut self, scope: Option<ClosureId>, variable: VariableId) -> Binding {
        if let Some(id) = scope
            && let Some(&(_, binding)) =
                self.closures.get(id).captures.iter().find(|(captured, _)| *captured == variable)
        {
            return binding;
        }
        self.binding(variable)
    }
}
