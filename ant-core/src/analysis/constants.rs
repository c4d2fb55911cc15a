//! Constant evaluation: computes each `const` and `param`, and the bounds of the ranges in types and patterns.
//!
//! The pass takes the resolved names, the types and any values that override `param`s, and returns [`Constants`].
//! It interprets each constant's expression directly, in dependency order.

use super::data::{ConstructorId, FieldId, Ranges, TUPLE};
use super::modules::ParsedProgram;
use super::names::{ConstantId, Names, Symbol, ranges_of};
use super::params::{self, Overrides, Param};
use super::types::Types;
use super::values::operations::{self, Bounds, EvalError, RangeCheck};
use super::values::{Interner, SliceId, Value};
use crate::base::{Code, Log, ParamValue, ParamValues, PrimaryMap, STORAGE_COST, Span, filled};
use crate::brain::MARKERS;
use crate::syntax::ast::{Arithmetic, Call, Expr, ExprKind, Logic, Range, RangeId};

/// The results of constant evaluation. A value or a bound is `None` only if an error has been reported for it.
#[derive(Debug)]
pub struct Constants {
    pub values: PrimaryMap<ConstantId, Option<Value>>,
    pub bounds: PrimaryMap<RangeId, Option<Bounds>>,
    /// The elements and fields of the compound values.
    pub interner: Interner,
    pub params: Vec<Param>,
    /// The full name and value of each `param` that the options or a macro's settings override.
    pub(super) given: Vec<(String, ParamValue)>,
}

impl Constants {
    /// Returns the checks that a value must pass to stay within `ranges`. `subject` names the value in error
    /// messages.
    pub fn checks(&self, ranges: &Ranges, subject: impl Fn() -> String) -> Vec<RangeCheck> {
        let check = |(path, range): &(Vec<u32>, RangeId)| {
            Some(RangeCheck { path: path.clone(), bounds: self.bounds[*range]?, subject: subject() })
        };
        ranges.0.iter().filter_map(check).collect()
    }
}

/// Evaluates every constant and range.
///
/// A `param` takes its value from `given` if it is there, else from a macro's settings, else from its declaration.
pub(super) fn evaluate(
    program: &ParsedProgram,
    names: &Names,
    types: &Types,
    given: &ParamValues,
    log: &mut Log,
) -> Constants {
    let values = filled(names.constants.len(), None);
    let mut bounds = filled(program.parsed.ranges, None);
    bounds[RangeId::BUILT_IN] = Some((0, i64::from(MARKERS) - 1));
    let (param_ids, params) = params::declared(program, names, types);
    let overrides = Overrides::new(program, &params, given, log.budget);

    let constants = Constants { values, bounds, interner: Interner::new(), params, given: vec![] };
    let mut evaluator =
        Evaluator { names, types, constants, field_values: vec![], param_values: vec![], log };
    for &id in &names.constant_order {
        let constant = &names.constants[id];
        evaluator.constants.values[id] = match param_ids.binary_search(&id) {
            _ if !constant.has_value => None,
            Ok(index) => evaluator.param(id, index, &overrides),
            Err(_) => evaluator.value(&constant.syntax.value),
        };
    }
    for range in &names.ranges {
        evaluator.constants.bounds[range.id] = evaluator.range(range);
    }
    let is_in_range = evaluator.check_ranges();
    evaluator.finish_params(&param_ids, overrides, is_in_range, program.parsed.is_incomplete);
    evaluator.constants
}

/// The state of constant evaluation. The methods for `param`s are in [`params`].
pub(super) struct Evaluator<'a, 'b> {
    pub names: &'a Names,
    pub types: &'a Types,
    pub constants: Constants,
    /// Each value that has been stored in a field. These are checked last, because a field's range can depend on
    /// any constant.
    pub field_values: Vec<(FieldId, Value, Span)>,
    /// The default, the choices and the overrides of each `param`. All must fit the ranges in its declared type.
    pub param_values: Vec<(ConstantId, Value, Span)>,
    pub log: &'a mut Log<'b>,
}

impl Evaluator<'_, '_> {
    /// Evaluates the ends of a range, and reports an error if the range is empty.
    pub fn range(&mut self, range: &Range) -> Option<Bounds> {
        let [start, end] = range.ends().map(|end| self.value(end)?.int());
        let least = start?;
        let end = end?;
        let most = if range.inclusive { Some(end) } else { end.checked_sub(1) };
        let most = most.filter(|&most| most >= least);
        if most.is_none() {
            self.log.error(Code::OutOfRange, range.span(), "this range is empty");
        }
        Some((least, most?))
    }

    /// Checks each field and each constant against the ranges in its declared type. Returns whether all fit.
    fn check_ranges(&mut self) -> bool {
        let names = self.names;
        let constants = &self.constants;
        let field_checks = self.field_values.iter().map(|&(field, value, span)| {
            let ranges = &names.data.field(field).annotation.ranges;
            (constants.checks(ranges, || names.data.field_subject(field)), value, span)
        });
        let consts = names.constants.iter().filter(|(_, constant)| !constant.syntax.is_param);
        let const_values =
            consts.filter_map(|(id, constant)| Some((id, constants.values[id]?, constant.syntax.value.span)));
        let constant_checks =
            const_values.chain(self.param_values.iter().copied()).map(|(id, value, span)| {
                let constant = &names.constants[id];
                let ranges = ranges_of(constant.annotation.as_ref());
                (constants.checks(ranges, || format!("`{}`", constant.syntax.name.text)), value, span)
            });
        let mut all_fit = true;
        for (checks, value, span) in field_checks.chain(constant_checks) {
            for check in checks {
                let mut visited = check.subject.len();
                if let Err(error) = check.run(value, &constants.interner, &mut visited) {
                    self.log.push(error.at(span));
                    all_fit = false;
                }
                self.log.budget.spend(visited);
                if self.log.must_stop(span) {
                    return false;
                }
            }
        }
        all_fit
    }

