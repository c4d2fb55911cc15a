//! Computes each `const` and `param`, and the ends of the ranges in types and patterns.

use std::collections::BTreeMap;

use super::data::{ConstructorId, FieldId, Ranges, TUPLE, Type};
use super::modules::Program;
use super::names::{ConstantId, Names, Symbol, ranges_of};
use super::params::{self, FullNames, Param};
use super::types::Types;
use super::values::operations::{self, Bounds, Fault, RangeCheck};
use super::values::{Interner, SliceId, Value};
use crate::base::{Code, Log, PrimaryMap, STORAGE_COST, Span, filled};
use crate::brain::MARKERS;
use crate::syntax::ast::{Arithmetic, Call, Expr, ExprKind, Logic, Range, RangeId, Setting};

/// What is `None` here has had its error.
#[derive(Debug)]
pub struct Constants {
    pub values: PrimaryMap<ConstantId, Option<Value>>,
    pub bounds: PrimaryMap<RangeId, Option<Bounds>>,
    /// The parts of the values.
    pub heap: Interner,
    pub params: Vec<Param>,
    /// The `param`s whose values come from outside.
    pub given: Vec<(String, i64)>,
}

impl Constants {
    /// What a value must pass to have these ranges.
    pub fn checks(&self, ranges: &Ranges, subject: impl Fn() -> String) -> Vec<RangeCheck> {
        let check = |(way, range): &(Vec<u32>, RangeId)| {
            Some(RangeCheck { way: way.clone(), bounds: self.bounds[*range]?, subject: subject() })
        };
        ranges.0.iter().filter_map(check).collect()
    }
}

/// `given` wins over the settings of a macro, and those over what is written.
pub fn evaluate(
    program: &Program,
    names: &Names,
    types: &Types,
    given: &BTreeMap<String, i64>,
    log: &mut Log,
) -> Constants {
    let (values, mut bounds) = (filled(names.constants.len(), None), filled(program.parsed.ranges, None));
    bounds[RangeId::BUILT_IN] = Some((0, i64::from(MARKERS) - 1));
    let (ids, mut params) = declared_params(program, names, types);
    let settings = program.given_settings().map_or(&[][..], |settings| &settings.params);
    log.budget.spend((settings.len() + given.len()) * params.len());
    let outside = if log.budget.is_spent() {
        BTreeMap::new()
    } else {
        resolve_outside_values(&mut params, settings, given)
    };

    let given_in_order =
        params.iter().filter_map(|param| Some((param.name.clone(), *outside.get(&param.name)?)));
    let found = Constants { values, bounds, heap: Interner::new(), given: given_in_order.collect(), params };
    let mut evaluator = Evaluator { names, types, found, built: vec![], log };
    for &id in &names.constant_order {
        let value_from_outside = |index: usize| outside.get(&evaluator.found.params[index].name).copied();
        let param = ids.binary_search(&id).ok().map(|index| (index, value_from_outside(index)));
        evaluator.found.values[id] = evaluator.constant(id, param);
    }
    names.ranges.iter().for_each(|range| evaluator.found.bounds[range.id] = evaluator.range(range));
    evaluator.check_ranges();
    evaluator.check_given(settings, given, program.parsed.is_incomplete);
    evaluator.found
}

/// Returns the values from outside by full name, and records in each `param` where a macro's settings give it one.
fn resolve_outside_values(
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
    values.extend(Param::by_full_name(params, given.iter().map(|(name, &value)| (name, value))));
    values
}

/// The `param`s and their ids, in the order of declaration. Values and ranges are filled in as they are computed.
fn declared_params(program: &Program, names: &Names, types: &Types) -> (Vec<ConstantId>, Vec<Param>) {
    let mut full_names = FullNames::default();
    let declared = names.constants.iter().filter(|(_, constant)| constant.syntax.is_param);
    let params = declared.map(|(id, constant)| {
        let own = &constant.syntax.name.text;
        let span = constant.syntax.value.outer;
        let module = program.unit(span.file).module;
        let name = if module == 0 { own.clone() } else { full_names.assign(&program.unit(module).name, own) };
        let is_bool = types.unifier.current(types.constants[id]) == Type::BOOL;
        let range = if is_bool { 0..=1 } else { i64::MIN..=i64::MAX };
        (id, Param { name, value: 0, range, is_bool, span, setting: None })
    });
    params.unzip()
}

