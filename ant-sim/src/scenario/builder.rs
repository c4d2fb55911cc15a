//! Sets up a small game, from a drawing or from a world.

use ant_core::{Brain, Instruction, Op};

use super::into_brain::IntoBrain;
use super::notation::{self, DrawnWorld};
use super::scene::Scene;
use crate::{Colour, DEFAULT_SEED, Game, Position, Setup, SetupError, World};

/// A position in which to test a colony.
///
/// The methods are meant for tests, so they panic on a mistake, with a message that names its cause.
///
/// A drawing has a word for each cell. Odd rows are shifted half a cell to the right, however they are
/// indented, and everything outside is rock. A word is `#` for rock, or any of these parts, in this order:
///
/// | Part | Meaning |
/// |---|---|
/// | `.` `+` `-` | Clear ground, red hill, black hill. A hill has no ant unless one is drawn |
/// | `5`, `12` | Food |
/// | `r0` to `r5`, `b0` to `b5` | A red or black ant and its direction. `R` and `B` carry food |
/// | `[025]` | Red markers |
/// | `{025}` | Black markers |
///
/// An ant of a program starts with the `heading` and `carrying` that it is drawn with.
///
/// ```
/// use ant_sim::{Colour, Scenario};
///
/// Scenario::new("+ . 2r3")
///     .red("pickup; while not sense Here Home { mark 1; move }; drop")
///     .run(50)
///     .assert_score(Colour::Red, 1)
///     .assert_drawing("+1r3 .[1] 1[1]");
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    setup: Setup,
    brains: [Brain; 2],
    seed: u32,
}

const STAND_STILL: Brain = Brain::from_static(&[Instruction::then(Op::WAIT, 0)], &[]);

impl Scenario {
    /// Starts from a drawing. Ants are numbered in reading order, and stand still until they are given a
    /// brain.
    ///
    /// # Panics
    ///
    /// Panics if the drawing is empty, if its rows differ in length, or if a word is not a cell.
    #[track_caller]
    pub fn new(drawing: &str) -> Self {
        let setup = or_panic(notation::setup_of(&or_panic(DrawnWorld::parse(drawing, false))));
        Scenario { setup, brains: [STAND_STILL; 2], seed: DEFAULT_SEED }
    }

    /// Starts as a match on `world` does, with an ant on each hill cell.
    pub fn on(world: &World) -> Self {
        Scenario { setup: Setup::new(world), brains: [STAND_STILL; 2], seed: DEFAULT_SEED }
    }

    /// Gives the red ants a brain.
    ///
    /// # Panics
    ///
    /// Panics if the brain is given as a text that has errors.
    #[track_caller]
    pub fn red(mut self, brain: impl IntoBrain) -> Self {
        self.brains[0] = brain.into_brain();
        self
    }

    /// Gives the black ants a brain.
    ///
    /// # Panics
    ///
    /// Panics if the brain is given as a text that has errors.
    #[track_caller]
    pub fn black(mut self, brain: impl IntoBrain) -> Self {
        self.brains[1] = brain.into_brain();
        self
    }

    /// Sets the seed of `flip`.
    pub fn seed(self, seed: u32) -> Self {
        Scenario { seed, ..self }
    }

    /// Puts an ant on a cell, in place of any that is there.
    ///
    /// # Panics
    ///
    /// Panics if the cell is rock or outside the world, or if the direction is above 5.
    #[track_caller]
    pub fn ant(self, at: impl Into<Position>, colour: Colour, direction: u8, carrying: bool) -> Self {
        self.place(|setup| setup.ant(at.into(), colour, direction, carrying))
    }

    /// Sets how much food lies on a cell.
    ///
    /// # Panics
    ///
    /// Panics if the cell is rock or outside the world.
    #[track_caller]
    pub fn food(self, at: impl Into<Position>, amount: u16) -> Self {
        self.place(|setup| setup.food(at.into(), amount))
    }

    /// Sets one of a colour's markers on a cell.
    ///
    /// # Panics
    ///
    /// Panics if the cell is rock or outside the world, or if the marker is above 5.
    #[track_caller]
    pub fn marker(self, at: impl Into<Position>, colour: Colour, marker: u8) -> Self {
        self.place(|setup| setup.marker(at.into(), colour, marker))
    }

    /// Plays `rounds` rounds from the start. The scenario can be run again, with another seed for example.
    ///
    /// # Panics
    ///
    /// Panics if a program has errors for an ant that starts turned or with food. See [`Game::from_setup`].
    #[track_caller]
    pub fn run(&self, rounds: u32) -> Scene {
        let [red, black] = &self.brains;
        let game = Game::from_setup(&self.setup, red, black, self.seed);
        Scene::new(game, self.setup.clone(), self.brains.clone(), self.seed).run(rounds)
    }

    /// Plays from the start until `done` returns true.
    ///
    /// # Panics
    ///
    /// Panics if that takes more than `limit` rounds, and wherever [`run`](Self::run) does.
    #[track_caller]
    pub fn run_until(&self, limit: u32, done: impl FnMut(&Game) -> bool) -> Scene {
        self.run(0).run_until(limit, done)
    }

    #[track_caller]
    fn place(mut self, change: impl FnOnce(&mut Setup) -> Result<&mut Setup, SetupError>) -> Self {
        or_panic(change(&mut self.setup));
        self
    }
}

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{cause}"),
    }
}
