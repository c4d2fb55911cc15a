//! The flags that name a roster, and the reading of its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ant_course::entries::EntryLabel;
use ant_course::roster::{MAX_BYTES, Roster, RosterOptions};

use crate::diagnostics::MessageFormat;
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

/// The flags of every command that takes a roster.
#[derive(clap::Args)]
pub struct RosterArgs {
    /// A list of the class, as a CSV, .xlsx or .ods file with the columns `folder` and `name`; it gives the names to
    /// show, and reveals who handed in nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// The heading of the roster's column that names the hand-ins, if antsc cannot tell which it is
    #[arg(long, value_name = "HEADING", requires = "roster")]
    roster_folder: Option<String>,

    /// The heading of the roster's column with the names to show; repeat the flag to join several columns
    #[arg(long, value_name = "HEADING", requires = "roster")]
    roster_name: Vec<String>,

    /// The sheet to read, if the roster is a workbook with several
    #[arg(long, value_name = "SHEET", requires = "roster")]
    roster_sheet: Option<String>,
}

impl RosterArgs {
    pub fn path(&self) -> Option<&Path> {
        self.roster.as_deref()
    }

    /// Reads the roster, if there is one, and prints the columns that were used and any warnings.
    pub fn read(&self, entries: &[EntryLabel], format: MessageFormat) -> Result<Roster> {
        let Some(path) = &self.roster else { return Ok(Roster::default()) };
        let bytes = read_bytes(path).map_err(|cause| Failure::cannot("read", path, cause))?;
        let mut options = RosterOptions::default();
        options.sheet = self.roster_sheet.clone();
        options.folder_column = self.roster_folder.clone();
        options.name_columns = self.roster_name.clone();
        let file = path.display();
        let roster = Roster::parse(&bytes, &options, entries).map_err(|error| match error.line() {
            Some(line) => Failure::new(format!("{file}:{line}: {error}")),
            None => Failure::new(format!("{file}: {error}")),
        })?;
        if let Some(columns) = roster.columns() {
            diagnostics::status(format!("{file} {columns}"));
        }
        for warning in roster.warnings() {
            format.warn(format!("{file} {warning}"));
        }
        Ok(roster)
    }
}

/// Reads at most one byte past the limit, which is enough for the file to be refused.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if files::is_stdio(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
