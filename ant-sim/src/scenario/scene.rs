//! Assertions on a scenario that has been played.

use std::fmt::{self, Debug, Display};

use ant_core::Brain;

use super::builder::or_panic;
use super::drawing::Drawing;
use super::notation::{self, DrawnWorld};
use super::stacks::CallStacks;
use crate::{Ant, AntId, Colour, Game, Position, Setup};

/// A [`Scenario`](crate::Scenario) after some rounds, with assertions on its state.
///
/// Each method returns the scene, so that a test reads as one chain of runs and assertions.
///
/// ```
/// use ant_sim::Scenario;
///
/// let scene = Scenario::new("r0 1 .").red("move; pickup").run(1).assert_position(0, (1, 0));
/// scene.run(15).assert_carrying(0, true).assert_food((1, 0), 0);
/// ```
///
/// # Panics
///
/// An assertion panics if it fails, or if it names a cell or an ant that the game does not have. The message
/// shows the world, and each ant's place in its program with its calls and variables, as `Display` does.
#[derive(Clone, Debug)]
pub struct Scene {
    game: Game,
    /// The start of the game, which is played again to find the ants' call stacks.
    setup: Setup,
    brains: [Brain; 2],
    seed: u32,
}

impl Scene {
    pub(super) fn new(game: Game, setup: Setup, brains: [Brain; 2], seed: u32) -> Self {
        Scene { game, setup, brains, seed }
    }

    /// Returns the game, for checks that the assertions do not cover.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays `rounds` more rounds.
    pub fn run(mut self, rounds: u32) -> Self {
        self.game.run(rounds);
        self
    }

    /// Plays until `done` returns true.
    ///
    /// # Panics
    ///
    /// Panics if that takes more than `limit` more rounds.
    #[track_caller]
    pub fn run_until(mut self, limit: u32, mut done: impl FnMut(&Game) -> bool) -> Self {
        let mut played = 0;
        while !done(&self.game) {
            if played == limit {
                self.fail(format_args!("the condition did not hold within {limit} rounds"));
            }
            self.game.step();
            played += 1;
        }
        self
    }

    /// Checks any condition. If `holds` returns false, the message says that `what` was expected.
    #[track_caller]
    pub fn assert_that(self, what: &str, holds: impl FnOnce(&Game) -> bool) -> Self {
        if !holds(&self.game) {
            self.fail(format_args!("expected that {what}"));
        }
        self
    }

    /// Compares every cell with a drawing, in which `?` matches any cell.
    ///
    /// A colour's markers are compared only if the drawing has its brackets somewhere: `.[]` will do.
    #[track_caller]
    pub fn assert_drawing(self, drawing: &str) -> Self {
        let drawing = or_panic(DrawnWorld::parse(drawing, true));
        let size = (self.game.world().width(), self.game.world().height());
        let scene = self.compare("the world's width and height", size, (drawing.width, drawing.height()));
        let differences: Vec<_> =
            notation::differences(&scene.game, &drawing).map(|cell| cell.to_string()).collect();
        if !differences.is_empty() {
            scene.fail(differences.join("\n"));
        }
        scene
    }

    /// Checks the food on a colour's hill.
    #[track_caller]
    pub fn assert_score(self, colour: Colour, food: u32) -> Self {
        let found = self.game.outcome()[colour].food;
        self.compare(format_args!("the food on the {colour} hill"), found, food)
    }

    /// Checks the food that lies on a cell.
    #[track_caller]
    pub fn assert_food(self, at: impl Into<Position>, food: u32) -> Self {
        let at = self.inside(at.into());
        let found = self.game.cell(at).food;
        self.compare(format_args!("the food at {at}"), found, food)
    }

    /// Checks that a colour has these markers on a cell, and no others.
    #[track_caller]
    pub fn assert_markers(self, at: impl Into<Position>, colour: Colour, markers: &[u8]) -> Self {
        let at = self.inside(at.into());
        let found: Vec<u8> = notation::markers_in(self.game.cell(at).markers[colour as usize]).collect();
        let mut markers = markers.to_vec();
        markers.sort_unstable();
        self.compare(format_args!("the {colour} markers at {at}"), found, markers)
    }

    /// Checks the colour of the ant on a cell, or that there is none.
    #[track_caller]
    pub fn assert_occupant(self, at: impl Into<Position>, colour: Option<Colour>) -> Self {
        let at = self.inside(at.into());
        let found = self.game.cell(at).ant.map(|id| self.game.ant(id).colour);
        self.compare(format_args!("the ant at {at}"), found, colour)
    }

    /// Checks where a living ant stands.
    #[track_caller]
    pub fn assert_position(self, ant: AntId, at: impl Into<Position>) -> Self {
        let found = self.living(ant).position;
        let at = at.into();
        self.compare(format_args!("the position of ant {ant}"), (found.x, found.y), (at.x, at.y))
    }

    /// Checks the way that a living ant faces.
    #[track_caller]
    pub fn assert_direction(self, ant: AntId, direction: u8) -> Self {
        let found = self.living(ant).direction;
        self.compare(format_args!("the direction of ant {ant}"), found, direction)
    }

    /// Checks whether a living ant holds food.
    #[track_caller]
    pub fn assert_carrying(self, ant: AntId, carrying: bool) -> Self {
        let found = self.living(ant).carrying;
        self.compare(format_args!("whether ant {ant} carries food"), found, carrying)
    }

    /// Checks whether an ant is alive.
    #[track_caller]
    pub fn assert_alive(self, ant: AntId, alive: bool) -> Self {
        let found = self.ant(ant).alive;
        self.compare(format_args!("whether ant {ant} is alive"), found, alive)
    }

    #[track_caller]
    fn ant(&self, id: AntId) -> Ant {
        let count = self.game.ants().len();
        if id >= count {
            self.fail(format_args!("there is no ant {id}: the scenario has {count}, numbered from 0"));
        }
        self.game.ant(id)
    }

    #[track_caller]
    fn living(&self, id: AntId) -> Ant {
        let ant = self.ant(id);
        if !ant.alive {
            self.fail(format_args!("ant {id} died at {}", ant.position));
        }
        ant
    }

    /// Checks that a position is inside the world. Outside it every cell is empty, so an assertion there
    /// could pass by mistake.
    #[track_caller]
    fn inside(&self, position: Position) -> Position {
        if !self.game.world().contains(position) {
            self.fail(format_args!("{position} is outside the world"));
        }
        position
    }

    #[track_caller]
    fn compare<T: PartialEq + Debug>(self, what: impl Display, found: T, expected: T) -> Self {
        if found != expected {
            self.fail(format_args!("{what}: expected {expected:?}, found {found:?}"));
        }
        self
    }

    #[track_caller]
    fn fail(&self, message: impl Display) -> ! {
        panic!("{message}\n\n{self}")
    }
}

impl Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stacks = CallStacks::after(self.game.round(), &self.setup, &self.brains, self.seed);
        writeln!(f, "After round {}:", self.game.round())?;
        Drawing::new(&self.game).write(f, |ant| stacks.of(ant))
    }
}
