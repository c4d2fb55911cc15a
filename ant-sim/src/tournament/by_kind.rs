//! Breaks results down by the kind of their worlds.

use std::collections::BTreeMap;

use super::match_side::MatchSide;
use super::standings::Performance;
use crate::WorldKind;

/// The key in [`Performance::by_kind`] of the worlds that were not generated.
const OTHER_WORLDS: &str = "files";

/// Returns the name of the kind of the world with this name.
pub(crate) fn kind_name(world: &str) -> &'static str {
    WorldKind::parse_world_name(world).map_or(OTHER_WORLDS, |(kind, _)| kind.name())
}

/// The kind of each world, by the world's index. It is empty if all the matches were on one kind.
pub(crate) struct WorldKinds(Vec<&'static str>);

impl WorldKinds {
    /// Finds the kinds from the names of the worlds, since a results file has only those.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, played: &[MatchSide]) -> Self {
        let kinds: Vec<_> = names.map(kind_name).collect();
        let has_several =
            played.windows(2).any(|pair| kinds[pair[0].world as usize] != kinds[pair[1].world as usize]);
        WorldKinds(if has_several { kinds } else { Vec::new() })
    }

    /// Summarises some matches of one entrant, in all and on each kind.
    pub fn performance(&self, sides: &[MatchSide]) -> Performance {
        let mut sides_by_kind = BTreeMap::<_, Vec<_>>::new();
        for side in sides {
            if let Some(&kind) = self.0.get(side.world as usize) {
                sides_by_kind.entry(kind).or_default().push(*side);
            }
        }
        let by_kind =
            sides_by_kind.into_iter().map(|(kind, sides)| (kind, Performance::of(&sides))).collect();
        Performance { by_kind, ..Performance::of(sides) }
    }
}
