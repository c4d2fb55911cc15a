//! A match that can be stepped and inspected.

use std::fmt;
use std::sync::Arc;

use ant_core::{Brain, Report, SourceMap};

use super::engine::{Engine, Subscription};
use super::matchup::Matchup;
use super::setup::Setup;
use super::starts::{self, StartStates};
use crate::{Ant, AntId, Cell, Colour, Observer, Outcome, Position, Score, World};

/// The length of a contest match.
pub const MATCH_ROUNDS: u32 = 100_000;

/// The seed of the contest's own trace.
pub const DEFAULT_SEED: u32 = 12345;

/// Plays a match of `rounds` rounds, usually [`MATCH_ROUNDS`], and returns the final score.
///
/// ```
/// use ant_sim::{DEFAULT_SEED, World, play};
///
/// let idler = ant_core::compile("loop { wait }")?;
/// let outcome = play(&World::built_in(), &idler, &idler, DEFAULT_SEED, 1_000);
/// assert_eq!(outcome.winner(), None);
/// # Ok::<(), ant_core::Report>(())
/// ```
pub fn play(world: &World, red: &Brain, black: &Brain, seed: u32, rounds: u32) -> Outcome {
    Matchup::new(red, black).play(world, seed, rounds)
}

impl Matchup {
    /// Plays a match between the two brains, as [`play`] does.
    pub fn play(&self, world: &World, seed: u32, rounds: u32) -> Outcome {
        let mut game = self.game(world, seed);
        game.run(rounds);
        game.outcome()
    }

    /// Starts a match between the two brains, as [`Game::new`] does.
    pub fn game(&self, world: &World, seed: u32) -> Game {
        self.game_with(&Setup::new(world), seed, &[])
    }

    /// Starts a game from any position, as [`Game::from_setup`] does.
    ///
    /// # Errors
    ///
    /// Returns the compiler's errors if a program has any that only an ant of this setup would reach, because
    /// that ant starts turned or with food.
    pub fn game_from_setup(&self, setup: &Setup, seed: u32) -> Result<Game, Report> {
        Ok(match self.recompiled_for(setup)? {
            Some(recompiled) => recompiled.matchup.game_with(setup, seed, &recompiled.start_states),
            None => self.game_with(setup, seed, &[]),
        })
    }

    /// Starts a game in which a colour with a source map plays that map's unmerged brain. The map must have a first
    /// state for each ant of the colour.
    pub(crate) fn unmerged_game(&self, setup: &Setup, seed: u32, maps: [Option<&SourceMap>; 2]) -> Game {
        let first_state = |ant: &Ant| {
            maps[ant.colour as usize].and_then(|map| map.start(starts::start_of(ant))).unwrap_or(0)
        };
        let engine = self.engine(setup, seed, &first_state);
        Game { world: setup.world.clone(), brains: self.brains.clone(), engine }
    }

    /// Starts a game. `start_states` gives each colour's first states. If it is empty, every ant starts in state
    /// 0.
    fn game_with(&self, setup: &Setup, seed: u32, start_states: &[StartStates]) -> Game {
        let first_state = |ant: &Ant| {
            start_states.get(ant.colour as usize).map_or(0, |start_states| start_states.first_state(ant))
        };
        let engine = self.engine(setup, seed, &first_state);
        Game { world: setup.world.clone(), brains: self.brains.clone(), engine }
    }
}

/// A match in progress.
///
/// A clone is a checkpoint. It shares the world and the brains, and continues exactly as the original does.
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
    brains: Arc<[Brain; 2]>,
    engine: Engine,
}

impl Game {
    /// Creates a match before its first round, with an ant on each hill cell.
    pub fn new(world: &World, red: &Brain, black: &Brain, seed: u32) -> Self {
        Matchup::new(red, black).game(world, seed)
    }

