//! What an editor asks of a [`Workspace`](crate::Workspace), one question to a file.

pub mod completion;
pub mod costs;
pub mod diagnostics;
pub mod formatting;
mod glossary;
pub mod highlight;
pub mod hover;
pub mod navigation;
mod occurrences;
pub mod outline;
pub mod rename;
pub mod signature;
