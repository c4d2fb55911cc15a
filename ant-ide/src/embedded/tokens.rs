//! Rust's tokens, from any text.

use std::ops::Range;

use rustc_lexer::{LiteralKind, TokenKind, first_token};

pub struct Token<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    pub is_word: bool,
    pub starts_line: bool,
    /// The width of the white space that its line starts with.
    pub indent: usize,
}

impl Token<'_> {
    /// The bracket that closes this one.
    pub fn partner(&self) -> Option<&'static str> {
        [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|pair| pair.0 == self.text).map(|pair| pair.1)
    }

    /// The content of a string.
    pub fn string(&self) -> Option<String> {
        if let Some(raw) = self.text.strip_prefix('r') {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
        }
        let mut chars = Vec::new();
        let escaped = self.text.strip_prefix('"')?.strip_suffix('"')?;
        rustc_lexer::unescape::unescape_str(escaped, &mut |_, char| chars.push(char.ok()));
        chars.into_iter().collect()
    }
}

/// Everything but white space and comments.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut start, mut starts_line, mut indent) = (0, true, 0);
    let mut may_cut_string = true;
    while start < text.len() {
        // The lexer is older than `cr"..."`, which ends as `r"..."` does.
        start += usize::from(["cr\"", "cr#"].iter().any(|prefix| text[start..].starts_with(prefix)));
        let rest = &text[start..];
        let rustc_lexer::Token { kind, mut len } = first_token(rest);
        // A string that is being typed ends with its line. Cutting more than one could take quadratic time.
        if matches!(kind, TokenKind::Literal { kind: LiteralKind::Str { terminated: false }, .. })
            && std::mem::take(&mut may_cut_string)
        {
            len = rest.find('\n').unwrap_or(len);
        }
        let (text, bytes) = (&rest[..len], start..start + len);
        match kind {
            TokenKind::Whitespace => {
                if let Some((_, spaces)) = text.rsplit_once('\n').or((start == 0).then_some(("", text))) {
                    (starts_line, indent) = (true, spaces.len());
                }
            }
            TokenKind::LineComment | TokenKind::BlockComment { .. } => {}
            _ => {
                let is_word = matches!(kind, TokenKind::Ident | TokenKind::RawIdent);
                tokens.push(Token { text, bytes, is_word, starts_line, indent });
                starts_line = false;
            }
        }
        start += len;
    }
    tokens
}

pub fn are_balanced(tokens: &[Token]) -> bool {
    let mut awaited = Vec::new();
    let all_match = tokens.iter().all(|token| {
        awaited.extend(token.partner());
        !matches!(token.text, ")" | "]" | "}") || awaited.pop() == Some(token.text)
    });
    all_match && awaited.is_empty()
}