struct Evaluator<'a, 'b> {
    names: &'a Names,
    types: &'a Types,
    found: Constants,
    /// Each value that has been put in a field. Its range is known only once all constants are.
    built: Vec<(FieldId, Value, Span)>,
    log: &'a mut Log<'b>,
}

impl Evaluator<'_, '_> {
    /// A `param` comes with its index, and any value from outside.
    fn constant(&mut self, id: ConstantId, param: Option<(usize, Option<i64>)>) -> Option<Value> {
        let constant = Some(&self.names.constants[id]).filter(|constant| constant.has_value)?;
        let written = self.value(&constant.syntax.value);
        let Some((index, outside)) = param else { return written };
        let bounds = constant.syntax.range.as_ref().map(|range| self.range(range));
        let param = &mut self.found.params[index];
        if let Some(bounds) = bounds.filter(|_| !param.is_bool) {
            let (least, most) = bounds?;
            param.range = least..=most;
        }
        let written = if param.is_bool { i64::from(written? == Value::TRUE) } else { written?.int()? };
        param.value = outside.unwrap_or(written);
        param.refusal(written, "its value is", param.span).into_iter().for_each(|error| self.log.push(error));
        let value = if param.is_bool { Value::bool(param.value == 1) } else { Value::Int(param.value) };
        param.range.contains(&param.value).then_some(value)
    }

    fn check_given(&mut self, settings: &[Setting], given: &BTreeMap<String, i64>, is_incomplete: bool) {
        if is_incomplete || self.log.budget.is_spent() {
            return;
        }
        let mut errors = params::check_settings(&self.found.params, settings);
        errors.extend(params::check_options(&self.found.params, given));
        errors.into_iter().for_each(|error| self.log.push(error));
    }

    fn range(&mut self, range: &Range) -> Option<Bounds> {
        let [start, end] = range.ends().map(|end| self.value(end)?.int());
        let (least, end) = (start?, end?);
        let most = if range.inclusive { Some(end) } else { end.checked_sub(1) }.filter(|&most| most >= least);
        if most.is_none() {
            self.log.error(Code::OutOfRange, range.span(), "this range is empty");
        }
        Some((least, most?))
    }

    fn check_ranges(&mut self) {
        let (names, found) = (self.names, &self.found);
        let fields = self.built.iter().map(|&(field, value, span)| {
            (
                found.checks(&names.data.field(field).annotation.ranges, || names.data.field_subject(field)),
                value,
                span,
            )
        });
        let wholes = names.constants.iter().filter_map(|(id, constant)| {
            let checks = found.checks(ranges_of(constant.annotation.as_ref()), || {
                format!("`{}`", constant.syntax.name.text)
            });
            Some((checks, found.values[id]?, constant.syntax.value.span))
        });
        for (checks, value, span) in fields.chain(wholes) {
            for check in checks {
                let mut visited = check.subject.len();
                check
                    .run(value, &found.heap, &mut visited)
                    .unwrap_or_else(|fault| self.log.push(fault.at(span)));
                self.log.budget.spend(visited);
                if self.log.must_stop(span) {
                    return;
                }
            }
        }
    }

    fn checked<T>(&mut self, result: Result<T, Fault>, span: Span) -> Option<T> {
        result.map_err(|fault| self.log.push(fault.at(span))).ok()
    }

    fn store(&mut self, values: &[Value], span: Span) -> Option<SliceId> {
        self.log.budget.spend(STORAGE_COST * values.len());
        self.log.budget.keep(2 * size_of_val(values));
        (!self.log.must_stop(span)).then(|| self.found.heap.intern(values))
    }

    fn row(&mut self, exprs: &[Expr], span: Span) -> Option<SliceId> {
        let values: Option<Vec<_>> = exprs.iter().map(|expr| self.value(expr)).collect();
        self.store(&values?, span)
    }

