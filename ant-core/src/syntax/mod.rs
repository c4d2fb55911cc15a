//! From text to a syntax tree: [`lexer`], then [`parser`], with [`modules`] following each `use`.

pub mod ast;
pub mod lexer;
pub mod modules;
pub mod parser;
pub mod print;
pub mod token;
