//! Opens the worlds that are named on the command line.

use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_sim::tournament::{Conditions, NamedWorld};
use ant_sim::{BUILT_IN_WORLD_SEED, World, WorldKind};

use crate::failure::{Failure, Result};
use crate::world_kinds::KindArgs;
use crate::{diagnostics, files};

/// How many worlds of each kind are generated if the command line names none.
const DEFAULT_WORLDS: u32 = 10;

/// Opens a file, `-` for standard input, or a generated world such as `varied:7`. The name may have been copied from a
/// results file, which spells a byte that is not UTF-8 as an escape such as `\xE9`.
pub fn open(name: &Path) -> Result<NamedWorld> {
    if files::is_stdio(name) {
        return Ok(NamedWorld::new("-", World::parse(&files::read(name)?)?));
    }
    Ok(NamedWorld::open(files::unescaped(name.to_owned()))?)
}

/// Opens the worlds on which colonies are scored against each other, so each must have both hills. A folder stands
/// for its `.world` files.
pub fn open_all(names: &[PathBuf]) -> Result<Vec<NamedWorld>> {
    let mut paths = Vec::new();
    for name in names {
        if !name.is_dir() {
            paths.push(name.clone());
            continue;
        }
        let before = paths.len();
        paths.extend(files::list(name)?.into_iter().filter(|path| is_world(path)));
        if paths.len() == before {
            return Err(Failure::new(format!("{} holds no .world file", name.display())));
        }
    }
    // A world that is named twice would count as two independent samples in the confidence intervals. Canonical paths
    // are compared, so that two spellings of one file are equal.
    let mut seen = std::collections::HashSet::new();
    let distinct = paths.iter().filter(|path| seen.insert(identify(path)));
    let mut named_worlds = distinct.map(|path| open(path)).collect::<Result<Vec<_>>>()?;
    // A generated world has several spellings too, such as `generated:7` and `contest:7`.
    let mut seen_names = std::collections::HashSet::new();
    named_worlds.retain(|world| seen_names.insert(world.name().to_owned()));
    named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
    Ok(named_worlds)
}

/// Returns the conditions of many matches, from the flags `--world`, `--kind`, `--worlds`, `--seed`, `--seeds` and
/// `--rounds`.
pub fn conditions(
    names: &[PathBuf],
    kind: &KindArgs,
    generated: Option<u32>,
    seed: u32,
    seeds: u32,
    rounds: u32,
) -> Result<Conditions> {
    let mut named_worlds = open_all(&kind.apply(names))?;
    let kinds = kind.kinds();
    let generates_by_default = named_worlds.is_empty() || kind.is_unused_by(names);
    let generated =
        generated.unwrap_or(if generates_by_default { DEFAULT_WORLDS * kinds.len() as u32 } else { 0 });
    if kind.is_unused_by(names) && (generated as usize) < kinds.len() {
        return Err(Failure::new(format!(
            "--worlds {generated} leaves no world of the kind {}",
            kinds[generated as usize]
        )));
    }
    named_worlds.extend(NamedWorld::series_of(&kinds, seed, generated));
    let Some(last_seed) = seed.checked_add(seeds - 1) else {
        return Err(Failure::new(format!("--seeds counts past the last seed, {}", u32::MAX)));
    };
    Ok(Conditions { named_worlds, seeds: seed..=last_seed, rounds })
}

/// Returns the name of a single match's world, from the flags `--world` and `--kind`. `None` is the built-in world.
pub fn name_for_one_match(name: Option<&PathBuf>, kind: &KindArgs) -> Result<Option<PathBuf>> {
    let single_kind = kind.single()?;
    match name {
        Some(name) => Ok(kind.apply_to_only(std::slice::from_ref(name))?.pop()),
        None => Ok(kind.is_given().then(|| single_kind.world_name(BUILT_IN_WORLD_SEED).into())),
    }
}

/// Opens the world of a single match. A missing hill is only a warning, since a colony may be studied alone.
pub fn open_for_one_match(name: &Path) -> Result<NamedWorld> {
    let named_world = open(name)?;
    if let Err(no_hill) = named_world.check_hills() {
        diagnostics::warn(no_hill);
    }
    Ok(named_world)
}

/// Whether a path is the name of a generated world, such as `varied:7`.
pub fn is_generated(path: &Path) -> bool {
    path.to_str().and_then(WorldKind::parse_world_name).is_some()
}

/// Whether a path ends in `.world`.
pub fn is_world(path: &Path) -> bool {
    files::has_extension(path, &["world"])
}
