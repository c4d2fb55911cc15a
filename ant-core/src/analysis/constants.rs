//! Constant evaluation: computes each `const` and `param`, and the bounds of the ranges in types and patterns.
//!
//! The pass takes the resolved names, the types and any values that override `param`s, and returns [`Constants`].
//! It interprets each constant's expression directly, in dependency order.

use std::collections::BTreeMap;

use super::data::{ConstructorId, FieldId, Ranges, TUPLE, Type};
use super::modules::ParsedProgram;
use super::names::{ConstantId, Names, Symbol, ranges_of};
use super::params::{self, FullNames, Param};
use super::types::Types;
use super::values::operations::{self, Bounds, EvalError, RangeCheck};
use super::values::{Interner, SliceId, Value};
use crate::base::{Code, Log, PrimaryMap, STORAGE_COST, Span, filled};
use crate::brain::MARKERS;
use crate::syntax::ast::{Arithmetic, Call, Expr, ExprKind, Logic, Range, RangeId, Setting};

/// The results of constant evaluation. A value or a bound is `None` only if an error has been reported for it.
#[derive(Debug)]
pub struct Constants {
    pub values: PrimaryMap<ConstantId, Option<Value>>,
    pub bounds: PrimaryMap<RangeId, Option<Bounds>>,
    /// The elements and fields of the compound values.
    pub interner: Interner,
    pub params: Vec<Param>,
    /// The full name and value of each `param` that the options or a macro's settings override.
    pub(super) given: Vec<(String, i64)>,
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
    given: &BTreeMap<String, i64>,
    log: &mut Log,
) -> Constants {
    let values = filled(names.constants.len(), None);
    let mut bounds = filled(program.parsed.ranges, None);
    bounds[RangeId::BUILT_IN] = Some((0, i64::from(MARKERS) - 1));
    let (param_ids, mut params) = declared_params(program, names, types);
    let settings = program.macro_settings().map_or(&[][..], |settings| &settings.params);
    log.budget.spend((settings.len() + given.len()) * params.len());
    let overrides =
        if log.budget.is_spent() { BTreeMap::new() } else { resolve_overrides(&mut params, settings, given) };

    let given_in_order =
        params.iter().filter_map(|param| Some((param.name.clone(), *overrides.get(&param.name)?)));
    let constants =
        Constants { values, bounds, interner: Interner::new(), given: given_in_order.collect(), params };
    let mut evaluator = Evaluator { names, types, constants, field_values: vec![], log };
    for &id in &names.constant_order {
        let param = param_ids.binary_search(&id).ok().map(|index| {
            let name = &evaluator.constants.params[index].name;
            (index, overrides.get(name).copied())
        });
        evaluator.constants.values[id] = evaluator.constant(id, param);
    }
    for range in &names.ranges {
        evaluator.constants.bounds[range.id] = evaluator.range(range);
    }
    evaluator.check_ranges();
    evaluator.check_overrides(settings, given, program.parsed.is_incomplete);
    evaluator.constants
}

/// Returns the overriding values by full name, and records in each `param` where a macro's settings override it.
fn resolve_overrides(
    params: &mut [Param],
    settings: &[Setting],
    given: &BTreeMap<String, i64>,
) -> BTreeMap<String, i64> {
    let mut values = BTreeMap::new();
    let mut spans = BTreeMap::new();
    for setting in settings {
        if let Some(param) = Param::find(params, &setting.name) {
            values.insert(param.name.clone(), setting.value);
            spans.insert(param.name.clone(), setting.value_span);
        }
    }
    for param in params.iter_mut() {
        param.setting = spans.get(&param.name).copied();
    }
    values.extend(Param::qualify_names(params, given.iter().map(|(name, &value)| (name, value))));
    values
}

