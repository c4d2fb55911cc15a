//! Does the steps of one test: keeps what they have set up, and starts a game when one is needed.

use std::sync::Arc;

use ant_core::testing::{ColonyCompiler, Reply, Simulator, SimulatorRequest};
use ant_core::wording::thousands;
use ant_core::{Cancel, Loaded, Report};

use super::colonies::{Code, Colonies, CompileError};
use super::functions;
use super::result::TestGame;
use crate::debug::Listing;
use crate::game::unusual_starts;
use crate::scenario::notation::{self, DrawnWorld};
use crate::{Colour, DEFAULT_SEED, Game, Matchup, Setup, World};

/// The most rounds of one test, in all its games together.
const MAX_ROUNDS: usize = 2_000_000;
/// The most games of one test.
const MAX_GAMES: usize = 100_000;
/// How many rounds are played between two looks at whether the test has been cancelled.
const CANCEL_INTERVAL: u32 = 5_000;

/// What has ended a test, where the compiler's error does not say it all.
pub enum EndCause {
    /// The game did not look like this drawing.
    Mismatch(Arc<DrawnWorld>),
    /// The code of the ants has these errors.
    Errors(Report),
    /// The test is run on another colony, but would play a game without that colony.
    NoProgram,
}

/// A game with what it was started from.
pub struct Playing {
    pub game: Game,
    pub colonies: [Arc<Loaded>; 2],
    matchup: Matchup,
    setup: Arc<Setup>,
    seed: u32,
}

pub struct TestSimulator<'a> {
    colonies: Colonies<'a>,
    cancel: &'a Cancel,
    /// The world as the steps have drawn it so far, or `None` for the built-in world.
    world: Option<DrawnWorld>,
    /// The setup for `world`, if a game has needed it since `world` last changed.
    setup: Option<Arc<Setup>>,
    seed: u32,
    /// The last game that was started.
    last: Option<Playing>,
    /// Whether `last` is the current game, because nothing has been set up since it started.
    is_playing: bool,
    pub games: usize,
    rounds: usize,
    /// The cause of the failure, if the test fails before its next step.
    pub cause: Option<EndCause>,
}

impl Simulator for TestSimulator<'_> {
    fn handle(&mut self, request: SimulatorRequest, compiler: &ColonyCompiler) -> Result<Reply, String> {
        self.cause = None;
        match request {
            SimulatorRequest::World(drawing) => {
                self.is_playing = false;
                self.setup = None;
                self.world = Some(drawing.clone());
            }
            SimulatorRequest::Colony { is_red, routine } => {
                self.is_playing = false;
                self.colonies.code[usize::from(!is_red)] = routine.map_or(Code::Program, Code::Routine);
            }
            SimulatorRequest::Seed(seed) => {
                self.is_playing = false;
                let refusal =
                    |_| format!("a seed is from 0 to {}, but this is {seed}", thousands(u32::MAX as usize));
                self.seed = seed.try_into().map_err(refusal)?;
            }
            SimulatorRequest::Run(rounds) => self.run(rounds, compiler)?,
            SimulatorRequest::Compare(drawing) => return self.compare(drawing, compiler).map(Reply::Bool),
            SimulatorRequest::Call(name, arguments) if functions::changes_world(name) => {
                functions::change(self.world_to_change(name)?, name, arguments)?
            }
            SimulatorRequest::Call(name, arguments) => {
                return functions::answer(self.game(compiler)?, name, arguments);
            }
        }
        Ok(Reply::Nothing)
    }
}

impl<'a> TestSimulator<'a> {
    pub fn new(colonies: Colonies<'a>, cancel: &'a Cancel) -> Self {
        TestSimulator {
            colonies,
            cancel,
            world: None,
            setup: None,
            seed: DEFAULT_SEED,
            last: None,
            is_playing: false,
            games: 0,
            rounds: 0,
            cause: None,
        }
    }

    /// Returns the current game, if there is one.
    pub fn playing(&self) -> Option<&Playing> {
        self.last.as_ref().filter(|_| self.is_playing)
    }

    /// Returns the last game that was started, in the form in which it can be played again.
    pub fn last_game(&self) -> Option<TestGame> {
        let Playing { game, colonies, matchup, setup, seed } = self.last.as_ref()?;
        let start = start_game(matchup, colonies, setup, *seed);
        Some(TestGame { start, colonies: colonies.clone(), seed: *seed, rounds: game.round() })
    }

