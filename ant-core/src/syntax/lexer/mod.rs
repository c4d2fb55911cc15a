//! The lexer, which splits text into tokens.

mod comments;
mod fragments;
pub mod literals;

use super::token::{Comment, FRAGMENT_MARKS, Token, TokenKind};
use crate::base::{Code, Diagnostic, FileId, Fix, Log, Source, Span};

/// The operators of other languages that people type by mistake, each with its equivalent in the ant
/// language.
const FOREIGN_OPERATORS: &[(&str, TokenKind)] = &[
    ("&&", TokenKind::And),
    ("||", TokenKind::Or),
    ("%", TokenKind::Mod),
    ("<>", TokenKind::NotEqual),
    (":=", TokenKind::Equal),
];

/// The output of the lexer.
#[derive(Default)]
pub(crate) struct Lexed {
    /// The tokens, of which the last is always [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    /// Whether the end of the text went unread, as it does after a `/*` with no `*/`.
    pub is_truncated: bool,
}

/// Splits `source` into tokens and comments, and reports its lexical errors to `log`.
pub(crate) fn lex(file: FileId, source: &Source, log: &mut Log) -> Lexed {
    let text = source.text();
    let in_rust = source.is_in_rust();
    let start = source.code_start();
    let mut lexer =
        Lexer { file, text, in_rust, start, position: start, lexed: Lexed::default(), marks: vec![], log };
    let mut previous_end = Span::new(file, 0..0);
    loop {
        lexer.take_while(char::is_whitespace);
        lexer.start = lexer.position;
        let Some(first) = lexer.rest().chars().next() else { break };
        if let Some(kind) = lexer.token(first) {
            let starts_line =
                previous_end.end == 0 || text[previous_end.end as usize..lexer.start].contains('\n');
            lexer.lexed.tokens.push(Token { kind, span: lexer.span(), starts_line });
            previous_end = lexer.span().after();
        }
    }
    // The `End` token sits just after the last token, so that an error there does not point at a blank line.
    lexer.lexed.tokens.push(Token { kind: TokenKind::End, span: previous_end, starts_line: false });
    if !lexer.marks.is_empty() {
        lexer.drop_needless_marks();
    }
    lexer.log.budget.keep(size_of_val(&lexer.lexed.tokens[..]) + size_of_val(&lexer.lexed.comments[..]));
    lexer.lexed
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Lexer<'a, 'b> {
    file: FileId,
    text: &'a str,
    /// Whether the text is the body of a Rust macro.
    in_rust: bool,
    /// The offset at which the current token starts.
    start: usize,
    /// The offset of the next character.
    position: usize,
    lexed: Lexed,
    /// The indices of the tokens that open or close a `macro_rules!` fragment.
    marks: Vec<usize>,
    log: &'a mut Log<'b>,
}

impl<'a> Lexer<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.start..self.position)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.position += text.len();
        }
        found
    }

    fn report(&mut self, error: Diagnostic) {
        self.log.push(error);
        if !self.log.accepts_diagnostics() {
            self.skip_to_end();
        }
    }

    fn skip_to_end(&mut self) {
        self.position = self.text.len();
        self.lexed.is_truncated = true;
    }

    /// Reports an error at the current token, and returns [`TokenKind::Bad`].
    fn bad(&mut self, code: Code, message: impl Into<String>) -> TokenKind {
        self.report(Diagnostic::error(code, self.span(), message));
        TokenKind::Bad
    }

    /// Consumes the token that starts with `first`. Returns `None` if it is a dropped comment.
    fn token(&mut self, first: char) -> Option<TokenKind> {
        Some(match first {
            '0'..='9' => self.number(),
            // The name of a Rust module may be raw.
            'r' if self.in_rust
                && self.rest().strip_prefix("r#").is_some_and(|name| name.starts_with(is_in_word)) =>
            {
                self.position += "r#".len();
                self.take_while(is_in_word);
                TokenKind::Name
            }
            _ if is_in_word(first) => {
                TokenKind::keyword(self.take_while(is_in_word)).unwrap_or(TokenKind::Name)
            }
            '/' if self.eat("//") => return self.line_comment(),
            '/' if self.eat("/*") => return self.block_comment(),
            '(' if self.eat("(*") => return self.ocaml_comment(),
            '#' => return self.hash(),
            '"' => self.quoted(),
            '\'' if self.rest()[1..].starts_with(is_in_word) => {
                self.position += 1;
                self.take_while(is_in_word);
                TokenKind::Label
            }
            _ if self.in_rust && FRAGMENT_MARKS.contains(&first) => self.fragment_mark(first),
            _ => self.symbol(first),
        })
    }

    fn number(&mut self) -> TokenKind {
        let word = self.take_while(is_in_word);
        match literals::magnitude(word) {
            Some(_) => TokenKind::Number,
            None => self.bad(Code::BadToken, format!("`{word}` is not a number")),
        }
    }

    fn quoted(&mut self) -> TokenKind {
        if let Some(length) = literals::text_length(self.rest()) {
            self.position += length;
            return TokenKind::Text;
        }
        self.log.budget.spend(self.rest().len());
        self.take_while(|c| c != '\n');
        self.log.must_stop(self.span());
        self.bad(Code::Unclosed, "this text has no closing `\"`")
    }

    fn symbol(&mut self, first: char) -> TokenKind {
        let foreign = FOREIGN_OPERATORS.iter().find(|(written, _)| self.rest().starts_with(written));
        if let Some(&(written, equivalent)) = foreign {
            self.position += written.len();
            let message = format!("`{written}` is not an operator of the ant language");
            let fix = Fix::write(self.span(), &self.with_spaces(equivalent));
            self.report(Diagnostic::error(Code::ForeignSyntax, self.span(), message).fix(fix));
            return equivalent;
        }
        if let Some(symbol) = TokenKind::symbol_at(self.rest()) {
            self.position += symbol.spelling().len();
            return symbol;
        }
        self.take_while(|c| c == first);
        let message = match first {
            '\0' | '\u{fffd}' => "these bytes are not text; save the file as UTF-8".to_owned(),
            _ if first.is_ascii_graphic() => format!("unexpected character `{first}`"),
            _ => format!("unexpected character `{}` (U+{:04X})", first.escape_debug(), first as u32),
        };
        self.bad(Code::BadToken, message)
    }

    /// Spells `operator` as a replacement for the current token, with the spaces that a keyword needs around
    /// it.
    fn with_spaces(&self, operator: TokenKind) -> String {
        let space = |is_there: bool| if is_there || !operator.is_keyword() { "" } else { " " };
        let before = space(self.text[..self.start].ends_with(char::is_whitespace));
        let after = space(self.rest().starts_with(char::is_whitespace));
        format!("{before}{}{after}", operator.spelling())
    }
}
