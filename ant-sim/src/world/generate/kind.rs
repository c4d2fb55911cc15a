//! The kinds of generated world, and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The rules by which a world is generated.
///
/// ```
/// use ant_sim::WorldKind;
///
/// let kind: WorldKind = "sussex".parse()?;
/// assert_eq!(kind.generate(7).width(), 150);
/// assert_eq!(kind.world_name(7), "sussex:7");
/// # Ok::<(), ant_sim::UnknownWorldKind>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WorldKind {
    /// The 2004 contest's worlds: 100 by 100, with hexagonal hills of 91 cells, ten rocks and 480 food.
    #[default]
    Contest,
    /// The worlds of the University of Sussex's course: 150 by 150, with hexagonal hills of 127 cells, 14 rocks and
    /// 1,375 food.
    Sussex,
    /// Worlds that differ in size, food and rocks, with hills of 6 to 160 cells in many shapes.
    Varied,
}

/// The error for a name that no [`WorldKind`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a kind of world; the kinds are contest, sussex and varied")]
pub struct UnknownWorldKind(String);

impl WorldKind {
    /// Every kind.
    pub const ALL: &[WorldKind] = &[WorldKind::Contest, WorldKind::Sussex, WorldKind::Varied];

    /// Returns the kind's name, as `--kind` takes it.
    pub const fn name(self) -> &'static str {
        match self {
            WorldKind::Contest => "contest",
            WorldKind::Sussex => "sussex",
            WorldKind::Varied => "varied",
        }
    }

    /// Returns the name by which commands and results files refer to the world of a seed: `generated:7` for a contest
    /// world, and otherwise `sussex:7` or `varied:7`.
    pub fn world_name(self, seed: u64) -> String {
        let prefix = if self == WorldKind::Contest { "generated" } else { self.name() };
        format!("{prefix}:{seed}")
    }

    /// Returns the kind and the seed in a [world's name](Self::world_name). `contest:7` is read as `generated:7`.
    pub fn parse_world_name(name: &str) -> Option<(WorldKind, u64)> {
        let (prefix, seed) = name.split_once(':')?;
        let kind = if prefix == "generated" { WorldKind::Contest } else { prefix.parse().ok()? };
        Some((kind, seed.parse().ok()?))
    }

    /// Returns the kind of world number `index` when `kinds` take turns, and how many worlds of that kind came before.
    /// No kinds stand for the default one.
    pub(crate) fn in_turn(kinds: &[WorldKind], index: u64) -> (WorldKind, u64) {
        match kinds.len() as u64 {
            0 => (WorldKind::default(), index),
            count => (kinds[(index % count) as usize], index / count),
        }
    }
}

impl fmt::Display for WorldKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for WorldKind {
    type Err = UnknownWorldKind;

    fn from_str(name: &str) -> Result<Self, UnknownWorldKind> {
        let found = WorldKind::ALL.iter().find(|kind| kind.name() == name);
        found.copied().ok_or_else(|| UnknownWorldKind(name.to_owned()))
    }
}
