//! Prints a profile as tables, or as annotated source.

mod code;
pub mod many_matches;
pub mod one_match;

pub use code::CodeUse;
