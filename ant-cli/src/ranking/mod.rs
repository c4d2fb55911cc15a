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
use crate::locations::{check_outside_class, check_outside_site, default_private_folder, resolve};
use crate::output_folder::OutputFolder;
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
    /// Fails if the site would publish a private file, or if the site or its notes would lie among the hand-ins.
    /// Each of the `private` files comes with the flag that chose it.
    pub fn check_locations(&self, classes: &[&Path], private: &[(&Path, &'static str)]) -> Result {
        let Some(site) = &self.html else { return Ok(()) };
        let notes = self.notes_path(site);
        check_outside_site(&notes, site, "--notes")?;
        if let Some(roster) = self.roster.path().filter(|path| !files::is_standard(path)) {
            check_outside_site(roster, site, "--roster")?;
        }
        for (path, flag) in private.iter().filter(|(path, _)| !files::is_standard(path)) {
            check_outside_site(path, site, flag)?;
        }
        for class in classes {
            check_outside_site(class, site, "--html")?;
            check_outside_class(site, class, "--html")?;
            check_outside_class(&notes, class, "--notes")?;
        }
        Ok(())
    }

    /// Finds now what would otherwise fail after the last match. Each entry is a name and a label.
    pub fn prepare(&self, entries: &[(&str, &str)]) -> Result<Roster> {
        let roster = self.roster.read(entries)?;
        if let Some(folder) = &self.html {
            let names = PublicNames::new(
                entries.iter().map(|&(name, label)| (label, roster.public_name(name))),
                self.roster.is_given(),
            );
            site::prepare(folder, &names)?;
            OutputFolder::create_private(&self.notes_path(folder))?;
        }
        Ok(roster)
    }

    fn notes_path(&self, site: &Path) -> PathBuf {
        self.notes.clone().unwrap_or_else(|| default_private_folder(site, "notes"))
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
            let cleanup = site::write(folder, outcome, &names, field)?;
            let recordings = cleanup.removed.iter().filter(|name| name.starts_with("match-")).count();
            if field.is_none() && recordings > 0 {
                diagnostics::warn(format!(
                    "the new site has no recordings, so it lost the {} of the earlier one; \
                     `antsc tournament --html` records matches, unless --no-recordings is given",
                    counted(recordings, "recording", "recordings")
                ));
            }
            for page in cleanup.kept {
                diagnostics::warn(format!(
                    "{} is no page of the new site, but is kept, since antsc did not write it as it is; \
                     remove it unless it may be published",
                    page.display()
                ));
            }
            let notes_folder = OutputFolder::create_private(&self.notes_path(folder))?;
            let owner = notes_folder.owner(&resolve(folder));
            let notes = notes_folder.write_text(
                "notes",
                owner.as_bytes(),
                &notes::describe(folder, outcome, &names),
            )?;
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
