//! Lexes the fragments that a `macro_rules!` macro passes in one piece, such as an `$x:expr`.
//!
//! In Rust such a fragment keeps its precedence. Here it gets parentheses where an operator beside it would split
//! it, and nowhere else, since it may be a command, a range or a pattern, which take none.

use super::Lexer;
use crate::syntax::token::TokenKind::{self, *};
use crate::syntax::token::{FRAGMENT_MARKS, Token};

fn is_operator(kind: TokenKind) -> bool {
    matches!(kind, Or | And | EqualEqual | NotEqual | Less | LessEqual | Greater | GreaterEqual)
        || matches!(kind, Plus | Minus | Star | Slash | Mod)
}

impl Lexer<'_, '_> {
    /// Lexes one end of a fragment as a parenthesis. [`Self::drop_needless_marks`] later removes most of
    /// them.
    pub(super) fn fragment_mark(&mut self, mark: char) -> TokenKind {
        self.position += mark.len_utf8();
        self.marks.push(self.lexed.tokens.len());
        if mark == FRAGMENT_MARKS[0] { OpenParen } else { CloseParen }
    }

    /// Removes the parentheses around each fragment that does not need them.
    pub(super) fn drop_needless_marks(&mut self) {
        let tokens = &mut self.lexed.tokens;
        let mut open = Vec::new();
        let mut is_dropped = vec![false; tokens.len()];
        for &mark in &self.marks {
            if tokens[mark].kind == OpenParen {
                open.push(mark);
            } else if let Some(first) = open.pop()
                && !could_be_split(tokens, first, mark)
            {
                is_dropped[first] = true;
                is_dropped[mark] = true;
            }
        }
        for at in (0..tokens.len() - 1).filter(|&at| is_dropped[at]) {
            tokens[at + 1].starts_line |= tokens[at].starts_line;
        }
        let mut is_dropped = is_dropped.into_iter();
        tokens.retain(|_| is_dropped.next() == Some(false));
    }
}

/// Returns whether, without its parentheses, a neighbouring token would bind to only a part of the fragment
/// between the tokens `open` and `close`.
fn could_be_split(tokens: &[Token], open: usize, close: usize) -> bool {
    let before = open.checked_sub(1).map_or(End, |before| tokens[before].kind);
    let after = tokens[close + 1].kind;
    // A fragment that directly follows a name, a number or a bracket is an operand of `sense` or of `Marker`.
    let must_be_atom = matches!(before, Not | Sense | Flip | Name | Number | CloseParen | CloseBracket);
    let is_bound =
        must_be_atom || is_operator(before) || is_operator(after) || matches!(after, Dot | OpenBracket);
    // A path may have the arguments of its call after it.
    let is_callee = tokens[close - 1].kind == Name && after == OpenParen && before != Sense;
    is_bound && !is_callee && tokens[open + 1].kind.starts_expression()
}
