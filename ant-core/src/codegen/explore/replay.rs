//! Explores a finished state graph again, to find what happens on its edges.
//!
//! Only tools need that, so the first exploration does not spend time on recording it.

use super::Explorer;
use super::call_trace::CallTrace;
use super::graph::{Edge, Explored, can_fail};
use super::memory::Memory;
use crate::base::{Budget, Cancel, Set, Span};
use crate::brain::StateId;

/// Follows each start, in order, and then each edge. `visit` gets the edge, the state that it leads to, and the values
/// on arrival. Those include the values that were computed on the way and are dead in that state.
pub fn visit_edges(
    Explored { cfg, liveness, graph }: &Explored,
    mut visit: impl FnMut(Option<Edge>, StateId, &Memory),
) {
    let budget = Budget::new(usize::MAX, Cancel::default());
    let mut explorer = Explorer::new(None, cfg, liveness, graph.interner.clone(), &budget);
    explorer.graph = graph.clone();
    for &(start, state) in &graph.starts {
        explorer.start(start);
        visit(None, state, &explorer.memory);
    }
    for (id, state) in graph.states.iter().enumerate() {
        let outcomes: &[bool] =
            if can_fail(state.instruction.op, &cfg.nodes[state.node]) { &[true, false] } else { &[true] };
        for &outcome in outcomes {
            let next = explorer.follow(id, outcome);
            visit(Some((id as StateId, outcome)), next, &explorer.memory);
        }
    }
}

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
