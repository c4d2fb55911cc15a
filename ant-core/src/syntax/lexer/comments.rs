//! Lexes comments, and everything else that starts with `#`.
//!
//! A kept comment, `# words #`, is a token, because it goes into the table. All other comments are dropped.

use super::literals::{comment_text, text_length};
use super::{Lexer, is_in_word};
use crate::base::{Code, Diagnostic, Fix, Span};
use crate::syntax::token::{Comment, CommentKind, TokenKind};

impl Lexer<'_, '_> {
    /// Records the current text as a comment, and returns no token.
    fn dropped_comment(&mut self, kind: CommentKind) -> Option<TokenKind> {
        self.lexed.comments.push(Comment { kind, span: self.span() });
        None
    }

    pub(super) fn line_comment(&mut self) -> Option<TokenKind> {
        let kind = match self.take_while(|c| c != '\n').as_bytes() {
            [b'/', b'/', ..] => CommentKind::Line,
            [b'/', ..] => CommentKind::Doc,
            [b'!', ..] => CommentKind::FileDoc,
            _ => CommentKind::Line,
        };
        self.dropped_comment(kind)
    }

    pub(super) fn block_comment(&mut self) -> Option<TokenKind> {
        let opening = self.span();
        if !self.skip_nested_comment("/*", "*/") {
            self.report(Diagnostic::error(Code::Unclosed, opening, "this comment has no closing `*/`"));
        }
        self.dropped_comment(CommentKind::Block)
    }

    /// Reports OCaml's `(* words *)`, and treats it as a comment.
    pub(super) fn ocaml_comment(&mut self) -> Option<TokenKind> {
        let error = Diagnostic::error(Code::ForeignSyntax, self.span(), "`(*` does not start a comment");
        let fix = Fix::new("write `/* words */`, or `//` before a line", self.span(), "/*");
        let is_closed = self.skip_nested_comment("(*", "*)");
        let closing = Span::new(self.file, self.position - 2..self.position);
        self.report(if is_closed { error.fix(fix.and(closing, "*/")) } else { error.help(fix.title) });
        self.dropped_comment(CommentKind::Block)
    }

    /// Moves past the `close` that ends a comment, which may have others nested in it. Returns false if there
    /// is none.
    fn skip_nested_comment(&mut self, open: &str, close: &str) -> bool {
        let mut depth = 1;
        while depth > 0 {
            self.take_while(|c| !matches!(c, '/' | '(' | '*'));
            if self.eat(open) {
                depth += 1;
            } else if self.eat(close) {
                depth -= 1;
            } else if self.rest().is_empty() {
                self.skip_to_end();
                return false;
            } else {
                self.position += 1;
            }
        }
        true
    }

    /// Lexes what starts with `#`: a macro's settings, a kept comment, or a mistake.
    pub(super) fn hash(&mut self) -> Option<TokenKind> {
        if let Some(length) = self.settings_opening_length() {
            self.position += length;
            return Some(TokenKind::Settings);
        }
        self.position += 1;
        let Some(length) = self.quoted_comment_length().or_else(|| self.plain_comment_length()) else {
            return self.unclosed_comment();
        };
        self.position += length;
        if !comment_text(&self.text[self.start..self.position]).is_empty() {
            return Some(TokenKind::KeptComment);
        }
        let fix = Fix::new("write `//` for a comment that runs to the end of its line", self.span(), "//");
        let error = Diagnostic::error(Code::EmptyComment, self.span(), "this kept comment is empty");
        self.take_while(|c| c != '\n');
        self.report(error.fix(fix.guessed()));
        self.dropped_comment(CommentKind::Line)
    }

    /// Returns the length of the `#![` that opens a macro's settings, if one is next. As in Rust, its tokens
    /// may have space between them.
    fn settings_opening_length(&self) -> Option<usize> {
        let inside = self.rest()[1..].trim_start().strip_prefix('!')?.trim_start().strip_prefix('[')?;
        let names_a_setting =
            ["params", "max_states"].iter().any(|name| inside.trim_start().starts_with(name));
        let is_settings = self.in_rust && (self.lexed.tokens.is_empty() || names_a_setting);
        is_settings.then_some(self.rest().len() - inside.len())
    }

    /// Returns the length of `"any text" #`, if that is next. The text may take several lines.
    fn quoted_comment_length(&self) -> Option<usize> {
        let words = self.rest().trim_start();
        let after = words[text_length(words)?..].trim_start().strip_prefix('#')?;
        Some(self.rest().len() - after.len())
    }

    /// Returns the length of `words #`, if the rest of the line starts with that.
    fn plain_comment_length(&self) -> Option<usize> {
        let end = self.rest().find(['#', '\n']).filter(|&end| self.rest()[end..].starts_with('#'))?;
        if self.in_rust && opens_rust_comment(&self.rest()[..end]) { None } else { Some(end + 1) }
    }

    fn unclosed_comment(&mut self) -> Option<TokenKind> {
        let hash = self.span();
        if self.in_rust && self.rest().starts_with(is_in_word) {
            let name = self.take_while(is_in_word);
            let message = format!("`#{name}` cannot bring a value in from Rust");
            let help = format!(
                "declare `param {name}`, and set it with `#![params({name} = 3)]` or through `ant_program!`; \
                 a kept comment needs its closing `#`"
            );
            self.report(Diagnostic::error(Code::ForeignSyntax, self.span(), message).help(help));
            return Some(TokenKind::Bad);
        }
        if self.in_rust && (self.eat("[") || self.eat("![")) {
            self.take_while(|c| c != ']' && c != '\n');
            self.eat("]");
            let error = Diagnostic::error(
                Code::ForeignSyntax,
                self.span(),
                "Rust's attributes do not work inside the macro",
            );
            self.report(
                error.help("put it on the whole constant, or branch on a switch such as `param fast = true`"),
            );
            return self.dropped_comment(CommentKind::Line);
        }
        let words = self.take_while(|c| c != '\n').trim_end();
        self.report(self.missing_hash_error(hash, words));
        // A kept comment also separates commands, so returning one avoids a second error about a missing `;`.
        Some(TokenKind::KeptComment)
    }

    fn missing_hash_error(&self, hash: Span, words: &str) -> Diagnostic {
        let mut error =
            Diagnostic::error(Code::Unclosed, hash, "this comment has no closing `#` on its line")
                .help("write `//` for a comment that is not kept, or else `# words #`, or `# \"any text\" #`")
                .fix(Fix::write(hash, "//").guessed());
        if !words.is_empty() && !words.contains('#') {
            let end = Span::new(self.file, 0..hash.end as usize + words.len()).after();
            error = error.fix(Fix::new("keep the comment", end, " #").guessed());
        }
        if self.in_rust {
            error = error.note("inside `ant!`, rustc drops everything after `//`, a closing `#` too");
        }
        error
    }
}

/// Returns whether `words` open a Rust comment, outside any quotes, that would swallow the `#` after them.
fn opens_rust_comment(words: &str) -> bool {
    let mut unquoted = words.split('"').step_by(2);
    unquoted.any(|part| {
        part.contains("//") || part.rsplit_once("/*").is_some_and(|(_, rest)| !rest.contains("*/"))
    })
}
