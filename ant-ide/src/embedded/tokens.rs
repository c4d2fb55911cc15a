//! Splits any text into Rust's tokens, even if it is half typed.

use std::ops::Range;

use ra_ap_rustc_lexer::{Cursor, FrontmatterAllowed, LiteralKind, TokenKind};

pub struct Token<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// Whether the token is an identifier or a keyword.
    pub is_word: bool,
    /// Whether the token is the first on its line.
    pub starts_line: bool,
    /// The length of the white space at the start of the token's line.
    pub indent: usize,
}

impl Token<'_> {
    /// Returns the matching closing bracket, if this token is an opening bracket.
    pub fn closing_bracket(&self) -> Option<&'static str> {
        match self.text {
            "(" => Some(")"),
            "[" => Some("]"),
            "{" => Some("}"),
            _ => None,
        }
    }

    /// Returns the string that this token stands for, if it is a valid string literal.
    pub fn string_value(&self) -> Option<String> {
        if let Some(raw) = self.text.strip_prefix('r') {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
        }
        let escaped = self.text.strip_prefix('"')?.strip_suffix('"')?;
        let mut chars = Vec::new();
        rustc_literal_escaper::unescape_str(escaped, |_, result| match result {
            // A warning, such as one about a line continuation, stands for no character.
            Err(problem) if !problem.is_fatal() => {}
            result => chars.push(result.ok()),
        });
        chars.into_iter().collect()
    }
}

/// Returns the tokens of `text`, without white space and comments.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut starts_line = true;
    let mut indent = 0;
    let mut has_cut_string = false;
    while start < text.len() {
        let rest = &text[start..];
        let token = Cursor::new(rest, FrontmatterAllowed::No).advance_token();
        let length = match token.kind {
            // A string that is being typed is taken to end with its line. Only the first such string is cut, because
            // the lexer reads to the end of the file for each, which could take quadratic time.
            TokenKind::Literal {
                kind: LiteralKind::Str { terminated: false } | LiteralKind::CStr { terminated: false },
                ..
            } if !has_cut_string => {
                has_cut_string = true;
                rest.find('\n').unwrap_or(rest.len())
            }
            // Edition 2024 reserves `#"` and `##`. In earlier editions the `#` is a token of its own.
            TokenKind::GuardedStrPrefix => 1,
            _ => token.len as usize,
        };
        let text = &rest[..length];
        match token.kind {
            TokenKind::Whitespace => {
                if let Some((_, indentation)) = text.rsplit_once('\n') {
                    starts_line = true;
                    indent = indentation.len();
                } else if start == 0 {
                    indent = text.len();
                }
            }
            TokenKind::LineComment { .. } | TokenKind::BlockComment { .. } => {}
            kind => {
                // An unknown prefix is an identifier that touches a quote or a `#`, as in `use"nav.ant"`.
                let is_word =
                    matches!(kind, TokenKind::Ident | TokenKind::RawIdent | TokenKind::UnknownPrefix);
                tokens.push(Token { text, bytes: start..start + length, is_word, starts_line, indent });
                starts_line = false;
            }
        }
        start += length;
    }
    tokens
}

/// Returns whether every bracket has a matching bracket.
pub fn are_balanced(tokens: &[Token]) -> bool {
    let mut expected = Vec::new();
    for token in tokens {
        if let Some(closing) = token.closing_bracket() {
            expected.push(closing);
        } else if matches!(token.text, ")" | "]" | "}") && expected.pop() != Some(token.text) {
            return false;
        }
    }
    expected.is_empty()
}
