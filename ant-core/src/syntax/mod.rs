//! The lexer turns text into [tokens](token), and the parser turns those into a [syntax tree](ast).
//!
//! Every text gives a tree, even if it has errors. Nothing here resolves names or reads other files.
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
pub mod drawing;
pub(crate) mod lexer;
pub(crate) mod literal;
pub(crate) mod parser;
pub(crate) mod print;
pub mod token;
mod walk;

pub(crate) use ast::MAX_NESTING;
#[doc(hidden)]
pub use literal::escaped;

use crate::base::{Budget, Cancel, Diagnostic, Log, MAX_STATES, Source};

/// Parses one text, and returns its tree and its syntax errors. All spans are in file 0.
pub fn parse(source: &Source) -> (ast::File, Vec<Diagnostic>) {
    let budget = Budget::new(MAX_STATES, Cancel::default());
    let mut log = Log::new(&budget);
    let file = parser::parse(0, source, &mut parser::ParseSession::default(), &mut log);
    (file, log.diagnostics)
}
