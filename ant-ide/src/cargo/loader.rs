//! A loader that finds the `ant_module!` that a `use routes::nav` means, in the crates that Cargo describes.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ant_core::Source;
use ant_core::loader::{LoadError, Loader, Request};

use super::cache::CrateCache;
use super::metadata::manifest_of;
use crate::paths::canonical_path;

/// Returns a loader that finds files as `files` does, and the `ant_module!`s of Rust crates too. It reads their text
/// through `files`, and runs Cargo only when a program uses such a module.
pub fn with_modules(files: Arc<dyn Loader>) -> Arc<dyn Loader> {
    static CRATES: LazyLock<Arc<CrateCache>> = LazyLock::new(Arc::default);
    CRATES.loader(files)
}

impl CrateCache {
    /// Returns a loader like that of [`with_modules`], which gets its crates from this cache.
    pub fn loader(self: &Arc<Self>, files: Arc<dyn Loader>) -> Arc<dyn Loader> {
        Arc::new(WithModules { files, crates: Arc::clone(self) })
    }
}

struct WithModules {
    files: Arc<dyn Loader>,
    crates: Arc<CrateCache>,
}

impl Loader for WithModules {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        self.files.read(path)
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        self.files.list(importer, folder)
    }

    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        let (Request::Module(path), Some(file)) = (request, importer.path()) else {
            return self.files.load(importer, request);
        };
        let file = canonical_path(&std::path::absolute(file)?);
        let manifest = manifest_of(&file).ok_or(LoadError::NoSuchModule)?;
        // Reading the manifest through the loader makes an editor watch it.
        let graph = self.crates.graph(&manifest, self.files.read(&manifest)?.text())?;
        graph.module_with_scans(importer, path, &*self.files, &self.crates.scans)
    }
}
