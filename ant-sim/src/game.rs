//! A match that can be stepped and inspected.

use std::fmt;

use ant_core::{Brain, MARKERS, StateId};

use crate::engine::Engine;
use crate::{Colour, Observer, Outcome, Position, Setup, World};

/// The length of a contest match.
pub const MATCH_ROUNDS: u32 = 100_000;

/// The seed of the contest's own trace.
pub const DEFAULT_SEED: u32 = 12345;

/// An ant's number. Ants of both colours are numbered together, in reading order, from 0.
pub type AntId = usize;

/// An ant between two rounds. A dead ant stays as it was when it died, but neither carries nor rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ant {
    /// Its colony.
    pub colour: Colour,
    /// Where it stands.
    pub position: Position,
    /// The way it faces, 0 to 5, clockwise from east.
    pub direction: u8,
    /// Whether it holds food.
    pub carrying: bool,
    /// The state that it runs next.
    pub state: StateId,
    /// How many rounds it rests first.
    pub resting: u32,
    /// Whether it is still in the game.
    pub alive: bool,
}

impl Ant {
    pub(crate) fn new(position: Position, colour: Colour) -> Self {
        Ant { colour, position, direction: 0, carrying: false, state: 0, resting: 0, alive: true }
    }
}

/// A cell between two rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Whether it is rock, and so holds nothing.
    pub rock: bool,
    /// The hill that it is part of.
    pub hill: Option<Colour>,
    /// The food lying on it.
    pub food: u32,
    /// Red's markers and black's. Marker `i` is bit `i`.
    pub markers: [u8; 2],
    /// The ant that stands on it.
    pub ant: Option<AntId>,
}

impl Cell {
    /// Whether one of a colour's markers is set.
    pub fn has_marker(&self, colour: Colour, marker: u8) -> bool {
        marker < MARKERS && self.markers[colour as usize] >> marker & 1 == 1
    }
}

/// Plays a match of `rounds` rounds, usually [`MATCH_ROUNDS`].
pub fn play(world: &World, red: &Brain, black: &Brain, seed: u32, rounds: u32) -> Outcome {
    let mut game = Game::new(world, red, black, seed);
    game.run(rounds);
    game.outcome()
}

/// A match in progress. A clone is a checkpoint: it shares the world and the brains, and plays on alike.
///
/// ```
/// use ant_core::{Brain, Instruction, Op};
/// use ant_sim::{DEFAULT_SEED, Game, World};
///
/// let marker = Brain::new(vec![Instruction::then(Op::Mark(2), 0)])?;
/// let mut game = Game::new(&World::built_in(), &marker, &marker, DEFAULT_SEED);
/// game.run(10);
/// let ant = game.ant(0);
/// assert!(game.cell(ant.position).has_marker(ant.colour, 2));
/// # Ok::<(), ant_core::InvalidBrain>(())
/// ```
#[derive(Clone)]
pub struct Game {
    world: World,
    engine: Engine,
}

impl Game {
    /// A match before its first round, with an ant on each hill cell.
    pub fn new(world: &World, red: &Brain, black: &Brain, seed: u32) -> Self {
        Game::from_setup(&Setup::new(world), red, black, seed)
    }

    /// A game that starts from any position.
    pub fn from_setup(setup: &Setup, red: &Brain, black: &Brain, seed: u32) -> Self {
        Game { world: setup.world.clone(), engine: Engine::new(setup, [red, black], seed) }
    }

    /// Plays one round.
    pub fn step(&mut self) {
        self.run_observed(1, &mut ());
    }

    /// Plays `rounds` more rounds, as fast as it can. A game ends at round `u32::MAX`.
    pub fn run(&mut self, rounds: u32) {
        self.engine.run(rounds);
    }

    /// Plays `rounds` more rounds, and shows the observer all that happens.
    pub fn run_observed(&mut self, rounds: u32, observer: &mut impl Observer) {
        self.engine.run_observed(rounds, observer);
    }

    /// How many rounds have been played.
    pub fn round(&self) -> u32 {
        self.engine.round()
    }

    /// The world as it was at the start.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is on a cell now. Everything outside the world is rock.
    pub fn cell(&self, position: Position) -> Cell {
        if self.world.contains(position) {
            self.engine.cell(position)
        } else {
            Cell { rock: true, ..Cell::default() }
        }
    }

    /// One ant, dead or alive.
    ///
    /// # Panics
    ///
    /// If `id` is not below `self.ants().len()`.
    pub fn ant(&self, id: AntId) -> Ant {
        self.engine.ant(id)
    }

    /// Every ant, dead or alive, in the order of their ids.
    pub fn ants(&self) -> impl ExactSizeIterator<Item = Ant> {
        (0..self.engine.ant_count()).map(|id| self.ant(id))
    }

    /// The score if the match ended now.
    pub fn outcome(&self) -> Outcome {
        let mut scores = self.engine.hill_food().map(|food| crate::Score { food, alive: 0, kills: 0 });
        for ant in self.ants() {
            scores[ant.colour as usize].alive += u32::from(ant.alive);
            scores[ant.colour.other() as usize].kills += u32::from(!ant.alive);
        }
        let [red, black] = scores;
        Outcome { red, black }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("round", &self.round())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
