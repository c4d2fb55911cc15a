//! Privacy through a file's mode.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

/// The bits of a mode that give rights to the group and to everyone.
const OTHERS: u32 = 0o077;

/// Creates a private folder and its parents. A folder that exists stays as it is.
///
/// # Errors
///
/// Fails if the folder cannot be created.
pub fn create_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

/// Takes all rights to a file away from other users.
///
/// # Errors
///
/// Fails if the file's mode cannot be changed.
pub fn make_private(path: &Path) -> io::Result<()> {
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, Permissions::from_mode(mode & !OTHERS))
}

/// Returns whether a file or folder exists, and other users have no right to it.
pub fn is_private(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().mode() & OTHERS == 0)
}
