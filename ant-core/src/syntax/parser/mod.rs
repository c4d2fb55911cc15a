//! From tokens to a syntax tree, by recursive descent.
//!
//! A rule that fails reports its error and returns [`Failed`]. The enclosing block then skips the rest of
//! that command and goes on, so that one run finds every independent mistake.

mod commands;
mod declarations;
mod expressions;
mod hints;
mod operators;

use std::collections::HashSet;

use super::ast::{Block, Command, CommandKind, Name};
use super::lexer::comment_text;
use super::token::{COMMAND_KEYWORDS, Kind, Kind::Fixed, Token};
use crate::base::Span;
use crate::base::{Code, Diagnostic, MAX_ERRORS};

/// How deep blocks, brackets and operators may nest.
pub const MAX_NESTING: usize = 200;

/// What the files of one program share while they are parsed.
#[derive(Default)]
pub struct ParseState {
    pub errors: Vec<Diagnostic>,
    pub name_count: usize,
    pub skipped_names: HashSet<String>,
    /// Part of the program is missing, so later passes would only report what follows from that.
    pub incomplete: bool,
}

/// Parses one file.
pub fn parse(text: &str, tokens: &[Token], state: &mut ParseState) -> Block {
    let mut parser = Parser { text, tokens, at: 0, depth: 0, deepest: 0, comments: vec![], state };
    let mut commands = parser.commands();
    while parser.peek() != Kind::End {
        let message = format!("this {} closes nothing", parser.found());
        parser.report(Diagnostic::error(Code::Syntax, parser.span(), message));
        parser.bump();
        commands.extend(parser.commands());
    }
    Block { commands, span: tokens[0].span.to(parser.span()) }
}

