//! Opens the worlds that are named on the command line.

use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_sim::World;
use ant_sim::tournament::{Conditions, NamedWorld};

use crate::diagnostics::MessageFormat;
use crate::failure::{Failure, Result};
use crate::files;

/// How many worlds are generated if the command line names none.
const DEFAULT_WORLDS: u32 = 10;

/// Opens a file, `-` for standard input, or `generated:SEED`. The name may have been copied from a results file,
/// which spells a byte that is not UTF-8 as an escape such as `\xE9`.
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
    let named_worlds = distinct.map(|path| open(path)).collect::<Result<Vec<_>>>()?;
    named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
    Ok(named_worlds)
}

/// Returns the conditions of many matches, from the flags `--world`, `--worlds`, `--seed`, `--seeds` and `--rounds`.
pub fn conditions(
    names: &[PathBuf],
    generated: Option<u32>,
    seed: u32,
    seeds: u32,
    rounds: u32,
) -> Result<Conditions> {
    let mut named_worlds = open_all(names)?;
    let generated = generated.unwrap_or(if named_worlds.is_empty() { DEFAULT_WORLDS } else { 0 });
    named_worlds.extend(NamedWorld::series(seed, generated));
    let Some(last_seed) = seed.checked_add(seeds - 1) else {
        return Err(Failure::new(format!("--seeds counts past the last seed, {}", u32::MAX)));
    };
    Ok(Conditions { named_worlds, seeds: seed..=last_seed, rounds })
}

/// Opens the world of a single match. A missing hill is only a warning, since a colony may be studied alone.
pub fn open_for_one_match(name: &Path, format: MessageFormat) -> Result<NamedWorld> {
    let named_world = open(name)?;
    if let Err(no_hill) = named_world.check_hills() {
        format.warn(no_hill);
    }
    Ok(named_world)
}

/// Whether a path ends in `.world`.
pub fn is_world(path: &Path) -> bool {
    files::has_extension(path, &["world"])
}
