//! Finds the `param` that each of the options' values, a macro's settings and a test's settings is meant for.

use std::collections::BTreeMap;

use super::Param;
use crate::analysis::modules::ParsedProgram;
use crate::base::suggest::spelling_fix;
use crate::base::{Budget, Code, Diagnostic, ParamValue, ParamValues, Span};
use crate::syntax::ast::Setting;

/// A value that replaces the one in a `param`'s declaration.
#[derive(Clone, Copy)]
pub struct Override<'a> {
    pub value: &'a ParamValue,
    /// The span of the value in the settings of a macro or a test. A value from the options has none.
    pub setting: Option<Span>,
}

/// All the overrides of a program.
#[derive(Default)]
pub struct Overrides<'a> {
    /// The overrides of each `param`, by its full name. The last one wins.
    pub by_param: BTreeMap<String, Vec<Override<'a>>>,
    /// The values that tests give to each `param`. They are checked here, and apply only when the test runs.
    pub in_tests: BTreeMap<String, Vec<Override<'a>>>,
    /// The errors for names that mean no `param`, or one that has been set already.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Overrides<'a> {
    /// Sorts out a macro's settings, and then the options' values, which win over them.
    pub fn new(
        program: &'a ParsedProgram,
        params: &[Param],
        options: &'a ParamValues,
        budget: &Budget,
    ) -> Self {
        let mut overrides = Overrides::default();
        let settings = program.macro_settings().map_or(&[][..], |settings| &settings.params);
        let in_tests: usize = program.test_settings().map(<[_]>::len).sum();
        budget.spend((settings.len() + in_tests + options.len()) * params.len());
        if budget.is_spent() {
            return overrides;
        }
        for settings in program.test_settings() {
            overrides.add_settings(params, settings);
        }
        overrides.in_tests = std::mem::take(&mut overrides.by_param);
        overrides.add_settings(params, settings);
        overrides.add_options(params, options);
        overrides
    }

    fn add_settings(&mut self, params: &[Param], settings: &'a [Setting]) {
        let mut first_spellings = BTreeMap::new();
        for setting in settings {
            let Some(param) = Param::find(params, &setting.name) else {
                self.errors.push(unknown(params, &setting.name, setting.name_span));
                continue;
            };
            // The parser has already refused a name that is repeated in the same spelling.
            let first_spelling = *first_spellings.entry(&param.name).or_insert(&setting.name);
            if *first_spelling != setting.name {
                self.errors.push(set_twice(param, [first_spelling, &setting.name], setting.name_span));
            } else if let Some(value) = &setting.value {
                self.add(param, Override { value, setting: Some(setting.expr.span) });
            }
        }
    }

    fn add_options(&mut self, params: &[Param], options: &'a ParamValues) {
        for (name, value) in options {
            let Some(param) = Param::find(params, name) else {
                self.errors.push(unknown(params, name, Span::default()));
                continue;
            };
            // A map has no order of writing, so neither of two values can be taken as the later one.
            if options.get(&param.name).is_some_and(|under_full_name| under_full_name != value) {
                self.errors.push(set_twice(param, [&param.name, name], param.span));
            } else {
                self.add(param, Override { value, setting: None });
            }
        }
    }

    fn add(&mut self, param: &Param, value: Override<'a>) {
        self.by_param.entry(param.name.clone()).or_default().push(value);
    }
}

/// Returns the error for a name that is unknown or ambiguous.
fn unknown(params: &[Param], name: &str, span: Span) -> Diagnostic {
    let error =
        Diagnostic::error(Code::BadOption, span, format!("the program has no `param` named `{name}`"));
    let candidates: Vec<_> = Param::candidates(params, name).iter().map(|param| &*param.name).collect();
    if !candidates.is_empty() {
        return error.help(format!("write `{}`", candidates.join("` or `")));
    }
    match spelling_fix(name, span, params.iter().map(|param| &*param.name), |_| params.len() < 1_000) {
        Some(fix) if span == Span::default() => error.help(fix.title),
        Some(fix) => error.fix(fix),
        None => error,
    }
}

fn set_twice(param: &Param, [first, second]: [&str; 2], span: Span) -> Diagnostic {
    let message = format!("`param {}` is set twice, as `{first}` and as `{second}`", param.name);
    Diagnostic::error(Code::BadOption, span, message)
}
