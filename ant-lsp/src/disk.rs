//! Finds the files that may hold programs, and notices when they change.
//!
//! Changes are found by comparing modification times and sizes. A file watcher's events can arrive after the request
//! that needs them, and are not available on network disks or from every client.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

use ant_core::{Loader, Source};
use ant_ide::canonical_path;
use ant_ide::disk::{is_source, search};

/// The most files and folders that are searched under one folder of the workspace.
pub const MAX_ENTRIES: usize = 200_000;

/// A file's modification time and size.
type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The stamp that each known file had just before it was read, by the file's canonical path. Clones share the stamps.
#[derive(Clone, Default)]
pub struct DiskState(Arc<Mutex<HashMap<PathBuf, Stamp>>>);

impl DiskState {
    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.0.lock().expect("no thread panics while it holds the lock")
    }

    /// Returns a loader that reads regular files and records their stamps.
    pub fn loader(&self) -> Arc<dyn Loader> {
        let disk = self.clone();
        Arc::new(move |path: &Path| {
            if !path.has_root() {
                return Err(io::Error::other("this document is in no folder until it is saved"));
            }
            // Reading a pipe or a terminal might never end.
            if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                return Err(io::Error::other("it is not a file"));
            }
            if let Some(stamp) = stamp(path) {
                disk.stamps().entry(canonical_path(path)).or_insert(stamp);
            }
            Source::read(path)
        })
    }

    /// Returns the paths whose files were created, changed or removed since their stamps were recorded, and updates
    /// the stamps.
    pub fn changed(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let mut stamps = self.stamps();
        let has_changed = |path: &PathBuf| match stamp(path) {
            None => stamps.remove(&canonical_path(path)).is_some(),
            Some(now) => stamps.insert(canonical_path(path), now) != Some(now),
        };
        paths.into_iter().filter(has_changed).collect()
    }

    /// Drops a file's stamp. The file gets a new one when it is next read.
    pub fn forget(&self, path: &Path) {
        self.stamps().remove(&canonical_path(path));
    }

    pub fn clear(&self) {
        self.stamps().clear();
    }

    /// Returns every file that existed when it was last checked.
    pub fn known(&self) -> Vec<PathBuf> {
        self.stamps().keys().cloned().collect()
    }
}

/// The result of searching one folder.
pub struct FoundSources {
    pub files: Vec<PathBuf>,
    /// False if the search stopped at [`MAX_ENTRIES`].
    pub is_complete: bool,
}

/// Finds the `.ant` and `.rs` files under `folder`, at most `depth` levels down.
pub fn sources_in(folder: &Path, depth: usize) -> FoundSources {
    let mut paths = search(folder, depth).flatten();
    let files = paths.by_ref().take(MAX_ENTRIES).filter(|path| is_source(path)).collect();
    FoundSources { files, is_complete: paths.next().is_none() }
}
