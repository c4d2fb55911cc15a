//! One line of a results file.

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;

/// The version of the format that is written. Every earlier one must stay readable.
pub(super) const FORMAT: u32 = 1;

/// How every line that we write begins.
pub(super) const OPENING: &[u8] = br#"{"antsc":"#;

/// The result of one match, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "antsc")]
    pub(super) format: u32,
    /// The name of the red entrant.
    pub red: String,
    /// The name of the black entrant.
    pub black: String,
    /// The name of the world.
    pub world: String,
    /// The seed of the match's random numbers.
    pub seed: u32,
    /// How many rounds were played.
    pub rounds: u32,
    /// The food on the red hill.
    pub red_food: u32,
    /// The food on the black hill.
    pub black_food: u32,
    /// The red ants that survived.
    pub red_alive: u32,
    /// The black ants that survived.
    pub black_alive: u32,
    /// The black ants that died.
    pub red_kills: u32,
    /// The red ants that died.
    pub black_kills: u32,
    /// How many matches the whole tournament has, so that a gap shows.
    pub(super) matches: u64,
    pub(super) fingerprints: Fingerprints,
}

/// What the names stood for when the match was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprints {
    pub red: Fingerprint,
    pub black: Fingerprint,
    pub world: Fingerprint,
    pub tournament: Fingerprint,
}
