//! A colony's progress through many matches.

use serde::Serialize;

use super::histogram::Spread;

/// How a colony stood after one round, over many matches.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// How many rounds had been played.
    pub round: u32,
    /// The food on the colony's hill.
    pub food: Spread,
    /// The food on the opponent's hill.
    pub food_against: Spread,
    /// The colony's food minus the opponent's.
    pub lead: Spread,
    /// The colony's living ants.
    pub alive: Spread,
    /// The opponent's living ants.
    pub alive_against: Spread,
    /// The mean number of the colony's ants in each of its roles.
    pub roles: Vec<f64>,
}
