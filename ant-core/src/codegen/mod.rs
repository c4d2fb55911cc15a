//! From an analysis to a brain, and to the map that leads back.
//!
//! [`lower`] makes one [`cfg`], [`liveness`] finds what can still matter at each node, and [`explore`] follows
//! every path to make the states. Nothing here reads a file, or decides what a name means.

mod blame;
mod cfg;
mod comments;
mod costs;
mod demand;
mod explore;
mod lints;
mod liveness;
mod lower;
pub mod print;
mod source_map;

pub use cfg::FunctionInfo;
pub use costs::{Costs, FunctionCost, Rounds};
pub use explore::Start;
pub use source_map::{ActiveCall, CallMade, Frame, SourceMap, Variable};

use crate::analysis::Analysis;
use crate::base::wording::thousands;
use crate::base::{Diagnostic, Label, Log};
use crate::brain::{Brain, Minimised, StateId, minimise};
use explore::{Explored, explore};
use lower::Lowering;

/// The brain and its map. `None` if there is an error, here or in the analysis, other than too many states in the end.
pub fn generate(
    analysis: &Analysis,
    merge: bool,
    starts: &[Start],
    log: &mut Log,
) -> Option<(Brain, SourceMap)> {
    let explored = follow_all_paths(analysis, starts, log)?;
    lints::unreachable_code(analysis, &explored, log);
    let unmerged = explored.graph.brain();
    let (brain, merged): (_, Vec<_>) = if merge {
        let Minimised { brain, merged } = minimise(&unmerged);
        (brain, merged)
    } else {
        (unmerged.clone(), (0..unmerged.states().len() as StateId).map(Some).collect())
    };
    let (count, limit) = (brain.states().len(), analysis.max_states);
    if count > limit {
        let headline =
            format!("this program has {} states, and the limit is {}", thousands(count), thousands(limit));
        log.stop_with(blame::too_many_states(headline, &explored));
    }
    let brain = brain.with_comments(comments::of_states(analysis.sources(), &explored, &merged, log)?);
    Some((brain, SourceMap::new(analysis, explored, unmerged, merged)))
}

/// Lowers and explores in turn, until no ant reaches a call that is not expanded. Only recursion, or a
/// huge program, takes more than one round.
pub fn follow_all_paths(analysis: &Analysis, starts: &[Start], log: &mut Log) -> Option<Explored> {
    let budget = log.budget;
    let mut lowering = Lowering::new(analysis, analysis.faulty.as_ref()?, budget);
    loop {
        let kept = budget.memory();
        let Some(liveness) =
            (!lowering.is_too_large()).then(|| liveness::analyse(&lowering.cfg, budget)).flatten()
        else {
            log.stop_with(blame::too_much_code(&lowering.cfg));
            return None;
        };
        let (graph, diagnostics) = explore(analysis, &lowering.cfg, &liveness, starts, budget);
        if graph.unexpanded.is_empty() || graph.exhausted.is_some() {
            let explored = Explored { cfg: lowering.cfg, liveness, graph };
            diagnostics.into_iter().for_each(|diagnostic| log.push(point_at_caller(diagnostic, analysis)));
            blame::exhausted(&explored, budget).into_iter().for_each(|error| log.stop_with(error));
            return (!log.has_errors() && !analysis.has_errors()).then_some(explored);
        }
        budget.release(budget.memory() - kept);
        lowering.expand(&graph.unexpanded, graph.reached.values().filter(|&&reached| reached).count());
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
        diagnostic.labels.insert(0, (std::mem::replace(&mut diagnostic.span, call), "here".into()));
    }
    diagnostic
}
