//! Compares the locations of files and folders, which need not exist yet.

use std::path::{Path, PathBuf};

use ant_core::loader::identify;

use crate::output_folder::OutputError;

/// Checks that a folder which is about to be written would not be mistaken for a hand-in on the next run. The error advises
/// changing `flag`.
///
/// # Errors
///
/// If `output` is inside `hand_ins_folder`.
pub fn check_not_among_hand_ins(
    output: &Path,
    hand_ins_folder: &Path,
    flag: &'static str,
) -> Result<(), OutputError> {
    if resolve(output).starts_with(resolve(hand_ins_folder)) {
        return Err(OutputError::AmongHandIns {
            path: output.to_owned(),
            hand_ins_folder: hand_ins_folder.to_owned(),
            flag,
        });
    }
    Ok(())
}

/// Returns the absolute path without links or `..`. Unlike `canonicalize`, it takes a path that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    identify(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}
