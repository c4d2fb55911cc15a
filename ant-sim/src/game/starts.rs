//! The first states of ants that start turned or with food. In a match, every ant starts facing east with
//! none.

use ant_core::{Brain, Report, SourceMap, Start, StateId};

use super::setup::Setup;
use crate::{Ant, Colour};

pub fn start_of(ant: &Ant) -> Start {
    Start { heading: ant.direction, carrying: ant.carrying }
}

/// Returns each way, other than that of a match, in which some ant of the colour starts.
pub fn unusual_starts(setup: &Setup, colour: Colour) -> Vec<Start> {
    let mut starts: Vec<_> = setup.ants.values().filter(|ant| ant.colour == colour).map(start_of).collect();
    starts.retain(|&start| start != Start::default());
    starts.sort_by_key(|start| (start.heading, start.carrying));
    starts.dedup();
    starts
}

/// A brain, with the state in which an ant begins for each way of starting.
#[derive(Debug)]
pub struct StartStates {
    pub brain: Brain,
    first_states: Vec<(Start, StateId)>,
}

impl StartStates {
    /// Prepares a brain for `starts`. The brain is kept as it is, unless its program can tell one of them
    /// from the start of a match.
    pub fn new(brain: &Brain, starts: &[Start]) -> Result<Self, Report> {
        if starts.is_empty() || brain.program().is_none() {
            return Ok(StartStates::usual(brain));
        }
        let start_states = StartStates::unmerged(&brain.source_map_for(starts)?, starts);
        Ok(if start_states.first_states.iter().all(|&(_, state)| state == 0) {
            StartStates::usual(brain)
        } else {
            start_states
        })
    }

    /// Lets every ant begin in state 0.
    fn usual(brain: &Brain) -> Self {
        StartStates { brain: brain.clone(), first_states: vec![] }
    }

    /// Takes the unmerged brain of a source map that was made for `starts`.
    fn unmerged(map: &SourceMap, starts: &[Start]) -> Self {
        let first_states = starts.iter().filter_map(|&start| Some((start, map.start(start)?)));
        StartStates { brain: map.unmerged().clone(), first_states: first_states.collect() }
    }

    pub fn first_state(&self, ant: &Ant) -> StateId {
        self.first_states.iter().find(|(start, _)| *start == start_of(ant)).map_or(0, |&(_, state)| state)
    }
}
