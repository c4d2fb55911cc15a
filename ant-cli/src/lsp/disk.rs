//! Finds the files that may hold programs, and notices when they change.
//!
//! It compares times and sizes. Unlike a watcher's events, those are never late for the request that needs them, and
//! they work on a network's disks and with every client.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

use ant_core::{Loader, Source};
use ant_ide::disk::{is_source, search};
use ant_ide::identify;

/// The most files and folders that are looked at in one folder of the workspace.
pub const MAX_ENTRIES: usize = 200_000;

type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The stamp that each file had before it was read, by its identity.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<HashMap<PathBuf, Stamp>>>);

impl Disk {
    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.0.lock().expect("nothing panics with the lock")
    }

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
                disk.stamps().entry(identify(path)).or_insert(stamp);
            }
            Source::read(path)
        })
    }

    /// Those of the files that are new, changed or gone since they were last read or asked about.
    pub fn changed(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let mut stamps = self.stamps();
        let has_changed = |path: &PathBuf| match stamp(path) {
            None => stamps.remove(&identify(path)).is_some(),
            Some(now) => stamps.insert(identify(path), now) != Some(now),
        };
        paths.into_iter().filter(has_changed).collect()
    }

    /// Every file that was there when it was last looked at.
    pub fn known(&self) -> Vec<PathBuf> {
        self.stamps().keys().cloned().collect()
    }
}

/// The `.ant` and `.rs` files down to some depth, and whether that is all of them.
pub fn sources_in(folder: &Path, depth: usize) -> (Vec<PathBuf>, bool) {
    let mut paths = search(folder, depth).flatten();
    let sources = paths.by_ref().take(MAX_ENTRIES).filter(|path| is_source(path)).collect();
    (sources, paths.next().is_none())
}
