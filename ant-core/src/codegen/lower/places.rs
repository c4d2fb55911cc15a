//! Lowers assignments.

use super::closures::{ClosureId, Traits};
use super::variables::Binding;
use super::{Lowering, STEP_COST};
use crate::analysis::data::{FieldId, Ranges};
use crate::analysis::names::{Storage, VariableId};
use crate::base::{Code, Diagnostic, Span};
use crate::codegen::cfg::{Check, Computation, Kind, NodeId, Operand, Slot, Step};
use crate::syntax::ast::{Arithmetic, Expr, ExprKind};

/// The left of an assignment, with every `[reference]` followed.
struct Place<'a> {
    variable: VariableId,
    slot: Slot,
    parts: Vec<Part<'a>>,
    /// The arguments in brackets that lead to it, each with how many of the parts come after it.
    references: Vec<(VariableId, usize)>,
}

enum Part<'a> {
    Field(FieldId),
    Position(u32),
    /// An index, and the closure in whose scope it was written, if not the current one.
    Index(&'a Expr, Option<ClosureId>),
}

/// The ranges that hold for these parts of a value. A field has only its own.
fn ranges_at(whole: &Ranges, parts: &[Part]) -> Ranges {
    parts.iter().fold(whole.clone(), |ranges, part| match part {
        Part::Field(_) => Ranges::default(),
        Part::Position(position) => ranges.part(*position),
        Part::Index(..) => ranges,
    })
}

impl<'a> Lowering<'a> {
    /// Checks `value` against the ranges of the variable, of each field, and of each reference.
    fn check_ranges(&mut self, place: &Place, value: Slot, span: Span, next: NodeId) -> NodeId {
        let (names, parts, mut checks) = (&self.analysis.names, &place.parts[..], Vec::new());
        for (index, part) in parts.iter().enumerate() {
            if let Part::Field(field) = *part {
                let whole = &names.data.field(field).annotation.ranges;
                self.budget.spend(whole.bytes());
                checks.extend(self.field_checks(field, &ranges_at(whole, &parts[index + 1..])));
            }
        }
        for &(variable, count) in [(place.variable, parts.len())].iter().chain(place.references.iter().rev())
        {
            self.budget.spend(names.ranges_of(variable).bytes());
            checks.extend(self.variable_checks(
                variable,
                &ranges_at(names.ranges_of(variable), &parts[parts.len() - count..]),
            ));
        }
        self.check_all(checks, Operand::Slot(value), span, next)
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
            Part::Field(FieldId(_, index)) | Part::Position(index) => Step::Field(*index),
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
            self.budget.spend(STEP_COST);
            let variable = expr.name().and_then(|name| self.analysis.names.variable(name));
            let assignable = variable.filter(|&id| {
                !matches!(self.analysis.names.variables[id].storage, Storage::BuiltIn | Storage::Def)
            });
            match (&expr.kind, assignable.map(|id| (id, self.binding_in(scope, id)))) {
                (ExprKind::Field(base, name), _) => {
                    parts.push(Part::Field(self.analysis.types.fields[&name.id]));
                    expr = base;
                }
                (ExprKind::Part(base, position), _) => {
                    parts.push(Part::Position(*position));
                    expr = base;
                }
                (ExprKind::Index(base, index), _) => {
                    parts.push(Part::Index(index, scope));
                    expr = base;
                }
                (_, Some((reference, Binding::Closure(id)))) => {
                    references.push((reference, parts.len()));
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
                        Diagnostic::error(Code::ReadOnly, expr.span, message)
                            .label(left.span, "assigned to here"),
                    ));
                }
            }
        }
    }

    fn binding_in(&mut self, scope: Option<ClosureId>, variable: VariableId) -> Binding {
        let captured = scope
            .and_then(|id| self.closures.get(id).captures.iter().find(|(captured, _)| *captured == variable));
        captured.map(|(_, binding)| *binding).unwrap_or_else(|| self.binding(variable))
    }
}
