//! Leaves out the problems that the editor already shows from `cargo check`.
//!
//! `ant!` and the other macros report their errors to rustc, so `cargo check` lists those of a saved Rust file. This
//! server then reports only the problems that were introduced since the last save. It does so only with the option
//! [`beside_cargo_check`](crate::Options::beside_cargo_check), by which the editor says that it runs `cargo check`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ant_core::Source;
use ant_ide::cargo::manifest_of;
use ant_ide::{Problem, is_rust};

use crate::documents::Document;

/// Remembers this server's own problems for each saved Rust file. Cargo's output is never read: the macros use the same
/// compiler, so `cargo check` is assumed to report the same problems.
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

/// Returns whether `text` is the saved text of `file`. Byte order marks and line ends are normalised first, because
/// an editor may hide the one and change the other.
fn is_on_disk(file: &Path, text: &str) -> bool {
    Source::read(file).is_ok_and(|saved| saved.text() == Source::new(saved.name(), text).text())
}
