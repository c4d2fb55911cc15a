//! The queries that an editor makes of a [`Workspace`](crate::Workspace). Each module has one query, or a few related
//! ones.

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
pub mod test_blocks;
