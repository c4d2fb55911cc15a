//! A loader that finds the `ant_module!` that a `use routes::nav` means, in the crates that Cargo describes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ant_core::Source;
use ant_core::loader::{LoadError, Loader, Request};

use super::graph;
use super::metadata::manifest_of;
use crate::crates::CrateGraph;
use crate::paths::canonical_path;

/// How long an incomplete graph is kept before Cargo is asked again.
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

/// Returns a loader that finds files as `files` does, and the `ant_module!`s of Rust crates too. It reads their text
/// through `files`, and runs Cargo only when a program uses such a module.
pub fn with_modules(files: Arc<dyn Loader>) -> Arc<dyn Loader> {
    Arc::new(WithModules(files))
}

struct WithModules(Arc<dyn Loader>);

impl Loader for WithModules {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        self.0.read(path)
    }

    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        match (request, importer.path()) {
            (Request::Module(path), Some(file)) => {
                graph_around(file, &*self.0)?.module(importer, path, &*self.0)
            }
            _ => self.0.load(importer, request),
        }
    }
}

/// The result of asking Cargo about one manifest, with the text that the manifest had at that time.
struct CachedGraph {
    manifest: PathBuf,
    text: String,
    graph: Result<Arc<CrateGraph>, String>,
    created: Instant,
}

impl CachedGraph {
    /// Returns whether to ask Cargo again. A failure may go away, for example after `cargo fetch`, but an editor must
    /// not run Cargo at every keystroke.
    fn is_worth_retrying(&self) -> bool {
        let is_complete =
            |graph: &Arc<CrateGraph>| graph.crates.iter().all(|each| each.unavailable.is_empty());
        !self.graph.as_ref().is_ok_and(is_complete) && self.created.elapsed() > RETRY_INTERVAL
    }
}

static CACHE: Mutex<Vec<CachedGraph>> = Mutex::new(Vec::new());

fn graph_around(file: &Path, files: &dyn Loader) -> Result<Arc<CrateGraph>, LoadError> {
    let file = canonical_path(&std::path::absolute(file)?);
    let manifest = manifest_of(&file).ok_or(LoadError::NoSuchModule)?;
    // Reading the manifest through the loader makes an editor watch it.
    let text = files.read(&manifest)?.text().to_owned();
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    cache.retain(|cached| {
        let is_outdated = cached.manifest == manifest && cached.text != text;
        !is_outdated && !cached.is_worth_retrying()
    });
    let graph = match cache.iter().find(|cached| cached.manifest == manifest) {
        Some(cached) => cached.graph.clone(),
        None => {
            let graph = graph::around(&manifest).map(Arc::new);
            cache.push(CachedGraph { manifest, text, graph: graph.clone(), created: Instant::now() });
            graph
        }
    };
    Ok(graph.map_err(io::Error::other)?)
}
