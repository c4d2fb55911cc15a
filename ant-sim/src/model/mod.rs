//! The plain data of the game, and the trait through which its events are observed.

mod ant;
mod cell;
mod colour;
mod event;
mod observer;
mod outcome;
mod position;

pub use ant::{Ant, AntId};
pub use cell::Cell;
pub use colour::Colour;
pub use event::{DEATH_FOOD, Death, Move, Step, Transfer};
pub use observer::Observer;
pub use outcome::{Outcome, Score};
pub use position::{DIRECTIONS, Position};
