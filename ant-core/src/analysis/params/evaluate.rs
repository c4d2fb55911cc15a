//! Evaluates a `param`: its default, its range or choices, and the values that override it.

use super::convert::{Exporter, Importer, Mismatch, quoted, too_large};
use super::overrides::{Override, Overrides};
use crate::analysis::constants::Evaluator;
use crate::analysis::data::Type;
use crate::analysis::names::{ConstantId, ranges_of};
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, ParamValue, STORAGE_COST, Span};
use crate::syntax::ast::Constant;

/// The `param` that is being evaluated.
struct Declared<'a> {
    id: ConstantId,
    /// Its position among the `param`s.
    index: usize,
    syntax: &'a Constant,
    ty: Type,
    default: Option<Value>,
    choices: Option<Vec<Value>>,
}

impl Evaluator<'_, '_> {
    /// Returns the value of the constant `id`, which is the `param` at `index`, and fills in its description.
    pub fn param(&mut self, id: ConstantId, index: usize, overrides: &Overrides) -> Option<Value> {
        let syntax = &*self.names.constants[id].syntax;
        let ty = self.types.unifier.current(self.types.constants[id]);
        let default = self.value(&syntax.value);
        let mut declared = Declared { id, index, syntax, ty, default, choices: None };
        self.evaluate_limits(&mut declared)?;
        if self.types.is_unknown(ty) {
            return None;
        }

        let mut value = self.allowed(&declared, default?, "its value is", syntax.value.outer);
        let name = self.constants.params[index].name.clone();
        for &given in overrides.in_tests.get(&name).into_iter().flatten() {
            self.given_value(&declared, given);
        }
        for &given in overrides.by_param.get(&name).into_iter().flatten() {
            let param = &mut self.constants.params[index];
            param.setting = given.setting.or(param.setting);
            value = self.given_value(&declared, given);
        }
        self.constants.params[index].value = self.export(index, value?)?;
        value
    }

    /// Returns an overriding value if the `param` can take it, and otherwise reports it.
    fn given_value(&mut self, declared: &Declared, given: Override) -> Option<Value> {
        let span = given.setting.unwrap_or(declared.syntax.value.outer);
        let value = self.import(declared, given, span)?;
        self.allowed(declared, value, "it is given", span)
    }

    /// Evaluates what follows `in`. Returns `None` if it has an error.
    fn evaluate_limits(&mut self, declared: &mut Declared) -> Option<()> {
        if let Some(range) = &declared.syntax.range {
            let (least, most) = self.range(range)?;
            self.constants.params[declared.index].range = (declared.ty == Type::INT).then_some(least..=most);
        }
        if let Some(expr) = &declared.syntax.choices {
            if self.types.mismatched.contains(&expr.id) {
                return None;
            }
            let list @ Value::List(choices) = self.value(expr)? else { return None };
            let ParamValue::List(exported) = self.export(declared.index, list)? else { return None };
            self.constants.params[declared.index].choices = exported;
            let choices = self.constants.interner.get(choices).to_vec();
            self.param_values.extend(choices.iter().map(|&choice| (declared.id, choice, expr.span)));
            declared.choices = Some(choices);
        }
        Some(())
    }

    /// Returns `value` if the `param`'s range or choices allow it, and otherwise reports it. `source` is the message's
    /// wording for where the value came from.
    fn allowed(&mut self, declared: &Declared, value: Value, source: &str, span: Span) -> Option<Value> {
        let param = &self.constants.params[declared.index];
        let wanted = match (&param.range, &declared.choices) {
            (Some(range), _) if !range.contains(&value.int()?) => format!("in `{range:?}`"),
            (_, Some(choices)) if !choices.contains(&value) => format!("one of `{}`", param.shown_choices()),
            (_, Some(_)) => return Some(value),
            _ => {
                self.param_values.push((declared.id, value, span));
                return Some(value);
            }
        };
        let name = param.name.clone();
        let found = quoted(&self.export(declared.index, value)?);
        self.log.error(
            Code::BadOption,
            span,
            format!("`param {name}` must be {wanted}, but {source} {found}"),
        );
        None
    }

    /// Writes out a value of the `param` at `index`, or reports that it is too large.
    fn export(&mut self, index: usize, value: Value) -> Option<ParamValue> {
        let param = &self.constants.params[index];
        if self.log.must_stop(param.span) {
            return None;
        }
        let mut exporter = Exporter { interner: &self.constants.interner, data: &self.names.data, parts: 0 };
        let exported = exporter.export(value, 0);
        self.log.budget.spend(STORAGE_COST * exporter.parts);
        self.log.budget.keep(exporter.parts * size_of::<ParamValue>());
        if exported.is_none() {
            self.log.error(
                Code::Limit,
                param.span,
                format!("the value of `param {}` {}", param.name, too_large()),
            );
        }
        exported
    }

