//! How long it takes to carry food home.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A summary of a colony's trips. A trip starts when an ant picks up food anywhere but on its own hill, and
/// ends when the ant drops that food on its own hill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trips {
    /// How many trips there were, which is at least 1.
    pub count: u64,
    /// The length of the shortest trip, in rounds.
    pub shortest: u32,
    /// The median length, in rounds. At least half of the trips took no longer.
    pub median: u32,
    /// The mean length, in rounds.
    pub mean: f64,
    /// The length of the longest trip, in rounds.
    pub longest: u32,
}

/// How many trips took each number of rounds.
#[derive(Clone, Debug, Default)]
pub struct Durations(BTreeMap<u32, u64>);

impl Durations {
    pub fn add(&mut self, rounds: u32) {
        *self.0.entry(rounds).or_default() += 1;
    }

    pub fn summary(&self) -> Option<Trips> {
        let shortest = *self.0.keys().next()?;
        let longest = *self.0.keys().next_back()?;
        let count: u64 = self.0.values().sum();
        let total: u64 = self.0.iter().map(|(&rounds, trips)| u64::from(rounds) * trips).sum();
        let mut passed = 0;
        let (&median, _) = self.0.iter().find(|&(_, trips)| {
            passed += trips;
            2 * passed >= count
        })?;
        Some(Trips { count, shortest, median, mean: total as f64 / count as f64, longest })
    }
}
