//! Extracts the values of numbers, quoted texts and kept comments.

use std::num::IntErrorKind;

use crate::syntax::token::FRAGMENT_MARKS;

/// Returns the value of a number without its sign, or [`u64::MAX`] if it is larger than that. Returns `None`
/// if `word` is not a number.
pub(in crate::syntax) fn magnitude(word: &str) -> Option<u64> {
    let digits = word.replace('_', "");
    let (radix, digits) = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((radix, digits.strip_prefix(prefix)?)))
        .unwrap_or((10, &digits));
    match u64::from_str_radix(digits, radix) {
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(u64::MAX),
        parsed => parsed.ok(),
    }
}

/// Returns the words of a kept comment, on one line.
pub fn comment_text(token: &str) -> String {
    let inner = token.trim_matches('#').trim();
    let quoted = text_length(inner) == Some(inner.len());
    let words = if quoted { unquote(inner) } else { inner.replace(FRAGMENT_MARKS, "") };
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns the content of a quoted text. An escaped line break or tab becomes a space.
pub(crate) fn unquote(token: &str) -> String {
    let mut chars = token[1..token.len() - 1].chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        let escaped = if c == '\\' { chars.next() } else { None };
        match escaped {
            None => text.push(c),
            Some('n' | 'r' | 't' | '\n') => text.push(' '),
            Some(escaped @ ('"' | '\'' | '\\')) => text.push(escaped),
            Some(other) => text.extend([c, other]),
        }
    }
    text
}

/// Returns the length of the quoted text that `rest` starts with, quotes included.
pub(super) fn text_length(rest: &str) -> Option<usize> {
    let mut chars = rest.strip_prefix('"')?.char_indices();
    loop {
        match chars.next()? {
            (at, '"') => return Some(at + 2),
            (_, '\\') => {
                chars.next();
            }
            _ => {}
        }
    }
}
