//! Lowers assignments, and the range checks that go with them.

use super::closures::Traits;
use super::*;
use crate::base::Code;
use crate::syntax::ast::{Expr, ExprKind};
use crate::types::FieldId;

/// The bounds that a value must keep to, and what to call the thing that has them.
pub(super) type DeclaredRange = Option<(Bounds, String)>;

/// The left of an assignment, with every `[reference]` followed.
struct Place<'a> {
    variable: VariableId,
    slot: Slot,
    parts: Vec<Part<'a>>,
    /// The arguments in brackets that lead to it.
    references: Vec<VariableId>,
}

enum Part<'a> {
    Field(FieldId),
    /// An index, and the closure in whose scope it was written, if not the current one.
    Index(&'a Expr, Option<ClosureId>),
}

impl<'a> Lowering<'a> {
    pub(super) fn variable_range(&self, id: VariableId) -> DeclaredRange {
        let variable = &self.names.variables[id];
        variable.bounds().map(|bounds| (bounds, format!("`{}`", variable.name)))
    }

    pub(super) fn field_range(&self, (constructor, index): FieldId) -> DeclaredRange {
        let constructor = self.names.data.constructor(constructor);
        let field = &constructor.fields[index as usize];
        let bounds = field.annotation.bounds?;
        Some(match &field.name {
            Some(name) => (bounds, format!("field `{name}`")),
            None => (bounds, format!("the field of `{}`", constructor.name)),
        })
    }

    /// Checks `value` against the range of the innermost field or the variable, and of each reference.
    fn check_ranges(&mut self, place: &Place, value: Slot, span: Span, mut next: NodeId) -> NodeId {
        for &reference in &place.references {
            next = self.check_range(self.variable_range(reference), Operand::Slot(value), span, next);
        }
        let range = match place.parts.iter().rfind(|part| matches!(part, Part::Field(_))) {
            Some(Part::Field(field)) => self.field_range(*field),
            _ => self.variable_range(place.variable),
        };
        self.check_range(range, Operand::Slot(value), span, next)
    }

    pub(super) fn check_range(
        &mut self,
        range: DeclaredRange,
        value: Operand,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        range.map_or(next, |(bounds, subject)| {
            self.node(Kind::Check(Check::Range(value, bounds, subject)), span, next)
        })
    }

    /// Lowers `produce` into `target`, and checks the value if there is a range.
    pub(super) fn checked(
        &mut self,
        range: DeclaredRange,
        span: Span,
        target: Slot,
        next: NodeId,
        produce: impl FnOnce(&mut Self, Slot, NodeId) -> NodeId,
    ) -> NodeId {
        let target = if target == DISCARD && range.is_some() { self.temporary() } else { target };
        let next = self.check_range(range, Operand::Slot(target), span, next);
        produce(self, target, next)
    }

    /// Gives a `let` or an argument its value.
    pub(super) fn initialise(
        &mut self,
        variable: VariableId,
        value: &'a Expr,
        slot: Slot,
        next: NodeId,
    ) -> NodeId {
        self.checked(self.variable_range(variable), value.span, slot, next, |it, slot, next| {
            it.value(value, slot, next)
        })
    }

    /// As in Rust, the right side is evaluated first, then any indexes on the left.
    pub(super) fn assignment(
        &mut self,
        left: &'a Expr,
        operator: Option<Arithmetic>,
        right: &'a Expr,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        let place = match self.place(left) {
            Ok(place) => place,
            Err(error) => return self.fail(*error),
        };
        if place.parts.is_empty() && operator.is_none() {
            let next = self.check_ranges(&place, place.slot, span, next);
            return self.value(right, place.slot, next);
        }
        let value = self.temporary();
        let step = |part: &Part| match part {
            Part::Field((_, index)) => Step::Field(*index),
            Part::Index(..) => Step::Index(Operand::Slot(self.temporary())),
        };
        let steps: Vec<_> = place.parts.iter().map(step).collect();

        let mut next = match steps[..] {
            [] => self.copy(place.slot, Operand::Slot(value), next),
            _ => self.node(Kind::Store(place.slot, steps.clone(), Operand::Slot(value)), left.span, next),
        };
        next = self.check_ranges(&place, value, span, next);
        if let Some(operator) = operator {
            next = self.combine(place.slot, &steps, operator, value, span, next);
        }
        if self.may_be_unset(place.variable) {
            next = self.node(Kind::Check(Check::IsSet(place.slot)), left.span, next);
        }
        next = self.indexes(&place.parts, &steps, next);
        self.value(right, value, next)
    }

    /// For `+=` and `-=`: reads the part of `whole` at `steps`, and combines `value` with it.
    fn combine(
        &mut self,
        whole: Slot,
        steps: &[Step],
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

    fn indexes(&mut self, parts: &[Part<'a>], steps: &[Step], mut next: NodeId) -> NodeId {
        for (part, step) in parts.iter().zip(steps).rev() {
            next = match (part, *step) {
                (Part::Index(index, None), Step::Index(Operand::Slot(slot))) => self.value(index, slot, next),
                (Part::Index(index, Some(scope)), Step::Index(Operand::Slot(slot))) => {
                    let captures = self.closures.get(*scope).captures.clone();
                    let closure = self.closures.intern(index, captures, Traits::default());
                    self.evaluate(closure, slot, next)
                }
                _ => next,
            };
        }
        next
    }

    fn place(&mut self, left: &'a Expr) -> Result<Place<'a>, Box<Diagnostic>> {
        let (mut expr, mut scope, mut parts, mut references) = (left, None, Vec::new(), Vec::new());
        loop {
            let variable = expr.name().and_then(|name| self.names.variable(name));
            let assignable = variable
                .filter(|&id| !matches!(self.names.variables[id].storage, Storage::BuiltIn | Storage::Def));
            match (&expr.kind, assignable.map(|id| (id, self.binding_in(scope, id)))) {
                (ExprKind::Field(base, name), _) => {
                    parts.push(Part::Field(self.types.fields[&name.id]));
                    expr = base;
                }
                (ExprKind::Index(base, index), _) => {
                    parts.push(Part::Index(index, scope));
                    expr = base;
                }
                (_, Some((reference, Binding::Closure(id)))) => {
                    references.push(reference);
                    (expr, scope) = (self.closures.get(id).expr, Some(id))
                }
                (_, Some((variable, Binding::Slot(slot)))) => {
                    parts.reverse();
                    return Ok(Place { variable, slot, parts, references });
                }
                _ => {
                    let message =
                        "this argument is assigned to, so it must be a `let` variable, a field or an element";
                    return Err(Box::new(
                        Diagnostic::error(Code::BadOperand, expr.span, message)
                            .label(left.span, "assigned to here"),
                    ));
                }
            }
        }
    }

    fn binding_in(&mut self, scope: Option<ClosureId>, variable: VariableId) -> Binding {
        let captured =
            scope.and_then(|id| self.closures.get(id).captures.iter().find(|(it, _)| *it == variable));
        captured.map(|(_, binding)| *binding).unwrap_or_else(|| self.binding(variable))
    }
}
