//! The tokens of a program, each with the comments and the line breaks before it.

use ant_core::Source;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::TokenKind::{self, *};

/// A token with the gap before it. A kept comment is a token to the parser, but here it is a comment in a gap.
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: u32,
    pub gap: Gap<'a>,
}

/// The white space and comments between two tokens.
#[derive(Default)]
pub struct Gap<'a> {
    pub comments: Vec<Comment<'a>>,
    /// How many line breaks follow the last comment, or the token before if there is none.
    pub breaks: usize,
    /// Whether the two tokens touch.
    pub is_tight: bool,
}

pub struct Comment<'a> {
    pub text: &'a str,
    /// How many line breaks come before the comment.
    pub breaks: usize,
    /// The white space between the comment and the previous line break, token or comment.
    pub indent: &'a str,
}

impl Comment<'_> {
    pub fn ends_line(&self) -> bool {
        self.text.starts_with("//")
    }
}

impl<'a> Gap<'a> {
    pub fn has_break(&self) -> bool {
        self.breaks > 0 || self.comments.iter().any(|comment| comment.breaks > 0 || comment.ends_line())
    }

    /// Appends the gap that follows a token which is being removed.
    pub fn append(&mut self, mut next: Gap<'a>) {
        let first = next.comments.first_mut().map_or(&mut next.breaks, |comment| &mut comment.breaks);
        *first = self.breaks.max(*first);
        self.comments.append(&mut next.comments);
        self.breaks = next.breaks;
    }
}

pub fn opens_block(kind: TokenKind) -> bool {
    matches!(kind, OpenBrace | Do)
}

pub fn starts_branch(kind: TokenKind) -> bool {
    opens_block(kind) || matches!(kind, Then | Else)
}

pub fn opens(kind: TokenKind) -> bool {
    opens_block(kind) || matches!(kind, OpenParen | OpenBracket | Settings)
}

pub fn closes(kind: TokenKind) -> bool {
    matches!(kind, CloseBrace | Done | CloseParen | CloseBracket | End)
}

/// Returns the tokens of a file. The last has the kind [`TokenKind::End`].
pub fn tokens<'a>(source: &'a Source, file: &File) -> Vec<Token<'a>> {
    let text = source.text();
    // A piece is a range of bytes, with its kind if it is a token and with `None` if it is a comment.
    let tokens = file.tokens.iter().map(|token| match token.kind {
        End => (text.len()..text.len(), Some(End)),
        KeptComment => (token.span.range(), None),
        // The words of tests are spaced like any keyword that takes an operand, except that `params` is like a call.
        Name if file.is_test_word(token.span) && &text[token.span.range()] != "params" => {
            (token.span.range(), Some(Assert))
        }
        kind => (token.span.range(), Some(kind)),
    });
    let mut pieces: Vec<_> =
        tokens.chain(file.comments.iter().map(|comment| (comment.span.range(), None))).collect();
    pieces.sort_by_key(|(bytes, _)| bytes.start);

    let mut tokens = Vec::new();
    let mut comments = Vec::new();
    let mut end = source.code_start();
    for (bytes, kind) in pieces {
        let space = &text[end..bytes.start];
        let start = bytes.start as u32;
        end = bytes.end;
        let text = &text[bytes];
        let breaks = space.matches('\n').count();
        let Some(kind) = kind else {
            let indent = space.rsplit('\n').next().unwrap_or(space);
            comments.push(Comment { text: text.trim_end(), breaks, indent });
            continue;
        };
        let is_tight = space.is_empty() && comments.is_empty();
        tokens.push(Token {
            kind,
            text,
            start,
            gap: Gap { comments: std::mem::take(&mut comments), breaks, is_tight },
        });
    }
    tokens
}
