//! Standings as a static site, with no script and nothing fetched from elsewhere.

mod entrant;
mod front;
mod heat_map;
mod layout;

use std::path::{Path, PathBuf};

use self::layout::{FRONT_PAGE, HEAT_MAP_PAGE, MARK, Site};
use super::outcome::Outcome;
use crate::failure::Result;
use crate::output_folder::OutputFolder;

/// Makes the folder, unless it holds another site.
pub fn prepare(path: &Path) -> Result {
    let folder = OutputFolder { path: path.to_owned(), mark: MARK };
    folder.check(FRONT_PAGE)?;
    folder.create()
}

/// Returns the front page.
pub fn write(path: &Path, outcome: &Outcome) -> Result<PathBuf> {
    let site = Site::new(outcome);
    let front = (FRONT_PAGE.to_owned(), front::page(&site));
    let map = heat_map::needs_a_page(&site).then(|| (HEAT_MAP_PAGE.to_owned(), heat_map::page(&site)));
    let entrants = site.entrants.iter().map(|own| (site.file(own).to_owned(), entrant::page(&site, own)));
    OutputFolder { path: path.to_owned(), mark: MARK }
        .fill([front].into_iter().chain(map).chain(entrants))?;
    Ok(path.join(FRONT_PAGE))
}
