//! Reading the file system.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this loader reads the disk")]

use std::collections::HashMap;
use std::fs::File;
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::Arc;
use std::{fmt, io};

use super::interface::{LoadError, Loader};
use crate::base::source::Source;
use crate::base::wording::path_name;

/// The most links that are followed in one path, as on Linux. The limit ends a cycle of links.
pub(super) const MAX_LINKS: usize = 40;

impl Source {
    /// Reads a file. A `use "..."` in it finds files beside it.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, or is larger than 16 MiB.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Source::from_reader(path_name(path), File::open(path)?)?.at(path))
    }

    /// Sets the path of the file that the text comes from, so that a `use "..."` in the text finds files
    /// beside that file.
    pub fn at(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let canonical_path = canonicalize(&path).ok();
        self.with_path(path, canonical_path)
    }
}

/// The loader that reads any file on the disk.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        Ok(Source::read(path)?)
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        Disk::names_in(&importer.path_of_use(folder))
    }
}

impl Disk {
    /// Returns the names in a folder, or none if it cannot be read. The empty path is the current folder.
    #[doc(hidden)]
    pub fn names_in(folder: &Path) -> Vec<String> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// A loader that serves some files from memory, such as an editor's unsaved documents, and asks another
/// loader for the rest.
pub struct Overlay {
    texts: HashMap<PathBuf, Arc<str>>,
    base: Arc<dyn Loader>,
}

impl Overlay {
    /// Creates a loader that serves each of `texts` in place of the file at its path.
    pub fn new(texts: impl IntoIterator<Item = (PathBuf, Arc<str>)>, base: Arc<dyn Loader>) -> Self {
        let texts = texts.into_iter().map(|(path, text)| (identify(&path), text)).collect();
        Overlay { texts, base }
    }
}

impl Loader for Overlay {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        let canonical_path = identify(path);
        match self.texts.get(&canonical_path) {
            Some(text) => Ok(Source::new(path_name(path), text).with_path(path, Some(canonical_path))),
            None => self.base.read(path),
        }
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        let canonical_folder = identify(&Path::new(".").join(importer.path_of_use(folder)));
        let name_in_folder = |path: &PathBuf| {
            Some(path.strip_prefix(&canonical_folder).ok()?.iter().next()?.to_str()?.to_owned())
        };
        self.texts.keys().filter_map(name_in_folder).chain(self.base.list(importer, folder)).collect()
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").field("texts", &self.texts.keys()).finish_non_exhaustive()
    }
}

/// Works like [`std::fs::canonicalize`], but on Windows gives the usual `C:\` or `\\server\` in place of a `\\?\`
/// prefix. Users do not know that prefix, a URI cannot hold it, and it stops `/` from separating names.
///
/// The prefix is removed from every path, however long, so that a file's path always starts with that of its folder.
/// The standard library adds it again when it opens a long path.
///
/// # Errors
///
/// Fails if the path does not exist or cannot be reached.
pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    let mut parts = real.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(real) };
    let usual = match prefix.kind() {
        Prefix::VerbatimDisk(drive) => format!("{}:", char::from(drive)),
        Prefix::VerbatimUNC(server, share) => format!(r"\\{}\{}", server.display(), share.display()),
        _ => return Ok(real),
    };
    Ok(Path::new(&usual).components().chain(parts).collect())
}

/// Returns the canonical path of a file: the one path that all the paths of that file have in common.
///
/// Every link is resolved, even if the file or its folders do not exist yet. A path of which no part exists, as in
/// a browser, only loses its `.` and `..` parts.
///
/// ```
/// use std::path::Path;
///
/// use ant_core::loader::{canonicalize, identify};
///
/// assert_eq!(identify(Path::new("src/../unsaved.ant")), canonicalize(".")?.join("unsaved.ant"));
/// assert_eq!(identify(Path::new("nowhere/lib/../main.ant")), Path::new("nowhere/main.ant"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn identify(path: &Path) -> PathBuf {
    let mut links_left = MAX_LINKS;
    canonicalize(path).unwrap_or_else(|_| resolve_existing_parts(path, &mut links_left))
}

/// Resolves `path` part by part as far as it exists, and appends the other parts without their dots.
fn resolve_existing_parts(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut resolved = PathBuf::new();
    // The number of names at the end of `resolved` that do not exist. The disk is not asked about what is below them.
    let mut missing: usize = 0;
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => {
                resolved.pop();
                missing = missing.saturating_sub(1);
            }
            _ if missing > 0 => {
                resolved.push(part);
                missing += 1;
            }
            _ => {
                resolved.push(part);
                if let Ok(real) = canonicalize(&resolved) {
                    resolved = real;
                } else if *links_left > 0
                    && let Ok(target) = resolved.read_link()
                {
                    *links_left -= 1;
                    resolved = resolve_existing_parts(&resolved.with_file_name(target), links_left);
                } else if matches!(part, Component::Normal(_)) {
                    missing = 1;
                }
            }
        }
    }
    resolved
}
