//! The first states of ants that do not start as a match has them: facing east, with no food.

use ant_core::{Brain, Report, SourceMap, Start, StateId};

use crate::{Ant, Colour, Setup};

fn start_of(ant: &Ant) -> Start {
    Start { heading: ant.direction, carrying: ant.carrying }
}

/// The other ways in which a colour's ants start.
pub fn unusual(setup: &Setup, colour: Colour) -> Vec<Start> {
    let mut starts: Vec<_> = setup.ants.values().filter(|ant| ant.colour == colour).map(start_of).collect();
    starts.retain(|&start| start != Start::default());
    starts.sort_by_key(|start| (start.heading, start.carrying));
    starts.dedup();
    starts
}

/// A brain, and where each ant starts in it.
#[derive(Debug)]
pub struct Started {
    pub brain: Brain,
    firsts: Vec<(Start, StateId)>,
}

impl Started {
    /// The brain itself, unless its program can tell one of the `starts` from the usual one.
    pub fn new(brain: &Brain, starts: &[Start]) -> Result<Self, Report> {
        if starts.is_empty() || brain.program().is_none() {
            return Ok(Started::usual(brain));
        }
        let started = Started::unmerged(&brain.source_map_for(starts)?, starts);
        Ok(if started.firsts.iter().all(|&(_, state)| state == 0) { Started::usual(brain) } else { started })
    }

    pub fn usual(brain: &Brain) -> Self {
        Started { brain: brain.clone(), firsts: vec![] }
    }

    pub fn unmerged(map: &SourceMap, starts: &[Start]) -> Self {
        let firsts = starts.iter().filter_map(|&start| Some((start, map.start(start)?)));
        Started { brain: map.unmerged().clone(), firsts: firsts.collect() }
    }

    pub fn first_state(&self, ant: &Ant) -> StateId {
        self.firsts.iter().find(|(start, _)| *start == start_of(ant)).map_or(0, |&(_, state)| state)
    }
}
