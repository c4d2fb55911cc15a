//! The flag `--kind`, which chooses the rules by which worlds are generated.

use std::path::{Path, PathBuf};

use ant_sim::WorldKind;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::{Failure, Result};

/// The flag `--kind` of a command that may generate several worlds.
#[derive(Clone, clap::Args)]
pub struct KindArgs {
    /// The kind of world to generate. Where there are many worlds, several kinds take turns, as in contest,varied [default: contest]
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = parser())]
    kind: Vec<WorldKind>,
}

pub fn parser() -> impl TypedValueParser<Value = WorldKind> {
    PossibleValuesParser::new(WorldKind::ALL.iter().map(|kind| kind.name())).try_map(|name| name.parse())
}

impl KindArgs {
    /// Returns the kinds, each once. Their order is fixed, so that the order on the command line changes no result.
    pub fn kinds(&self) -> Vec<WorldKind> {
        if !self.is_given() {
            return vec![WorldKind::default()];
        }
        WorldKind::ALL.iter().copied().filter(|kind| self.kind.contains(kind)).collect()
    }

    pub fn is_given(&self) -> bool {
        !self.kind.is_empty()
    }

    /// Returns the kind of a single match.
    pub fn single(&self) -> Result<WorldKind> {
        match self.kinds()[..] {
            [kind] => Ok(kind),
            _ => Err(Failure::new("one match has one world, so --kind takes one kind")),
        }
    }

    /// Returns the names of worlds, with each `generated:SEED` replaced by that seed's world of each kind.
    pub fn apply(&self, names: &[PathBuf]) -> Vec<PathBuf> {
        let of_each_kind = |name: &PathBuf| match seed_without_kind(name) {
            Some(seed) => self.kinds().iter().map(|kind| kind.world_name(seed).into()).collect(),
            None => vec![name.clone()],
        };
        names.iter().flat_map(of_each_kind).collect()
    }

    /// Returns whether the flag is given and none of these worlds is of its kinds.
    pub fn is_unused_by(&self, names: &[PathBuf]) -> bool {
        let has_chosen_kind = |name: &PathBuf| {
            name.to_str()
                .and_then(WorldKind::parse_world_name)
                .is_some_and(|(kind, _)| self.kind.contains(&kind))
        };
        self.is_given() && !self.apply(names).iter().any(has_chosen_kind)
    }

    /// Returns what [`apply`](Self::apply) does, for a command that generates no other worlds once some are named.
    /// It fails if the flag would have no effect.
    pub fn apply_to_only(&self, names: &[PathBuf]) -> Result<Vec<PathBuf>> {
        if !names.is_empty() && self.is_unused_by(names) {
            return Err(Failure::new(
                "--kind has no effect here: give it without --world, or with --world generated:SEED",
            ));
        }
        Ok(self.apply(names))
    }
}

/// Returns the seed in `generated:SEED`, the one name of a world that leaves the kind open.
fn seed_without_kind(name: &Path) -> Option<u64> {
    name.to_str()?.strip_prefix("generated:")?.parse().ok()
}
