//! Parses one line of a table, in either format.
//!
//! Splitting and trimming scan bytes, decode characters only where the text is not plain ASCII, and are
//! always inlined. This is for optimised builds: reading a table of 9,901 states takes 2 times as long
//! without the forced inlining, and 2.5 times as long with only the searches of `str`.

use super::format::Format;
use crate::base::{Code, Diagnostic, Span};
use crate::brain::{Cond, MARKERS, Op, Place, Side, StateId};

/// A piece of a line, with no blanks at either end, that knows its offset in the file.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Piece<'a> {
    #[inline(always)]
    fn trimmed(text: &'a str, start: usize) -> Self {
        let rest = trim_start_blanks(text);
        Piece { text: trim_end_blanks(rest), start: start + text.len() - rest.len() }
    }

    /// Returns the piece of the file's `text` that `span` covers.
    pub fn at(text: &'a str, span: Span) -> Self {
        Piece { text: &text[span.range()], start: span.start as usize }
    }

    pub fn span(self) -> Span {
        Span::new(0, self.start..self.start + self.text.len())
    }

    /// Splits the piece into its first word and the rest.
    #[inline(always)]
    pub fn split_word(self) -> (Self, Self) {
        let bytes = self.text.as_bytes();
        let ascii_length = bytes.iter().position(|byte| !byte.is_ascii_graphic()).unwrap_or(bytes.len());
        // Nearly every word is ASCII, and has one space after it.
        let (length, gap) = match bytes[ascii_length..] {
            [] => (ascii_length, 0),
            [b' ', next, ..] if next.is_ascii_graphic() => (ascii_length, 1),
            _ => self.first_gap(),
        };
        let rest = Piece { text: &self.text[length + gap..], start: self.start + length + gap };
        (Piece { text: &self.text[..length], ..self }, rest)
    }

    /// Returns the offset and the length of the first run of blanks.
    fn first_gap(self) -> (usize, usize) {
        let rest = self.text.trim_start_matches(|letter| !is_blank(letter));
        (self.text.len() - rest.len(), rest.len() - trim_start_blanks(rest).len())
    }

    /// Returns whether the piece is `keyword`, ignoring case.
    #[inline(always)]
    pub fn is_keyword(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Returns the label's name, if the piece has the form `name:`.
    pub fn label(self) -> Option<Self> {
        Some(Piece::trimmed(self.text.strip_suffix(':')?, self.start))
    }

    /// Returns the piece's value, if it is all digits. The value is capped at `i32::MAX`, the limit of other
    /// simulators: any larger number acts the same, both as odds and as a target.
    pub fn number(self) -> Option<u32> {
        let mut value = 0;
        for byte in self.text.bytes() {
            value = (value * 10 + u64::from(char::from(byte).to_digit(10)?)).min(i32::MAX as u64);
        }
        (!self.text.is_empty()).then_some(value as u32)
    }

    /// Formats the piece for a message: in backticks, shortened, and with invisible characters escaped.
    pub fn quoted(self) -> String {
        const LONGEST: usize = 40;
        let mut shown = String::new();
        for letter in self.text.chars().take(LONGEST) {
            match letter {
                '\'' | '"' | '\\' => shown.push(letter),
                _ => shown.extend(letter.escape_debug()),
            }
        }
        let cut = if self.text.chars().nth(LONGEST).is_some() { "..." } else { "" };
        format!("`{shown}{cut}`")
    }
}

/// Returns whether a character is white space, or an invisible character that editors leave behind: a
/// zero-width space, the byte order mark of a concatenated file, or the end-of-file mark of DOS.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

#[inline(always)]
fn trim_start_blanks(text: &str) -> &str {
    match text.bytes().position(|byte| byte != b' ') {
        None => "",
        Some(first) if text.as_bytes()[first].is_ascii_graphic() => &text[first..],
        Some(_) => text.trim_start_matches(is_blank),
    }
}

