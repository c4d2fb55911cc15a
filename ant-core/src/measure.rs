//! Runs the code generator for an editor, which has an analysis and wants diagnostics and costs but no table.

use crate::analysis::Analysis;
use crate::base::{Budget, Cancel, Diagnostic, Log};
use crate::codegen::{Costs, Start, generate};

/// The diagnostics and costs that are found by following every path through a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// The errors and warnings of the code generator. Unlike in a [`Report`](crate::Report), repeated ones
    /// are not combined, and none is left out.
    pub diagnostics: Vec<Diagnostic>,
    /// The cost of each function, or `None` if the program has an error. A brain whose only fault is to have
    /// too many states still has costs.
    pub costs: Option<Costs>,
}

/// Compiles an analysed program, and finds what each function costs. This function is for tools, so any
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
    let new_budget = || Budget::new(analysis.max_states(), cancel.clone());
    let compile_budget = new_budget();
    let mut log = Log::new(&compile_budget);
    let generated = generate(analysis, true, &[Start::default()], &mut log);
    let costs = generated.and_then(|(_, source_map)| source_map.costs(&new_budget()));
    Measured { diagnostics: log.diagnostics, costs }
}
