//! Asks Cargo about the crates around a file. This module needs the Cargo feature `cargo`.
//!
//! The file's folder is not trusted: Cargo runs none of the folder's programs, writes nothing there, and downloads
//! nothing.
//!
//! ```no_run
//! use std::sync::Arc;
//!
//! use ant_core::loader::Disk;
//! use ant_ide::{Workspace, cargo};
//!
//! // In this workspace, `use routes::nav` finds the `ant_module!` that rustc would find.
//! let workspace = Workspace::new(Arc::new(Disk)).with_modules(cargo::with_modules);
//! ```

mod cache;
mod graph;
mod loader;
mod metadata;

pub use cache::{CargoRun, CrateCache};
pub use loader::with_modules;
pub use metadata::{edition_of, isolated_command, manifest_of};
