//! Standings as a static site, with nothing fetched from elsewhere. Only its recordings have a script.

mod entrant;
mod front;
mod heat_map;
mod layout;
mod recordings;

use std::path::{Path, PathBuf};

use self::layout::{FRONT_PAGE, HEAT_MAP_PAGE, MARK, Site};
pub use self::recordings::Field;
use self::recordings::Recordings;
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
pub fn write(path: &Path, outcome: &Outcome, field: Option<Field>) -> Result<PathBuf> {
    let (folder, site) = (OutputFolder { path: path.to_owned(), mark: MARK }, Site::new(outcome));
    let recordings =
        field.map(|field| Recordings::write(&folder, &site, field)).transpose()?.unwrap_or_default();
    let front = (FRONT_PAGE.to_owned(), front::page(&site, &recordings));
    let map = heat_map::needs_a_page(&site).then(|| (HEAT_MAP_PAGE.to_owned(), heat_map::page(&site)));
    let entrants =
        site.entrants.iter().map(|own| (site.file(own).to_owned(), entrant::page(&site, own, &recordings)));
    let mut names = recordings.files();
    for (name, text) in [front].into_iter().chain(map).chain(entrants) {
        folder.write(&name, &text)?;
        names.push(name);
    }
    folder.keep_only(names)?;
    Ok(path.join(FRONT_PAGE))
}
