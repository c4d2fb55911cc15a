//! Explores a finished state graph again, to record the calls on its edges.
//!
//! Only tools need the calls, so the first exploration does not spend time on recording them.

use super::Explorer;
use super::call_trace::CallTrace;
use super::graph::{Edge, Explored};
use crate::base::{Budget, Cancel, Set, Span};

/// Returns the span of each call that an ant makes, with the edge on which it makes it.
pub fn calls_made(Explored { cfg, liveness, graph }: &Explored) -> Set<(Option<Edge>, Span)> {
    let budget = Budget::new(usize::MAX, Cancel::default());
    let starts: Vec<_> = graph.starts.iter().map(|&(start, _)| start).collect();
    let mut explorer = Explorer::new(None, cfg, liveness, graph.interner.clone(), &budget);
    explorer.calls = Some(Set::default());
    explorer.search(&starts);
    explorer.calls.unwrap_or_default()
}

/// Returns where calls start and end on the paths from the first start, or `None` if the budget runs out.
pub fn trace_calls(Explored { cfg, liveness, graph }: &Explored, budget: &Budget) -> Option<CallTrace> {
    let (start, _) = graph.starts[0];
    let mut explorer = Explorer::new(None, cfg, liveness, graph.interner.clone(), budget);
    explorer.call_trace = Some(CallTrace::new(cfg));
    explorer.search(&[start]);
    explorer.call_trace.filter(|_| explorer.graph.limit_exceeded.is_none())
}
