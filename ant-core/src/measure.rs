//! The rest of the pipeline, for an editor that has an analysis and wants no table.

use crate::analysis::Analysis;
use crate::base::{Budget, Cancel, Diagnostic, Log};
use crate::codegen::{Costs, Start, generate};

/// What following every path through a program finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// The errors and warnings that need the states. None is folded or hidden.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if there is an error. A brain that is whole, but has too many states, still has its costs.
    pub costs: Option<Costs>,
}

/// Compiles an analysed program, and finds what each function costs. It is for tools, so any release may change it.
///
/// ```
/// use ant_core::{Cancel, Options, Rounds, Source, analyse, measure};
///
/// let source = Source::new("step.ant", "fun step() { move else { turn Left } } loop { step() }");
/// let costs = measure(&analyse(source, &Options::default()), Cancel::default()).costs.unwrap();
/// assert_eq!((costs.functions[0].rounds, costs.functions[0].states), (Rounds::Between(2, 15), 2));
/// ```
pub fn measure(analysis: &Analysis, cancel: Cancel) -> Measured {
    let budget = || Budget::new(analysis.max_states(), cancel.clone());
    let compiling = budget();
    let mut log = Log::new(&compiling);
    let generated = generate(analysis, true, &[Start::default()], &mut log);
    let costs = generated.and_then(|(_, source_map)| source_map.costs(&budget()));
    Measured { diagnostics: log.diagnostics, costs }
}
