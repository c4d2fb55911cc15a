//! A file for each entry with what the compiler said of it, which quotes its source.

use std::path::Path;

use crate::diagnostics::{self, printable};
use crate::entries::{Entries, Entry};
use crate::failure::{Failure, Result};
use crate::output_folder::{OutputFolder, file_names};
use crate::wording::counted;

const MARK: &str = "antsc's verdict on ";

/// Writes them in a folder that, if it is new, only its owner can read.
pub fn write(path: &Path, entries: &Entries) -> Result {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|cause| Failure::cannot("make the folder", path, cause))?;

    let names = file_names(entries.0.iter().map(|entry| &*entry.label), "txt");
    let folder = OutputFolder { path: path.to_owned(), mark: MARK };
    folder.fill(names.into_iter().zip(entries.0.iter().map(text)))?;
    diagnostics::status(format!("Each entry's messages, which quote its source, are in {}", path.display()));
    Ok(())
}

/// Whether an entry plays, in one line.
pub fn verdict(entry: &Entry) -> String {
    match &entry.fate {
        Ok(entrant) => format!("plays, with {}", counted(entrant.brain().states().len(), "state", "states")),
        Err(cause) => format!("left out: {cause}"),
    }
}

fn text(entry: &Entry) -> String {
    let messages = entry.messages.iter().map(|report| format!("\n{}\n", diagnostics::plain(report)));
    format!(
        "{MARK}{}\n{}\n{}",
        printable(&entry.name),
        printable(&verdict(entry)),
        String::from_iter(messages)
    )
}
