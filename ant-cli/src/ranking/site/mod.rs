//! Standings as a static site, with nothing fetched from elsewhere. Only its recordings have a script.
//!
//! The site is public, so it shows only results, under the names of [`PublicNames`].

mod entrant;
mod front;
mod heat_map;
mod layout;
mod names;
mod recordings;

use std::collections::HashSet;
use std::path::Path;

pub use self::layout::FRONT_PAGE;
use self::layout::{HEAT_MAP_PAGE, Site};
pub use self::names::PublicNames;
pub use self::recordings::Field;
use self::recordings::Recordings;
use super::outcome::Outcome;
use crate::failure::Result;
use crate::output_folder::{Cleanup, OutputError, OutputFolder};

/// Makes the folder, and fails if any page would replace a file that must be kept.
pub fn prepare(path: &Path, names: &PublicNames) -> Result<OutputFolder, OutputError> {
    let folder = OutputFolder::create(path)?;
    let mut files = vec![FRONT_PAGE.to_owned(), HEAT_MAP_PAGE.to_owned()];
    files.extend_from_slice(names.pages());
    files.extend(recordings::possible_files(names));
    folder.check(&files)?;
    Ok(folder)
}

/// Writes the site, and removes the pages of an earlier one.
pub fn write(path: &Path, outcome: &Outcome, names: &PublicNames, field: Option<Field>) -> Result<Cleanup> {
    let folder = prepare(path, names)?;
    let site = Site::new(outcome, names);
    let recordings =
        field.map(|field| Recordings::write(&folder, &site, field)).transpose()?.unwrap_or_default();
    let front = (FRONT_PAGE.to_owned(), front::page(&site, &recordings));
    let map = heat_map::needs_a_page(&site).then(|| (HEAT_MAP_PAGE.to_owned(), heat_map::page(&site)));
    let entrants = outcome
        .standings
        .everyone()
        .map(|own| (site.file(own).to_owned(), entrant::page(&site, own, &recordings)));
    let mut written = HashSet::<_>::from_iter(recordings.files());
    for (name, text) in [front].into_iter().chain(map).chain(entrants) {
        folder.write_page(&name, &text)?;
        written.insert(name);
    }
    Ok(folder.remove_unchanged(|name| is_named_like_a_page(name) && !written.contains(name))?)
}

fn is_named_like_a_page(name: &str) -> bool {
    let is_of_an_entrant = name.starts_with("entry") || name.starts_with("match-");
    name == HEAT_MAP_PAGE || (is_of_an_entrant && name.ends_with(".html"))
}
