//! Searches a folder for the user's own source files.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Files that mark a folder as filled by a tool: a cache such as Cargo's `target`, a vendored crate, and a virtual
/// environment of Python's.
const TOOL_MARKERS: [&str; 3] = ["CACHEDIR.TAG", ".cargo-checksum.json", "pyvenv.cfg"];

/// Lists the regular files and the folders under `folder`, down to `max_depth`, in the order of their names.
///
/// It leaves out links, hidden entries, `node_modules`, and other folders that tools fill.
pub fn search(folder: &Path, max_depth: usize) -> impl Iterator<Item = io::Result<PathBuf>> + use<> {
    let walk = WalkDir::new(folder).max_depth(max_depth).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || is_searched(entry)).map(|entry| Ok(entry?.into_path()))
}

fn is_searched(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    if name.as_encoded_bytes().starts_with(b".") {
        return false;
    }
    if entry.file_type().is_dir() {
        return name != "node_modules"
            && !TOOL_MARKERS.iter().any(|marker| entry.path().join(marker).exists());
    }
    entry.file_type().is_file()
}

/// Whether a path is that of a `.ant` or a `.rs` file, in any letter case.
pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["ant", "rs"].iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)) && path.is_file()
}
