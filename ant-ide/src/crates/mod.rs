//! Finds the `ant_module!` that a `use routes::nav` means, as rustc would, without building anything.
//!
//! The search follows `mod`, `use` and `extern crate` through the text of each crate. It does not expand macros or
//! evaluate `cfg`s, so it misses a module that another macro declares.

mod graph;
mod items;
mod resolve;

use std::io;

use ant_core::loader::LoadError;
use ant_core::{Loader, Source};

pub use graph::{Crate, CrateGraph};
pub(crate) use items::ScanCache;
use resolve::Resolver;

impl CrateGraph {
    /// Returns the module that `path` leads to in `importer`, which is the inside of a macro or a file that a macro
    /// uses. It reads Rust files through `files`.
    ///
    /// # Errors
    ///
    /// Fails if there is no such module, or if the path means different modules to the macros that may use the file.
    pub fn module(&self, importer: &Source, path: &str, files: &dyn Loader) -> Result<Source, LoadError> {
        self.module_with_scans(importer, path, files, &ScanCache::default())
    }

    /// Finds a [module](Self::module), and scans only the files that have changed since they were put in `scans`.
    pub(crate) fn module_with_scans(
        &self,
        importer: &Source,
        path: &str,
        files: &dyn Loader,
        scans: &ScanCache,
    ) -> Result<Source, LoadError> {
        let mut resolver = Resolver::new(self, files, scans);
        let mut found = Vec::new();
        for scope in resolver.scopes_of(importer) {
            found.extend(resolver.module(scope, path));
        }
        found.dedup_by_key(|module| module.key());
        let cause = match (&found[..], resolver.unavailable) {
            _ if resolver.is_ambiguous => {
                "its path has a name that is declared twice, and only rustc can choose".into()
            }
            ([module], _) => return Ok(module.clone()),
            ([], None) => return Err(LoadError::NoSuchModule),
            ([], Some(cause)) => cause,
            _ => "it means different modules in different places; write the path from `crate`".into(),
        };
        Err(io::Error::other(cause).into())
    }
}
