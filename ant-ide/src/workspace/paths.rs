//! The names of files.

use std::path::{Component, Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;

/// What all the names of a file have in common: its path with every link resolved, whether or not it is saved yet.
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

/// The name and the text of the module of the standard library that a path such as `std::walk` stands for.
pub fn standard_module(path: &Path) -> Option<(&'static str, &'static str)> {
    let wanted = path.to_str()?.strip_prefix("std::")?;
    STANDARD_LIBRARY.iter().copied().find(|&(name, _)| name == wanted)
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
