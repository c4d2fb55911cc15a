//! Checks that keep private files out of the public site, and our own output out of a folder of hand-ins.

use std::path::{Component, Path, PathBuf};

use crate::output_folder::OutputError;

/// Fails if `path` is in the site. `flag` is the command-line flag or argument that chose `path`.
pub fn check_outside_site(path: &Path, site: &Path, flag: &'static str) -> Result<(), OutputError> {
    if resolve(path).starts_with(resolve(site)) {
        return Err(OutputError::InsideSite { path: path.to_owned(), flag });
    }
    Ok(())
}

/// Fails if the folder `output` is in a folder of hand-ins, where the next run would take it for a team's.
pub fn check_outside_class(output: &Path, class: &Path, flag: &'static str) -> Result<(), OutputError> {
    if resolve(output).starts_with(resolve(class)) {
        return Err(OutputError::InsideClass { path: output.to_owned(), class: class.to_owned(), flag });
    }
    Ok(())
}

/// Returns the default folder for a site's private files, such as `site-notes` for the `kind` "notes".
///
/// The folder is in the current directory, since the one that holds the site may be published too.
pub fn default_private_folder(site: &Path, kind: &str) -> PathBuf {
    format!("{}-{kind}", resolve(site).file_name().unwrap_or_default().display()).into()
}

/// Returns the absolute path without links or `..`. Unlike `canonicalize`, it takes a path that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}
