//! Reporting a mistake, and finding where to go on from.

use super::Parser;
use super::habits::hint;
use crate::base::{Code, Diagnostic};
use crate::syntax::token::TokenKind::{self, *};

impl Parser<'_, '_> {
    /// Reports a mistake that the parser can see past.
    pub(super) fn report(&mut self, error: Diagnostic) {
        if !(self.trouble.is_stuck || self.is_cut_short && self.peek() == End) {
            self.log.push(error);
        }
        if !self.log.is_listening() {
            self.give_up();
        }
    }

    /// Reports a mistake, and gets stuck.
    pub(super) fn fail(&mut self, error: Diagnostic) {
        if self.peek() != Bad && !self.trouble.is_excused {
            self.report(error);
        }
        (self.trouble.is_stuck, self.trouble.is_broken) = (true, true);
    }

    /// `what` belongs here. If it is one token, that is `wanted`.
    pub(super) fn expected(&mut self, what: &str, wanted: Option<TokenKind>) {
        if !self.trouble.is_stuck {
            let error = Diagnostic::error(
                Code::Syntax,
                self.span(),
                format!("expected {what}, found {}", self.found()),
            );
            let help = hint(wanted, self.previous().kind, self.peek()).map(str::to_owned);
            self.fail(Diagnostic { help, ..error });
        }
    }

    pub(super) fn found(&self) -> String {
        match self.peek() {
            End => "the end of the program".to_owned(),
            KeptComment => "a `#` comment".to_owned(),
            Text => "quoted text".to_owned(),
            _ => format!("`{}`", self.token_text()),
        }
    }

    pub(super) fn give_up(&mut self) {
        (self.at, self.is_cut_short) = (self.tokens.len() - 1, true);
        (self.trouble.is_stuck, self.trouble.is_broken) = (true, true);
    }

    pub(super) fn at_block_end(&self) -> bool {
        self.peek().closes_block() || self.peek() == End
    }

    pub(super) fn at_likely_command(&self) -> bool {
        let could_start = matches!(self.peek(), Name | Label | If | Match | Move | Pickup | OpenBracket);
        self.peek().is_command_keyword() || could_start && self.starts_line()
    }

    /// How far the line of a token is indented.
    pub(super) fn indent(&self, token: usize) -> u32 {
        let line = self.source.line_start(self.tokens[token].span.start);
        self.tokens[self.tokens[..token].partition_point(|token| token.span.start < line)].span.start - line
    }

    fn skip(&mut self) {
        if self.peek() == Name {
            self.log.budget.keep(2 * size_of::<String>());
            self.shared.skipped_names.insert(self.token_text().to_owned());
        }
        self.bump();
    }

    /// If what comes before a block did not parse, the block still gets its turn.
    pub(super) fn resume_at_block(&mut self) {
        if !self.trouble.is_stuck || self.trouble.ends_by_indent {
            return;
        }
        let failed_at = self.at;
        self.trouble.is_stuck = false;
        while !self.peek().opens_block() && self.peek() != Then {
            if self.at_block_end()
                || self.peek() == Semicolon
                || self.starts_line() && self.at_likely_command()
            {
                (self.at, self.trouble.is_stuck) = (failed_at, true);
                return;
            }
            self.skip();
        }
    }

    /// Moves past the stuck command that began at token `first`, and past any blocks that it opened.
    pub(super) fn skip_command(&mut self, first: usize) {
        let (ends_by_indent, indent) = (self.trouble.ends_by_indent, self.indent(first));
        self.skip_from(first, |parser, _| {
            if ends_by_indent {
                let goes_on = matches!(parser.token_text(), "else" | "elif" | "|");
                return parser.starts_line() && !goes_on && parser.indent(parser.at) <= indent;
            }
            let closed =
                parser.previous().kind.closes_block() && !matches!(parser.peek(), Else | Comma | CloseParen);
            let restarts = parser.starts_line() && parser.at_likely_command();
            closed || restarts || parser.peek() == Semicolon && !parser.at_count_of_list()
        });
    }

    /// Moves past the stuck arm that began at token `first`.
    pub(super) fn skip_arm(&mut self, first: usize) {
        self.skip_from(first, |parser, open_brackets| {
            let closed = parser.previous().kind.closes_block();
            open_brackets == 0 && (closed || parser.previous().kind == Comma)
        });
    }

    /// Skips up to the end of the enclosing block, or to a place outside any new block that `can_resume`.
    fn skip_from(&mut self, first: usize, can_resume: impl Fn(&Self, usize) -> bool) {
        let failed_at = self.at.max(first + 1);
        let (mut open_blocks, mut open_brackets) = (0_usize, 0_usize);
        self.log.budget.spend(failed_at - first);
        (self.at, self.trouble.is_stuck) = (first, false);
        while self.peek() != End {
            let is_past = self.at >= failed_at;
            if open_blocks == 0 && is_past && (self.at_block_end() || can_resume(self, open_brackets)) {
                return;
            }
            match self.peek() {
                OpenBrace | Do => open_blocks += 1,
                CloseBrace | Done => open_blocks = open_blocks.saturating_sub(1),
                OpenParen | OpenBracket => open_brackets += 1,
                CloseParen | CloseBracket => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            if is_past { self.skip() } else { self.at += 1 }
        }
    }

    /// Whether this `;` is that of a `[value; count]`.
    fn at_count_of_list(&self) -> bool {
        let mut rest = self.tokens[self.at + 1..].iter();
        let next = rest
            .find(|token| token.starts_line || matches!(token.kind, Semicolon | OpenBracket | CloseBracket));
        next.is_some_and(|token| token.kind == CloseBracket)
    }
}
