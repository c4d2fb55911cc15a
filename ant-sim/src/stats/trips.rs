//! How long it takes to carry food home.

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;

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

impl Trips {
    /// Summarises the lengths of some trips, or returns `None` if there were none.
    pub(crate) fn of(lengths: &Histogram) -> Option<Self> {
        let percentile = |percent| lengths.percentile(percent).map(|rounds| rounds as u32);
        Some(Trips {
            count: lengths.count(),
            shortest: percentile(0)?,
            median: percentile(50)?,
            mean: lengths.spread()?.mean,
            longest: percentile(100)?,
        })
    }
}
