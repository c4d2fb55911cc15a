//! Comments, dropped and kept, and whatever else starts with `#`.

use super::literals::{comment_text, text_length};
use super::{Lexer, is_in_word};
use crate::base::{Code, Diagnostic, Fix, Span};
use crate::syntax::token::{Comment, CommentKind, TokenKind};

impl Lexer<'_, '_> {
    fn dropped(&mut self, kind: CommentKind) -> Option<TokenKind> {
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
        self.dropped(kind)
    }

    pub(super) fn block_comment(&mut self) -> Option<TokenKind> {
        let opening = self.span();
        if !self.pass_nested("/*", "*/") {
            self.report(Diagnostic::error(Code::Unclosed, opening, "this comment has no closing `*/`"));
        }
        self.dropped(CommentKind::Block)
    }

    /// OCaml's `(* words *)`.
    pub(super) fn ml_comment(&mut self) -> Option<TokenKind> {
        let error = Diagnostic::error(Code::ForeignSyntax, self.span(), "`(*` does not start a comment");
        let fix = Fix::new("write `/* words */`, or `//` before a line", self.span(), "/*");
        let is_closed = self.pass_nested("(*", "*)");
        let closing = Span::new(self.file, self.at - 2..self.at);
        self.report(if is_closed { error.fix(fix.and(closing, "*/")) } else { error.help(fix.title) });
        self.dropped(CommentKind::Block)
    }

    /// Moves past the `close` of a comment that nests. False if there is none.
    fn pass_nested(&mut self, open: &str, close: &str) -> bool {
        let mut depth = 1;
        while depth > 0 {
            self.take_while(|c| !matches!(c, '/' | '(' | '*'));
            if self.eat(open) {
                depth += 1;
            } else if self.eat(close) {
                depth -= 1;
            } else if self.rest().is_empty() {
                self.give_up();
                return false;
            } else {
                self.at += 1;
            }
        }
        true
    }

    pub(super) fn hash(&mut self) -> Option<TokenKind> {
        if let Some(length) = self.settings_opening() {
            self.at += length;
            return Some(TokenKind::Settings);
        }
        self.at += 1;
        let Some(length) = self.quoted_comment().or_else(|| self.plain_comment()) else {
            return self.unclosed_comment();
        };
        self.at += length;
        if !comment_text(&self.text[self.start..self.at]).is_empty() {
            return Some(TokenKind::KeptComment);
        }
        let fix = Fix::new("write `//` for a comment that runs to the end of its line", self.span(), "//");
        let error = Diagnostic::error(Code::EmptyComment, self.span(), "this kept comment is empty");
        self.take_while(|c| c != '\n');
        self.report(error.fix(fix.guessed()));
        self.dropped(CommentKind::Line)
    }

    /// The length of the `#![` that opens a macro's settings. As in Rust, its tokens may have space between them.
    fn settings_opening(&self) -> Option<usize> {
        let inside = self.rest()[1..].trim_start().strip_prefix('!')?.trim_start().strip_prefix('[')?;
        let names_a_setting =
            ["params", "max_states"].iter().any(|name| inside.trim_start().starts_with(name));
        let is_settings = self.in_rust && (self.lexed.tokens.is_empty() || names_a_setting);
        is_settings.then_some(self.rest().len() - inside.len())
    }

    /// The length of `"any text" #`, which may take several lines.
    fn quoted_comment(&self) -> Option<usize> {
        let words = self.rest().trim_start();
        let after = words[text_length(words)?..].trim_start().strip_prefix('#')?;
        Some(self.rest().len() - after.len())
    }

    /// The length of `words #`, on one line.
    fn plain_comment(&self) -> Option<usize> {
        let end = self.rest().find(['#', '\n']).filter(|&end| self.rest()[end..].starts_with('#'))?;
        (!(self.in_rust && hides_its_end(&self.rest()[..end]))).then_some(end + 1)
    }

    fn unclosed_comment(&mut self) -> Option<TokenKind> {
        let hash = self.span();
        if self.in_rust && self.rest().starts_with(is_in_word) {
            let name = self.take_while(is_in_word);
            let message = format!("`#{name}` cannot bring a value in from Rust");
            let help = format!(
                "declare `param {name}`, and set it with `#![params({name} = 3)]` or `Brain::with_params`; \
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
            return self.dropped(CommentKind::Line);
        }
        let words = self.take_while(|c| c != '\n').trim_end();
        self.report(self.lacks_closing_hash(hash, words));
        // It still stands for the `;` that a kept comment makes needless.
        Some(TokenKind::KeptComment)
    }

    fn lacks_closing_hash(&self, hash: Span, words: &str) -> Diagnostic {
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

/// Whether one of Rust's comments starts in these words, outside any quotes, and takes in what follows them.
fn hides_its_end(words: &str) -> bool {
    let mut unquoted = words.split('"').step_by(2);
    unquoted.any(|part| {
        part.contains("//") || part.rsplit_once("/*").is_some_and(|(_, rest)| !rest.contains("*/"))
    })
}
