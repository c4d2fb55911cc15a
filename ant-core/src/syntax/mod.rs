//! From text to [tokens](token), and from those to [a tree](ast) of what was written.
//!
//! Every text gives a tree. Nothing here knows what a name means, or that other files exist.
//!
//! This module is for tools, such as formatters. It grows with the language, so any release may change it.
//!
//! ```
//! use ant_core::Source;
//! use ant_core::syntax::{ast::CommandKind, parse};
//!
//! let (file, errors) = parse(&Source::new("half.ant", "loop { turn "));
//! assert!(matches!(file.block.commands[0].kind, CommandKind::Loop(_)));
//! assert_eq!(errors.len(), 2);
//! ```

pub mod ast;
pub(crate) mod lexer;
pub(crate) mod parser;
pub(crate) mod print;
pub mod token;
mod walk;

use crate::base::{Budget, Cancel, Diagnostic, Log, MAX_STATES, Source};

/// How deep blocks, brackets and operators may nest. Every later pass relies on it to recurse.
pub(crate) const MAX_NESTING: usize = 200;

/// The tree of one text, and its errors of syntax. Its spans are in file 0.
pub fn parse(source: &Source) -> (ast::File, Vec<Diagnostic>) {
    let budget = Budget::new(MAX_STATES, Cancel::default());
    let mut log = Log::new(&budget);
    (parser::parse(0, source, &mut parser::Shared::default(), &mut log), log.diagnostics)
}
