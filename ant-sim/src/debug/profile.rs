//! Where the ants of a match spend their rounds, die and get stuck.

use std::fmt;

use ant_core::{Brain, Op, StateId};
use serde::Serialize;

use crate::{AntId, Colour, Death, Game, Move, Observer, Outcome, Position, Step, World};

/// How many rounds an ant must have stayed near one cell, at the end, to count as stuck.
pub const STUCK_ROUNDS: u32 = 2000;

/// How many cells from that one it may have gone.
const STUCK_REACH: usize = 2;

/// Counts of all that happened in a match.
///
/// ```
/// use ant_core::{Brain, Instruction, Op};
/// use ant_sim::{Colour, Profile, World};
///
/// let walker = Brain::new(vec![Instruction::then(Op::Move, 0)])?;
/// let profile = Profile::record(&World::built_in(), &walker, &walker, 1, 100);
/// assert_eq!(profile.usage(Colour::Red)[0].rounds, 91 * 100);
/// # Ok::<(), ant_core::InvalidBrain>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    usage: [Vec<Usage>; 2],
    last_states: Vec<Option<StateId>>,
    /// The final score.
    pub outcome: Outcome,
    /// Every death, in order. [`last_state`](Self::last_state) tells what each ant was doing.
    pub deaths: Vec<Death>,
    /// The living ants that spent the last [`STUCK_ROUNDS`] rounds within two cells of one place.
    pub stuck: Vec<Stuck>,
}

/// What the ants of a colony did in one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// How many times its instruction ran.
    pub runs: u64,
    /// How many of those failed.
    pub failures: u64,
    /// The rounds that they took, with the rest after a move.
    pub rounds: u64,
}

/// An ant that has stopped getting anywhere, which a guard does on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    /// The ant.
    pub ant: AntId,
    /// Its colour.
    pub colour: Colour,
    /// Where it is at the end.
    pub position: Position,
    /// The state that it is in at the end.
    pub state: StateId,
    /// The round in which it came to these cells.
    pub since: u32,
    /// What it did in the last [`STUCK_ROUNDS`] rounds.
    pub behaviour: Behaviour,
}

/// The way in which an ant is [`Stuck`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Behaviour {
    /// It tries to move, and cannot.
    Blocked,
    /// It moves among a few cells.
    Circling,
    /// It does not try to move.
    Standing,
}

/// `blocked`, `circling` or `standing`.
impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blocked", "circling", "standing"][*self as usize])
    }
}

impl Profile {
    /// Plays a match of `rounds` rounds.
    pub fn record(world: &World, red: &Brain, black: &Brain, seed: u32, rounds: u32) -> Self {
        let mut game = Game::new(world, red, black, seed);
        let brains = [red, black];
        let mut counter = Counter {
            brains,
            usage: brains.map(|brain| vec![Usage::default(); brain.states().len()]),
            tracks: game.ants().map(|ant| Track { anchor: ant.position, ..Track::default() }).collect(),
            deaths: vec![],
        };
        game.run_observed(rounds, &mut counter);

        let mut stuck = Vec::new();
        for (id, ant) in game.ants().enumerate().filter(|(_, ant)| ant.alive) {
            counter.charge(id, ant.colour, rounds);
            let Track { anchored: since, moved, blocked, .. } = counter.tracks[id];
            let lately = |round| rounds - round < STUCK_ROUNDS;
            let behaviour = match (lately(since), lately(moved), lately(blocked)) {
                (true, ..) => continue,
                (_, true, _) => Behaviour::Circling,
                (_, _, true) => Behaviour::Blocked,
                _ => Behaviour::Standing,
            };
            stuck.push(Stuck {
                ant: id,
                colour: ant.colour,
                position: ant.position,
                state: ant.state,
                since,
                behaviour,
            });
        }
        let last_states = counter.tracks.iter().map(|track| track.state).collect();
        Profile { usage: counter.usage, last_states, outcome: game.outcome(), deaths: counter.deaths, stuck }
    }

    /// The usage of each state of a colour's brain. The rounds add up to all that its ants lived.
    pub fn usage(&self, colour: Colour) -> &[Usage] {
        &self.usage[colour as usize]
    }

    /// The state whose instruction an ant ran last, unless it died before its first turn.
    pub fn last_state(&self, ant: AntId) -> Option<StateId> {
        *self.last_states.get(ant)?
    }
}

struct Counter<'a> {
    brains: [&'a Brain; 2],
    usage: [Vec<Usage>; 2],
    tracks: Vec<Track>,
    deaths: Vec<Death>,
}

/// What is remembered of one ant. The times are rounds.
#[derive(Clone, Copy, Default)]
struct Track {
    /// The state that it ran last.
    state: Option<StateId>,
    charged: u32,
    /// The cell that it has stayed near since `anchored`.
    anchor: Position,
    anchored: u32,
    moved: u32,
    blocked: u32,
}

impl Counter<'_> {
    /// Charges an ant's rounds up to `round` to the state that it ran last.
    fn charge(&mut self, ant: AntId, colour: Colour, round: u32) {
        let track = &mut self.tracks[ant];
        self.usage[colour as usize][track.state.unwrap_or(0) as usize].rounds +=
            u64::from(round - track.charged);
        track.charged = round;
    }
}

impl Observer for Counter<'_> {
    fn stepped(&mut self, Step { round, ant, colour, state, success }: Step) {
        self.charge(ant, colour, round - 1);
        self.tracks[ant].state = Some(state);
        let usage = &mut self.usage[colour as usize][state as usize];
        usage.runs += 1;
        usage.failures += u64::from(!success);
        if !success && self.brains[colour as usize].states()[state as usize].op == Op::Move {
            self.tracks[ant].blocked = round;
        }
    }

    fn moved(&mut self, Move { round, ant, to, .. }: Move) {
        let track = &mut self.tracks[ant];
        track.moved = round;
        if distance(track.anchor, to) > STUCK_REACH {
            (track.anchor, track.anchored) = (to, round);
        }
    }

    fn died(&mut self, death: Death) {
        self.charge(death.ant, death.colour, death.round);
        self.deaths.push(death);
    }
}

/// The fewest moves from one cell to another, rocks aside.
fn distance(from: Position, to: Position) -> usize {
    let half_cells = |it: Position| 2 * it.x + it.y % 2;
    let rows = from.y.abs_diff(to.y);
    rows + half_cells(from).abs_diff(half_cells(to)).saturating_sub(rows) / 2
}
