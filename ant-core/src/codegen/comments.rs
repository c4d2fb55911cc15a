//! Puts each kept comment beside the states that it leads to.

use super::explore::Explored;
use crate::base::{Code, Log, MAX_SOURCE_BYTES, Set, Sources};
use crate::brain::{StateComment, StateId};
use crate::syntax::lexer::literals::comment_text;

/// The texts are copied only now, after merging, as one comment can lead to very many states.
pub fn of_states(
    sources: &Sources,
    explored: &Explored,
    merged: &[Option<StateId>],
    log: &mut Log,
) -> Option<Vec<StateComment>> {
    let mut passed = explored.graph.comments.clone();
    passed.sort_by_key(|&(state, _)| state);
    let (mut seen, mut comments, mut bytes) = (Set::default(), Vec::new(), 0);
    for (state, node) in passed {
        let (Some(state), span) = (merged[state as usize], explored.cfg.nodes[node].span) else { continue };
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
