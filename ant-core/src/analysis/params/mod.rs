//! Describes a program's `param`s, and gives them the values from the options and from a macro's settings.

mod convert;
mod evaluate;
mod overrides;
mod references;
mod source_text;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(super) use convert::Exporter;
pub(super) use overrides::Overrides;
pub(super) use references::link_settings;

use super::modules::ParsedProgram;
use super::names::{ConstantId, Names};
use super::types::Types;
use super::types::print::Printer;
use crate::base::{ParamValue, ParamValues, Span};

/// A `param` of a program: a constant whose value can be overridden at compile time.
///
/// ```
/// use ant_core::{Options, Param, Source, analyse};
///
/// let source = Source::new("coin.ant", "param odds = 4 in 2..=8; if flip odds { drop }");
/// let analysis = analyse(source, &Options::default());
/// let odds = Param::find(analysis.params(), "odds").unwrap();
/// assert_eq!(odds.value, 4);
/// assert_eq!(odds.range, Some(2..=8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Param {
    /// The full name, which is unique in the program. For a `param` of a module, it starts with the module's name,
    /// as in `nav::odds`.
    pub name: String,
    /// The type, as the language spells it.
    pub ty: String,
    /// The value that was used.
    pub value: ParamValue,
    /// The range of an `int` that has one.
    pub range: Option<RangeInclusive<i64>>,
    /// The values that are listed after `in`. This is empty if the `param` lists none.
    pub choices: Vec<ParamValue>,
    /// The span of the value in the declaration.
    pub span: Span,
    /// The span of the overriding value in a macro's settings, if there is one.
    pub setting: Option<Span>,
}

impl Param {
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
        values: impl IntoIterator<Item = (impl AsRef<str>, impl Into<ParamValue>)>,
    ) -> ParamValues {
        let mut resolved = ParamValues::new();
        for (name, value) in values {
            let name = name.as_ref();
            let full_name = Param::find(params, name).map_or(name, |param| &param.name);
            resolved.insert(full_name.to_owned(), value);
        }
        resolved
    }

    /// Returns `given` under the same names, with each value as the program has read it. So one value has one
    /// spelling, whether it was given as `Side::Left` or `Left`, or as `1` or `true`.
    #[doc(hidden)]
    pub fn as_read(params: &[Param], given: ParamValues) -> ParamValues {
        let read = |(name, value): (String, ParamValue)| {
            let value = Param::find(params, &name).map_or(value, |param| param.value.clone());
            (name, value)
        };
        given.into_iter().map(read).collect()
    }

    /// Returns the list of choices as a message shows it.
    pub(super) fn shown_choices(&self) -> String {
        convert::shortened(&ParamValue::List(self.choices.clone()))
    }
}

/// Returns the ids of the `param`s and the `param`s themselves, in the order of declaration. Their values, ranges and
/// choices are placeholders until they are evaluated.
pub(super) fn declared(
    program: &ParsedProgram,
    names: &Names,
    types: &Types,
) -> (Vec<ConstantId>, Vec<Param>) {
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
        let ty = Printer::new(types, names).ty(types.constants[id]);
        (id, Param { name, ty, value: ParamValue::Int(0), range: None, choices: vec![], span, setting: None })
    });
    params.unzip()
}

/// Gives the `param`s of modules distinct full names, although two modules may have been used under one name.
#[derive(Default)]
struct FullNames {
    /// How often each full name has been asked for.
    requests: BTreeMap<String, usize>,
}

impl FullNames {
    /// Returns a full name that is not taken: `nav::odds` the first time, then `nav_2::odds`, and so on.
    fn assign(&mut self, module: &str, own: &str) -> String {
        let name = format!("{module}::{own}");
        let requests = self.requests.entry(name.clone()).or_default();
        *requests += 1;
        match *requests {
            1 => name,
            number => self.assign(&format!("{module}_{number}"), own),
        }
    }
}
