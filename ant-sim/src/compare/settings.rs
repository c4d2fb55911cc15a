//! The settings of a comparison.

use serde::Serialize;

use super::sums::Trial;
use crate::tournament::{MAX_GENERATED_WORLDS, NamedWorld};
use crate::{DEFAULT_SEED, MATCH_ROUNDS, WorldKind};

/// The most matches that a comparison plays: four on each world of a [series](NamedWorld::series).
pub const MAX_MATCHES: u32 = Trial::MATCHES * MAX_GENERATED_WORLDS;

/// The figure that decides a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The share of the points, which is what a tournament ranks by.
    #[default]
    Share,
    /// The mean lead in food. It needs fewer matches, above all if both versions nearly always win or lose.
    Lead,
}

/// The settings of [`compare`](super::compare): how small a difference to look for, and on which worlds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareSettings {
    /// The figure that decides the verdict.
    pub by: Measure,
    /// The difference in share, between 0 and 1, that is too small to matter. Ruling out one of half the
    /// size takes about four times the matches.
    pub margin: f64,
    /// The difference in lead, in pieces of food, that is too small to matter if the lead decides.
    pub lead_margin: f64,
    /// After how many matches of the old and one new version to give up, at most [`MAX_MATCHES`].
    pub budget: u32,
    /// The worlds to draw from, with a new seed each time. Empty means a new generated world each time.
    pub named_worlds: Vec<NamedWorld>,
    /// The kinds of the generated worlds, which take turns. Empty means contest worlds.
    pub kinds: Vec<WorldKind>,
    /// The seed that decides the worlds and the matches' own seeds.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
}

impl Default for CompareSettings {
    fn default() -> Self {
        CompareSettings {
            by: Measure::Share,
            margin: 0.05,
            lead_margin: 10.0,
            budget: MAX_MATCHES,
            named_worlds: vec![],
            kinds: vec![],
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
        }
    }
}

impl CompareSettings {
    /// Returns after how many trials each opponent has played on each kind of world.
    pub(super) fn trials_in_a_cycle(&self, opponents: usize) -> usize {
        if self.named_worlds.is_empty() { opponents * self.kinds.len().max(1) } else { opponents }
    }
}