/// Returns the ids of the `param`s and the `param`s themselves, in the order of declaration. Their values and
/// ranges are placeholders until they are evaluated.
fn declared_params(program: &ParsedProgram, names: &Names, types: &Types) -> (Vec<ConstantId>, Vec<Param>) {
    let mut full_names = FullNames::default();
    let declared = names.constants.iter().filter(|(_, constant)| constant.syntax.is_param);
    let params = declared.map(|(id, constant)| {
        let short_name = &constant.syntax.name.text;
        let span = constant.syntax.value.outer;
        let module = program.file(span.file).module;
        let name = if module == 0 {
            short_name.clone()
        } else {
            full_names.assign(&program.file(module).name, short_name)
        };
        let is_bool = types.unifier.current(types.constants[id]) == Type::BOOL;
        let range = if is_bool { 0..=1 } else { i64::MIN..=i64::MAX };
        (id, Param { name, value: 0, range, is_bool, span, setting: None })
    });
    params.unzip()
}

struct Evaluator<'a, 'b> {
    names: &'a Names,
    types: &'a Types,
    constants: Constants,
    /// Each value that has been stored in a field. These are checked last, because a field's range can depend on
    /// any constant.
    field_values: Vec<(FieldId, Value, Span)>,
    log: &'a mut Log<'b>,
}

impl Evaluator<'_, '_> {
    /// Evaluates a `const` or a `param`. For a `param`, `param` holds its index and any overriding value.
    fn constant(&mut self, id: ConstantId, param: Option<(usize, Option<i64>)>) -> Option<Value> {
        let constant = &self.names.constants[id];
        if !constant.has_value {
            return None;
        }
        let written = self.value(&constant.syntax.value);
        let Some((index, overriding_value)) = param else { return written };
        let bounds = constant.syntax.range.as_ref().map(|range| self.range(range));
        let param = &mut self.constants.params[index];
        if let Some(bounds) = bounds
            && !param.is_bool
        {
            let (least, most) = bounds?;
            param.range = least..=most;
        }
        let written = if param.is_bool { i64::from(written? == Value::TRUE) } else { written?.int()? };
        param.value = overriding_value.unwrap_or(written);
        if let Some(error) = param.range_error(written, "its value is", param.span) {
            self.log.push(error);
        }
        let value = if param.is_bool { Value::bool(param.value == 1) } else { Value::Int(param.value) };
        param.range.contains(&param.value).then_some(value)
    }

    /// Reports the overrides that name no `param` or have a value that it cannot take. Nothing is reported if part
    /// of the program is missing, since that part might declare the `param`.
    fn check_overrides(&mut self, settings: &[Setting], given: &BTreeMap<String, i64>, is_incomplete: bool) {
        if is_incomplete || self.log.budget.is_spent() {
            return;
        }
        let mut errors = params::check_settings(&self.constants.params, settings);
        errors.extend(params::check_options(&self.constants.params, given));
        for error in errors {
            self.log.push(error);
        }
    }

    /// Evaluates the ends of a range, and reports an error if the range is empty.
    fn range(&mut self, range: &Range) -> Option<Bounds> {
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

    /// Checks each field and each constant against the ranges in its declared type.
    fn check_ranges(&mut self) {
        let names = self.names;
        let constants = &self.constants;
        let field_checks = self.field_values.iter().map(|&(field, value, span)| {
            let ranges = &names.data.field(field).annotation.ranges;
            (constants.checks(ranges, || names.data.field_subject(field)), value, span)
        });
        let constant_checks = names.constants.iter().filter_map(|(id, constant)| {
            let ranges = ranges_of(constant.annotation.as_ref());
            let checks = constants.checks(ranges, || format!("`{}`", constant.syntax.name.text));
            Some((checks, constants.values[id]?, constant.syntax.value.span))
        });
        for (checks, value, span) in field_checks.chain(constant_checks) {
            for check in checks {
                let mut visited = check.subject.len();
                if let Err(error) = check.run(value, &constants.interner, &mut visited) {
                    self.log.push(error.at(span));
                }
                self.log.budget.spend(visited);
                if self.log.must_stop(span) {
                    return;
                }
            }
        }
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
    fn value(&mut self, expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::Int(number) => Value::Int(*number),
            ExprKind::Bool(truth) => Value::bool(*truth),
            ExprKind::Name(path) => match self.names.symbol(&path.name) {
                Symbol::Constant(id) => self.constants.values[id]?,
                Symbol::Constructor(id) => Value::constant(id),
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
