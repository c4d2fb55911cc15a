//! Tools for people who write the ant language, as plain functions of text.
//!
//! This crate knows no protocol and starts no thread. Without features it starts no process either, and so it also runs
//! in a browser. The feature `disk` adds searching and changing files, and the feature `cargo` adds running Cargo.
//!
//! Each query of an editor, such as [`hover`] or [`rename`], is a function of a [`Workspace`]:
//!
//! ```
//! use std::path::Path;
//! use std::sync::Arc;
//!
//! use ant_core::loader::Disk;
//! use ant_ide::{Position, Workspace, hover};
//!
//! let mut workspace = Workspace::new(Arc::new(Disk));
//! let file = Path::new("unsaved.ant");
//! workspace.edit(file, "fun spin(side) { turn side } spin(");
//! let found = hover(&workspace, file, Position { line: 0, column: 30 }).unwrap();
//! assert_eq!(found.code, "fun spin(side: Side)");
//! ```

#![warn(missing_debug_implementations)]

#[cfg(feature = "cargo")]
pub mod cargo;
pub mod crates;
mod diff;
#[cfg(feature = "disk")]
pub mod disk;
pub mod embedded;
pub mod format;
mod paths;
mod position;
mod queries;
mod workspace;

pub use diff::{LineEdit, line_edits};
pub use paths::{canonical_path, is_rust, standard_module};
pub use position::{Change, Location, Position, Range};
pub use queries::completion::{Completion, CompletionKind, Completions, completions};
pub use queries::costs::{Lens, lenses};
pub use queries::diagnostics::{Problem, QuickFix, diagnostics};
pub use queries::formatting::formatting;
pub use queries::highlight::{Class, Highlight, highlights};
pub use queries::hover::{Hover, hover};
pub use queries::navigation::{Reference, definition, references, references_in_file, type_definition};
pub use queries::outline::{Symbol, folds, outline, search_symbols};
pub use queries::rename::{RenameError, prepare_rename, rename};
pub use queries::signature::{Signature, signature};
pub use queries::test_blocks::{TestItem, TestJob, tests};
pub use workspace::{AnalysedProgram, MAX_ROOT_PROGRAMS, Workspace};
