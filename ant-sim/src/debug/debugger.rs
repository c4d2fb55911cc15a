//! Searches a recorded match in terms of its colonies' sources.

use std::sync::Arc;

use ant_core::{FileId, Loaded, REST_ROUNDS, StateId};

use super::breakpoint_lines::BreakpointLines;
use super::breakpoints::{Breakpoints, Cause, Hit, Moment};
use super::listing::{Line, Listing, StackFrame};
use super::replay::Replay;
use crate::{Ant, AntId, Colour, Game, Position, Step, World};

/// How many rounds [`Inspection::path`] goes back, which is a hundred moves at full speed.
pub const PATH_ROUNDS: u32 = 1500;

/// How many rounds [`Inspection::history`] goes back. Each inspection plays those rounds again.
pub const HISTORY_ROUNDS: u32 = 200;

/// A recorded match that can be searched in both directions.
///
/// It has no current round: each method is told where to start. The [module's documentation](super) has an
/// example.
#[derive(Clone, Debug)]
pub struct Debugger {
    colonies: [Arc<Loaded>; 2],
    stops: [BreakpointLines; 2],
    replay: Replay,
}

/// One ant after a round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// The whole game after that round.
    pub game: Game,
    /// The ant.
    pub ant: Ant,
    /// The state of the colony's [`Listing`] that the ant runs next or, if it is dead, that it ran last. An
    /// ant that died before its first turn has none.
    pub state: Option<StateId>,
    /// The calls that this state is in, innermost first, and then the top level.
    pub stack: Vec<StackFrame>,
    /// The ant's instructions in the last [`HISTORY_ROUNDS`] rounds of its life so far, oldest first.
    pub history: Vec<Step>,
    /// The ant's cells in the last [`PATH_ROUNDS`] rounds of its life so far, ending with the one that it is
    /// on.
    pub path: Vec<Position>,
}

impl Debugger {
    /// Plays and records a match of `rounds` rounds.
    pub fn new(
        world: &World,
        red: impl Into<Arc<Loaded>>,
        black: impl Into<Arc<Loaded>>,
        seed: u32,
        rounds: u32,
    ) -> Self {
        let red = red.into();
        let black = black.into();
        let start = Game::new(world, Listing(&red).brain(), Listing(&black).brain(), seed);
        Debugger::from_replay(Replay::record(start, rounds), red, black)
    }

    /// Takes a match that has been recorded already, from its first round.
    ///
    /// # Panics
    ///
    /// Panics unless each colour played the [`brain`](Listing::brain) of its colony's listing.
    #[track_caller]
    pub fn from_replay(replay: Replay, red: impl Into<Arc<Loaded>>, black: impl Into<Arc<Loaded>>) -> Self {
        let colonies = [red.into(), black.into()];
        let start = replay.seek(0);
        for (colour, colony) in Colour::ALL.into_iter().zip(&colonies) {
            assert!(start.brain(colour) == Listing(colony).brain(), "{colour} must play its listing's brain");
        }
        Debugger {
            stops: colonies.each_ref().map(|colony| BreakpointLines::new(Listing(colony))),
            colonies,
            replay,
        }
    }

