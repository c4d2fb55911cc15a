//! Semantic analysis: takes a source, and returns its modules, the definition of each name, the type of each
//! expression and the value of each constant.
//!
//! The passes run in this order: `modules` loads and parses the files, `names` resolves names, `types` infers
//! types, `constants` evaluates constants, `exhaustive` checks patterns, `test_blocks` checks tests, and
//! `lints` adds warnings.
//!
//! Every text has an [`Analysis`]. A mistake gets one error and an error type, which causes no further errors. No
//! pass here follows an ant's paths, so analysis is quick enough for an editor to run on every change.
//!
//! Apart from [`analyse`], [`Analysis::diagnostics`] and [`Analysis::params`], this module is for tools. It grows
//! with the language, so any release may change it.
//!
//! ```
//! use ant_core::{Options, Source, analyse};
//!
//! let analysis = analyse(Source::new("spin.ant", "fun spin(side) { turn side } spin(3"), &Options::default());
//! let spin = analysis.reference_at(0, 30).unwrap().definition;
//! assert_eq!(analysis.signature(spin), "fun spin(side: Side)");
//! assert_eq!(analysis.diagnostics().len(), 1);
//! ```

mod components;
pub(crate) mod constants;
pub(crate) mod data;
mod exhaustive;
mod invalid;
mod lints;
pub(crate) mod modules;
pub(crate) mod names;
mod params;
mod queries;
mod stored_program;
pub(crate) mod test_blocks;
pub(crate) mod types;
pub(crate) mod values;

pub use modules::library::STANDARD_LIBRARY;
pub use names::{Definition, DefinitionId, Reference};
pub use params::Param;
pub use queries::{Kind, Shape, Ty};
pub(crate) use stored_program::program_of;
pub use stored_program::stored_name;

use crate::base::{Budget, Diagnostic, Log, Options, Report, Set, Source, Sources, Span};

/// Everything that the compiler knows about a program before it generates states. [`analyse`] returns it.
///
/// ```
/// use ant_core::{Options, Source, analyse};
///
/// let analysis = analyse(Source::new("turn.ant", "turn 3"), &Options::default());
/// assert!(analysis.has_errors());
/// assert_eq!(analysis.diagnostics()[0].message, "`turn` needs type `Side`, but this has type `int`");
/// ```
#[derive(Debug)]
pub struct Analysis {
    pub(crate) program: modules::ParsedProgram,
    pub(crate) names: names::Names,
    pub(crate) types: types::Types,
    pub(crate) constants: constants::Constants,
    /// The spans of the commands that have errors, where a path must end. `None` if an error leaves no path that
    /// can be trusted.
    pub(crate) invalid_commands: Option<Set<Span>>,
    pub(crate) max_states: usize,
    diagnostics: Vec<Diagnostic>,
}

/// Analyses a program and the files that it uses.
///
/// This never fails: errors in the program are in [`Analysis::diagnostics`].
pub fn analyse(source: Source, options: &Options) -> Analysis {
    analyse_within(source, options, &Budget::new(options.max_states, options.cancel.clone()))
}

/// Analyses a program, and charges the work to a budget that later phases can share.
pub(crate) fn analyse_within(source: Source, options: &Options, budget: &Budget) -> Analysis {
    let log = &mut Log::new(budget);
    let program = modules::load(source, options, log);
    let macro_limit = program.macro_settings().and_then(|settings| settings.max_states);
    let max_states = match macro_limit {
        Some(limit) if options.prefer_macro_limit => limit,
        _ => options.max_states,
    };
    budget.scale_to(max_states);

    let mut names = names::resolve(&program, log);
    let (mut types, field_references) = types::infer(&program, &names, log);
    let constants = constants::evaluate(&program, &names, &types, &options.params, log);
    let setting_references = params::link_settings(&program, &names, &mut types, &constants.params, budget);
    names.references.extend(field_references);
    names.references.extend(setting_references);
    names.references.sort_by_key(|reference| reference.span);
    // In `use nav::{a, b}`, each import adds its own reference to `nav`.
    names.references.dedup_by_key(|reference| (reference.span, reference.definition));
    exhaustive::check(&program, &names, &types, &constants, log);
    test_blocks::check(&program, &names, log);

    let invalid_commands = if !log.has_errors() {
        Some(Set::default())
    } else if log.is_complete() && constants.values.values().all(Option::is_some) {
        invalid::invalid_commands(&program, &types, &log.diagnostics)
    } else {
        None
    };
    if log.has_errors() {
        lints::literal_operands(&program, &names, log);
    } else {
        test_blocks::literal_operands(&program, &names, log);
        lints::empty_program(&program, log);
        lints::unused_names(&program, &names, log);
    }
    let mut diagnostics = std::mem::take(&mut log.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Analysis { program, names, types, constants, invalid_commands, max_states, diagnostics }
}

impl Analysis {
    /// Returns every file that was read, including those of the standard library.
    pub fn sources(&self) -> &Sources {
        &self.program.sources
    }

    /// Returns the errors and warnings in source order. Unlike a [`Report`], the list merges and omits none of
    /// them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Returns whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Returns the diagnostics as a report that can be printed.
    pub fn report(&self) -> Report {
        Report::new(self.sources().clone(), self.diagnostics.clone())
    }

    /// Returns the `param`s, in the order of declaration.
    pub fn params(&self) -> &[Param] {
        &self.constants.params
    }

    /// Returns the limit on states. It comes from the options, or from a macro's settings if
    /// [`Options::prefer_macro_limit`] is set.
    pub fn max_states(&self) -> usize {
        self.max_states
    }
}
