//! The types that every phase uses: source text and spans, loaders, diagnostics, the budget and ids.

mod budget;
mod code;
mod collections;
mod diagnostic;
pub mod loader;
mod log;
pub mod markdown;
mod module;
mod options;
mod param_value;
mod report;
mod source;
mod sources;
mod span;
pub mod suggest;
pub mod wording;

pub use budget::{Budget, Limits, STORAGE_COST, StopReason};
pub use code::Code;
pub(crate) use collections::ids;
pub use collections::{EntityRef, Map, PrimaryMap, Set, filled};
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use loader::Loader;
pub use log::Log;
pub(crate) use module::load_from_modules;
pub use module::{BundledFile, Module};
pub use options::{Cancel, MAX_STATES, Options};
pub use param_value::{ParamValue, ParamValues};
pub use report::{MAX_DIAGNOSTICS, MAX_ERRORS, Report};
pub use source::{MAX_SOURCE_BYTES, Source, SourceKey};
pub(crate) use sources::Snapshot;
pub use sources::{Location, Sources};
pub use span::{FileId, Span};
