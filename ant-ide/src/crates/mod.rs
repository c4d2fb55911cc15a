//! Finds the `ant_module!` that a `use routes::nav` means, as rustc would, without building anything.
//!
//! It follows `mod`, `use` and `extern crate` through the text of each crate. It does not expand macros or weigh
//! `cfg`s, so it misses a module that another macro declares.

mod items;
mod resolve;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use ant_core::loader::LoadError;
use ant_core::{Loader, Source};

use resolve::Resolver;

/// The crates of a build, as Cargo would describe them.
#[derive(Clone, Debug, Default)]
pub struct CrateGraph {
    /// Each crate. A dependency is an index into this list.
    pub crates: Vec<Crate>,
}

/// A library, a program, a test or an example.
#[derive(Clone, Debug)]
pub struct Crate {
    /// Its first file, such as `src/lib.rs`, as an absolute path.
    pub root: PathBuf,
    /// The folder of its package.
    pub package: PathBuf,
    /// The crates that it can name, by those names.
    pub dependencies: HashMap<String, usize>,
    /// The dependencies that are not in the graph, each with the reason.
    pub unavailable: HashMap<String, String>,
}

impl CrateGraph {
    /// Returns the module that `path` leads to in `user`, which is the inside of a macro or a file that a macro uses.
    /// It reads Rust files through `files`.
    ///
    /// # Errors
    ///
    /// If there is no such module, or if the path means different modules to the macros that may use the file.
    pub fn module(&self, user: &Source, path: &str, files: &dyn Loader) -> Result<Source, LoadError> {
        let mut resolver = Resolver::new(self, files);
        let mut found = Vec::new();
        for scope in resolver.scopes_of(user) {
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
