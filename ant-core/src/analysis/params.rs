//! Describes a program's `param`s, and checks the values that options and macro settings give them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::base::suggest::spelling_fix;
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::Setting;

/// A `param` of a program: a constant whose value can be overridden at compile time.
///
/// ```
/// use ant_core::{Options, Param, Source, analyse};
///
/// let source = Source::new("coin.ant", "param odds = 4 in 2..=8; if flip odds { drop }");
/// let analysis = analyse(source, &Options::default());
/// let odds = Param::find(analysis.params(), "odds").unwrap();
/// assert_eq!(odds.value, 4);
/// assert_eq!(odds.range, 2..=8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Param {
    /// The full name, which is unique in the program. For a `param` of a module, it starts with the module's name,
    /// as in `nav::odds`.
    pub name: String,
    /// The value that was used.
    pub value: i64,
    /// The values that the `param` may take.
    pub range: RangeInclusive<i64>,
    /// Whether the `param` is a `bool`, with 0 for `false` and 1 for `true`.
    pub is_bool: bool,
    /// The span of the value in the declaration.
    pub span: Span,
    /// The span of the overriding value in a macro's settings, if there is one.
    pub setting: Option<Span>,
}

impl Param {
    /// Returns `value` as source text for this `param`: a number, `true` or `false`.
    pub fn format_value(&self, value: i64) -> String {
        if self.is_bool && matches!(value, 0 | 1) { (value == 1).to_string() } else { value.to_string() }
    }

    /// Returns the `param`s that `name` could mean: the one with that full name, or else each module's `param` with
    /// that short name. The name is ambiguous if there are several.
    pub fn candidates<'a>(params: &'a [Param], name: &str) -> Vec<&'a Param> {
        if let Some(param) = params.iter().find(|param| param.name == name) {
            return vec![param];
        }
        let has_short_name =
            |param: &&Param| param.name.rsplit_once("::").is_some_and(|(_, own)| own == name);
        params.iter().filter(has_short_name).collect()
    }

    /// Returns the `param` that `name` means, or `None` if the name is unknown or ambiguous.
    ///
    /// The name is either a full name such as `nav::odds`, or a short name such as `odds` that only one `param`
    /// has.
    pub fn find<'a>(params: &'a [Param], name: &str) -> Option<&'a Param> {
        match Param::candidates(params, name)[..] {
            [param] => Some(param),
            _ => None,
        }
    }

    /// Returns `values` keyed by the full names of their `param`s. Of two values for one `param`, the later wins.
    ///
    /// An unknown or ambiguous name is kept unchanged, so that the compiler reports it.
    pub fn qualify_names(
        params: &[Param],
        values: impl IntoIterator<Item = (impl AsRef<str>, i64)>,
    ) -> BTreeMap<String, i64> {
        let mut resolved = BTreeMap::new();
        for (name, value) in values {
            let name = name.as_ref();
            let full_name = Param::find(params, name).map_or(name, |param| &param.name);
            resolved.insert(full_name.to_owned(), value);
        }
        resolved
    }

    /// Returns an error if `value` is out of range. `source` is the message's wording for where the value came
    /// from: "its value is" or "it is given".
    pub(super) fn range_error(&self, value: i64, source: &str, span: Span) -> Option<Diagnostic> {
        let wanted =
            if self.is_bool { "`true` or `false`".to_owned() } else { format!("in `{:?}`", self.range) };
        let message = format!("`param {}` must be {wanted}, but {source} {value}", self.name);
        (!self.range.contains(&value)).then(|| Diagnostic::error(Code::BadOption, span, message))
    }
}

/// Gives the `param`s of modules distinct full names, although two modules may have been used under one name.
#[derive(Default)]
pub(super) struct FullNames {
    /// How often each full name has been asked for.
    requests: BTreeMap<String, usize>,
}

impl FullNames {
    /// Returns a full name that is not taken: `nav::odds` the first time, then `nav_2::odds`, and so on.
    pub(super) fn assign(&mut self, module: &str, own: &str) -> String {
        let name = format!("{module}::{own}");
        let requests = self.requests.entry(name.clone()).or_default();
        *requests += 1;
        match *requests {
            1 => name,
            number => self.assign(&format!("{module}_{number}"), own),
        }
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

/// Returns the errors in the `params(...)` of a macro's settings.
pub(super) fn check_settings(params: &[Param], settings: &[Setting]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut first_spellings = BTreeMap::new();
    for setting in settings {
        let Some(param) = Param::find(params, &setting.name) else {
            errors.push(unknown(params, &setting.name, setting.name_span));
            continue;
        };
        // The parser has already refused a name that is repeated in the same spelling.
        let first_spelling = *first_spellings.entry(&param.name).or_insert(&setting.name);
        if *first_spelling != setting.name {
            errors.push(set_twice(param, [first_spelling, &setting.name], setting.name_span));
        } else if param.is_bool != setting.is_bool {
            let kind = if param.is_bool { "a `bool`" } else { "an `int`" };
            let message = format!("`param {}` is {kind}", param.name);
            errors.push(Diagnostic::error(Code::BadOption, setting.value_span, message));
        } else if let Some(error) = param.range_error(setting.value, "it is given", setting.value_span) {
            errors.push(error);
        }
    }
    errors
}

/// Returns the errors in [`Options::params`](crate::Options::params).
pub(super) fn check_options(params: &[Param], given: &BTreeMap<String, i64>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (name, &value) in given {
        let Some(param) = Param::find(params, name) else {
            errors.push(unknown(params, name, Span::default()));
            continue;
        };
        // A map has no order of writing, so neither of two values can be taken as the later one.
        if given.get(&param.name).is_some_and(|&under_full_name| under_full_name != value) {
            errors.push(set_twice(param, [&param.name, name], param.span));
        } else if let Some(error) = param.range_error(value, "it is given", param.span) {
            errors.push(error);
        }
    }
    errors
}

fn set_twice(param: &Param, [first, second]: [&str; 2], span: Span) -> Diagnostic {
    let message = format!("`param {}` is set twice, as `{first}` and as `{second}`", param.name);
    Diagnostic::error(Code::BadOption, span, message)
}
