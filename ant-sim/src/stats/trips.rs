//! How long it takes to carry food home.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A colony's trips. One runs from picking up food anywhere but on its own hill, to dropping it there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trips {
    /// How many there were, at least 1.
    pub count: u64,
    /// The rounds that the shortest took.
    pub shortest: u32,
    /// At least half took no more rounds than this.
    pub median: u32,
    /// The rounds that they took on average.
    pub mean: f64,
    /// The rounds that the longest took.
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
        let (&shortest, &longest) = (self.0.keys().next()?, self.0.keys().next_back()?);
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
