//! Code generation: takes an [`Analysis`], and returns a [`Brain`] and its [`SourceMap`].
//!
//! 1. [`lower`] builds one control-flow graph ([`mod@cfg`]) with every call inlined.
//! 2. [`liveness`] finds the values that are live at each node.
//! 3. [`mod@explore`] follows every path, and makes a state for each instruction with each combination of live values.
//! 4. [`minimise()`] merges the states that behave alike.
//!
//! [`test_run`] uses the first three steps to run the code of a `test` block. Nothing here reads a file or resolves a name.

mod cfg;
mod command_index;
mod comments;
mod constant_flow;
mod costs;
mod demand;
mod explore;
mod limits;
mod lints;
mod liveness;
mod lower;
pub mod print;
mod roles;
mod source_map;
mod test_run;
mod too_many_states;

pub use cfg::FunctionInfo;
pub use costs::{CallCost, Change, Changes, Costs, FunctionCost, ReadCost, Rounds, VariableCost};
pub use explore::Start;
pub use source_map::{ActiveCall, CallMade, Frame, SourceMap, Variable};
pub use test_run::{ColonyCompiler, Reply, Routine, Simulator, SimulatorRequest, run_test};

use crate::analysis::Analysis;
use crate::analysis::values::Interner;
use crate::base::wording::thousands;
use crate::base::{Budget, Diagnostic, Label, Log, Span, StopReason};
use crate::brain::{Brain, Minimised, StateId, minimise};
use cfg::Cfg;
use explore::{Explored, LimitExceeded, explore};
use lower::{Lowering, Root};
use too_many_states::Oversized;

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
    Generator { merge, ..Generator::of_program(analysis, starts) }.generate(log)
}

/// Explores the whole program. Returns `None` if there is an error.
pub fn follow_all_paths(analysis: &Analysis, starts: &[Start], log: &mut Log) -> Option<Explored> {
    Generator::of_program(analysis, starts).follow_paths(log)
}

/// The explored graph with the diagnostics on its paths, or the control-flow graph if that grew too large to explore.
type Exploration = Result<(Explored, Vec<Diagnostic>), Box<Cfg>>;

/// The input of code generation.
#[derive(Clone, Copy)]
struct Generator<'a> {
    analysis: &'a Analysis,
    /// The code at which the ants start.
    root: Root<'a>,
    /// The parts of the constants, and of the values in `root`.
    interner: &'a Interner,
    starts: &'a [Start],
    merge: bool,
}

impl<'a> Generator<'a> {
    fn of_program(analysis: &'a Analysis, starts: &'a [Start]) -> Self {
        Generator {
            analysis,
            root: Root::Program,
            interner: &analysis.constants.interner,
            starts,
            merge: true,
        }
    }

    fn generate(self, log: &mut Log) -> Option<(Brain, SourceMap)> {
        let analysis = self.analysis;
        let explored = self.follow_paths(log)?;
        if let Root::Program = self.root {
            lints::unreachable_code(analysis, &explored, log);
        }
        let Minimised { brain, merged } = self.finish(&explored);
        let count = brain.states().len();
        let limit = analysis.max_states;
        if count > limit {
            let headline = format!(
                "this program has {} states, and the limit is {}",
                thousands(count),
                thousands(limit)
            );
            log.stop_with(self.too_many_states(&headline, &explored, Some((&merged, count)), log.budget));
        }
        let brain = brain.with_comments(comments::of_states(analysis.sources(), &explored, &merged, log)?);
        Some((brain, SourceMap::new(analysis, explored, merged)))
    }

    /// Makes the brain of a complete graph, and merges its states unless that is turned off.
    fn finish(self, explored: &Explored) -> Minimised {
        let unmerged = explored.graph.brain();
        if self.merge {
            return minimise(&unmerged);
        }
        Minimised { merged: (0..unmerged.states().len() as StateId).map(Some).collect(), brain: unmerged }
    }

    /// Explores every path, and logs the errors and warnings on them. Returns `None` if there is an error.
    fn follow_paths(self, log: &mut Log) -> Option<Explored> {
        let (explored, diagnostics) = match self.explore(None, log.budget)? {
            Ok(found) => found,
            Err(cfg) => {
                log.stop_with(limits::too_much_code(&cfg));
                return None;
            }
        };
        for diagnostic in diagnostics {
            log.push(point_at_caller(diagnostic, self.analysis));
        }
        if let Some(limit) = &explored.graph.limit_exceeded {
            log.stop_with(self.limit_error(limit, &explored, log.budget));
        }
        (!log.has_errors() && !self.analysis.has_errors()).then_some(explored)
    }

    /// Alternates lowering and exploration until no ant reaches a call that has not been inlined. Only recursion or a
    /// huge program needs more than one iteration. The command at `omitted` is left out.
    ///
    /// Returns `None` if the analysis is incomplete.
    fn explore(self, omitted: Option<Span>, budget: &Budget) -> Option<Exploration> {
        let Generator { analysis, root, interner, starts, .. } = self;
        let invalid_commands = analysis.invalid_commands.as_ref()?;
        let mut lowering = Lowering::new(analysis, root, interner, invalid_commands, omitted, budget);
        loop {
            let memory_before = budget.memory();
            let liveness =
                if lowering.is_too_large() { None } else { liveness::analyse(&lowering.cfg, budget) };
            let Some(liveness) = liveness else { return Some(Err(Box::new(lowering.cfg))) };
            let (graph, diagnostics) = explore(analysis, &lowering.cfg, &liveness, interner, starts, budget);
            if graph.unexpanded.is_empty() || graph.limit_exceeded.is_some() {
                return Some(Ok((Explored { cfg: lowering.cfg, liveness, graph }, diagnostics)));
            }
            // The next iteration computes liveness and the states afresh.
            budget.release(budget.memory() - memory_before);
            let reached_nodes = graph.reached.values().filter(|&&reached| reached).count();
            lowering.expand(&graph.unexpanded, reached_nodes);
        }
    }

    /// Returns the error for the limit that stopped an exploration.
    fn limit_error(self, limit: &LimitExceeded, explored: &Explored, budget: &Budget) -> Diagnostic {
        let headline = match limit {
            LimitExceeded::StepsWithoutInstruction(node, slots) => {
                return limits::too_many_steps(&explored.cfg, *node, slots, budget.limits());
            }
            LimitExceeded::States => {
                let most = thousands(budget.limits().explored_states);
                &format!("this program has more than {most} states before merging")
            }
            LimitExceeded::Budget(StopReason::Memory) => "this program takes too much memory to explore",
            LimitExceeded::Budget(_) => "this program takes too long to explore",
        };
        self.too_many_states(headline, explored, None, budget)
    }

    fn too_many_states(
        self,
        headline: &str,
        explored: &Explored,
        merged: Option<(&[Option<StateId>], usize)>,
        budget: &Budget,
    ) -> Diagnostic {
        // A second compilation gets only what is left of the budget, so that both together stay within the limits.
        let count_without = |command| {
            let (explored, diagnostics) = self.explore(Some(command), &budget.clone())?.ok()?;
            let is_valid = explored.graph.limit_exceeded.is_none()
                && !self.analysis.has_errors()
                && !diagnostics.iter().any(Diagnostic::is_error);
            is_valid.then(|| self.finish(&explored).brain.states().len())
        };
        let program = Oversized { analysis: self.analysis, explored, merged, count_without: &count_without };
        program.error(headline, &budget.renewed())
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
