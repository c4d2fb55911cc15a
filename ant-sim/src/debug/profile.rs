//! Where the ants of a match spend their rounds, die and get stuck.

use std::fmt;
use std::ops::RangeInclusive;

use ant_core::{Brain, Op, StateId};
use serde::Serialize;

use super::step_counter::{StepCounter, Usage};
use crate::{AntId, Colour, Death, Game, Move, Observer, Outcome, Position, Step, World};

/// How many rounds an ant must have stayed near one cell, at the end, to count as stuck.
pub const STUCK_ROUNDS: u32 = 2000;

/// How many cells away from that cell a stuck ant may have gone.
const STUCK_REACH: usize = 2;

/// The profile of a match: how often each state ran, and which ants died or got stuck.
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
    /// How many ants of each colour began their program in the counted rounds.
    pub(super) starts: [u64; 2],
    last_states: Vec<Option<StateId>>,
    /// The final score.
    pub outcome: Outcome,
    /// Every death, in order. [`last_state`](Self::last_state) tells what each ant was doing.
    pub deaths: Vec<Death>,
    /// The living ants that spent the last [`STUCK_ROUNDS`] rounds within two cells of one place.
    pub stuck: Vec<Stuck>,
}

/// An ant that has stayed near one cell for a long time. This may be intended, as for a guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stuck {
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The ant's cell at the end of the match.
    pub position: Position,
    /// The ant's state at the end of the match.
    pub state: StateId,
    /// The round in which the ant came to these cells.
    pub since: u32,
    /// What the ant did in the last [`STUCK_ROUNDS`] rounds.
    pub behaviour: Behaviour,
}

/// The way in which an ant is [`Stuck`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Behaviour {
    /// The ant tries to move, and cannot.
    Blocked,
    /// The ant moves among a few cells.
    Circling,
    /// The ant does not try to move.
    Standing,
}

/// Writes `blocked`, `circling` or `standing`.
impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blocked", "circling", "standing"][*self as usize])
    }
}

impl Profile {
    /// Plays a match of `rounds` rounds, and returns its profile.
    pub fn record(world: &World, red: &Brain, black: &Brain, seed: u32, rounds: u32) -> Self {
        Profile::record_rounds(world, red, black, seed, 1..=rounds)
    }

    /// Plays a match to the last of `rounds`, and returns the profile of only those rounds.
    pub fn record_rounds(
        world: &World,
        red: &Brain,
        black: &Brain,
        seed: u32,
        rounds: RangeInclusive<u32>,
    ) -> Self {
        let (first_round, rounds) = rounds.into_inner();
        let mut game = Game::new(world, red, black, seed);
        let histories = game.ants().map(|ant| AntHistory { anchor: ant.position, ..AntHistory::default() });
        let mut watcher = MovementWatcher { brains: [red, black], histories: histories.collect() };
        let skipped = first_round.saturating_sub(1).min(rounds);
        let mut counter = StepCounter::after(&mut game, skipped, &mut watcher);
        game.run_observed(rounds - skipped, &mut (&mut counter, &mut watcher));

        let mut stuck = Vec::new();
        for (id, ant) in game.ants().enumerate().filter(|(_, ant)| ant.alive) {
            let AntHistory { anchored: since, last_moved, last_blocked, .. } = watcher.histories[id];
            let is_recent = |round| rounds - round < STUCK_ROUNDS;
            if is_recent(since) {
                continue;
            }
            let behaviour = if is_recent(last_moved) {
                Behaviour::Circling
            } else if is_recent(last_blocked) {
                Behaviour::Blocked
            } else {
                Behaviour::Standing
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
        Profile {
            usage: Colour::ALL.map(|colour| counter.usage(&game, colour)),
            starts: Colour::ALL.map(|colour| counter.starts(&game, colour)),
            last_states: (0..game.ants().len()).map(|ant| counter.last_state(ant)).collect(),
            outcome: game.outcome(),
            deaths: counter.deaths,
            stuck,
        }
    }

    /// Returns the usage of each state of a colour's brain. The rounds add up to the total that its ants
    /// lived.
    pub fn usage(&self, colour: Colour) -> &[Usage] {
        &self.usage[colour as usize]
    }

    /// Returns the state whose instruction an ant ran last, unless the ant died before its first turn.
    pub fn last_state(&self, ant: AntId) -> Option<StateId> {
        *self.last_states.get(ant)?
    }
}

/// The observer that finds the ants that are stuck.
struct MovementWatcher<'a> {
    brains: [&'a Brain; 2],
    histories: Vec<AntHistory>,
}

/// What the watcher remembers of one ant.
#[derive(Clone, Copy, Default)]
struct AntHistory {
    /// The cell that the ant has stayed near since round `anchored`.
    anchor: Position,
    anchored: u32,
    /// The round of the last successful move.
    last_moved: u32,
    /// The round of the last failed move.
    last_blocked: u32,
}

impl Observer for MovementWatcher<'_> {
    fn stepped(&mut self, Step { round, ant, colour, state, success }: Step) {
        if !success && self.brains[colour as usize].states()[state as usize].op == Op::Move {
            self.histories[ant].last_blocked = round;
        }
    }

    fn moved(&mut self, Move { round, ant, to, .. }: Move) {
        let history = &mut self.histories[ant];
        history.last_moved = round;
        if history.anchor.distance(to) > STUCK_REACH {
            history.anchor = to;
            history.anchored = round;
        }
    }
}
