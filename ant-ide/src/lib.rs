//! Tools for people who write the ant language, as plain functions of text.
//!
//! Nothing here knows a protocol, or starts a thread or a process, so it also runs in a browser.
//!
//! What an editor asks, such as [`hover`] or [`rename`], is a function of a [`Workspace`]:
//!
//! ```
//! use std::path::Path;
//! use std::sync::Arc;
//!
//! use ant_core::loader::Disk;
//! use ant_ide::{Position, Workspace, hover};
//!
//! let (mut workspace, file) = (Workspace::new(Arc::new(Disk)), Path::new("unsaved.ant"));
//! workspace.edit(file, "fun spin(side) { turn side } spin(");
//! let found = hover(&workspace, file, Position { line: 0, column: 30 }).unwrap();
//! assert_eq!(found.code, "fun spin(side: Side)");
//! ```

#![warn(missing_debug_implementations)]

pub mod crates;
#[cfg(feature = "disk")]
pub mod disk;
pub mod embedded;
pub mod format;
mod position;
mod queries;
mod workspace;

pub use position::{Change, Location, Position, Range};
pub use queries::completion::{Completion, CompletionKind, Completions, completions};
pub use queries::costs::{Lens, lenses};
pub use queries::diagnostics::{Problem, QuickFix, diagnostics};
pub use queries::formatting::formatting;
pub use queries::highlight::{Class, Highlight, highlights};
pub use queries::hover::{Hover, hover};
pub use queries::navigation::{Reference, definition, references, same_names, type_definition};
pub use queries::outline::{Symbol, folds, outline, search};
pub use queries::rename::{Refusal, prepare_rename, rename};
pub use queries::signature::{Signature, signature};
pub use workspace::paths::{identify, standard_module};
pub use workspace::{MAX_JUDGES, Program, Workspace};
