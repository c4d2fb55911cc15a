//! Functions on the paths of source files.

use std::path::{Component, Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;

/// Returns a file's identity: its path with every link and `..` resolved, whether or not the file exists yet. All the
/// absolute paths of one file have the same identity.
///
/// A path without a root, such as `std::walk` or `untitled:1`, is returned unchanged.
pub fn identify(path: &Path) -> PathBuf {
    if !path.has_root() {
        return path.to_owned();
    }
    path.canonicalize().unwrap_or_else(|_| {
        let mut folder = path.parent().map(identify).unwrap_or_default();
        match path.components().next_back() {
            Some(Component::ParentDir) => drop(folder.pop()),
            last => folder.extend(last),
        }
        folder
    })
}

/// Returns the name and the text of the standard library's module for a path such as `std::walk`.
pub fn standard_module(path: &Path) -> Option<(&'static str, &'static str)> {
    let wanted = path.to_str()?.strip_prefix("std::")?;
    STANDARD_LIBRARY.iter().copied().find(|&(name, _)| name == wanted)
}

/// Returns whether a path has the extension `rs`, in any letter case.
pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

/// Returns the last component of a path, for use in a message.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
