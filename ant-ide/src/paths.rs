//! Functions on the paths of source files.

use std::path::{Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;

/// Returns the path with its links, `.` and `..` resolved, so that all the absolute paths of one file give the same
/// result. The file does not have to exist.
///
/// A path without a root, such as `std::walk` or `untitled:1`, names no file and is returned unchanged. A browser has
/// no disk and so no root, and there every path loses its `.` and `..` parts.
pub fn canonical_path(path: &Path) -> PathBuf {
    if path.has_root() || cfg!(target_family = "wasm") {
        ant_core::loader::identify(path)
    } else {
        path.to_owned()
    }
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
