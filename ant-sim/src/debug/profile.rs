//! Where the ants of a match spend their rounds, die and get stuck.

use std::fmt;

use ant_core::{Brain, Op, StateId};
use serde::Serialize;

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
#[non_exhaustive]
pub struct Usage {
    /// How many times the state's instruction ran.
    pub runs: u64,
    /// How many of those failed.
    pub failures: u64,
    /// The rounds that those runs took, including the rest after a move.
    pub rounds: u64,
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
        let mut game = Game::new(world, red, black, seed);
        let brains = [red, black];
        let mut profiler = Profiler {
            brains,
            usage: brains.map(|brain| vec![Usage::default(); brain.states().len()]),
            histories: game
                .ants()
                .map(|ant| AntHistory { anchor: ant.position, ..AntHistory::default() })
                .collect(),
            deaths: vec![],
        };
        game.run_observed(rounds, &mut profiler);

        let mut stuck = Vec::new();
        for (id, ant) in game.ants().enumerate().filter(|(_, ant)| ant.alive) {
            profiler.charge(id, ant.colour, rounds);
            let AntHistory { anchored: since, last_moved, last_blocked, .. } = profiler.histories[id];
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
        let last_states = profiler.histories.iter().map(|history| history.state).collect();
        Profile {
            usage: profiler.usage,
            last_states,
            outcome: game.outcome(),
            deaths: profiler.deaths,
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

/// The observer that gathers a profile.
struct Profiler<'a> {
    brains: [&'a Brain; 2],
    usage: [Vec<Usage>; 2],
    histories: Vec<AntHistory>,
    deaths: Vec<Death>,
}

/// What the profiler remembers of one ant.
#[derive(Clone, Copy, Default)]
struct AntHistory {
    /// The state that the ant ran last.
    state: Option<StateId>,
    /// The last round that has been charged to a state.
    charged: u32,
    /// The cell that the ant has stayed near since round `anchored`.
    anchor: Position,
    anchored: u32,
    /// The round of the last successful move.
    last_moved: u32,
    /// The round of the last failed move.
    last_blocked: u32,
}

impl Profiler<'_> {
    /// Charges an ant's rounds up to `round` to the state that it ran last.
    fn charge(&mut self, ant: AntId, colour: Colour, round: u32) {
        let history = &mut self.histories[ant];
        self.usage[colour as usize][history.state.unwrap_or(0) as usize].rounds +=
            u64::from(round - history.charged);
        history.charged = round;
    }
}

impl Observer for Profiler<'_> {
    fn stepped(&mut self, Step { round, ant, colour, state, success }: Step) {
        self.charge(ant, colour, round - 1);
        self.histories[ant].state = Some(state);
        let usage = &mut self.usage[colour as usize][state as usize];
        usage.runs += 1;
        usage.failures += u64::from(!success);
        if !success && self.brains[colour as usize].states()[state as usize].op == Op::Move {
            self.histories[ant].last_blocked = round;
        }
    }

    fn moved(&mut self, Move { round, ant, to, .. }: Move) {
        let history = &mut self.histories[ant];
        history.last_moved = round;
        if distance(history.anchor, to) > STUCK_REACH {
            history.anchor = to;
            history.anchored = round;
        }
    }

    fn died(&mut self, death: Death) {
        self.charge(death.ant, death.colour, death.round);
        self.deaths.push(death);
    }
}

/// Returns the fewest moves from one cell to another, ignoring rocks.
fn distance(from: Position, to: Position) -> usize {
    let half_cells = |position: Position| 2 * position.x + position.y % 2;
    let rows = from.y.abs_diff(to.y);
    rows + half_cells(from).abs_diff(half_cells(to)).saturating_sub(rows) / 2
}