    /// Returns the recorded match.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Returns a colour's source, in terms of the states that it plays.
    pub fn listing(&self, colour: Colour) -> Listing<'_> {
        Listing(&self.colonies[colour as usize])
    }

    /// Returns the lines of a file on which a breakpoint could be hit, in order.
    pub fn stops(&self, colour: Colour, file: FileId) -> impl Iterator<Item = usize> {
        self.stops[colour as usize].lines(file)
    }

    /// Describes an ant after `round`. Returns `None` if there is no such ant.
    pub fn inspect(&self, id: AntId, round: u32) -> Option<Inspection> {
        let end = self.replay.end_of_life(id, round);
        let (last_game, history) = self.replay.steps(id, end.saturating_sub(HISTORY_ROUNDS), end);
        let game = if end < round.min(self.replay.rounds()) { self.replay.seek(round) } else { last_game };
        let ant = (id < game.ants().len()).then(|| game.ant(id))?;
        let state = if ant.alive { Some(ant.state) } else { history.last().map(|step| step.state) };
        let stack = state.map(|state| self.listing(ant.colour).stack(state)).unwrap_or_default();
        let mut path = self.replay.path(id, end.saturating_sub(PATH_ROUNDS), end);
        path.push(ant.position);
        Some(Inspection { game, ant, state, stack, history, path })
    }

    /// Returns the first hit after `from`, as far as round `to`.
    pub fn next_hit(&self, from: impl Into<Moment>, to: u32, breakpoints: &Breakpoints) -> Option<Hit> {
        self.search(from.into(), to, false, breakpoints)
    }

    /// Returns the last hit before `from`, as far back as round `to`.
    pub fn previous_hit(&self, from: impl Into<Moment>, to: u32, breakpoints: &Breakpoints) -> Option<Hit> {
        self.search(from.into(), to, true, breakpoints)
    }

    /// Returns those lines of `breakpoints` that cause a hit. There are several if the ant has just made a call on one
    /// line, and is about to run an instruction on another.
    pub fn lines_hit(&self, hit: Hit, breakpoints: &Breakpoints) -> Vec<(Colour, Line)> {
        // The ant's previous step may have been a move, after which it rested.
        let from = hit.round.saturating_sub(REST_ROUNDS + 1);
        let (_, mut steps) = self.replay.steps(hit.ant, from, hit.round.saturating_add(1));
        let Some(step) = steps.pop().filter(|&step| about_to(step) == hit) else { return vec![] };
        let previous = steps.pop();
        let is_hit = |&(colour, line): &(Colour, Line)| {
            let triggers = self.stops[colour as usize].triggers_of(line);
            colour == step.colour && triggers.is_some_and(|triggers| triggers.include(step, previous))
        };
        breakpoints.lines.iter().copied().filter(is_hit).collect()
    }

    /// Returns the first stop later than `round` at which the ant is about to run an instruction, or has
    /// died.
    pub fn step(&self, ant: AntId, round: u32) -> Option<Hit> {
        let end = self.replay.end_of_life(ant, u32::MAX);
        let step = self.replay.nearest(round.saturating_add(1)..end, false, |step, _| step.ant == ant);
        step.map(about_to).or_else(|| self.deaths().find(|death| death.ant == ant && death.round > round))
    }

    /// Returns the last stop earlier than `round` at which the ant is about to run an instruction, or has
    /// died.
    pub fn step_back(&self, ant: AntId, round: u32) -> Option<Hit> {
        let death = self.deaths().find(|death| death.ant == ant && death.round < round);
        death.or_else(|| self.replay.nearest(0..round, true, |step, _| step.ant == ant).map(about_to))
    }

    fn deaths(&self) -> impl Iterator<Item = Hit> {
        self.replay.deaths().iter().map(|death| Hit {
            round: death.round,
            cause: Cause::Death,
            ant: death.ant,
        })
    }

    /// Returns the hit nearest to `from`. Deaths are already recorded, so the nearest one limits how many
    /// rounds must be played again to look for a line.
    fn search(&self, from: Moment, to: u32, backward: bool, breakpoints: &Breakpoints) -> Option<Hit> {
        let rounds = |to| if backward { to..=from.round() } else { from.round()..=to };
        let counts =
            |hit: Hit| breakpoints.ant.is_none_or(|only| only == hit.ant) && from.has_ahead(hit, backward);
        let nearer = if backward { Hit::max } else { Hit::min };

        let deaths = self.deaths().filter(|&hit| breakpoints.deaths && rounds(to).contains(&hit.round));
        let death = deaths.filter(|&hit| counts(hit)).reduce(nearer);
        let triggers = Colour::ALL.map(|colour| {
            let own = breakpoints.lines.iter().filter(|(owner, _)| *owner == colour);
            own.filter_map(|&(_, line)| self.stops[colour as usize].triggers_of(line)).collect::<Vec<_>>()
        });
        if triggers.iter().all(Vec::is_empty) {
            return death;
        }
        let (first, last) = rounds(death.map_or(to, |death| death.round)).into_inner();
        let step = self.replay.nearest(first..last.saturating_add(1), backward, |step, previous| {
            triggers[step.colour as usize].iter().any(|triggers| triggers.include(step, previous))
                && counts(about_to(step))
        });
        step.map(about_to).into_iter().chain(death).reduce(nearer)
    }
}

/// Returns the stop just before a step.
fn about_to(step: Step) -> Hit {
    Hit { round: step.round - 1, cause: Cause::Instruction, ant: step.ant }
}
