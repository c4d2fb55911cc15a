//! One ant.

use ant_core::StateId;
use serde::{Deserialize, Serialize};

use crate::{Colour, Position};

/// An ant's number. Ants of both colours are numbered together, in reading order, from 0.
pub type AntId = usize;

/// An ant between two rounds. A dead ant keeps the position, direction and state that it had when it died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ant {
    /// The colony that the ant belongs to.
    pub colour: Colour,
    /// The cell that the ant stands on.
    pub position: Position,
    /// The direction that the ant faces, from 0 to 5, clockwise from east.
    pub direction: u8,
    /// Whether the ant carries food. A dead ant never does.
    pub carrying: bool,
    /// The state that the ant runs next.
    pub state: StateId,
    /// How many rounds the ant rests before it runs that state. This is 0 for a dead ant.
    pub resting: u32,
    /// Whether the ant is alive.
    pub alive: bool,
}

impl Ant {
    pub(crate) fn new(position: Position, colour: Colour) -> Self {
        Ant { colour, position, direction: 0, carrying: false, state: 0, resting: 0, alive: true }
    }
}
