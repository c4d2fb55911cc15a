//! The crates of a build, and their dependencies.

use std::collections::HashMap;
use std::path::PathBuf;

/// The crates of a build, as Cargo would describe them.
#[derive(Clone, Debug, Default)]
pub struct CrateGraph {
    /// Every crate. A dependency is an index into this list.
    pub crates: Vec<Crate>,
}

/// A library, a program, a test or an example.
#[derive(Clone, Debug)]
pub struct Crate {
    /// The absolute path of the crate's root file, such as `src/lib.rs`.
    pub root: PathBuf,
    /// The folder of the crate's package.
    pub package: PathBuf,
    /// The index of each dependency, by the name that this crate's code uses for it.
    pub dependencies: HashMap<String, usize>,
    /// The dependencies that are not in the graph, each with the reason.
    pub unavailable: HashMap<String, String>,
}
