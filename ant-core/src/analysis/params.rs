//! `param`s, and the values that they are given from outside.

use std::ops::RangeInclusive;

use crate::base::suggest::respelling;
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::Setting;

/// A `param` of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Param {
    /// Its name. That of a module's starts with the module's own, as in `nav::odds`.
    pub name: String,
    /// The value that was used.
    pub value: i64,
    /// The values that it may take.
    pub range: RangeInclusive<i64>,
    /// Whether it is a `bool`, with 0 for `false` and 1 for `true`.
    pub is_bool: bool,
    /// Where its value is written.
    pub span: Span,
    /// Where a macro's settings give it another.
    pub setting: Option<Span>,
}

impl Param {
    /// A value for it, as a program would spell it.
    pub fn spell(&self, value: i64) -> String {
        if self.is_bool && matches!(value, 0 | 1) { (value == 1).to_string() } else { value.to_string() }
    }

    /// The `param` that a name from outside means: the one with that name, or else the only module's that has it.
    pub fn find<'a>(params: &'a [Param], name: &str) -> Option<&'a Param> {
        Some(&params[position(params, name)?])
    }

    /// The error, if it cannot take `value`. `source` is "its value is" or "it is given".
    pub(super) fn refusal(&self, value: i64, source: &str, span: Span) -> Option<Diagnostic> {
        let wanted =
            if self.is_bool { "`true` or `false`".to_owned() } else { format!("in `{:?}`", self.range) };
        let message = format!("`param {}` must be {wanted}, but {source} {value}", self.name);
        (!self.range.contains(&value)).then(|| Diagnostic::error(Code::BadOption, span, message))
    }
}

pub(super) fn position(params: &[Param], name: &str) -> Option<usize> {
    params.iter().position(|param| param.name == name).or_else(|| {
        let has_it = |&index: &usize| params[index].name.split_once("::").is_some_and(|(_, own)| own == name);
        let mut found = (0..params.len()).filter(has_it);
        found.next().filter(|_| found.next().is_none())
    })
}

pub(super) fn unknown(params: &[Param], name: &str, span: Span) -> Diagnostic {
    let error =
        Diagnostic::error(Code::BadOption, span, format!("the program has no `param` named `{name}`"));
    let names = || params.iter().map(|param| &*param.name);
    let in_modules: Vec<_> =
        names().filter(|full| full.split_once("::").is_some_and(|(_, own)| own == name)).collect();
    match respelling(name, span, names(), |_| params.len() < 1_000) {
        _ if !in_modules.is_empty() => error.help(format!("write `{}`", in_modules.join("` or `"))),
        Some(fix) if span == Span::default() => error.help(fix.title),
        Some(fix) => error.fix(fix),
        None => error,
    }
}

/// The error, if a macro's setting does not suit the `param`s.
pub(super) fn check(params: &[Param], setting: &Setting) -> Option<Diagnostic> {
    let Some(param) = Param::find(params, &setting.name) else {
        return Some(unknown(params, &setting.name, setting.name_span));
    };
    if param.is_bool != setting.is_bool {
        let message =
            format!("`param {}` is {}", param.name, if param.is_bool { "a `bool`" } else { "an `int`" });
        return Some(Diagnostic::error(Code::BadOption, setting.value_span, message));
    }
    param.refusal(setting.value, "it is given", setting.value_span)
}