#[inline(always)]
fn trim_end_blanks(text: &str) -> &str {
    match text.bytes().rposition(|byte| byte != b' ') {
        None => "",
        Some(last) if text.as_bytes()[last].is_ascii_graphic() => &text[..=last],
        Some(_) => text.trim_end_matches(is_blank),
    }
}

/// A line, split at its `;`. Either part may be empty.
pub(super) struct Line<'a> {
    pub code: Piece<'a>,
    pub comment: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..)?;
        let length = rest.bytes().position(|byte| matches!(byte, b';' | b'\n')).unwrap_or(rest.len());
        let code = Piece::trimmed(&rest[..length], start);
        start += length + 1;
        let Some(rest) = rest[length..].strip_prefix(';') else { return Some(Line { code, comment: "" }) };
        let comment = &rest[..rest.find('\n').unwrap_or(rest.len())];
        start += comment.len() + 1;
        Some(Line { code, comment: trim_end_blanks(trim_start_blanks(comment)) })
    })
}

/// The word that names a next state.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub word: Piece<'a>,
    /// The number of the state in a numbered table. In a `.brain` it is 0, and `word` is a label.
    pub number: StateId,
}

/// An instruction whose labels have not been resolved yet.
pub(super) struct ParsedInstruction<'a> {
    pub op: Op,
    /// The target on success. `None` means the next line.
    pub yes: Option<Target<'a>>,
    /// The target on failure. `None` means the target on success.
    pub no: Option<Target<'a>>,
    /// Any words that follow the complete instruction.
    pub left_over: Piece<'a>,
}

type ParseResult<T> = Result<T, Box<Diagnostic>>;

pub(super) fn parse(code: Piece<'_>, format: Format) -> ParseResult<ParsedInstruction<'_>> {
    let (keyword, rest) = code.split_word();
    let mut words = Operands { keyword, rest, format };
    let (op, yes, no) = match keyword {
        _ if keyword.is_keyword("sense") => {
            let place = words.choice("a place", &Place::ALL, Place::name)?;
            let yes = words.target()?;
            let no = words.failure_target()?;
            (Op::Sense(place, words.condition()?), yes, no)
        }
        _ if keyword.is_keyword("mark") => (Op::Mark(words.marker()?), words.next_state()?, None),
        _ if keyword.is_keyword("unmark") => (Op::Unmark(words.marker()?), words.next_state()?, None),
        _ if keyword.is_keyword("pickup") => (Op::PickUp, words.next_state()?, words.failure_target()?),
        _ if keyword.is_keyword("drop") => (Op::Drop, words.next_state()?, None),
        _ if keyword.is_keyword("turn") => {
            (Op::Turn(words.choice("a side", &Side::ALL, Side::name)?), words.next_state()?, None)
        }
        _ if keyword.is_keyword("move") => (Op::Move, words.next_state()?, words.failure_target()?),
        _ if keyword.is_keyword("flip") => {
            (Op::Flip(words.odds()?), words.target()?, words.failure_target()?)
        }
        _ if keyword.is_keyword("goto") && format == Format::Labelled => (Op::Goto, words.target()?, None),
        _ => return Err(unknown_instruction(keyword, format).into()),
    };
    Ok(ParsedInstruction { op, yes, no, left_over: words.rest })
}

fn unknown_instruction(keyword: Piece<'_>, format: Format) -> Diagnostic {
    let word = keyword.text;
    let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let help = if word.starts_with(['#', '/']) {
        "a comment in a table starts with `;`"
    } else if stem.is_empty() || word.strip_suffix([':', '.']).is_some_and(|it| it.parse::<u32>().is_ok()) {
        "a line starts with its instruction; put a state's number after a `;`"
    } else if stem.len() < word.len() {
        "put a space before the number"
    } else if format == Format::Labelled && word.contains(':') {
        "a label goes on a line of its own"
    } else if format == Format::Labelled {
        "the instructions are Sense, Mark, Unmark, PickUp, Drop, Turn, Move, Flip and Goto"
    } else {
        "a numbered table has Sense, Mark, Unmark, PickUp, Drop, Turn, Move and Flip, and no labels"
    };
    Diagnostic::error(Code::Table, keyword.span(), format!("unknown instruction {}", keyword.quoted()))
        .help(help)
}

/// A cursor over the operands of one instruction.
struct Operands<'a> {
    keyword: Piece<'a>,
    rest: Piece<'a>,
    format: Format,
}