    /// An expression with a wrong type has no value, and has had its error.
    fn value(&mut self, expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::Int(number) => Value::Int(*number),
            ExprKind::Bool(truth) => Value::bool(*truth),
            ExprKind::Name(path) => match self.names.symbol(&path.name) {
                Symbol::Constant(id) => self.found.values[id]?,
                Symbol::Constructor(id) => Value::constant(id),
                _ => return None,
            },
            ExprKind::Not(operand) => Value::bool(!self.holds(operand)?),
            ExprKind::Negate(operand) => {
                self.operate(Value::Int(0), Arithmetic::Subtract, operand, expr.span)?
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            ExprKind::Logic(operator, terms) => self.logic(*operator == Logic::Or, terms)?,
            ExprKind::Compare(how, left, right) => {
                operations::compare(*how, self.value(left)?, self.value(right)?)
            }
            ExprKind::List(items) => Value::List(self.row(items, expr.span)?),
            ExprKind::Tuple(parts) => Value::Data(TUPLE, self.row(parts, expr.span)?),
            ExprKind::Call(call) => self.call(call, expr.span)?,
            ExprKind::If(arms, otherwise) => self.choice(arms, otherwise)?,
            _ => self.part(expr)?,
        })
    }

    fn holds(&mut self, expr: &Expr) -> Option<bool> {
        Some(self.value(expr).filter(|value| matches!(*value, Value::TRUE | Value::FALSE))? == Value::TRUE)
    }

    fn operate(&mut self, left: Value, operator: Arithmetic, right: &Expr, span: Span) -> Option<Value> {
        let result = operations::arithmetic(operator, left, self.value(right)?);
        self.checked(result, span).filter(|&result| result != Value::Unknown)
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Option<Value> {
        let mut result = self.value(first)?;
        for (operator, term) in rest {
            result = self.operate(result, *operator, term, first.outer.to(term.outer))?;
        }
        Some(result)
    }

    fn logic(&mut self, decisive: bool, terms: &[Expr]) -> Option<Value> {
        for term in terms {
            if self.holds(term)? == decisive {
                return Some(Value::bool(decisive));
            }
        }
        Some(Value::bool(!decisive))
    }

    fn choice(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Option<Value> {
        for (condition, branch) in arms {
            if self.holds(condition)? {
                return self.value(branch);
            }
        }
        self.value(otherwise)
    }

    fn call(&mut self, call: &Call, span: Span) -> Option<Value> {
        let row = self.row(&call.arguments, span)?;
        match (self.names.symbol(&call.callee.name), self.found.heap.get(row)) {
            (Symbol::Len, &[Value::List(items)]) => Some(Value::Int(self.found.heap.get(items).len() as i64)),
            (Symbol::Constructor(id), _) => Some(self.construct(id, row, call)),
            _ => None,
        }
    }

    fn construct(&mut self, id: ConstructorId, row: SliceId, call: &Call) -> Value {
        let fields =
            (0..self.names.data.constructors[id].fields.len() as u32).map(|index| FieldId(id, index));
        let given = self.found.heap.get(row).iter().zip(&call.arguments);
        self.built.extend(fields.zip(given).map(|(field, (&value, argument))| (field, value, argument.span)));
        Value::Data(id, row)
    }

    fn part(&mut self, expr: &Expr) -> Option<Value> {
        let (whole, position) = match &expr.kind {
            ExprKind::Field(whole, name) => (self.value(whole)?, self.types.fields.get(&name.id)?.1 as usize),
            ExprKind::Part(whole, position) => (self.value(whole)?, *position as usize),
            ExprKind::Index(list, index) => {
                let (list @ Value::List(items), index) = (self.value(list)?, self.value(index)?.int()?)
                else {
                    return None;
                };
                (
                    list,
                    self.checked(operations::position(index, self.found.heap.get(items).len()), expr.span)?,
                )
            }
            ExprKind::Filled(item, count) => {
                let items = operations::filled(self.value(item)?, self.value(count)?.int()?);
                let items = self.checked(items, count.span)?;
                return self.store(&items, expr.span).map(Value::List);
            }
            _ => return None,
        };
        let (Value::List(row) | Value::Data(_, row)) = whole else { return None };
        self.found.heap.get(row).get(position).copied()
    }
}
