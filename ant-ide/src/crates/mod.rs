//! Finds the `ant_module!` that a `use routes::nav` means, as rustc would, without building anything.
//!
//! It follows `mod`, `use` and `extern crate` through the text of each crate. It does not expand macros or weigh
//! `cfg`s, so it misses a module that another macro declares.

mod items;
mod resolve;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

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
}

impl CrateGraph {
    /// The module that `path` leads to in the file `user`, which is a Rust file or one that a macro takes in.
    ///
    /// Files are read through `files`. Its error is of the kind `NotFound` if there is no such module.
    pub fn module(&self, user: &Path, path: &str, files: &Loader) -> io::Result<Source> {
        let user = files(user)?;
        let mut resolver = Resolver::new(self, files);
        let mut found = Vec::new();
        for scope in resolver.scopes_of(&user, path) {
            found.extend(resolver.module(scope, path));
        }
        found.dedup_by(|a: &mut Source, b| a.identity() == b.identity());
        match found.len() {
            0 | 1 => found.pop().ok_or(io::ErrorKind::NotFound.into()),
            _ => Err(io::Error::other(
                "it means different modules in different places; write the path from `crate`",
            )),
        }
    }
}
