//! From tokens to a tree, by recursive descent.
//!
//! No rule fails. One that meets a wrong token reports it, and the parser is then *stuck*: it sees only the end of
//! the file, so each open rule returns what it has so far. [`recovery`] then finds a place to go on from.

mod blocks;
mod commands;
mod declarations;
mod expressions;
mod habits;
mod imports;
mod operators;
mod patterns;
mod recovery;
mod settings;

pub use blocks::missing_semicolon;

use super::MAX_NESTING;
use super::ast::{Block, BlockStyle, Command, CommandKind, File, Name, NameId, Path};
use super::lexer::literals::comment_text;
use super::lexer::{Lexed, lex};
use super::token::{Token, TokenKind};
use crate::base::{Code, Diagnostic, EntityRef, FileId, Log, Set, Source, Span};

/// What the files of one program share while they are parsed.
#[derive(Debug)]
pub struct Shared {
    /// How many ids of each kind have been given out.
    pub names: usize,
    pub expressions: usize,
    pub ranges: usize,
    /// Names in code that was skipped. They may be declared there, so no later pass calls them unknown.
    pub skipped_names: Set<String>,
    /// Whether a part of the program is missing, which might declare any name.
    pub is_incomplete: bool,
}

impl Default for Shared {
    fn default() -> Self {
        // The first range is the built-in one.
        Shared { names: 0, expressions: 0, ranges: 1, skipped_names: Set::default(), is_incomplete: false }
    }
}

pub fn parse(file: FileId, source: &Source, shared: &mut Shared, log: &mut Log) -> File {
    let mut lexed = lex(file, source, log);
    let comments = std::mem::take(&mut lexed.comments);
    let mut parser = Parser::new(source, lexed, shared, log);
    let (settings, block) = (parser.leading_settings(), parser.file());
    parser.shared.is_incomplete |= parser.is_cut_short;
    File { settings, block, tokens: parser.tokens, comments }
}

/// A text that is nothing but settings.
pub fn parse_settings(file: FileId, source: &Source, shared: &mut Shared, log: &mut Log) -> File {
    let mut parser = Parser::new(source, lex(file, source, log), shared, log);
    let settings = Some(parser.settings(TokenKind::End));
    let block = Block { commands: vec![], style: BlockStyle::Bare, span: parser.gap() };
    File { settings, block, tokens: parser.tokens, comments: vec![] }
}

/// Most of a tree's lists hold one large item, and a `Vec` makes room for four.
fn fitted<T>(mut list: Vec<T>) -> Vec<T> {
    
    list.shrink_to_fit();
    list
}

/// How the command that is being parsed has fared.
#[derive(Clone, Copy, Default)]
struct Trouble {
    is_stuck: bool,
    is_broken: bool,
    /// It has been told of another language's habit, which the next error would only repeat.
    is_excused: bool,
    /// It is in a language in which indentation says how far it goes.
    ends_by_indent: bool,
}

struct Parser<'a, 'b> {
    source: &'a Source,
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    /// The greatest depth inside the operand that is being parsed.
    deepest: usize,
    /// The kept comments that have been passed, and that the next command will follow.
    comments: Vec<Command>,
    trouble: Trouble,
    /// How many more blocks the rest of the file opens than it closes.
    unclosed: usize,
    /// Whether the last token is not the end of the text, so that nothing can be said to be missing there.
    is_cut_short: bool,
    shared: &'a mut Shared,
    log: &'a mut Log<'b>,
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(source: &'a Source, lexed: Lexed, shared: &'a mut Shared, log: &'a mut Log<'b>) -> Self {
        let Lexed { tokens, is_cut_short, .. } = lexed;
        let count = |wanted: fn(TokenKind) -> bool| tokens.iter().filter(|token| wanted(token.kind)).count();
        let unclosed = count(TokenKind::opens_block).saturating_sub(count(TokenKind::closes_block));
        let (comments, trouble) = (vec![], Trouble::default());
        Parser {
            source,
            tokens,
            at: 0,
            depth: 0,
            deepest: 0,
            comments,
            trouble,
            unclosed,
            is_cut_short,
            shared,
            log,
        }
    }

