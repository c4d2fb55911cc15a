//! The parser, which builds the syntax tree by recursive descent.
//!
//! No rule returns an error. A rule that meets a wrong token reports it and puts the parser in *panic mode*.
//! In that mode [`Parser::peek`] sees only the end of the file, so each open rule returns what it has so far.
//! The methods in [`recovery`] then skip to a token at which parsing can resume.

mod blocks;
mod commands;
mod declarations;
mod expressions;
mod foreign_syntax;
mod imports;
mod operators;
mod patterns;
mod recovery;
mod settings;
mod test_blocks;
mod visibility;

use super::ast::{
    Block, BlockStyle, Command, CommandKind, Expr, File, MAX_NESTING, MacroSettings, Name, NameId, Path,
};
use super::lexer::literals::comment_text;
use super::lexer::{Lexed, lex};
use super::token::{Token, TokenKind};
use crate::base::{Code, Diagnostic, EntityRef, FileId, Fix, Log, Set, Source, Span};

/// The state that is shared by the parsers of all the files of one program.
#[derive(Debug)]
pub struct ParseSession {
    /// The number of name ids that have been given out.
    pub names: usize,
    /// The number of expression ids that have been given out.
    pub expressions: usize,
    /// The number of range ids that have been given out.
    pub ranges: usize,
    /// The names in code that error recovery skipped. They may be declared there, so no later pass reports
    /// them as unknown.
    pub skipped_names: Set<String>,
    /// Whether a part of the program is missing, which might declare any name.
    pub is_incomplete: bool,
}

impl Default for ParseSession {
    fn default() -> Self {
        // The first range is the built-in one.
        ParseSession {
            names: 0,
            expressions: 0,
            ranges: 1,
            skipped_names: Set::default(),
            is_incomplete: false,
        }
    }
}

/// Parses one file of a program, and reports its syntax errors to `log`.
pub fn parse(file: FileId, source: &Source, session: &mut ParseSession, log: &mut Log) -> File {
    let mut lexed = lex(file, source, log);
    let comments = std::mem::take(&mut lexed.comments);
    let mut parser = Parser::new(source, lexed, session, log);
    let settings = parser.leading_settings();
    let block = parser.file();
    parser.session.is_incomplete |= parser.is_truncated;
    File {
        settings,
        block,
        has_pub: parser.has_pub,
        tokens: parser.tokens,
        comments,
        test_code: parser.test_code,
        test_words: parser.test_words,
    }
}

/// Parses a text that holds only settings, such as the arguments of an `include_ant!` after its path.
pub fn parse_settings(file: FileId, source: &Source, session: &mut ParseSession, log: &mut Log) -> File {
    let mut parser = Parser::new(source, lex(file, source, log), session, log);
    let start = parser.span();
    let settings = parser.settings(TokenKind::End);
    let settings = Some(MacroSettings { span: start.to(parser.span()), ..settings });
    let block = Block { commands: vec![], style: BlockStyle::Bare, span: parser.after_previous() };
    File {
        settings,
        block,
        has_pub: false,
        tokens: parser.tokens,
        comments: vec![],
        test_code: vec![],
        test_words: vec![],
    }
}

/// Parses a text that holds only the value of a `param`.
pub fn parse_value(source: &Source, session: &mut ParseSession, log: &mut Log) -> Expr {
    let lexed = lex(0, source, log);
    let kept_comment = lexed.tokens.iter().find(|token| token.kind == TokenKind::KeptComment);
    // A value may end a file's name, where `//` or `#` is far more likely to be a part of the path.
    if let Some(span) = lexed.comments.first().map(|comment| comment.span).or(kept_comment.map(|it| it.span))
    {
        log.error(Code::Syntax, span, "a value cannot hold a comment");
    }
    let mut parser = Parser::new(source, lexed, session, log);
    parser.is_lone_value = true;
    let value = parser.constant_expression();
    if parser.peek() != TokenKind::End {
        parser.expected("the end of the value", None);
    }
    value
}

/// Returns the error for a command that ends with the token at `last`, and has no `;` after it.
pub fn missing_semicolon(last: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::MissingSemicolon, last, "expected `;` after this");
    error.help("commands are separated by `;`").fix(Fix::new("add `;`", last.after(), ";"))
}

/// Frees the spare capacity of a list. Most lists in a tree hold one large item, and a `Vec` makes room for
/// four.
fn shrink_to_fit<T>(mut list: Vec<T>) -> Vec<T> {
    list.shrink_to_fit();
    list
}

/// The state of error recovery within the command that is being parsed.
#[derive(Clone, Copy, Default)]
struct RecoveryState {
    /// Whether the parser has met a wrong token, and has not yet skipped to a token at which it can resume.
    in_panic_mode: bool,
    /// Whether the command has a syntax error. This stays set after the parser resumes.
    has_error: bool,
    /// Whether another language's syntax has been reported in the command, so that a further error would only
    /// repeat that one.
    suppresses_errors: bool,
    /// Whether the command looks like Python or OCaml, so that its indentation is the best guide to where it
    /// ends.
    ends_by_indent: bool,
}