    /// Converts an overriding value, or reports at `span` that it does not have the type of the `param`.
    fn import(&mut self, declared: &Declared, given: Override, span: Span) -> Option<Value> {
        if let (Type::BOOL, None, Some(number @ 0..=1)) = (declared.ty, given.setting, given.value.as_int()) {
            return Some(Value::bool(number == 1));
        }
        let interner = &mut self.constants.interner;
        let mut importer =
            Importer { names: self.names, types: self.types, interner, field_values: vec![], parts: 0 };
        let imported = importer.import(given.value, declared.ty, 0);
        self.log.budget.spend(STORAGE_COST * importer.parts);
        match imported {
            Ok(value) => {
                let fields = importer.field_values.into_iter();
                self.field_values.extend(fields.map(|(field, value)| (field, value, span)));
                Some(value)
            }
            Err(mismatch) => self.declared_value(declared, given.value).or_else(|| {
                let error = self.mismatch_error(declared, given, &mismatch, span);
                self.log.push(error);
                None
            }),
        }
    }

    /// Returns the choice or the default that `given` stands for. This is how a function is given, and a choice that is
    /// written as a name, as `SLOW` is in `param plan = FAST in [FAST, SLOW]`.
    fn declared_value(&mut self, declared: &Declared, given: &ParamValue) -> Option<Value> {
        let Some(choices) = &declared.choices else {
            return declared
                .default
                .filter(|&default| self.export(declared.index, default).as_ref() == Some(given));
        };
        let by_value =
            self.constants.params[declared.index].choices.iter().position(|choice| choice == given);
        let position = match given {
            ParamValue::Named(name, fields) if by_value.is_none() && fields.is_empty() => {
                declared.syntax.choice_named(name)?.0
            }
            _ => by_value?,
        };
        choices.get(position).copied()
    }

    fn mismatch_error(
        &self,
        declared: &Declared,
        given: Override,
        mismatch: &Mismatch,
        span: Span,
    ) -> Diagnostic {
        let param = &self.constants.params[declared.index];
        let name = &param.name;
        let message = match mismatch {
            Mismatch::TooLarge => format!("the value of `param {name}` {}", too_large()),
            Mismatch::NotInferred => format!("the type of `param {name}` is only known to be `{}`", param.ty),
            _ => format!("`param {name}` has type `{}`, but it is given {}", param.ty, quoted(given.value)),
        };
        let error = Diagnostic::error(Code::BadOption, span, message);
        if given.setting.is_some()
            && matches!(mismatch, Mismatch::Type(ParamValue::Named(name, _), _) if looks_like_a_rust_constant(name))
        {
            return error.note("a macro runs before Rust's constants have values").help(
                "write the value here, or give it at run time through the `Params` of an `ant_program!`",
            );
        }
        let help = match declared.choices {
            Some(_) => Some(format!("its choices are `{}`", param.shown_choices())),
            None => mismatch.help(self.names, self.types),
        };
        let note = mismatch.note(given.value, self.names, self.types);
        note.into_iter().fold(Diagnostic { help, ..error }, Diagnostic::note)
    }

    /// Completes the `param`s, once the ranges in types are known, and reports the overrides that name no `param`.
    ///
    /// `is_in_range` says whether every value fits those ranges. `is_incomplete` says whether a part of the program is
    /// missing, which might declare any `param`.
    pub fn finish_params(
        &mut self,
        ids: &[ConstantId],
        overrides: Overrides,
        is_in_range: bool,
        is_incomplete: bool,
    ) {
        for (&id, param) in ids.iter().zip(&mut self.constants.params) {
            if overrides.by_param.contains_key(&param.name) {
                self.constants.given.push((param.name.clone(), param.value.clone()));
                // Code generation must not meet a value such as `Marker(9)`, and would not notice an error that is
                // outside the declaration.
                self.constants.values[id] = self.constants.values[id].filter(|_| is_in_range);
            }
            let declared_range = ranges_of(self.names.constants[id].annotation.as_ref()).whole();
            if self.types.unifier.current(self.types.constants[id]) == Type::INT
                && param.choices.is_empty()
                && let Some((least, most)) = declared_range.and_then(|range| self.constants.bounds[range])
            {
                let written = param.range.take().unwrap_or(least..=most);
                param.range = Some(least.max(*written.start())..=most.min(*written.end()));
            }
        }
        if !is_incomplete {
            for error in overrides.errors {
                self.log.push(error);
            }
        }
    }
}

fn looks_like_a_rust_constant(path: &str) -> bool {
    path.rsplit("::").next().is_some_and(|name| !name.contains(char::is_lowercase))
}
