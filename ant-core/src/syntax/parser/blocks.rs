//! Sequences of commands, and where they end.

use std::mem::take;

use super::{Parser, fitted};
use crate::base::{Code, Diagnostic, Fix, Span};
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
        self.pass_comments();
        if !self.peek().opens_block() {
            return self.missing_block();
        }
        let (first, start) = (self.at, self.span());
        let style = if self.peek() == Do { BlockStyle::DoDone } else { BlockStyle::Braces };
        let indent = self.indent_of_open_block();
        let commands = self.nested(|parser| {
            parser.bump();
            parser.commands(indent)
        });
        self.close_block(first, indent);
        Block { commands, style, span: self.since(start) }
    }

    fn missing_block(&mut self) -> Block {
        self.trouble.ends_by_indent |= self.peek() == Colon;
        self.expected("a block, `{ ... }` or `do ... done`", Some(OpenBrace));
        Block { commands: vec![], style: BlockStyle::Bare, span: self.gap() }
    }

    /// In a file that lacks a `}`, indentation tells which block that is, if the block is indented at all.
    pub(super) fn indent_of_open_block(&self) -> Option<u32> {
        let indent = (self.unclosed > 0).then(|| self.indent(self.at))?;
        let next = (self.at + 1).min(self.tokens.len() - 1);
        (!self.tokens[next].starts_line || self.indent(next) > indent).then_some(indent)
    }

    /// Whether the next token is outside the block whose line has this `indent`.
    pub(super) fn is_outdented(&self, indent: Option<u32>) -> bool {
        let is_out = |indent| self.indent(self.at) + u32::from(self.peek().closes_block()) <= indent;
        self.unclosed > 0 && self.starts_line() && indent.is_some_and(is_out)
    }

    /// Takes the end of the block that the token `first` opens.
    pub(super) fn close_block(&mut self, first: usize, indent: Option<u32>) {
        let opening = self.tokens[first];
        let closing = if opening.kind == Do { Done } else { CloseBrace };
        let (open, close) = (opening.kind.spelling(), closing.spelling());
        if self.peek() == End || self.is_outdented(indent) {
            let error = Diagnostic::error(
                Code::Unclosed,
                opening.span,
                format!("this `{open}` has no closing `{close}`"),
            );
            self.report(
                error.fix(Fix::new(format!("add `{close}`"), self.gap(), format!(" {close}")).guessed()),
            );
            (self.unclosed, self.trouble.is_broken) = (self.unclosed.saturating_sub(1), true);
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

    fn commands(&mut self, indent: Option<u32>) -> Vec<Command> {
        let (mut commands, outer) = (Vec::new(), take(&mut self.trouble));
        loop {
            while !self.is_outdented(indent) && self.eat_past_comments(Semicolon) {}
            commands.append(&mut self.comments);
            if self.peek_ahead(1) == Equal {
                self.refuse_keyword_as_name();
            }
            if self.at_block_end() || self.is_outdented(indent) {
                self.trouble = outer;
                return fitted(commands);
            }
            let (first, start) = (self.at, self.span());
            let kind = self.command();
            self.separator(indent);
            if self.trouble.is_stuck {
                self.skip_command(first);
            }
            self.charge::<Command>();
            commands.push(Command {
                kind,
                span: self.since(start),
                is_broken: take(&mut self.trouble).is_broken,
            });
        }
    }

    /// Checks that a command is followed by `;`, or by something that makes it needless.
    fn separator(&mut self, indent: Option<u32>) {
        let closed = self.previous().kind.closes_block() || self.previous().kind == KeptComment;
        let is_outside = self.is_outdented(indent) || self.trouble.is_broken && self.starts_line();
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

/// The error for a command that ends with `last`, and has no `;` after it.
pub fn missing_semicolon(last: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::MissingSemicolon, last, "expected `;` after this");
    error.help("commands are separated by `;`").fix(Fix::new("add `;`", last.after(), ";"))
}
