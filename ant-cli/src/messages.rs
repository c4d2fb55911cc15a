//! A file for each entry with what the compiler said of it, which quotes its source.

use std::path::{Path, PathBuf};

use ant_sim::label;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostics::{self, printable};
use crate::entries::{Entries, Entry};
use crate::files;
use crate::output_folder::{OutputError, OutputFolder, Written};
use crate::wording::counted;

/// The longest name of a file, in bytes. It leaves room for a number and an ending within the usual limit of 255.
const MAX_STEM: usize = 200;

/// Writes each entry's file, and removes none: the folder may also hold those of entries that were checked earlier.
pub fn write(path: &Path, entries: &Entries) -> Result<Vec<Written>, OutputError> {
    let folder = OutputFolder::create_private(path)?;
    let write = |entry: &Entry| {
        let hand_in = hand_in_path(entry);
        let params = label::split_params(&entry.name).1;
        let owner = folder.owner(&hand_in) + params;
        folder.write_text(&file_stem(entry), owner.as_bytes(), &text(entry))
    };
    entries.0.iter().map(write).collect()
}

/// Tells the user where the messages are.
pub fn report(path: &Path, written: &[Written]) {
    written.iter().for_each(warn_if_diverted);
    diagnostics::status(format!("Each entry's messages, which quote its source, are in {}", path.display()));
}

/// Tells the user if a text could not have its usual name.
pub fn warn_if_diverted(Written { path, kept }: &Written) {
    if let Some(kept) = kept {
        diagnostics::warn(format!(
            "{} is kept, since it was edited or was not written for this; the new text is in {}",
            kept.display(),
            path.display()
        ));
    }
}

/// The whole path of the folder or file that the entry is labelled after. It stays when a team renames its program.
fn hand_in_path(entry: &Entry) -> PathBuf {
    let path = Path::new(label::split_params(&entry.name).0);
    let label = label::split_params(&entry.label).0;
    let hand_in = path.ancestors().find(|folder| folder.ends_with(label)).unwrap_or(path);
    let parent = files::identity(&Path::new(".").join(hand_in.parent().unwrap_or(hand_in)));
    parent.join(hand_in.file_name().unwrap_or_default())
}

/// The entry's label, in its own script, as a name that every file system allows.
fn file_stem(entry: &Entry) -> String {
    let path = Path::new(label::split_params(&entry.name).0);
    let is_named_file = path == Path::new(&entry.file) && path.ends_with(label::split_params(&entry.label).0);
    // Many teams have a `colony.ant`, so a file that was named alone is known by its folder too.
    let whose = match path.parent().and_then(Path::file_name) {
        Some(folder) if is_named_file && entry.label != entry.name => {
            format!("{}/{}", folder.display(), entry.label)
        }
        _ => entry.label.clone(),
    };
    // The prefix keeps clear of hidden files, and of names such as `con` that Windows reserves.
    let mut stem = "entry-".to_owned();
    for letter in whose.nfc() {
        if stem.len() >= MAX_STEM {
            break;
        }
        let is_forbidden = letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        stem.push(if is_forbidden { '-' } else { letter });
    }
    stem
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
        "antsc's verdict on {}\n{}\n{}",
        printable(&entry.name),
        printable(&verdict(entry)),
        String::from_iter(messages)
    )
}
