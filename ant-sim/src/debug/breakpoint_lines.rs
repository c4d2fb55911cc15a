//! Maps lines of source to the steps at which a breakpoint on them is hit.

use std::collections::BTreeMap;

use ant_core::{FileId, SourceMap, StateId};

use super::listing::{Line, Listing};
use crate::Step;

/// The lines of one colony that can take a breakpoint.
#[derive(Clone, Debug)]
pub struct BreakpointLines(BTreeMap<Line, LineTriggers>);

/// The ways in which an ant can reach one line. Both lists are sorted.
#[derive(Clone, Debug, Default)]
pub struct LineTriggers {
    /// The states whose instruction is on the line.
    states: Vec<StateId>,
    /// Each state and result after which an ant makes a call on the line. `None` is the start of the program.
    calls: Vec<Option<(StateId, bool)>>,
}

impl BreakpointLines {
    pub fn new(listing: Listing) -> Self {
        let mut lines = BTreeMap::<Line, LineTriggers>::new();
        for state in listing.states() {
            for span in listing.span(state).into_iter().chain(listing.table_span(state)) {
                lines.entry(listing.line(span)).or_default().states.push(state);
            }
        }
        for call in listing.source_map().map(SourceMap::calls_made).unwrap_or_default() {
            lines.entry(listing.line(call.site)).or_default().calls.push(call.after);
        }
        for triggers in lines.values_mut() {
            triggers.calls.sort_unstable();
        }
        BreakpointLines(lines)
    }

    pub fn lines(&self, file: FileId) -> impl Iterator<Item = usize> {
        self.0.range((file, 0)..=(file, usize::MAX)).map(|(&(_, line), _)| line)
    }

    pub fn triggers_of(&self, line: Line) -> Option<&LineTriggers> {
        self.0.get(&line)
    }
}

impl LineTriggers {
    /// Returns whether an ant is at the line when it has taken `previous` and is about to take `step`.
    pub fn include(&self, step: Step, previous: Option<Step>) -> bool {
        let edge = previous.map(|previous| (previous.state, previous.success));
        self.states.binary_search(&step.state).is_ok() || self.calls.binary_search(&edge).is_ok()
    }
}
