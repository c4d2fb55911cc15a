//! Finds the next round, forward or back, at which the page should stop.

use std::collections::BTreeMap;

use ant_core::{FileId, StateId};
use ant_sim::{AntId, Colour, Step};
use serde::{Deserialize, Serialize};

use super::recording::Recording;
use ant_sim::debug::{Line, Listing};

/// The lines of one colony that can take a breakpoint, with their states.
pub struct Stops(BTreeMap<Line, LineStates>);

/// Both lists are in order.
#[derive(Default)]
struct LineStates {
    /// The states whose instruction is on the line.
    on: Vec<StateId>,
    /// The states inside a call that is on the line.
    called: Vec<StateId>,
}

impl Stops {
    pub fn new(listing: Listing) -> Self {
        let mut lines = BTreeMap::<Line, LineStates>::new();
        for state in listing.states() {
            if let Some(span) = listing.span(state) {
                lines.entry(listing.line(span)).or_default().on.push(state);
            }
            for site in listing.calls(state).iter().filter_map(|call| call.site) {
                lines.entry(listing.line(site)).or_default().called.push(state);
            }
        }
        Stops(lines)
    }

    pub fn lines(&self, file: FileId) -> Vec<usize> {
        self.0.range((file, 0)..(file + 1, 0)).map(|(&(_, line), _)| line).collect()
    }
}

impl LineStates {
    /// Whether an ant runs an instruction of the line, or comes into one of its calls.
    fn is_hit(&self, state: StateId, previous: Option<StateId>) -> bool {
        let is_called = |state| self.called.binary_search(&state).is_ok();
        self.on.binary_search(&state).is_ok() || (is_called(state) && !previous.is_some_and(is_called))
    }
}

/// The page's `Stops`, and the rounds to look through. `from` is left out, and `to` may be earlier.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    from: u32,
    to: u32,
    lines: Vec<Breakpoint>,
    /// Whether every instruction is a stop.
    steps: bool,
    deaths: bool,
    /// The only ant that counts.
    ant: Option<AntId>,
}

#[derive(Deserialize)]
struct Breakpoint {
    colour: usize,
    file: FileId,
    line: usize,
}

#[derive(Serialize)]
pub struct Hit {
    round: u32,
    ant: AntId,
    died: bool,
}

impl Search {
    pub fn run(&self, recording: &Recording) -> Option<Hit> {
        let death = self.death(recording);
        let step = self.step(recording, death.as_ref().map_or(self.to, |it| it.round));
        step.into_iter().chain(death).min_by_key(|hit| (hit.round.abs_diff(self.from), !hit.died))
    }

    fn counts(&self, ant: AntId) -> bool {
        self.ant.is_none_or(|only| only == ant)
    }

    fn death(&self, recording: &Recording) -> Option<Hit> {
        let rounds = self.from.min(self.to)..=self.from.max(self.to);
        let deaths = recording.replay.deaths().iter().filter(|it| self.deaths && self.counts(it.ant));
        let deaths = deaths.filter(|it| it.round != self.from && rounds.contains(&it.round));
        let nearest = deaths.min_by_key(|it| it.round.abs_diff(self.from))?;
        Some(Hit { round: nearest.round, ant: nearest.ant, died: true })
    }

    fn step(&self, recording: &Recording, to: u32) -> Option<Hit> {
        let lines = Colour::ALL.map(|colour| {
            let own = self.lines.iter().filter(|it| it.colour == colour as usize);
            own.filter_map(|it| recording.stops[colour as usize].0.get(&(it.file, it.line)))
                .collect::<Vec<_>>()
        });
        if !self.steps && lines.iter().all(Vec::is_empty) {
            return None;
        }
        let (round, step) =
            recording.replay.find(self.from, to, |Step { ant, colour, state, .. }, previous| {
                self.counts(ant)
                    && (self.steps || lines[colour as usize].iter().any(|it| it.is_hit(state, previous)))
            })?;
        Some(Hit { round, ant: step.ant, died: false })
    }
}