    fn world_to_change(&mut self, function: &str) -> Result<&mut DrawnWorld, String> {
        if self.playing().is_some_and(|playing| playing.game.round() > 0) {
            return Err(format!("`{function}` sets up a game, and this game has begun"));
        }
        self.is_playing = false;
        self.setup = None;
        Ok(self.world.get_or_insert_with(built_in_drawing))
    }

    /// Returns the current game, which this starts if the test has set anything up since the last one.
    fn game(&mut self, compiler: &ColonyCompiler) -> Result<&mut Game, String> {
        if !self.is_playing {
            self.last = Some(self.start(compiler)?);
            self.is_playing = true;
        }
        Ok(&mut self.last.as_mut().expect("a game has been started").game)
    }

    fn start(&mut self, compiler: &ColonyCompiler) -> Result<Playing, String> {
        self.games += 1;
        if self.games > MAX_GAMES {
            return Err(format!("a test may start at most {} games", thousands(MAX_GAMES)));
        }
        if self.colonies.leave_out_substitute() {
            self.cause = Some(EndCause::NoProgram);
            return Err("neither colour runs the program".to_owned());
        }
        let setup = match (&self.setup, &self.world) {
            (Some(setup), _) => setup.clone(),
            (None, Some(drawing)) => {
                Arc::new(notation::setup_of(drawing).map_err(|cause| cause.to_string())?)
            }
            (None, None) => Arc::new(Setup::new(&World::built_in())),
        };
        self.setup = Some(setup.clone());
        let colonies =
            [self.compile(Colour::Red, &setup, compiler)?, self.compile(Colour::Black, &setup, compiler)?];
        // A matchup keeps its brains decoded, which is most of the cost of a short game.
        let matchup = match self.last.take() {
            Some(last) if last.colonies.iter().zip(&colonies).all(|(old, new)| Arc::ptr_eq(old, new)) => {
                last.matchup
            }
            _ => Matchup::new(Listing(&colonies[0]).brain(), Listing(&colonies[1]).brain()),
        };
        let game = start_game(&matchup, &colonies, &setup, self.seed);
        Ok(Playing { game, colonies, matchup, setup, seed: self.seed })
    }

    fn compile(
        &mut self,
        colour: Colour,
        setup: &Setup,
        compiler: &ColonyCompiler,
    ) -> Result<Arc<Loaded>, String> {
        self.colonies.compile(colour, unusual_starts(setup, colour), compiler).map_err(|error| match error {
            CompileError::InSuite(errors) => {
                self.cause = Some(EndCause::Errors(errors));
                format!("the code of the {colour} ants has errors")
            }
            CompileError::Other(message) => message,
        })
    }

    fn run(&mut self, rounds: i64, compiler: &ColonyCompiler) -> Result<(), String> {
        self.rounds = self.rounds.saturating_add(rounds.try_into().unwrap_or(usize::MAX));
        if self.rounds > MAX_ROUNDS {
            return Err(format!("a test may play at most {} rounds in all", thousands(MAX_ROUNDS)));
        }
        let cancel = self.cancel;
        let game = self.game(compiler)?;
        let end = game.round() + rounds as u32;
        while game.round() < end {
            if cancel.is_cancelled() {
                return Err("the job was cancelled".to_owned());
            }
            game.run(CANCEL_INTERVAL.min(end - game.round()));
        }
        Ok(())
    }

    fn compare(&mut self, drawing: &Arc<DrawnWorld>, compiler: &ColonyCompiler) -> Result<bool, String> {
        let game = self.game(compiler)?;
        let world = game.world();
        if (world.width(), world.height()) != (drawing.width, drawing.height()) {
            let drawn = format!("{} by {}", drawing.width, drawing.height());
            return Err(format!(
                "this drawing is {drawn} cells, but the world is {} by {}",
                world.width(),
                world.height()
            ));
        }
        let is_alike = notation::differences(game, drawing).next().is_none();
        if !is_alike {
            self.cause = Some(EndCause::Mismatch(drawing.clone()));
        }
        Ok(is_alike)
    }
}

fn start_game(matchup: &Matchup, colonies: &[Arc<Loaded>; 2], setup: &Setup, seed: u32) -> Game {
    matchup.unmerged_game(setup, seed, colonies.each_ref().map(|colony| Listing(colony).source_map()))
}

/// Returns the start of a match on the built-in world.
fn built_in_drawing() -> DrawnWorld {
    let world = World::built_in();
    let start = crate::Scenario::on(&world).run(0);
    let cells = world.positions().map(|position| Some(notation::drawn_cell(start.game(), position)));
    DrawnWorld { width: world.width(), cells: cells.collect(), ..DrawnWorld::default() }
}
