//! The standings, in each form that a user takes away.

mod notes;
mod outcome;
mod site;
mod spreadsheet;
mod text;

use std::path::{Path, PathBuf};

pub use self::outcome::{HANDED_IN_NOTHING, Outcome};
pub use self::site::Field;
use self::site::PublicNames;
use crate::failure::Result;
use crate::output_folder::{OutputError, OutputFolder};
use crate::roster::{Roster, RosterArgs};
use crate::wording::counted;
use crate::{diagnostics, files, messages};

/// The flags of every command that gives standings.
#[derive(clap::Args)]
pub struct RankingArgs {
    /// Prints the standings as JSON
    #[arg(long)]
    json: bool,

    /// Prints a row of CSV for each entrant, and for each that was left out
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Also writes the standings as a static site, which shows only display names and results
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub html: Option<PathBuf>,

    /// Writes here what the site keeps private: who is who, causes, equal tables and replay commands [default: SITE-notes]
    #[arg(long, value_name = "DIR", requires = "html", value_hint = clap::ValueHint::DirPath)]
    notes: Option<PathBuf>,

    #[command(flatten)]
    roster: RosterArgs,
}

impl RankingArgs {
    /// Finds now what would otherwise fail after the last match. Each entry is a name and a label.
    pub fn prepare(&self, entries: &[(&str, &str)]) -> Result<Roster> {
        let roster = self.roster.read(entries)?;
        if let Some(folder) = &self.html {
            let names = PublicNames::new(
                entries.iter().map(|&(name, label)| (label, roster.public_name(name))),
                self.roster.is_given(),
            );
            site::prepare(folder, &names)?;
            self.notes_folder(folder)?;
        }
        Ok(roster)
    }

    fn notes_folder(&self, site: &Path) -> Result<OutputFolder, OutputError> {
        OutputFolder::create_private(&private_folder(site, self.notes.as_deref(), "--notes")?)
    }

    /// Prints the standings on standard output, and writes the site, which has recordings if there is a `field`.
    pub fn publish(&self, outcome: &Outcome, field: Option<Field>) -> Result {
        match (self.json, self.csv) {
            (true, _) => files::print_json(outcome)?,
            (_, true) => files::stream(|out| spreadsheet::write(outcome, out))?,
            _ => files::print(&text::describe(outcome))?,
        }
        if let Some(folder) = &self.html {
            let names = PublicNames::new(outcome.labels(), self.roster.is_given());
            for page in site::write(folder, outcome, &names, field)? {
                diagnostics::warn(format!(
                    "{} is no page of the new site, but is kept, since antsc did not write it as it is; \
                     remove it unless it may be published",
                    page.display()
                ));
            }
            let notes =
                self.notes_folder(folder)?.write_text("notes", b"", &notes::describe(outcome, &names))?;
            messages::warn_if_diverted(&notes);
            diagnostics::status(format!("The site starts at {}", folder.join(site::FRONT_PAGE).display()));
            if names.unnamed > 0 {
                let count = counted(names.unnamed, "entrant has", "entrants have");
                diagnostics::status(format!("{count} only a number there, for want of a name in --roster"));
            }
            diagnostics::status(format!(
                "Your own notes on it, which say who is who, are in {}",
                notes.path.display()
            ));
        }
        Ok(())
    }
}

/// Returns the folder that `flag` chose, unless it lies in the site, which must exist. The default is named after the
/// site and the flag. It is in the current folder, since the folder that holds the site may be published too.
pub fn private_folder(
    site: &Path,
    chosen: Option<&Path>,
    flag: &'static str,
) -> Result<PathBuf, OutputError> {
    let site = files::identity(site);
    let default =
        format!("{}-{}", site.file_name().unwrap_or_default().display(), flag.trim_start_matches('-'));
    let path = chosen.unwrap_or(Path::new(&default)).to_owned();
    let whole = std::path::absolute(&path).unwrap_or_default();
    let nearest = whole.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    if nearest.starts_with(site) { Err(OutputError::InsideSite { path, flag }) } else { Ok(path) }
}
