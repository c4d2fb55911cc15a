//! Short digests that tell whether a brain or a world has changed.

use std::fmt::{self, Write};
use std::hash::Hasher;

use ant_core::Brain;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use crate::World;

/// The SipHash-2-4 hash, with a key of zero, of a text that describes a brain, a world or a tournament.
/// Results files store fingerprints, so the texts must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub(super) fn of_lines(lines: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut hasher = SipHasher24::new();
        let mut text = String::new();
        for line in lines {
            text.clear();
            writeln!(text, "{line}").expect("a string takes any text");
            hasher.write(text.as_bytes());
        }
        Fingerprint(hasher.finish())
    }

    /// Hashes the table and not the source, so that editing a comment changes nothing and editing a used file
    /// does.
    pub(super) fn of_brain(brain: &Brain) -> Self {
        Fingerprint::of_lines(
            brain.states().iter().map(|state| format!("{} {} {}", state.op, state.yes, state.no)),
        )
    }

    pub(super) fn of_world(world: &World) -> Self {
        let rows = world.tiles().chunks(world.width());
        Fingerprint::of_lines(rows.map(|row| row.iter().map(|tile| tile.symbol()).collect::<String>()))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Fingerprint).map_err(|_| "a fingerprint is 16 hexadecimal digits")
    }
}