struct Parser<'a, 'b> {
    source: &'a Source,
    tokens: Vec<Token>,
    /// The index of the next token.
    position: usize,
    /// The current depth of nesting.
    depth: usize,
    /// The greatest depth inside the operand that is being parsed.
    deepest: usize,
    /// The kept comments that have been consumed, and that will be placed before the next command.
    comments: Vec<Command>,
    recovery: RecoveryState,
    /// How many more blocks the rest of the file opens than it closes.
    unclosed_blocks: usize,
    /// Whether the tokens end before the text does. If so, nothing is reported as missing at their end.
    is_truncated: bool,
    /// Whether any command so far is marked `pub`.
    has_pub: bool,
    /// Whether the code is that of a test, in which words such as `expect` start steps.
    allows_steps: bool,
    /// The spans for [`File::test_code`].
    test_code: Vec<Span>,
    /// The spans for [`File::test_words`].
    test_words: Vec<Span>,
    /// Whether the value of a constant or of a setting is being parsed.
    in_constant: bool,
    /// Whether the text is one value, and not a program.
    is_lone_value: bool,
    session: &'a mut ParseSession,
    log: &'a mut Log<'b>,
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(source: &'a Source, lexed: Lexed, session: &'a mut ParseSession, log: &'a mut Log<'b>) -> Self {
        let Lexed { tokens, is_truncated, .. } = lexed;
        let count = |wanted: fn(TokenKind) -> bool| tokens.iter().filter(|token| wanted(token.kind)).count();
        let unclosed_blocks = count(TokenKind::opens_block).saturating_sub(count(TokenKind::closes_block));

        Parser {
            source,
            tokens,
            position: 0,
            depth: 0,
            deepest: 0,
            comments: Vec::new(),
            recovery: RecoveryState::default(),
            unclosed_blocks,
            is_truncated,
            has_pub: false,
            allows_steps: false,
            test_code: Vec::new(),
            test_words: Vec::new(),
            in_constant: false,
            is_lone_value: false,
            session,
            log,
        }
    }

    /// Returns the kind of the next token, or [`TokenKind::End`] in panic mode.
    fn peek(&self) -> TokenKind {
        if self.recovery.in_panic_mode { TokenKind::End } else { self.tokens[self.position].kind }
    }

    fn peek_ahead(&self, distance: usize) -> TokenKind {
        self.tokens.get(self.position + distance).map_or(TokenKind::End, |token| token.kind)
    }

    fn peek_past_comments(&self) -> TokenKind {
        let comments = (0..).take_while(|&ahead| self.peek_ahead(ahead) == TokenKind::KeptComment).count();
        if comments == 0 || self.recovery.in_panic_mode { self.peek() } else { self.peek_ahead(comments) }
    }

    fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    fn span(&self) -> Span {
        self.tokens[self.position].span
    }

    /// Returns the span from `start` to the last token that was consumed.
    fn span_from(&self, start: Span) -> Span {
        start.before().to(self.previous().span)
    }

    /// Returns the empty span after the last token that was consumed, which is where something missing
    /// belongs.
    fn after_previous(&self) -> Span {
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
        self.tokens[self.position].starts_line
    }

    /// Consumes the next token, and returns its span.
    fn bump(&mut self) -> Span {
        let span = self.span();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    /// Consumes the next token if it is of this kind, and returns whether it was.
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.bump();
        }
        found
    }

    /// Consumes any kept comments, and saves them for the enclosing block.
    fn eat_comments(&mut self) {
        while self.peek() == TokenKind::KeptComment {
            let kind = CommandKind::Comment(comment_text(self.token_text()));
            let span = self.bump();
            self.log.budget.keep(size_of::<Command>());
            self.comments.push(Command { kind, span, has_syntax_error: false, is_public: false });
        }
    }

    fn eat_past_comments(&mut self, kind: TokenKind) -> bool {
        self.eat_comments();
        self.eat(kind)
    }

    fn expect(&mut self, kind: TokenKind) {
        if !self.eat_past_comments(kind) {
            self.expected(&format!("`{}`", kind.spelling()), Some(kind));
        }
    }

    fn new_name(&mut self, span: Span) -> Name {
        self.log.budget.keep(2 * size_of::<Path>() + span.range().len());
        self.session.names += 1;
        Name {
            text: self.text(span).trim_start_matches("r#").to_owned(),
            span,
            id: NameId::new(self.session.names - 1),
        }
    }

    fn take_name(&mut self) -> Name {
        let span = self.bump();
        self.new_name(span)
    }

    fn name(&mut self) -> Name {
        self.recover_keyword_as_name();
        if self.peek() == TokenKind::Name {
            return self.take_name();
        }
        self.expected("a name", Some(TokenKind::Name));
        self.new_name(self.after_previous())
    }

    fn path(&mut self) -> Path {
        let mut path = Path { prefix: vec![], name: self.name() };
        while self.eat(TokenKind::ColonColon) {
            path.prefix.push(std::mem::replace(&mut path.name, self.name()));
        }
        path
    }

    /// Parses items between `open` and `close`. Commas separate them, and a trailing comma is allowed.
    fn list<T>(&mut self, open: TokenKind, close: TokenKind, item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.expect(open);
        self.rest_of_list(vec![], close, item)
    }

    /// Parses the rest of a comma-separated list, whose opening token and first `items` have been parsed.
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
            if self.recovery.in_panic_mode || self.eat_past_comments(close) {
                return shrink_to_fit(items);
            }
            items.push(item(self));
        }
    }

    /// Increases the depth of nesting, and stops parsing if it exceeds the limit.
    fn descend(&mut self) {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            self.report(Diagnostic::error(Code::Limit, self.span(), message));
            self.skip_to_end();
        }
    }

    /// Runs `rule` one level of nesting deeper.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth;
        self.descend();
        let result = rule(self);
        self.depth = depth;
        result
    }

    /// Charges the budget for a node of the tree, and for what later passes will store about that node.
    fn charge_for_node<Node>(&mut self) {
        self.log.budget.keep(2 * size_of::<Node>());
        if self.log.must_stop(self.span()) {
            self.skip_to_end();
        }
    }
}