    fn peek(&self) -> TokenKind {
        if self.trouble.is_stuck { TokenKind::End } else { self.tokens[self.at].kind }
    }

    fn peek_ahead(&self, distance: usize) -> TokenKind {
        self.tokens.get(self.at + distance).map_or(TokenKind::End, |token| token.kind)
    }

    fn peek_past_comments(&self) -> TokenKind {
        let comments = (0..).take_while(|&ahead| self.peek_ahead(ahead) == TokenKind::KeptComment).count();
        if comments == 0 || self.trouble.is_stuck { self.peek() } else { self.peek_ahead(comments) }
    }

    fn previous(&self) -> Token {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.before().to(self.previous().span)
    }

    /// Where something is missing.
    fn gap(&self) -> Span {
        self.previous().span.after()
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    fn token_text(&self) -> &'a str {
        self.text(self.span())
    }

    fn at_word(&self, word: &str) -> bool {
        self.peek() == TokenKind::Name && self.token_text() == word
    }

    fn starts_line(&self) -> bool {
        self.tokens[self.at].starts_line
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.bump();
        }
        found
    }

    fn pass_comments(&mut self) {
        while self.peek() == TokenKind::KeptComment {
            let kind = CommandKind::Comment(comment_text(self.token_text()));
            let span = self.bump();
            self.log.budget.keep(size_of::<Command>());
            self.comments.push(Command { kind, span, is_broken: false });
        }
    }

    fn eat_past_comments(&mut self, kind: TokenKind) -> bool {
        self.pass_comments();
        self.eat(kind)
    }

    fn expect(&mut self, kind: TokenKind) {
        if !self.eat_past_comments(kind) {
            self.expected(&format!("`{}`", kind.spelling()), Some(kind));
        }
    }

    fn new_name(&mut self, span: Span) -> Name {
        self.log.budget.keep(2 * size_of::<Path>() + span.range().len());
        self.shared.names += 1;
        Name {
            text: self.text(span).trim_start_matches("r#").to_owned(),
            span,
            id: NameId::new(self.shared.names - 1),
        }
    }

    fn take_name(&mut self) -> Name {
        let span = self.bump();
        self.new_name(span)
    }

    fn name(&mut self) -> Name {
        self.refuse_keyword_as_name();
        if self.peek() == TokenKind::Name {
            return self.take_name();
        }
        self.expected("a name", Some(TokenKind::Name));
        self.new_name(self.gap())
    }

    fn path(&mut self) -> Path {
        let mut path = Path { prefix: vec![], name: self.name() };
        while self.eat(TokenKind::ColonColon) {
            path.prefix.push(std::mem::replace(&mut path.name, self.name()));
        }
        path
    }

    /// Items between `open` and `close`, separated by commas, with one allowed at the end.
    fn list<T>(&mut self, open: TokenKind, close: TokenKind, item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.expect(open);
        self.rest_of_list(vec![], close, item)
    }

    /// The same, after the `open` and the first few `items`.
    fn rest_of_list<T>(
        &mut self,
        mut items: Vec<T>,
        close: TokenKind,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        loop {
            if !items.is_empty() && !self.eat_past_comments(TokenKind::Comma) && self.peek() != close {
                self.expected(&format!("`,` or `{}`", close.spelling()), Some(close));
            }
            if self.trouble.is_stuck || self.eat_past_comments(close) {
                return fitted(items);
            }
            items.push(item(self));
        }
    }

    /// Goes one level deeper. [`Self::nested`] comes back up.
    fn descend(&mut self) {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            self.report(Diagnostic::error(Code::Limit, self.span(), message));
            self.give_up();
        }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth;
        self.descend();
        let result = rule(self);
        self.depth = depth;
        result
    }

    /// Charges for a node of the tree, and for what later passes will keep about it.
    fn charge<Node>(&mut self) {
        self.log.budget.keep(2 * size_of::<Node>());
        if self.log.must_stop(self.span()) {
            self.give_up();
        }
    }
}