impl<'a> Operands<'a> {
    /// Consumes the next word and converts it. If `convert` rejects the word, the error says that `wanted`
    /// was expected.
    #[inline(always)]
    fn take<T>(&mut self, wanted: &str, convert: impl FnOnce(Piece<'a>) -> Option<T>) -> ParseResult<T> {
        let (word, rest) = self.rest.split_word();
        self.rest = rest;
        convert(word).ok_or_else(|| self.unexpected(wanted, word))
    }

    #[cold]
    fn unexpected(&self, wanted: &str, word: Piece<'_>) -> Box<Diagnostic> {
        Box::new(if word.text.is_empty() {
            let message = format!("{} is missing an operand: {wanted}", self.keyword.quoted());
            Diagnostic::error(Code::Table, self.keyword.span().to(word.span()), message)
        } else {
            Diagnostic::error(Code::Table, word.span(), format!("expected {wanted}, found {}", word.quoted()))
        })
    }

    fn choice<T: Copy>(
        &mut self,
        wanted: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> ParseResult<T> {
        self.take(wanted, |word| choices.iter().copied().find(|&choice| word.is_keyword(name(choice))))
            .map_err(|error| {
                let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
                error.help(format!("use one of {}", names.join(", "))).into()
            })
    }

    fn condition(&mut self) -> ParseResult<Cond> {
        let (word, rest) = self.rest.split_word();
        if word.is_keyword("marker") {
            self.rest = rest;
            return Ok(Cond::Marker(self.marker()?));
        }
        self.choice("a condition", &Cond::PLAIN, Cond::name).map_err(|mut error| {
            error.help = error.help.map(|plain| plain + ", or Marker and a number");
            error
        })
    }

    fn marker(&mut self) -> ParseResult<u8> {
        self.take("a marker from 0 to 5", |word| word.number()?.try_into().ok().filter(|&bit| bit < MARKERS))
    }

    fn odds(&mut self) -> ParseResult<u32> {
        self.take("odds of at least 1", |word| word.number().filter(|&odds| odds > 0))
    }

    /// Parses a target. `state` and `label` describe it in the error, for a numbered table and for a
    /// `.brain`.
    #[inline(always)]
    fn jump(&mut self, state: &str, label: &str) -> ParseResult<Option<Target<'a>>> {
        match self.format {
            Format::Numbered => {
                self.take(state, |word| word.number().map(|number| Some(Target { word, number })))
            }
            Format::Labelled => {
                self.take(label, |word| (!word.text.is_empty()).then_some(Some(Target { word, number: 0 })))
            }
        }
    }

    fn target(&mut self) -> ParseResult<Option<Target<'a>>> {
        self.jump("a state number", "a label")
    }

    fn failure_target(&mut self) -> ParseResult<Option<Target<'a>>> {
        self.jump("a state number for failure", "a label for failure")
    }

    /// Parses the target that only a numbered table has, because a `.brain` goes on to the next line.
    fn next_state(&mut self) -> ParseResult<Option<Target<'a>>> {
        if self.format == Format::Labelled { Ok(None) } else { self.target() }
    }
}

/// Returns whether a `.brain` names every target of `op`, so that `op` can end a block.
pub(super) fn ends_block(op: Op) -> bool {
    matches!(op, Op::Sense(..) | Op::Flip(_) | Op::Goto)
}
