//! From lines of source to the steps that stop on them.

use std::collections::{BTreeMap, HashSet};

use ant_core::{FileId, Instruction, Op, SourceMap, StateId};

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
        let calls = listing.source_map().map(SourceMap::calls_made).unwrap_or_default();
        let edges: HashSet<_> = calls.iter().filter_map(|call| call.after).collect();
        // Of a sense whose outcome is ignored, as in `wait`, only the success is listed.
        let ignores_outcome = |state| {
            let Instruction { op, yes, no } = listing.brain().states()[state as usize];
            matches!(op, Op::Sense(..)) && yes == no && !edges.contains(&(state, false))
        };
        for call in &calls {
            let failure =
                call.after.filter(|&(state, _)| ignores_outcome(state)).map(|(state, _)| (state, false));
            let ways = lines.entry(listing.line(call.site)).or_default();
            ways.calls.extend([call.after].into_iter().chain(failure.map(Some)));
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
