//! Opens the worlds that are named on the command line.

use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_sim::World;
use ant_sim::tournament::Venue;

use crate::diagnostics::MessageFormat;
use crate::failure::{Failure, Result};
use crate::files;

/// Opens a file, `-` for standard input, or `generated:SEED`.
pub fn open(name: &Path) -> Result<Venue> {
    if files::is_standard(name) {
        return Ok(Venue::new("-", World::parse(&files::read(name)?)?));
    }
    Ok(Venue::open(files::unescaped(name.to_owned()))?)
}

/// Opens the worlds on which brains are measured, so each must have both hills. A folder stands for its `.world`
/// files.
pub fn open_all(names: &[PathBuf]) -> Result<Vec<Venue>> {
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
    // A world that is named twice would count as two in the intervals.
    let mut seen = std::collections::HashSet::new();
    let distinct = paths.iter().filter(|path| seen.insert(identify(path)));
    let venues = distinct.map(|path| open(path)).collect::<Result<Vec<_>>>()?;
    venues.iter().try_for_each(Venue::check_hills)?;
    Ok(venues)
}

/// Opens the world of a single match. A missing hill is only a warning, since a colony may be studied alone.
pub fn open_for_one_match(name: &Path, format: MessageFormat) -> Result<Venue> {
    let venue = open(name)?;
    if let Err(no_hill) = venue.check_hills() {
        format.warn(no_hill);
    }
    Ok(venue)
}

/// Whether a path ends in `.world`.
pub fn is_world(path: &Path) -> bool {
    files::has_extension(path, &["world"])
}