/// The error has been reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    /// The greatest depth inside the operand that is being parsed.
    deepest: usize,
    /// The kept comments that have been passed, and that the next command will follow.
    comments: Vec<Command>,
    state: &'a mut ParseState,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn peek_ahead(&self, distance: usize) -> Kind {
        self.tokens.get(self.at + distance).map_or(Kind::End, |token| token.kind)
    }

    fn previous(&self) -> Token {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    fn token_text(&self) -> &'a str {
        &self.text[self.span().range()]
    }

    fn starts_line(&self) -> bool {
        let (gap_start, gap_end) = (self.previous().span.end as usize, self.span().start as usize);
        self.text.get(gap_start..gap_end).is_some_and(|gap| gap.contains('\n'))
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, word: &'static str) -> bool {
        let found = self.peek() == Fixed(word);
        if found {
            self.bump();
        }
        found
    }

    fn pass_comments(&mut self) {
        while self.peek() == Kind::Comment {
            let kind = CommandKind::Comment(comment_text(self.token_text()));
            let span = self.bump();
            self.comments.push(Command { kind, span });
        }
    }

    fn eat_past_comments(&mut self, word: &'static str) -> bool {
        self.pass_comments();
        self.eat(word)
    }

    fn expect(&mut self, word: &'static str) -> Parsed<()> {
        if self.eat_past_comments(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    fn take_name(&mut self) -> Name {
        self.state.name_count += 1;
        Name { text: self.token_text().to_owned(), span: self.bump(), id: self.state.name_count - 1 }
    }

    fn name(&mut self) -> Parsed<Name> {
        match self.peek() {
            Kind::Name => Ok(self.take_name()),
            Fixed(word) if word.starts_with(char::is_alphabetic) => Err(self.fail(Diagnostic::error(
                Code::Syntax,
                self.span(),
                format!("`{word}` is a keyword, and cannot be a name"),
            ))),
            _ => Err(self.expected("a name")),
        }
    }

    /// Items between `open` and `close`, separated by commas, with one allowed at the end.
    fn list<T>(
        &mut self,
        open: &'static str,
        close: &'static str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat_past_comments(close) {
            items.push(item(self)?);
            if !self.eat_past_comments(",") && self.peek() != Fixed(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Goes one level deeper. [`Self::nested`] comes back up.
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            self.report(Diagnostic::error(Code::Syntax, self.span(), message));
            self.give_up();
            return Err(Failed);
        }
        Ok(())
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let result = self.descend().and_then(|()| rule(self));
        self.depth = depth;
        result
    }

    fn found(&self) -> String {
        match self.peek() {
            Kind::End => "the end of the program".to_owned(),
            Kind::Comment => "a `#` comment".to_owned(),
            Kind::Text => "quoted text".to_owned(),
            _ => format!("`{}`", self.token_text()),
        }
    }

    fn expected(&mut self, what: &str) -> Failed {
        let mut error =
            Diagnostic::error(Code::Syntax, self.span(), format!("expected {what}, found {}", self.found()));
        error.help = hints::hint(what, self.previous().kind, self.peek()).map(str::to_owned);
        self.fail(error)
    }

    fn fail(&mut self, error: Diagnostic) -> Failed {
        if self.peek() != Kind::Bad {
            self.report(error);
        }
        Failed
    }

    fn report(&mut self, error: Diagnostic) {
        if !(self.state.incomplete && self.peek() == Kind::End) {
            self.state.errors.push(error);
        }
        if self.state.errors.len() >= MAX_ERRORS {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.state.incomplete = true;
        self.at = self.tokens.len() - 1;
    }

    fn at_block_end(&self) -> bool {
        matches!(self.peek(), Fixed("}" | "done") | Kind::End)
    }

    fn at_command_keyword(&self) -> bool {
        matches!(self.peek(), Fixed(word) if COMMAND_KEYWORDS.contains(&word))
    }

    fn at_likely_command(&self) -> bool {
        let could_start =
            matches!(self.peek(), Kind::Name | Kind::Label | Fixed("if" | "match" | "move" | "pickup" | "["));
        self.at_command_keyword() || could_start && self.starts_line()
    }

    fn block(&mut self) -> Parsed<Block> {
        self.pass_comments();
        let (open, close) = match self.peek() {
            Fixed("{") => ("{", "}"),
            Fixed("do") => ("do", "done"),
            _ => return Err(self.expected("a block, `{ ... }` or `do ... done`")),
        };
        let start = self.span();
        let commands = self.nested(|parser| {
            parser.bump();
            Ok(parser.commands())
        })?;
        if self.peek() == Kind::End {
            self.report(Diagnostic::error(
                Code::Syntax,
                start,
                format!("this `{open}` has no closing `{close}`"),
            ));
            self.give_up();
        } else if !self.eat(close) {
            let message = format!("expected `{close}`, found {}", self.found());
            self.report(
                Diagnostic::error(Code::Syntax, self.span(), message)
                    .label(start, format!("to close this `{open}`")),
            );
            self.bump();
        }
        Ok(Block { commands, span: self.since(start) })
    }

    fn commands(&mut self) -> Vec<Command> {
        let mut commands = Vec::new();
        loop {
            while self.eat_past_comments(";") {}
            commands.append(&mut self.comments);
            if self.at_block_end() {
                return commands;
            }
            let (first, start) = (self.at, self.span());
            let kind =
                self.command().and_then(|kind| self.separator().map(|()| kind)).unwrap_or_else(|Failed| {
                    self.skip_command(first);
                    CommandKind::Error
                });
            commands.push(Command { kind, span: self.since(start) });
        }
    }

    /// Checks that a command is followed by `;`, or by something that makes it needless.
    fn separator(&mut self) -> Parsed<()> {
        let closed = matches!(self.previous().kind, Fixed("}" | "done") | Kind::Comment);
        if closed || self.at_block_end() || matches!(self.peek(), Fixed(";") | Kind::Comment) {
            return Ok(());
        }
        if !self.at_likely_command() {
            return Err(self.expected("`;`"));
        }
        let error = Diagnostic::error(Code::Syntax, self.previous().span, "expected `;` after this");
        self.report(error.help("commands are separated by `;`"));
        Ok(())
    }

    /// Moves past the failed command that began at token `first`, and past any blocks that it opened.
    fn skip_command(&mut self, first: usize) {
        let failed_at = self.at.max(first + 1);
        let mut open_blocks = 0;
        self.at = first;
        while self.peek() != Kind::End {
            if open_blocks == 0 && self.at >= failed_at {
                let closed = matches!(self.previous().kind, Fixed("}" | "done"))
                    && !matches!(self.peek(), Fixed("else" | "," | ")"));
                let restarts = self.starts_line() && self.at_likely_command();
                if closed || restarts || self.at_block_end() || self.peek() == Fixed(";") {
                    return;
                }
            }
            match self.peek() {
                Fixed("{" | "do") => open_blocks += 1,
                Fixed("}" | "done") => open_blocks -= 1,
                Kind::Name => drop(self.state.skipped_names.insert(self.token_text().to_owned())),
                _ => {}
            }
            self.bump();
        }
    }
}
