//! The settings of a comparison.

use super::sequential_test::Trial;
use crate::tournament::{MAX_GENERATED_WORLDS, NamedWorld};
use crate::{DEFAULT_SEED, MATCH_ROUNDS};

/// The most matches that a comparison plays: four on each world of a [series](NamedWorld::series).
pub const MAX_MATCHES: u32 = Trial::MATCHES * MAX_GENERATED_WORLDS;

/// The settings of [`compare`](super::compare): how small a difference to look for, and on which worlds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareSettings {
    /// The difference in share, between 0 and 1, that is too small to matter. Ruling out one of half the
    /// size takes about four times the matches.
    pub margin: f64,
    /// After how many matches to give up, at most [`MAX_MATCHES`].
    pub budget: u32,
    /// The worlds to draw from, with a new seed each time. Empty means a new generated world each time.
    pub named_worlds: Vec<NamedWorld>,
    /// The seed that decides the worlds and the matches' own seeds.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
}

impl Default for CompareSettings {
    fn default() -> Self {
        CompareSettings {
            margin: 0.05,
            budget: MAX_MATCHES,
            named_worlds: vec![],
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
        }
    }
}
