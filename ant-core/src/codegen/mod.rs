//! Code generation: takes an [`Analysis`], and returns a [`Brain`] and its [`SourceMap`].
//!
//! 1. [`lower`] builds one control-flow graph ([`mod@cfg`]) with every call inlined.
//! 2. [`liveness`] finds the values that are live at each node.
//! 3. [`mod@explore`] follows every path, and makes a state for each instruction with each combination of live values.
//! 4. [`minimise()`] merges the states that behave alike.
//!
//! [`test_run`] uses the first three steps to run the code of a `test` block. Nothing here reads a file or resolves a name.

mod cfg;
mod comments;
mod costs;
mod demand;
mod explore;
mod limits;
mod lints;
mod liveness;
mod lower;
mod param_flow;
pub mod print;
mod source_map;
mod test_run;

pub use cfg::FunctionInfo;
pub use costs::{Costs, FunctionCost, Rounds};
pub use explore::Start;
pub use source_map::{ActiveCall, CallMade, Frame, SourceMap, Variable};
pub use test_run::{ColonyCompiler, Reply, Routine, Simulator, SimulatorRequest, run_test};

use crate::analysis::Analysis;
use crate::analysis::values::Interner;
use crate::base::wording::thousands;
use crate::base::{Diagnostic, Label, Log};
use crate::brain::{Brain, Minimised, StateId, minimise};
use explore::{Explored, explore};
use lower::{Lowering, Root};

/// Generates the brain and its source map. `starts` lists the initial conditions of an ant to compile for.
///
/// Returns `None` if this phase or the analysis has an error. The exception is a finished brain with too many
/// states: that error is logged, but the brain is returned so that an editor can show its costs.
pub fn generate(
    analysis: &Analysis,
    merge: bool,
    starts: &[Start],
    log: &mut Log,
) -> Option<(Brain, SourceMap)> {
    generate_from(analysis, Root::Program, &analysis.constants.interner, merge, starts, log)
}

/// Generates the brain of ants that start at `root`. `interner` holds the parts of the constants, and of the values
/// in `root`.
fn generate_from(
    analysis: &Analysis,
    root: Root,
    interner: &Interner,
    merge: bool,
    starts: &[Start],
    log: &mut Log,
) -> Option<(Brain, SourceMap)> {
    let explored = follow_paths_from(analysis, root, interner, starts, log)?;
    if let Root::Program = root {
        lints::unreachable_code(analysis, &explored, log);
    }
    let unmerged = explored.graph.brain();
    let (brain, merged): (_, Vec<_>) = if merge {
        let Minimised { brain, merged } = minimise(&unmerged);
        (brain, merged)
    } else {
        (unmerged.clone(), (0..unmerged.states().len() as StateId).map(Some).collect())
    };
    let count = brain.states().len();
    let limit = analysis.max_states;
    if count > limit {
        let headline =
            format!("this program has {} states, and the limit is {}", thousands(count), thousands(limit));
        log.stop_with(limits::too_many_states(headline, &explored));
    }
    let brain = brain.with_comments(comments::of_states(analysis.sources(), &explored, &merged, log)?);
    Some((brain, SourceMap::new(analysis, explored, unmerged, merged)))
}

/// Explores the whole program. Returns `None` if there is an error.
pub fn follow_all_paths(analysis: &Analysis, starts: &[Start], log: &mut Log) -> Option<Explored> {
    follow_paths_from(analysis, Root::Program, &analysis.constants.interner, starts, log)
}

/// Alternates lowering and exploration until no ant reaches a call that has not been inlined. Only recursion or a
/// huge program needs more than one iteration. Returns `None` if there is an error.
fn follow_paths_from(
    analysis: &Analysis,
    root: Root,
    interner: &Interner,
    starts: &[Start],
    log: &mut Log,
) -> Option<Explored> {
    let budget = log.budget;
    let mut lowering = Lowering::new(analysis, root, interner, analysis.invalid_commands.as_ref()?, budget);
    loop {
        let memory_before = budget.memory();
        let liveness = if lowering.is_too_large() { None } else { liveness::analyse(&lowering.cfg, budget) };
        let Some(liveness) = liveness else {
            log.stop_with(limits::too_much_code(&lowering.cfg));
            return None;
        };
        let (graph, diagnostics) = explore(analysis, &lowering.cfg, &liveness, interner, starts, budget);
        if graph.unexpanded.is_empty() || graph.limit_exceeded.is_some() {
            let explored = Explored { cfg: lowering.cfg, liveness, graph };
            for diagnostic in diagnostics {
                log.push(point_at_caller(diagnostic, analysis));
            }
            if let Some(error) = limits::limit_exceeded(&explored, budget) {
                log.stop_with(error);
            }
            return (!log.has_errors() && !analysis.has_errors()).then_some(explored);
        }
        // The next iteration computes liveness and the states afresh.
        budget.release(budget.memory() - memory_before);
        let reached_nodes = graph.reached.values().filter(|&&reached| reached).count();
        lowering.expand(&graph.unexpanded, reached_nodes);
    }
}

/// Moves a diagnostic in the standard library to the call that the user wrote, where it can be fixed.
fn point_at_caller(mut diagnostic: Diagnostic, analysis: &Analysis) -> Diagnostic {
    let is_users_call =
        |(span, label): &(_, Label)| matches!(label, Label::Call(_)) && !analysis.program.is_standard(*span);
    if analysis.program.is_standard(diagnostic.span)
        && let Some(index) = diagnostic.labels.iter().position(is_users_call)
    {
        let (call, label) = diagnostic.labels.remove(index);
        diagnostic.message = format!("{label}, {}", diagnostic.message);
        let in_library = std::mem::replace(&mut diagnostic.span, call);
        diagnostic.labels.insert(0, (in_library, "here".into()));
    }
    diagnostic
}
