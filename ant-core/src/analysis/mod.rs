//! From a source to what it means: its modules, what each name stands for, and each expression's type.
//!
//! Every text has an [`Analysis`]. What is wrong gets one error and an unknown type, which raises no other. Nothing
//! here follows an ant along a path, so it is quick, and an editor stops here.
//!
//! Beyond [`analyse`], [`Analysis::diagnostics`] and [`Analysis::params`], this module is for tools. It grows with the
//! language, so any release may change it.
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
mod faulty;
mod lints;
pub(crate) mod modules;
pub(crate) mod names;
mod params;
mod queries;
mod remember;
pub(crate) mod types;
pub(crate) mod values;

pub use modules::library::STANDARD_LIBRARY;
pub use names::{Definition, DefinitionId, Reference};
pub use params::Param;
pub use queries::{Kind, Ty};
pub(crate) use remember::program_of;

use crate::base::{Budget, Diagnostic, Log, Options, Report, Set, Source, Sources, Span};
use crate::syntax::token::TokenKind;
use names::Symbol;

/// All that is known of a program before any state is made.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) program: modules::Program,
    pub(crate) names: names::Names,
    pub(crate) types: types::Types,
    pub(crate) constants: constants::Constants,
    /// The commands at which a path ends, for an error in them. `None` if no path can be followed.
    pub(crate) faulty: Option<Set<Span>>,
    pub(crate) max_states: usize,
    diagnostics: Vec<Diagnostic>,
}

/// Analyses a program and the files that it uses. It never fails.
pub fn analyse(source: Source, options: &Options) -> Analysis {
    analyse_within(source, options, &Budget::new(options.max_states, options.cancel.clone()))
}

pub(crate) fn analyse_within(source: Source, options: &Options, budget: &Budget) -> Analysis {
    let log = &mut Log::new(budget);
    let program = modules::load(source, options, log);
    let own_limit = program.given_settings().and_then(|settings| settings.max_states);
    let max_states = own_limit.filter(|_| options.prefer_macro_limit).unwrap_or(options.max_states);
    budget.scale_to(max_states);

    let mut names = names::resolve(&program, log);
    let (types, fields) = types::infer(&program, &names, log);
    names.references.extend(fields);
    names.references.sort_by_key(|reference| reference.span);
    // The imports of one `use` each refer to the names before their braces.
    names.references.dedup_by_key(|reference| (reference.span, reference.definition));
    let constants = constants::evaluate(&program, &names, &types, &options.params, log);
    exhaustive::check(&program, &names, &types, &constants, log);

    let mut faulty = Some(Set::default());
    if log.has_errors() {
        let is_known = log.is_complete() && constants.values.values().all(Option::is_some);
        faulty = is_known.then(|| faulty::faulty_commands(&program, &types, &log.diagnostics)).flatten();
        lints::literal_operands(&program, &names, log);
    } else {
        lints::empty_program(&program, log);
        lints::unused_names(&program, &names, log);
    }
    let mut diagnostics = std::mem::take(&mut log.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Analysis { program, names, types, constants, faulty, max_states, diagnostics }
}

impl Analysis {
    /// Every file that was read, the standard library's included.
    pub fn sources(&self) -> &Sources {
        &self.program.sources
    }

    /// The errors, or else the warnings, in the order of their places. None is folded or hidden.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The diagnostics, for a person to read.
    pub fn report(&self) -> Report {
        Report::new(self.sources().clone(), self.diagnostics.clone())
    }

    /// The `param`s, in the order of declaration.
    pub fn params(&self) -> &[Param] {
        &self.constants.params
    }

    /// The limit on states: that of the options, or a macro's own if they [prefer it](Options::prefer_macro_limit).
    pub fn max_states(&self) -> usize {
        self.max_states
    }

    /// Whether the code reads no variable, calls no function and runs no test.
    pub(crate) fn is_fixed(&self, span: Span) -> bool {
        let (references, tokens) = (self.references(), &self.syntax(span.file).tokens);
        let names =
            references[references.partition_point(|reference| reference.span < span.before())..].iter();
        let mut symbols = names
            .take_while(|name| span.contains(name.span))
            .map(|name| self.definition(name.definition).symbol);
        let tokens = tokens[tokens.partition_point(|token| token.span < span.before())..].iter();
        let mut kinds = tokens.take_while(|token| span.contains(token.span)).map(|token| token.kind);
        !symbols.any(|symbol| matches!(symbol, Symbol::Variable(_) | Symbol::Function(_)))
            && !kinds.any(|kind| {
                matches!(kind, TokenKind::Sense | TokenKind::Flip | TokenKind::Move | TokenKind::Pickup)
            })
    }
}
