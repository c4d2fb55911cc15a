//! From lines of source to the steps that stop on them.

use std::collections::BTreeMap;

use ant_core::{FileId, SourceMap, StateId};

use super::listing::{Line, Listing};
use crate::Step;

/// The lines of one colony that can take a breakpoint.
#[derive(Clone, Debug)]
pub struct Stops(BTreeMap<Line, Ways>);

/// The ways of coming to one line. Both lists are in order.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    /// The states whose instruction is on the line.
    states: Vec<StateId>,
    /// The states and outcomes after which an ant makes a call on the line. `None` is the start.
    calls: Vec<Option<(StateId, bool)>>,
}

impl Stops {
    pub fn new(listing: Listing) -> Self {
        let mut lines = BTreeMap::<Line, Ways>::new();
        for state in listing.states() {
            if let Some(span) = listing.span(state) {
                lines.entry(listing.line(span)).or_default().states.push(state);
            }
        }
        for call in listing.source_map().map(SourceMap::calls_made).unwrap_or_default() {
            lines.entry(listing.line(call.site)).or_default().calls.push(call.after);
        }
        lines.values_mut().for_each(|ways| ways.calls.sort_unstable());
        Stops(lines)
    }

    pub fn lines(&self, file: FileId) -> impl Iterator<Item = usize> {
        self.0.range((file, 0)..=(file, usize::MAX)).map(|(&(_, line), _)| line)
    }

    pub fn ways_to(&self, line: Line) -> Option<&Ways> {
        self.0.get(&line)
    }
}

impl Ways {
    /// Whether an ant that is about to take `step`, having taken `previous`, is at the line.
    pub fn include(&self, step: Step, previous: Option<Step>) -> bool {
        let edge = previous.map(|previous| (previous.state, previous.success));
        self.states.binary_search(&step.state).is_ok() || self.calls.binary_search(&edge).is_ok()
    }
}
