//! What another macro passed in one piece, such as an `$x:expr`.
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
    /// For now, each end of a fragment is a parenthesis.
    pub(super) fn fragment_mark(&mut self, mark: char) -> TokenKind {
        self.at += mark.len_utf8();
        self.marks.push(self.lexed.tokens.len());
        if mark == FRAGMENT_MARKS[0] { OpenParen } else { CloseParen }
    }

    pub(super) fn drop_needless_marks(&mut self) {
        let tokens = &mut self.lexed.tokens;
        let (mut open, mut is_dropped) = (Vec::new(), vec![false; tokens.len()]);
        for &mark in &self.marks {
            if tokens[mark].kind == OpenParen {
                open.push(mark);
            } else if let Some(first) = open.pop().filter(|&first| !could_be_split(tokens, first, mark)) {
                for dropped in [first, mark] {
                    is_dropped[dropped] = true;
                }
            }
        }
        for at in (0..tokens.len() - 1).filter(|&at| is_dropped[at]) {
            tokens[at + 1].starts_line |= tokens[at].starts_line;
        }
        let mut is_dropped = is_dropped.into_iter();
        tokens.retain(|_| is_dropped.next() == Some(false));
    }
}

fn could_be_split(tokens: &[Token], open: usize, close: usize) -> bool {
    let (before, after) =
        (open.checked_sub(1).map_or(End, |before| tokens[before].kind), tokens[close + 1].kind);
    // After another operand, it is one of those of a `sense` or a `Marker`.
    let takes_one_word = matches!(before, Not | Sense | Flip | Name | Number | CloseParen | CloseBracket);
    let is_bound =
        takes_one_word || is_operator(before) || is_operator(after) || matches!(after, Dot | OpenBracket);
    // A path may have the arguments of its call after it.
    let is_callee = tokens[close - 1].kind == Name && after == OpenParen && before != Sense;
    is_bound && !is_callee && tokens[open + 1].kind.starts_expression()
}
