//! Turns files and folders of hand-ins into the entrants of a tournament, and says why the others are left out.
//!
//! [`Submissions::find`] lists what was handed in. [`Submissions::compile`] then gives the [`Entries`], each with its
//! [`Verdict`]. A broken entry never stops the others.

mod entry;
mod find;
mod submission;

use std::collections::HashSet;
use std::path::PathBuf;

use ant_core::Options;
use rayon::prelude::*;

pub use self::entry::{BrokenEntries, Entries, Entry, EntryLabel, Verdict};
pub use self::find::{FindError, HandInWarning};
pub use self::submission::{CompileError, CompiledEntry, EntryPath, Submission};

/// The entries that were found, before they are compiled.
#[derive(Debug)]
pub struct Submissions {
    submissions: Vec<Submission>,
    /// What the teacher should check in the folders.
    pub warnings: Vec<HandInWarning>,
}

impl Submissions {
    /// Compiles each submission with `options`. A hand-in can read only its own files and the included folders.
    pub fn compile(self, options: &Options) -> Entries {
        let results = self.compilable().par_iter().map(|submission| submission.compile(options)).collect();
        self.into_entries(results)
    }

    /// Returns the submissions that have a file to compile, for a caller that compiles them in its own way.
    pub fn compilable(&self) -> Vec<&Submission> {
        self.submissions.iter().filter(|submission| submission.missing_entry().is_none()).collect()
    }

    /// Gives each submission its verdict. `results` has one item for each [compilable](Self::compilable) submission,
    /// in that order.
    ///
    /// # Panics
    ///
    /// If `results` is too short.
    pub fn into_entries(self, results: Vec<Result<CompiledEntry, CompileError>>) -> Entries {
        // A shell pattern such as `*.ant` names a program's modules too. Only the user's own files can show that
        // another file is a module, or else a hand-in could remove a rival by using it.
        let mut used_files = HashSet::<PathBuf>::new();
        for (submission, result) in self.compilable().into_iter().zip(&results) {
            if !submission.is_hand_in() {
                used_files.extend(submission::used_files(result));
            }
        }

        let mut results = results.into_iter();
        let mut entries = Vec::new();
        let mut modules = Vec::new();
        for submission in self.submissions {
            let result = match submission.missing_entry() {
                Some(cause) => Err(CompileError::Other(format!("{}: {cause}", submission.entry_path()))),
                None => results.next().expect("each compilable submission has a result"),
            };
            let is_used = !submission.is_hand_in() && used_files.contains(&submission.absolute_path.path);
            let has_commands = result.as_ref().is_ok_and(CompiledEntry::has_commands);
            if is_used && !has_commands {
                modules.push(submission.entry_path().to_string());
            } else {
                entries.push(submission.into_entry(result));
            }
        }
        Entries::new(entries, modules)
    }
}
