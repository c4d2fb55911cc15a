//! The events that an [`Observer`](crate::Observer) receives.

use ant_core::StateId;
use serde::{Deserialize, Serialize};

use crate::{AntId, Colour, Position};

/// The food that a dead ant turns into.
pub const DEATH_FOOD: u32 = 3;

/// One instruction that an ant ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// The round being played. The first is 1.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The state whose instruction the ant ran.
    pub state: StateId,
    /// Whether the ant went on to the `yes` state. An instruction that cannot fail always succeeds.
    pub success: bool,
}

/// A successful `Move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// The round being played.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The cell that the ant left.
    pub from: Position,
    /// The cell that the ant entered.
    pub to: Position,
}

/// One piece of food that an ant picked up or dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transfer {
    /// The round being played.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The cell that the ant stands on.
    pub position: Position,
}

/// The death of an ant, which leaves [`DEATH_FOOD`] on its cell, and any food that it carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Death {
    /// The round being played.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The cell on which the ant died.
    pub position: Position,
    /// The state that the ant would have run next.
    pub state: StateId,
}
