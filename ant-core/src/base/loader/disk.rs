//! Reading the file system.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this loader reads the disk")]

use std::collections::HashMap;
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::interface::{LoadError, Loader};
use crate::base::source::Source;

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
        Ok(Source::from_reader(path.display().to_string(), File::open(path)?)?.at(path))
    }

    /// Sets the path of the file that the text comes from, so that a `use "..."` in the text finds files
    /// beside that file.
    pub fn at(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let canonical_path = path.canonicalize().ok();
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
            Some(text) => {
                Ok(Source::new(path.display().to_string(), text).with_path(path, Some(canonical_path)))
            }
            None => self.base.read(path),
        }
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").field("texts", &self.texts.keys()).finish_non_exhaustive()
    }
}

/// Returns the canonical path of a file: the one path that all the paths of that file have in common.
///
/// Every link is resolved, even if the file or its folders do not exist yet. A path of which no part exists, as in
/// a browser, only loses its `.` and `..` parts.
///
/// ```
/// use std::path::Path;
///
/// use ant_core::loader::identify;
///
/// assert_eq!(identify(Path::new("src/../unsaved.ant")), Path::new(".").canonicalize()?.join("unsaved.ant"));
/// assert_eq!(identify(Path::new("nowhere/lib/../main.ant")), Path::new("nowhere/main.ant"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn identify(path: &Path) -> PathBuf {
    let mut links_left = MAX_LINKS;
    path.canonicalize().unwrap_or_else(|_| resolve_existing_parts(path, &mut links_left))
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
                if let Ok(real) = resolved.canonicalize() {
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
