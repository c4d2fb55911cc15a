//! Reports syntax errors, and skips to a token at which parsing can resume.

use super::Parser;
use super::foreign_syntax::hint;
use crate::base::{Code, Diagnostic};
use crate::syntax::token::TokenKind::{self, *};

impl Parser<'_, '_> {
    /// Reports an error after which the parser can continue normally.
    pub(super) fn report(&mut self, error: Diagnostic) {
        let follows_earlier_error = self.recovery.in_panic_mode || self.is_truncated && self.peek() == End;
        if !follows_earlier_error {
            self.log.push(error);
        }
        if !self.log.accepts_diagnostics() {
            self.skip_to_end();
        }
    }

    /// Reports an error, and enters panic mode.
    pub(super) fn fail(&mut self, error: Diagnostic) {
        if self.peek() != Bad && !self.recovery.suppresses_errors {
            self.report(error);
        }
        self.recovery.in_panic_mode = true;
        self.recovery.has_error = true;
    }

    /// Reports that `what` was expected, and enters panic mode. If `what` is a single token, `wanted` is its
    /// kind.
    pub(super) fn expected(&mut self, what: &str, wanted: Option<TokenKind>) {
        if !self.recovery.in_panic_mode {
            let error = Diagnostic::error(
                Code::Syntax,
                self.span(),
                format!("expected {what}, found {}", self.found()),
            );
            let help = hint(wanted, self.previous().kind, self.peek()).map(str::to_owned);
            self.fail(Diagnostic { help, ..error });
        }
    }

    /// Describes the next token for an error message.
    pub(super) fn found(&self) -> String {
        match self.peek() {
            End if self.is_lone_value => "nothing more".to_owned(),
            End => "the end of the program".to_owned(),
            KeptComment => "a `#` comment".to_owned(),
            Text => "quoted text".to_owned(),
            _ => format!("`{}`", self.token_text()),
        }
    }

    /// Abandons the rest of the file, after a limit has been exceeded.
    pub(super) fn skip_to_end(&mut self) {
        self.position = self.tokens.len() - 1;
        self.is_truncated = true;
        self.recovery.in_panic_mode = true;
        self.recovery.has_error = true;
    }

    pub(super) fn at_block_end(&self) -> bool {
        self.peek().closes_block() || self.peek() == End
    }

    pub(super) fn at_likely_command(&self) -> bool {
        let could_start = matches!(self.peek(), Name | Label | If | Match | Move | Pickup | OpenBracket);
        self.peek().is_command_keyword() || could_start && self.starts_line()
    }

    /// Returns the indentation, in bytes, of the line that holds the token at this index.
    pub(super) fn indent(&self, token: usize) -> u32 {
        let line = self.source.line_start(self.tokens[token].span.start);
        let first_on_line = self.tokens[..token].partition_point(|token| token.span.start < line);
        self.tokens[first_on_line].span.start - line
    }

    /// Skips one token. A name is recorded, because the skipped code may have declared it.
    fn skip(&mut self) {
        if self.peek() == Name {
            self.log.budget.keep(2 * size_of::<String>());
            self.session.skipped_names.insert(self.token_text().to_owned());
        }
        self.bump();
    }

    /// Leaves panic mode at the start of the current command's block, if it has one. The block is then parsed
    /// even though the code before it had an error.
    pub(super) fn resume_at_block(&mut self) {
        if !self.recovery.in_panic_mode || self.recovery.ends_by_indent {
            return;
        }
        let failed_at = self.position;
        self.recovery.in_panic_mode = false;
        while !self.peek().opens_block() && self.peek() != Then {
            if self.at_block_end()
                || self.peek() == Semicolon
                || self.starts_line() && self.at_likely_command()
            {
                self.position = failed_at;
                self.recovery.in_panic_mode = true;
                return;
            }
            self.skip();
        }
    }

    /// Leaves panic mode by skipping the command that began at token `first`, and any blocks that it opened.
    pub(super) fn skip_command(&mut self, first: usize) {
        let ends_by_indent = self.recovery.ends_by_indent;
        let indent = self.indent(first);
        self.skip_from(first, |parser, _| {
            if ends_by_indent {
                let goes_on = matches!(parser.token_text(), "else" | "elif" | "|");
                return parser.starts_line() && !goes_on && parser.indent(parser.position) <= indent;
            }
            let closed =
                parser.previous().kind.closes_block() && !matches!(parser.peek(), Else | Comma | CloseParen);
            let restarts = parser.starts_line() && parser.at_likely_command();
            closed || restarts || parser.peek() == Semicolon && !parser.at_count_of_list()
        });
    }

    /// Leaves panic mode by skipping the arm that began at token `first`.
    pub(super) fn skip_arm(&mut self, first: usize) {
        self.skip_from(first, |parser, open_brackets| {
            let closed = parser.previous().kind.closes_block();
            open_brackets == 0 && (closed || parser.previous().kind == Comma)
        });
    }

    /// Skips to the end of the enclosing block, or to an earlier token outside any inner block at which
    /// `can_resume` holds. The scan restarts at token `first`, to count the blocks and brackets that were
    /// open at the error.
    fn skip_from(&mut self, first: usize, can_resume: impl Fn(&Self, usize) -> bool) {
        let failed_at = self.position.max(first + 1);
        let mut open_blocks: usize = 0;
        let mut open_brackets: usize = 0;
        self.log.budget.spend(failed_at - first);
        self.position = first;
        self.recovery.in_panic_mode = false;
        while self.peek() != End {
            let is_past_error = self.position >= failed_at;
            if open_blocks == 0 && is_past_error && (self.at_block_end() || can_resume(self, open_brackets)) {
                return;
            }
            match self.peek() {
                OpenBrace | Do => open_blocks += 1,
                CloseBrace | Done => open_blocks = open_blocks.saturating_sub(1),
                OpenParen | OpenBracket => open_brackets += 1,
                CloseParen | CloseBracket => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            if is_past_error { self.skip() } else { self.position += 1 }
        }
    }

    /// Returns whether the next `;` is the one in a `[value; count]`.
    fn at_count_of_list(&self) -> bool {
        let mut rest = self.tokens[self.position + 1..].iter();
        let next = rest
            .find(|token| token.starts_line || matches!(token.kind, Semicolon | OpenBracket | CloseBracket));
        next.is_some_and(|token| token.kind == CloseBracket)
    }
}