    /// Creates a game that starts from any position.
    ///
    /// Each ant of a [program](Brain::program) starts with its true `heading` and `carrying`. Where those matter, the
    /// program is compiled again, and the game plays [that brain](Self::brain). An ant of a table starts in state 0.
    ///
    /// # Panics
    ///
    /// Panics if a program has errors that only such a start leads to. [`Matchup::game_from_setup`] returns
    /// them instead.
    #[track_caller]
    pub fn from_setup(setup: &Setup, red: &Brain, black: &Brain, seed: u32) -> Self {
        match Matchup::new(red, black).game_from_setup(setup, seed) {
            Ok(game) => game,
            Err(errors) => {
                panic!("for an ant that starts turned or with food, the program has an error:\n{errors}")
            }
        }
    }

    /// Creates a game in which each program plays its unmerged brain, and returns it with each colour's source
    /// map. A table has no source map, and plays as it is.
    pub(crate) fn unmerged(setup: &Setup, brains: &[Brain; 2], seed: u32) -> (Self, [Option<SourceMap>; 2]) {
        let starts = Colour::ALL.map(|colour| starts::unusual_starts(setup, colour));
        let maps = [0, 1].map(|side| brains[side].source_map_for(&starts[side]).ok());
        let [red, black] = [0, 1].map(|side| maps[side].as_ref().map_or(&brains[side], SourceMap::unmerged));
        let game = Matchup::new(red, black).unmerged_game(setup, seed, maps.each_ref().map(Option::as_ref));
        (game, maps)
    }

    /// Plays one round.
    pub fn step(&mut self) {
        self.run(1);
    }

    /// Plays `rounds` more rounds, as fast as it can. A game ends at round `u32::MAX`.
    pub fn run(&mut self, rounds: u32) {
        self.engine.run(rounds);
    }

    /// Plays `rounds` more rounds, and passes the observer every event that it wants.
    pub fn run_observed(&mut self, rounds: u32, mut observer: &mut (impl Observer + ?Sized)) {
        // Behind `dyn`, the loop is compiled in this crate, which may be optimised when the caller's is not.
        self.engine.run_observed(rounds, &mut observer);
    }

    /// Asks an observer which steps it wants, once for many calls of [`run_subscribed`](Self::run_subscribed).
    pub(crate) fn subscribe(&self, observer: &dyn Observer) -> Subscription {
        self.engine.subscribe(observer)
    }

    /// Does what [`run_observed`](Self::run_observed) does, and is as fast in short runs as that is in long ones.
    pub(crate) fn run_subscribed(
        &mut self,
        rounds: u32,
        observer: &mut dyn Observer,
        subscription: &Subscription,
    ) {
        self.engine.run_subscribed(rounds, observer, subscription);
    }

    /// Does what [`run_observed`](Self::run_observed) does for an observer of every step, with the observer compiled into
    /// the inner loop. The steps then need no buffer.
    #[cfg(feature = "tournaments")]
    pub(crate) fn run_inlined(&mut self, rounds: u32, observer: &mut impl Observer) {
        self.engine.run_inlined(rounds, observer);
    }

    /// Returns how many rounds have been played.
    pub fn round(&self) -> u32 {
        self.engine.round()
    }

    /// Returns the world as it was at the start.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Returns the brain that a colour's ants run.
    pub fn brain(&self, colour: Colour) -> &Brain {
        &self.brains[colour as usize]
    }

    /// Returns what is on a cell now. Everything outside the world is rock.
    pub fn cell(&self, position: Position) -> Cell {
        if self.world.contains(position) {
            self.engine.cell(position)
        } else {
            Cell { rock: true, ..Cell::default() }
        }
    }

    /// Returns one ant, dead or alive.
    ///
    /// # Panics
    ///
    /// Panics if `id` is not below `self.ants().len()`.
    pub fn ant(&self, id: AntId) -> Ant {
        self.engine.ant(id)
    }

    /// Returns every ant, dead or alive, in the order of their ids.
    pub fn ants(&self) -> impl ExactSizeIterator<Item = Ant> {
        (0..self.engine.ant_count()).map(|id| self.ant(id))
    }

    /// Returns the score as it would be if the match ended now.
    pub fn outcome(&self) -> Outcome {
        let mut scores = self.engine.hill_food().map(|food| Score { food, alive: 0, kills: 0 });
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
