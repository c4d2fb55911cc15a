//! Writes a file for each entry with the compiler's messages, which quote its source and so are private.

use std::path::{Path, PathBuf, is_separator};

use ant_core::Report;
use ant_sim::label;
use ant_sim::text::printable;
use unicode_normalization::UnicodeNormalization;

use crate::entries::{Entries, Entry};
use crate::locations::resolve;
use crate::output_folder::{OutputError, OutputFolder, WrittenFile};

/// The longest stem of a file's name, in bytes. It leaves room for a number and an extension within the usual limit of 255.
const MAX_STEM_BYTES: usize = 200;

/// Writes each entry's file in `folder`, with its verdict and its diagnostics. `render` turns those into text, for
/// which `Report::to_string` will do.
///
/// No file is removed, since the folder may hold the messages of entries that were checked earlier. No file is
/// replaced if it was edited, or was written for another team.
///
/// # Errors
///
/// If the folder cannot be created, or a file cannot be written.
pub fn write(
    folder: &Path,
    entries: &Entries,
    render: impl Fn(&Report) -> String,
) -> Result<Vec<WrittenFile>, OutputError> {
    let folder = OutputFolder::create_private(folder)?;
    let mut files = Vec::new();
    for entry in entries.all() {
        let verdict = entry.verdict.to_string();
        let mut text = format!("antsc's verdict on {}\n{}\n", printable(&entry.name), printable(&verdict));
        if let Some(report) = entry.diagnostics() {
            text += &format!("\n{}\n", render(report));
        }
        let (_, params) = label::split_params(&entry.name);
        let owner = folder.owner(&hand_in_path(entry)) + params;
        files.push(folder.write_text(&file_stem(entry), &owner, &text)?);
    }
    Ok(files)
}

/// Returns the absolute path of the folder or file that an entry is labelled after. Unlike the path of the entry,
/// it stays the same when a team renames its program.
fn hand_in_path(entry: &Entry) -> PathBuf {
    let path = Path::new(label::split_params(&entry.name).0);
    let label = label::split_params(&entry.label).0;
    let hand_in = path.ancestors().find(|folder| folder.ends_with(label)).unwrap_or(path);
    // Only the parent is resolved, so that a link cannot be mistaken for another team's hand-in.
    let parent = resolve(&Path::new(".").join(hand_in.parent().unwrap_or(hand_in)));
    parent.join(hand_in.file_name().unwrap_or_default())
}

/// Turns an entry's label into a name that every file system allows. Letters of any alphabet are kept.
fn file_stem(entry: &Entry) -> String {
    let path = Path::new(label::split_params(&entry.name).0);
    let was_named_by_user = path == Path::new(&entry.file);
    let label_is_file_name =
        path.ends_with(label::split_params(&entry.label).0) && !entry.label.contains(is_separator);
    // Many teams have a `colony.ant`, so a file that is checked alone is named after its folder too.
    let name = match path.parent().and_then(Path::file_name) {
        Some(folder) if was_named_by_user && label_is_file_name => {
            format!("{}/{}", folder.display(), entry.label)
        }
        _ => entry.label.clone(),
    };
    // The prefix avoids hidden files, and names such as `con` that Windows reserves.
    let mut stem = "entry-".to_owned();
    for letter in name.nfc() {
        if stem.len() >= MAX_STEM_BYTES {
            break;
        }
        let is_forbidden = letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        stem.push(if is_forbidden { '-' } else { letter });
    }
    stem
}
