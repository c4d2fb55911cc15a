//! Keeps what Cargo has said about each manifest, and decides when to ask again.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

use ant_core::loader::LoadError;

use super::graph;
use crate::crates::{CrateGraph, ScanCache};

/// How long an incomplete graph is kept before Cargo is asked again.
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

/// The crates around each manifest that has been asked about. By default a loader runs Cargo itself, and waits for it.
///
/// ```
/// use std::sync::{Arc, mpsc};
///
/// use ant_core::loader::Disk;
/// use ant_ide::Workspace;
/// use ant_ide::cargo::CrateCache;
///
/// let (sender, runs) = mpsc::channel();
/// let crates = Arc::new(CrateCache::in_background(move |run| sender.send(run).unwrap()));
/// let mut workspace = Workspace::new(Arc::new(Disk)).with_modules(move |files| crates.loader(files));
/// // An editor finishes each run on another thread.
/// for run in runs.try_iter() {
///     workspace.reload_programs_of(&run.finish());
/// }
/// ```
#[derive(Default)]
pub struct CrateCache {
    start: Option<Box<dyn Fn(CargoRun) + Send + Sync>>,
    entries: Mutex<HashMap<PathBuf, Entry>>,
    pub(super) scans: ScanCache,
}

/// The latest run of Cargo for one manifest.
struct Entry {
    /// The text that the manifest had when the run was started.
    text: String,
    run: CargoRun,
    /// The answer of the run before, if this run is only a retry. It serves until this run has finished.
    previous: Option<Answer>,
}

/// A run of Cargo that a program is waiting for.
#[derive(Clone, Debug)]
pub struct CargoRun {
    manifest: PathBuf,
    answer: Arc<OnceLock<Answer>>,
}

#[derive(Clone, Debug)]
struct Answer {
    graph: Result<Arc<CrateGraph>, String>,
    received: Instant,
}

impl CrateCache {
    /// Creates a cache whose loaders never wait for Cargo. They pass each run to `start`, and answer
    /// [`LoadError::Pending`] until someone has [finished](CargoRun::finish) it.
    pub fn in_background(start: impl Fn(CargoRun) + Send + Sync + 'static) -> Self {
        CrateCache { start: Some(Box::new(start)), ..CrateCache::default() }
    }

    /// Forgets all that Cargo has said, and returns the manifests that it was about.
    pub fn clear(&self) -> Vec<PathBuf> {
        self.entries().drain().map(|(manifest, _)| manifest).collect()
    }

    /// Returns the crates around a manifest that now has this text.
    pub(super) fn graph(&self, manifest: &Path, text: &str) -> Result<Arc<CrateGraph>, LoadError> {
        let mut entries = self.entries();
        let old = entries.remove(manifest).filter(|entry| entry.text == text);
        let is_current = old.as_ref().is_some_and(|entry| !entry.run.is_worth_retrying());
        let entry = match old {
            Some(entry) if is_current => entry,
            _ => Entry {
                text: text.to_owned(),
                run: CargoRun { manifest: manifest.to_owned(), answer: Arc::default() },
                previous: old.and_then(|entry| entry.run.answer.get().cloned()),
            },
        };
        let run = entry.run.clone();
        let previous = entry.previous.clone();
        entries.insert(manifest.to_owned(), entry);
        drop(entries);

        let answer = match &self.start {
            None => run.wait().clone(),
            Some(start) => {
                if !is_current {
                    start(run.clone());
                }
                run.answer.get().cloned().or(previous).ok_or(LoadError::Pending)?
            }
        };
        Ok(answer.graph.map_err(io::Error::other)?)
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<PathBuf, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CargoRun {
    /// Runs Cargo and waits for it. Returns the manifest, whose programs should now be
    /// [reloaded](crate::Workspace::reload_programs_of).
    pub fn finish(self) -> PathBuf {
        self.wait();
        self.manifest
    }

    fn wait(&self) -> &Answer {
        self.answer.get_or_init(|| {
            let graph = graph::around(&self.manifest).map(Arc::new);
            Answer { graph, received: Instant::now() }
        })
    }

    /// Returns whether to ask Cargo again. A failure may go away, for example after `cargo fetch`, but an editor must
    /// not run Cargo at every keystroke.
    fn is_worth_retrying(&self) -> bool {
        let Some(Answer { graph, received }) = self.answer.get() else { return false };
        let is_complete =
            |graph: &Arc<CrateGraph>| graph.crates.iter().all(|each| each.unavailable.is_empty());
        received.elapsed() > RETRY_INTERVAL && !graph.as_ref().is_ok_and(is_complete)
    }
}

impl fmt::Debug for CrateCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrateCache").field("manifests", &self.entries().keys()).finish_non_exhaustive()
    }
}
