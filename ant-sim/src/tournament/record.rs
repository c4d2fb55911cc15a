//! One line of a results file.

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::identity::Identity;

/// The version of the format that is written. Every earlier one must stay readable.
pub(super) const FORMAT: u32 = 2;

/// The text with which every line that this crate writes begins.
pub(super) const LINE_PREFIX: &[u8] = br#"{"antsc":"#;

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
    /// How many matches the whole tournament has, so that missing ones can be counted.
    pub(super) matches: u64,
    pub(super) fingerprints: Fingerprints,
    /// The labels, which format 1 does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) labels: Option<Labels>,
    /// Whether red and black are unranked opponents. Earlier releases did not write this, and ignore it.
    #[serde(default, skip_serializing_if = "is_neither")]
    pub(super) opponents: [bool; 2],
}

fn is_neither(sides: &[bool; 2]) -> bool {
    !sides.contains(&true)
}

/// What the names stood for when the match was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprints {
    pub red: Fingerprint,
    pub black: Fingerprint,
    pub world: Fingerprint,
    pub tournament: Fingerprint,
    /// The fingerprints of red's table and black's after minimising, which format 1 does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimised: Option<[Fingerprint; 2]>,
}

/// The labels of the entrants and the world within the tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Labels {
    pub red: String,
    pub black: String,
    pub world: String,
}

impl Record {
    /// Returns the names and identities of red, black and the world.
    pub(super) fn identities(&self) -> [(&str, Identity); 3] {
        let identity = |name, fingerprint, label: Option<&String>| match label {
            Some(label) => (name, Identity { label: label.clone(), fingerprint }),
            None => (name, Identity::new(name, fingerprint)),
        };
        let fingerprints = self.fingerprints;
        let labels = self.labels.as_ref();
        [
            identity(&*self.red, fingerprints.red, labels.map(|labels| &labels.red)),
            identity(&*self.black, fingerprints.black, labels.map(|labels| &labels.black)),
            identity(&*self.world, fingerprints.world, labels.map(|labels| &labels.world)),
        ]
    }
}
