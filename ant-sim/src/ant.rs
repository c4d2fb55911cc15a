//! One ant.

use ant_core::StateId;
use serde::{Deserialize, Serialize};

use crate::{Colour, Position};

/// An ant's number. Ants of both colours are numbered together, in reading order, from 0.
pub type AntId = usize;

/// An ant between two rounds. A dead ant stays as it was when it died, but neither carries nor rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
