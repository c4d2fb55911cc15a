//! The roster on the command line: its flags, its file, and its messages.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::sheet::MAX_BYTES;
use super::{Options, Roster};
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

/// The flags of every command that takes a roster.
#[derive(clap::Args)]
pub struct RosterArgs {
    /// Takes display names from a CSV, .xlsx or .ods file with the columns `folder` and `name`, and lists who
    /// handed in nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// The roster's column that names the hand-ins, if its heading does not say so
    #[arg(long, value_name = "HEADING", requires = "roster")]
    roster_folder: Option<String>,

    /// The roster's column with the names to show; may be repeated, to join several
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

    pub fn is_given(&self) -> bool {
        self.roster.is_some()
    }

    /// Reads the roster, if there is one, and shows its warnings. Each entry is a name and a label.
    pub fn read(&self, entries: &[(&str, &str)]) -> Result<Roster> {
        let Some(path) = &self.roster else { return Ok(Roster::default()) };
        let bytes = read_bytes(path).map_err(|cause| Failure::cannot("read", path, cause))?;
        let options = Options {
            sheet: self.roster_sheet.clone(),
            folder_column: self.roster_folder.clone(),
            name_columns: self.roster_name.clone(),
        };
        let file = path.display();
        let roster = Roster::parse(&bytes, &options, entries).map_err(|error| match error.line() {
            Some(line) => Failure::new(format!("{file}:{line}: {error}")),
            None => Failure::new(format!("{file}: {error}")),
        })?;
        diagnostics::status(format!("{file} {}", roster.columns));
        for warning in &roster.warnings {
            diagnostics::warn(format!("{file} {warning}"));
        }
        Ok(roster)
    }
}

/// Reads at most one byte past the limit, which is enough for the file to be refused.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if files::is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
