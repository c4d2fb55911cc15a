//! One cell of a game.

use ant_core::MARKERS;
use serde::{Deserialize, Serialize};

use crate::{AntId, Colour};

/// A cell between two rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Whether the cell is rock, which holds nothing.
    pub rock: bool,
    /// The hill that the cell is part of.
    pub hill: Option<Colour>,
    /// The food that lies on the cell.
    pub food: u32,
    /// Red's markers and black's. Marker `i` is bit `i`.
    pub markers: [u8; 2],
    /// The ant that stands on the cell.
    pub ant: Option<AntId>,
}

impl Cell {
    /// Returns whether one of a colour's markers is set.
    pub fn has_marker(&self, colour: Colour, marker: u8) -> bool {
        marker < MARKERS && self.markers[colour as usize] >> marker & 1 == 1
    }
}
