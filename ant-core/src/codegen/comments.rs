//! Attaches each comment that is kept in the table to the states that follow it.

use super::explore::Explored;
use crate::base::{Code, Log, MAX_SOURCE_BYTES, Set, Sources};
use crate::brain::{StateComment, StateId};
use crate::syntax::lexer::literals::comment_text;

/// Returns the comments of the merged states, or reports an error and returns `None` if they are too large.
///
/// The texts are copied only after merging, as one comment can lead to very many unmerged states.
pub fn of_states(
    sources: &Sources,
    explored: &Explored,
    merged: &[Option<StateId>],
    log: &mut Log,
) -> Option<Vec<StateComment>> {
    let mut passed = explored.graph.comments.clone();
    passed.sort_by_key(|&(state, _)| state);
    let mut seen = Set::default();
    let mut comments = Vec::new();
    let mut bytes = 0;
    for (state, node) in passed {
        let Some(state) = merged[state as usize] else { continue };
        let span = explored.cfg.nodes[node].span;
        if seen.insert((state, span)) {
            bytes += span.range().len();
            if bytes > MAX_SOURCE_BYTES {
                log.error(
                    Code::Limit,
                    span,
                    "with a copy at each state, the kept comments pass the limit of 16 MiB",
                );
                return None;
            }
            comments.push((state, comment_text(sources.text(span)).into()));
        }
    }
    Some(comments)
}