    fn ok_or_report<T>(&mut self, result: Result<T, EvalError>, span: Span) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.log.push(error.at(span));
                None
            }
        }
    }

    /// Interns `values` and charges the budget for them. Returns `None` if the budget is spent.
    fn store(&mut self, values: &[Value], span: Span) -> Option<SliceId> {
        self.log.budget.spend(STORAGE_COST * values.len());
        self.log.budget.keep(2 * size_of_val(values));
        (!self.log.must_stop(span)).then(|| self.constants.interner.intern(values))
    }

    /// Evaluates each of `exprs`, and interns the values.
    fn evaluate_all(&mut self, exprs: &[Expr], span: Span) -> Option<SliceId> {
        let values: Option<Vec<_>> = exprs.iter().map(|expr| self.value(expr)).collect();
        self.store(&values?, span)
    }

    /// Evaluates an expression. Returns `None` if it has an error, which this pass or the type checker has
    /// reported.
    pub fn value(&mut self, expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::Int(number) => Value::Int(*number),
            ExprKind::Bool(truth) => Value::bool(*truth),
            ExprKind::Name(path) => match self.names.symbol(&path.name) {
                Symbol::Constant(id) => self.constants.values[id]?,
                Symbol::Constructor(id) => Value::constant(id),
                Symbol::Function(id) => Value::constant(self.names.function_values[&id]),
                _ => return None,
            },
            ExprKind::Not(operand) => Value::bool(!self.is_true(operand)?),
            ExprKind::Negate(operand) => {
                self.apply_operator(Value::Int(0), Arithmetic::Subtract, operand, expr.span)?
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            ExprKind::Logic(operator, terms) => self.logic(*operator == Logic::Or, terms)?,
            ExprKind::Compare(operator, left, right) => {
                operations::compare(*operator, self.value(left)?, self.value(right)?)
            }
            ExprKind::List(items) => Value::List(self.evaluate_all(items, expr.span)?),
            ExprKind::Tuple(parts) => Value::Data(TUPLE, self.evaluate_all(parts, expr.span)?),
            ExprKind::Call(call) => self.call(call, expr.span)?,
            ExprKind::If(arms, otherwise) => self.if_value(arms, otherwise)?,
            _ => self.part(expr)?,
        })
    }

    fn is_true(&mut self, expr: &Expr) -> Option<bool> {
        match self.value(expr)? {
            Value::TRUE => Some(true),
            Value::FALSE => Some(false),
            _ => None,
        }
    }

    fn apply_operator(
        &mut self,
        left: Value,
        operator: Arithmetic,
        right: &Expr,
        span: Span,
    ) -> Option<Value> {
        let result = operations::arithmetic(operator, left, self.value(right)?);
        self.ok_or_report(result, span).filter(|&result| result != Value::Unknown)
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Option<Value> {
        let mut result = self.value(first)?;
        for (operator, term) in rest {
            result = self.apply_operator(result, *operator, term, first.outer.to(term.outer))?;
        }
        Some(result)
    }

    /// Evaluates `and` or `or`, stopping at the first term that equals `decisive`.
    fn logic(&mut self, decisive: bool, terms: &[Expr]) -> Option<Value> {
        for term in terms {
            if self.is_true(term)? == decisive {
                return Some(Value::bool(decisive));
            }
        }
        Some(Value::bool(!decisive))
    }

    fn if_value(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Option<Value> {
        for (condition, branch) in arms {
            if self.is_true(condition)? {
                return self.value(branch);
            }
        }
        self.value(otherwise)
    }

    fn call(&mut self, call: &Call, span: Span) -> Option<Value> {
        let slice = self.evaluate_all(&call.arguments, span)?;
        match (self.names.symbol(&call.callee.name), self.constants.interner.get(slice)) {
            (Symbol::Len, &[Value::List(items)]) => {
                Some(Value::Int(self.constants.interner.get(items).len() as i64))
            }
            (Symbol::Constructor(id), _) => Some(self.construct(id, slice, call)),
            _ => None,
        }
    }

    fn construct(&mut self, id: ConstructorId, slice: SliceId, call: &Call) -> Value {
        let fields =
            (0..self.names.data.constructors[id].fields.len() as u32).map(|index| FieldId(id, index));
        let values = self.constants.interner.get(slice);
        for ((field, &value), argument) in fields.zip(values).zip(&call.arguments) {
            self.field_values.push((field, value, argument.span));
        }
        Value::Data(id, slice)
    }

    /// Evaluates `value.field`, `tuple.0`, `list[index]` or `[value; count]`.
    fn part(&mut self, expr: &Expr) -> Option<Value> {
        let (whole, position) = match &expr.kind {
            ExprKind::Field(whole, name) => (self.value(whole)?, self.types.fields.get(&name.id)?.1 as usize),
            ExprKind::Part(whole, position) => (self.value(whole)?, *position as usize),
            ExprKind::Index(list, index) => {
                let list = self.value(list)?;
                let index = self.value(index)?.int()?;
                let Value::List(items) = list else { return None };
                let position = operations::position(index, self.constants.interner.get(items).len());
                (list, self.ok_or_report(position, expr.span)?)
            }
            ExprKind::Repeat(item, count) => {
                let items = operations::filled(self.value(item)?, self.value(count)?.int()?);
                let items = self.ok_or_report(items, count.span)?;
                return self.store(&items, expr.span).map(Value::List);
            }
            _ => return None,
        };
        let (Value::List(slice) | Value::Data(_, slice)) = whole else { return None };
        self.constants.interner.get(slice).get(position).copied()
    }
}
