//! The standings, in each form that a user takes away.

mod outcome;
mod site;
mod spreadsheet;
mod text;

use std::path::PathBuf;

pub use self::outcome::{HANDED_IN_NOTHING, Outcome};
pub use self::site::Field;
use crate::failure::Result;
use crate::roster::{Roster, RosterArgs};
use crate::{diagnostics, files};

/// The flags of every command that gives standings.
#[derive(clap::Args)]
pub struct RankingArgs {
    /// Prints the standings as JSON
    #[arg(long)]
    json: bool,

    /// Prints a row of CSV for each entrant, and for each that was left out
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Also writes the standings as a static site, which shows no source
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub html: Option<PathBuf>,

    #[command(flatten)]
    roster: RosterArgs,
}

impl RankingArgs {
    /// Finds now what would otherwise fail after the last match. Each entry is a name and a label.
    pub fn prepare(&self, entries: &[(&str, &str)]) -> Result<Roster> {
        let roster = self.roster.read(entries)?;
        self.html.as_deref().map(site::prepare).transpose()?;
        Ok(roster)
    }

    /// Prints the standings on standard output, and writes the site, which has recordings if there is a `field`.
    pub fn publish(&self, outcome: &Outcome, field: Option<Field>) -> Result {
        match (self.json, self.csv) {
            (true, _) => files::print_json(outcome)?,
            (_, true) => files::stream(|out| spreadsheet::write(outcome, out))?,
            _ => files::print(&text::describe(outcome))?,
        }
        if let Some(folder) = &self.html {
            let index = site::write(folder, outcome, field)?;
            diagnostics::status(format!("The site starts at {}", index.display()));
        }
        Ok(())
    }
}
