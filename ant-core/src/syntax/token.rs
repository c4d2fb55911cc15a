//! The words of the language.

use crate::base::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or a symbol.
    Fixed(&'static str),
    Name,
    Int(i64),
    /// `"text"`
    Text,
    /// `'name`
    Label,
    /// `# words #`
    Comment,
    /// Something that the lexer has already reported.
    Bad,
    End,
}

/// The keywords that start a command and nothing else, where the parser can pick up after an error.
#[rustfmt::skip]
pub const COMMAND_KEYWORDS: &[&str] = &[
    "turn", "mark", "unmark", "drop", "wait", "moven", "pickupn", "movif", "pickupif", "ifn", "while", "repeat",
    "def", "fun", "let", "loop", "for", "break", "continue", "return", "become", "enum", "struct", "type",
    "exactly", "assert", "param", "use",
];

/// The keywords that can start an expression.
pub const EXPRESSION_KEYWORDS: &[&str] =
    &["move", "pickup", "if", "match", "sense", "flip", "true", "false", "not"];

pub const OTHER_KEYWORDS: &[&str] = &["then", "else", "do", "done", "and", "or", "mod", "in"];

/// A symbol comes before any that it starts with.
#[rustfmt::skip]
pub const SYMBOLS: &[&str] = &[
    "..=", "..", "==", "!=", "<=", ">=", "+=", "-=", "->", "=>", "::",
    "{", "}", "(", ")", "[", "]", ";", ",", ":", ".", "=", "<", ">", "+", "-", "*", "/", "!", "|",
];

/// Operators that Rust programmers type from habit, and ours.
pub const RUST_OPERATORS: &[(&str, &str)] = &[("&&", "and"), ("||", "or"), ("%", "mod")];

pub fn keywords() -> impl Iterator<Item = &'static str> {
    [COMMAND_KEYWORDS, EXPRESSION_KEYWORDS, OTHER_KEYWORDS].into_iter().flatten().copied()
}
