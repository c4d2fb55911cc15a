//! What every phase stands on: text and places in it, files, diagnostics, the budget and ids.

mod code;
pub mod confined;
mod diagnostic;
pub mod loader;
mod report;
mod source;
mod sources;
mod span;
pub mod suggest;
pub mod wording;

pub use code::Code;
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use loader::Loader;
pub use report::{MAX_DIAGNOSTICS, MAX_ERRORS, Report};
pub use source::{MAX_SOURCE_BYTES, Source};
pub use sources::{Location, Sources};
pub use span::{FileId, Span};
