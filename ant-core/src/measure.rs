//! Finds what a program's parts cost, for an editor and for `antsc states`.

use crate::analysis::{Analysis, analyse};
use crate::base::{Budget, Cancel, Code, Diagnostic, Log, Options, Report, Source, Sources, Span};
use crate::codegen::{Changes, Costs, Start, generate};

/// The diagnostics and costs that are found by following every path through a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// The errors and warnings of the code generator. Unlike in a [`Report`], repeated ones
    /// are not combined, and none is left out.
    pub diagnostics: Vec<Diagnostic>,
    /// The costs, or `None` if the program has an error. A brain whose only fault is to have
    /// too many states still has costs.
    pub costs: Option<Costs>,
}

/// Compiles an analysed program, and finds what its parts cost. This function is for tools, so any
/// release may change it.
///
/// ```
/// use ant_core::{Cancel, Options, Rounds, Source, analyse, measure};
///
/// let source = Source::new("step.ant", "fun step() { move else { turn Left } } loop { step() }");
/// let costs = measure(&analyse(source, &Options::default()), Cancel::default()).costs.unwrap();
/// assert_eq!((costs.functions[0].rounds, costs.functions[0].states), (Rounds::Between(2, 15), 2));
/// ```
pub fn measure(analysis: &Analysis, cancel: Cancel) -> Measured {
    let budget = Budget::new(analysis.max_states(), cancel);
    let mut log = Log::new(&budget);
    let generated = generate(analysis, true, &[Start::default()], &mut log);
    let costs = generated.and_then(|(_, source_map)| source_map.costs(analysis, &budget.renewed()));
    Measured { diagnostics: log.diagnostics, costs }
}

/// Where the states of a program come from.
///
/// ```
/// use ant_core::{Options, Source, StateReport};
///
/// let source = Source::new("spin.ant", "loop { turn Left; move; mark heading }");
/// let report = StateReport::new(source, &Options::default())?;
/// let heading = &report.costs.variables[0];
/// assert_eq!((report.costs.states, &*heading.name, heading.states), (18, "heading", 15));
/// assert_eq!(report.sources.text(heading.reads[0].command), "mark heading");
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StateReport {
    /// What the program and its parts cost.
    pub costs: Costs,
    /// The most states that the program may have.
    pub limit: usize,
    /// The files that the spans point into.
    pub sources: Sources,
}

impl StateReport {
    /// Counts the states of a program, even if it has more than its limit allows.
    ///
    /// # Errors
    ///
    /// Returns the program's errors, if it has any or exceeds the limits of the largest `max_states`.
    pub fn new(source: Source, options: &Options) -> Result<Self, Report> {
        let mut analysis = analyse(source, options);
        let limit = std::mem::replace(&mut analysis.max_states, usize::MAX);
        let Measured { diagnostics, costs } = measure(&analysis, options.cancel.clone());
        let sources = analysis.sources().clone();
        let Some(costs) = costs else {
            let mut errors = [analysis.diagnostics(), &diagnostics].concat();
            errors.retain(Diagnostic::is_error);
            if errors.is_empty() {
                let message = "this program has too many calls and variables to count their states";
                errors.push(Diagnostic::error(Code::Limit, Span::default(), message));
            }
            return Err(Report::new(sources, errors));
        };
        Ok(StateReport { costs, limit, sources })
    }

    /// Returns where the difference from an older version of the program comes from.
    pub fn changes_since(&self, old: &StateReport) -> Changes {
        Changes::between([old, self].map(|report| (&report.costs, &report.sources)))
    }
}
