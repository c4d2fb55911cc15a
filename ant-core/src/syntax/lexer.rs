//! From text to tokens.

use super::token::{Kind, RUST_OPERATORS, SYMBOLS, Token, keywords};
use crate::base::{Code, Diagnostic, MAX_ERRORS};
use crate::base::{FileId, Span};

/// The tokens of a file. The last is [`Kind::End`].
pub fn lex(file: FileId, text: &str, errors: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut lexer = Lexer { file, text, start: 0, at: 0, errors };
    let mut tokens = Vec::new();
    loop {
        lexer.take_while(char::is_whitespace);
        lexer.start = lexer.at;
        if lexer.rest().is_empty() {
            break;
        }
        if let Some(kind) = lexer.token() {
            tokens.push(Token { kind, span: lexer.span() });
        }
    }
    // An error at the end of the file then points at a line that has something on it.
    let end = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Token { kind: Kind::End, span: Span { file, start: end, end } });
    tokens
}

/// The words of a [`Kind::Comment`], on one line.
pub fn comment_text(token: &str) -> String {
    let inner = token[1..token.len() - 1].trim();
    let quoted = text_length(inner) == Some(inner.len());
    let words = if quoted { unquote(inner) } else { inner.to_owned() };
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The content of a [`Kind::Text`].
pub fn unquote(token: &str) -> String {
    let mut chars = token[1..token.len() - 1].chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next() } else { None } {
            None => text.push(c),
            Some('n' | 'r' | 't' | '\n') => text.push(' '),
            Some(escaped @ ('"' | '\'' | '\\')) => text.push(escaped),
            Some(other) => text.extend([c, other]),
        }
    }
    text
}

/// The length of the quoted text that `rest` starts with, quotes included.
fn text_length(rest: &str) -> Option<usize> {
    let mut chars = rest.strip_prefix('"')?.char_indices();
    loop {
        match chars.next()? {
            (at, '"') => return Some(at + 2),
            (_, '\\') => drop(chars.next()),
            _ => {}
        }
    }
}

/// The length of a kept comment after its opening `#`.
fn comment_length(rest: &str) -> Option<usize> {
    let words = rest.trim_start();
    if let Some(length) = text_length(words)
        && let Some(after) = words[length..].trim_start().strip_prefix('#')
    {
        return Some(rest.len() - after.len());
    }
    let (inner, after) = rest.split_once('#')?;
    // A comment that lacks its closing `#` must not swallow the commands up to the next comment.
    let swallows = inner.contains('\n')
        && (inner.lines().any(|line| line.trim_end().ends_with([';', '{', '}']))
            || after.chars().take_while(|&c| c != '\n').any(|c| c != ';' && !c.is_whitespace()));
    (!swallows).then_some(inner.len() + 1)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    start: usize,
    at: usize,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.start..self.at)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.at += text.len();
        }
        found
    }

    fn report(&mut self, error: Diagnostic) {
        self.errors.push(error);
        if self.errors.len() >= MAX_ERRORS {
            self.at = self.text.len();
        }
    }

    fn bad(&mut self, message: impl Into<String>) -> Kind {
        self.report(Diagnostic::error(Code::Syntax, self.span(), message));
        Kind::Bad
    }

    /// The next token, or `None` for a dropped comment.
    fn token(&mut self) -> Option<Kind> {
        let first = self.rest().chars().next()?;
        Some(match first {
            '0'..='9' => self.number(),
            _ if is_in_word(first) => {
                let word = self.take_while(is_in_word);
                keywords().find(|&keyword| keyword == word).map_or(Kind::Name, Kind::Fixed)
            }
            '/' if self.eat("//") => {
                self.take_while(|c| c != '\n');
                return None;
            }
            '/' if self.eat("/*") => return self.block_comment(),
            '#' => return self.kept_comment(),
            '"' => self.quoted(),
            '\'' if self.rest()[1..].starts_with(is_in_word) => {
                self.at += 1;
                self.take_while(is_in_word);
                Kind::Label
            }
            _ => self.symbol(first),
        })
    }

    fn number(&mut self) -> Kind {
        let word = self.take_while(is_in_word);
        let digits = word.replace('_', "");
        let (radix, digits) = [("0x", 16), ("0o", 8), ("0b", 2)]
            .into_iter()
            .find_map(|(prefix, radix)| Some((radix, digits.strip_prefix(prefix)?)))
            .unwrap_or((10, &digits));
        match i64::from_str_radix(digits, radix) {
            Ok(value) => Kind::Int(value),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                self.bad("this number does not fit in a 64-bit `int`")
            }
            Err(_) => self.bad(format!("`{word}` is not a number")),
        }
    }

    /// Block comments nest, as in Rust.
    fn block_comment(&mut self) -> Option<Kind> {
        let opening = self.span();
        let mut depth = 1;
        while depth > 0 {
            self.take_while(|c| c != '/' && c != '*');
            if self.eat("/*") {
                depth += 1;
            } else if self.eat("*/") {
                depth -= 1;
            } else if self.rest().is_empty() {
                self.report(Diagnostic::error(Code::Syntax, opening, "this comment has no closing `*/`"));
                return Some(Kind::Bad);
            } else {
                self.at += 1;
            }
        }
        None
    }

    fn kept_comment(&mut self) -> Option<Kind> {
        self.at += 1;
        if let Some(length) = comment_length(self.rest()) {
            self.at += length;
            return Some(Kind::Comment);
        }
        let error = Diagnostic::error(Code::Syntax, self.span(), "this comment has no closing `#`")
            .note("inside `ant!`, rustc drops everything after `//`, a closing `#` too")
            .help("write `# words #` or `# \"any text\" #`, or use `//` for a comment that is not kept");
        self.take_while(|c| c != '\n');
        self.report(error);
        None
    }

    fn quoted(&mut self) -> Kind {
        if let Some(length) = text_length(self.rest()) {
            self.at += length;
            return Kind::Text;
        }
        self.take_while(|c| c != '\n');
        self.bad("this text has no closing `\"`")
    }

    fn symbol(&mut self, first: char) -> Kind {
        if let Some((theirs, ours)) = RUST_OPERATORS.iter().find(|(theirs, _)| self.eat(theirs)) {
            let message = format!("`{theirs}` is not an operator of the ant language");
            self.report(
                Diagnostic::error(Code::Syntax, self.span(), message).help(format!("write `{ours}`")),
            );
            return Kind::Fixed(ours);
        }
        if let Some(symbol) = SYMBOLS.iter().find(|symbol| self.eat(symbol)) {
            return Kind::Fixed(symbol);
        }
        self.take_while(|c| c == first);
        match first {
            '\0' | '\u{fffd}' => self.bad("these bytes are not text; save the file as UTF-8"),
            _ if first.is_ascii_graphic() => self.bad(format!("unexpected character `{first}`")),
            _ => {
                self.bad(format!("unexpected character `{}` (U+{:04X})", first.escape_debug(), first as u32))
            }
        }
    }
}
