//! Leaves out the problems that the editor already shows from `cargo check`.
//!
//! The macros report their mistakes to rustc, so Cargo lists those of a saved Rust file. That leaves the server the
//! mistakes that have been typed since the last save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ant_core::Source;
use ant_ide::cargo::manifest_of;
use ant_ide::{Problem, is_rust};

use crate::documents::Document;

/// Remembers which problems `cargo check` reports.
#[derive(Default)]
pub struct CargoCheck {
    /// The problems that each Rust file had when its text last equalled the text on the disk.
    saved: HashMap<PathBuf, Vec<Problem>>,
}

impl CargoCheck {
    /// Removes from a file's problems those that Cargo reports. `document` is the file, if it is open.
    pub fn remove_reported(&mut self, file: &Path, document: Option<&Document>, problems: &mut Vec<Problem>) {
        if !is_rust(file) || manifest_of(file).is_none() {
            return;
        }
        if document.is_none_or(|document| is_on_disk(file, &document.text)) {
            self.saved.insert(file.to_owned(), std::mem::take(problems));
            return;
        }
        // An edit can move a problem, so problems are matched by message and not by position.
        for saved in self.saved.get(file).into_iter().flatten() {
            if let Some(index) = problems.iter().position(|problem| problem.message == saved.message) {
                problems.remove(index);
            }
        }
    }
}

/// Returns whether `text` is the saved text of `file`. It compares sources and not bytes, because an editor may hide a
/// byte order mark or change the line ends.
fn is_on_disk(file: &Path, text: &str) -> bool {
    Source::read(file).is_ok_and(|saved| saved.text() == Source::new(saved.name(), text).text())
}
