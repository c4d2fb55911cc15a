//! Compares the locations of files and folders, which need not exist yet.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use unicode_normalization::UnicodeNormalization;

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

/// Returns whether `path` would be inside `folder` on any platform. Windows and macOS take several spellings for one name,
/// and cannot be asked about a folder that does not exist yet.
pub fn may_be_inside(path: &Path, folder: &Path) -> bool {
    let loose_parts = |path: &Path| -> Vec<String> {
        let loose =
            |part: &OsStr| part.to_string_lossy().trim_end_matches(['.', ' ']).to_lowercase().nfc().collect();
        resolve(path).iter().map(loose).collect()
    };
    loose_parts(path).starts_with(&loose_parts(folder))
}

/// Returns the absolute path without links or `..`. Unlike `canonicalize`, it takes a path that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    identify(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}
