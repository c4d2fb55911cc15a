//! The grammar of blocks, which are sequences of commands.

use std::mem::take;

use super::{Parser, missing_semicolon, shrink_to_fit};
use crate::base::{Code, Diagnostic, Fix};
use crate::syntax::ast::{Block, BlockStyle, Command};
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    pub(super) fn file(&mut self) -> Block {
        let start = self.span();
        let mut commands = self.commands(None);
        while self.peek() != End {
            let error =
                Diagnostic::error(Code::Syntax, self.span(), format!("this {} closes nothing", self.found()));
            self.report(error);
            self.bump();
            commands.extend(self.commands(None));
        }
        Block { commands, style: BlockStyle::Bare, span: start.to(self.span()) }
    }

    pub(super) fn block(&mut self) -> Block {
        self.resume_at_block();
        self.eat_comments();
        if !self.peek().opens_block() {
            return self.missing_block();
        }
        let first = self.position;
        let start = self.span();
        let style = if self.peek() == Do { BlockStyle::DoDone } else { BlockStyle::Braces };
        let indent = self.indent_of_open_block();
        let commands = self.nested(|parser| {
            parser.bump();
            parser.commands(indent)
        });
        self.close_block(first, indent);
        Block { commands, style, span: self.span_from(start) }
    }

    fn missing_block(&mut self) -> Block {
        self.recovery.ends_by_indent |= self.peek() == Colon;
        self.expected("a block, `{ ... }` or `do ... done`", Some(OpenBrace));
        Block { commands: vec![], style: BlockStyle::Bare, span: self.after_previous() }
    }

    /// Returns the indentation of the line that opens the next block, if it can serve to find the block's
    /// end. That is so when the file lacks a `}`, and the block's body is indented or starts on the same
    /// line.
    pub(super) fn indent_of_open_block(&self) -> Option<u32> {
        if self.unclosed_blocks == 0 {
            return None;
        }
        let indent = self.indent(self.position);
        let next = (self.position + 1).min(self.tokens.len() - 1);
        (!self.tokens[next].starts_line || self.indent(next) > indent).then_some(indent)
    }

    /// Returns whether the next token's indentation puts it outside the block whose opening line has this
    /// `indent`.
    pub(super) fn is_outdented(&self, indent: Option<u32>) -> bool {
        let is_out = |indent| self.indent(self.position) + u32::from(self.peek().closes_block()) <= indent;
        self.unclosed_blocks > 0 && self.starts_line() && indent.is_some_and(is_out)
    }

    /// Consumes the end of the block that the token at index `first` opens, or reports that the end is
    /// missing.
    pub(super) fn close_block(&mut self, first: usize, indent: Option<u32>) {
        let opening = self.tokens[first];
        let closing = if opening.kind == Do { Done } else { CloseBrace };
        let open = opening.kind.spelling();
        let close = closing.spelling();
        if self.peek() == End || self.is_outdented(indent) {
            let error = Diagnostic::error(
                Code::Unclosed,
                opening.span,
                format!("this `{open}` has no closing `{close}`"),
            );
            self.report(error.fix(
                Fix::new(format!("add `{close}`"), self.after_previous(), format!(" {close}")).guessed(),
            ));
            self.unclosed_blocks = self.unclosed_blocks.saturating_sub(1);
            self.recovery.has_error = true;
        } else if !self.eat(closing) {
            let error = Diagnostic::error(
                Code::Syntax,
                self.span(),
                format!("expected `{close}`, found {}", self.found()),
            );
            self.report(error.label(opening.span, format!("to close this `{open}`")));
            self.bump();
        }
    }

    /// Parses commands up to the end of their block. Each command starts with a fresh state of recovery.
    fn commands(&mut self, indent: Option<u32>) -> Vec<Command> {
        let mut commands = Vec::new();
        let outer = take(&mut self.recovery);
        loop {
            while !self.is_outdented(indent) && self.eat_past_comments(Semicolon) {}
            commands.append(&mut self.comments);
            if self.peek_ahead(1) == Equal {
                self.recover_keyword_as_name();
            }
            if self.at_block_end() || self.is_outdented(indent) {
                self.recovery = outer;
                return shrink_to_fit(commands);
            }
            let first = self.position;
            let start = self.span();
            let (kind, is_public) = self.command_with_visibility();
            self.separator(indent);
            if self.recovery.in_panic_mode {
                self.skip_command(first);
            }
            self.charge_for_node::<Command>();
            commands.push(Command {
                kind,
                span: self.span_from(start),
                has_syntax_error: take(&mut self.recovery).has_error,
                is_public,
            });
        }
    }

    /// Checks that a command is followed by `;`, or by something that makes it needless.
    fn separator(&mut self, indent: Option<u32>) {
        let closed = self.previous().kind.closes_block() || self.previous().kind == KeptComment;
        let is_outside = self.is_outdented(indent) || self.recovery.has_error && self.starts_line();
        if closed || is_outside || self.at_block_end() || matches!(self.peek(), Semicolon | KeptComment) {
            return;
        }
        if self.at_likely_command() {
            self.report(missing_semicolon(self.previous().span));
        } else {
            self.expected("`;`", Some(Semicolon));
        }
    }
}
