//! Counts the states inside each call.

use std::cmp::Reverse;

use super::merged_pairs;
use crate::analysis::Analysis;
use crate::base::{Budget, Map, Set, Span, filled};
use crate::brain::StateId;
use crate::codegen::cfg::FrameId;
use crate::codegen::explore::Explored;

/// What one call in the source costs. A `become` and a recursive tail call are not listed, since they copy nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallCost {
    /// The span of the call.
    pub span: Span,
    /// The function that is called.
    pub function: String,
    /// The function that makes the call, or `None` for the top level.
    pub caller: Option<String>,
    /// The number of states that an ant can be in during the call. Other code may share them.
    pub states: usize,
    /// How many inlined copies of this call hold states. There is one for each copy of the caller.
    pub copies: usize,
}

/// The totals of one call, while they are being collected.
struct CallTotals {
    frames: Set<FrameId>,
    states: usize,
    /// The merged state that was counted last.
    last_counted: Option<StateId>,
}

/// Returns the cost of each call in the user's files, the largest first. Returns `None` if the budget runs out.
pub fn call_costs(
    analysis: &Analysis,
    Explored { cfg, graph, .. }: &Explored,
    merged: &[Option<StateId>],
    budget: &Budget,
) -> Option<Vec<CallCost>> {
    // Sorting brings together the states that are merged into one, so that a frame or a call counts it only once.
    let mut states: Vec<_> =
        merged_pairs(merged).map(|(state, into)| (into, cfg.nodes[graph.states[state].node].frame)).collect();
    states.sort_unstable();
    let mut last_counted = filled::<FrameId, _>(cfg.frames.len(), None);
    let mut by_call = Map::default();
    for (into, innermost) in states {
        for (id, function) in cfg.stack(innermost) {
            budget.spend(1);
            if last_counted[id].replace(into) == Some(into) {
                break;
            }
            let frame = &cfg.frames[id];
            if frame.shared || analysis.program.is_standard(frame.site) {
                continue;
            }
            let blank = || CallTotals { frames: Set::default(), states: 0, last_counted: None };
            let totals = by_call.entry((frame.site, function)).or_insert_with(blank);
            totals.frames.insert(id);
            totals.states += usize::from(totals.last_counted.replace(into) != Some(into));
        }
        if budget.is_spent() {
            return None;
        }
    }
    let mut calls = Vec::new();
    for ((span, function), totals) in by_call {
        // A call in a block argument runs in the callee's frame, so the frame does not tell who wrote it.
        let caller = cfg.stack(totals.frames[0]).filter_map(|(id, _)| cfg.frames[id].function);
        let caller = caller.skip(1).map(|id| &cfg.functions[id]).find(|caller| caller.span.contains(span));
        calls.push(CallCost {
            span,
            function: function.to_owned(),
            caller: caller.map(|caller| caller.name.clone()),
            states: totals.states,
            copies: totals.frames.len(),
        });
    }
    calls.sort_by_key(|call| (Reverse(call.states), call.span));
    Some(calls)
}
