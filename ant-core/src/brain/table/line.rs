//! One line of a table, in either format.

use super::Format;
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::brain::{Cond, MARKERS, Op, Place, Side};

/// A piece of a line, with no space at either end.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Text<'a> {
    fn trimmed(text: &'a str, start: usize) -> Self {
        let rest = text.trim_start_matches(is_blank);
        Text { text: rest.trim_end_matches(is_blank), start: start + text.len() - rest.len() }
    }

    pub fn span(self) -> Span {
        Span::new(0, self.start..self.start + self.text.len())
    }

    /// The first word, and the others.
    pub fn split_word(self) -> (Self, Self) {
        let (word, rest) = self.text.split_at(self.text.find(is_blank).unwrap_or(self.text.len()));
        (Text { text: word, ..self }, Text::trimmed(rest, self.start + word.len()))
    }

    /// The name, if this is `name:`.
    pub fn label(self) -> Option<Self> {
        Some(Text::trimmed(self.text.strip_suffix(':')?, self.start))
    }

    /// Its value, if it is all digits. Anything past `i32::MAX`, where other simulators stop, acts the same, as odds and as a target.
    pub fn number(self) -> Option<u32> {
        let digits = !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit());
        digits.then(|| self.text.parse().unwrap_or(i32::MAX).unsigned_abs())
    }

    /// For a message: in backticks, cut short, and with invisible characters spelled out.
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

/// Spaces, and what editors leave unseen: a zero-width space, the byte order mark of a file that was joined
/// on, and the end mark of DOS.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// A line, split at its `;`. Either part may be empty.
pub struct Line<'a> {
    pub code: Text<'a>,
    pub comment: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    text.split('\n').map(move |line| {
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        let code = Text::trimmed(code, start);
        start += line.len() + 1;
        Line { code, comment: comment.trim_matches(is_blank) }
    })
}

/// An instruction whose targets are still words.
pub struct Parsed<'a> {
    pub op: Op,
    /// `None` goes on to the next line.
    pub yes: Option<Text<'a>>,
    /// `None` is the same as `yes`.
    pub no: Option<Text<'a>>,
    /// The words after the whole instruction.
    pub left_over: Text<'a>,
}

type Parse<T> = Result<T, Box<Diagnostic>>;

pub fn parse(code: Text<'_>, format: Format) -> Parse<Parsed<'_>> {
    let (keyword, rest) = code.split_word();
    let mut words = Operands { keyword, rest, format };
    let (op, yes, no) = match keyword.text.to_ascii_lowercase().as_str() {
        "sense" => {
            let place = words.choice("a place", &Place::ALL)?;
            let (yes, no) = (words.target()?, words.failure()?);
            (Op::Sense(place, words.condition()?), yes, no)
        }
        "mark" => (Op::Mark(words.marker()?), words.next_state()?, None),
        "unmark" => (Op::Unmark(words.marker()?), words.next_state()?, None),
        "pickup" => (Op::PickUp, words.next_state()?, words.failure()?),
        "drop" => (Op::Drop, words.next_state()?, None),
        "turn" => (Op::Turn(words.choice("a side", &Side::ALL)?), words.next_state()?, None),
        "move" => (Op::Move, words.next_state()?, words.failure()?),
        "flip" => (Op::Flip(words.odds()?), words.target()?, words.failure()?),
        "goto" if format == Format::Labelled => (Op::Goto, words.target()?, None),
        _ => return Err(unknown_instruction(keyword, format).into()),
    };
    Ok(Parsed { op, yes, no, left_over: words.rest })
}

fn unknown_instruction(keyword: Text<'_>, format: Format) -> Diagnostic {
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

struct Operands<'a> {
    keyword: Text<'a>,
    rest: Text<'a>,
    format: Format,
}

impl<'a> Operands<'a> {
    /// Takes a word and makes it `wanted`.
    fn take<T>(&mut self, wanted: &str, convert: impl FnOnce(Text<'a>) -> Option<T>) -> Parse<T> {
        let (word, rest) = self.rest.split_word();
        self.rest = rest;
        if word.text.is_empty() {
            let message = format!("{} is missing an operand: {wanted}", self.keyword.quoted());
            return Err(Diagnostic::error(Code::Table, self.keyword.span().to(word.span()), message).into());
        }
        let unexpected = || {
            Diagnostic::error(Code::Table, word.span(), format!("expected {wanted}, found {}", word.quoted()))
        };
        convert(word).ok_or_else(|| unexpected().into())
    }

    fn choice<T: Copy + std::fmt::Debug>(&mut self, wanted: &str, choices: &[T]) -> Parse<T> {
        let names = || choices.iter().map(|it| format!("{it:?}"));
        self.take(wanted, |word| names().position(|name| name.eq_ignore_ascii_case(word.text)))
            .map(|index| choices[index])
            .map_err(|error| {
                error.help(format!("use one of {}", names().collect::<Vec<_>>().join(", "))).into()
            })
    }

    fn condition(&mut self) -> Parse<Cond> {
        let (word, rest) = self.rest.split_word();
        if word.text.eq_ignore_ascii_case("marker") {
            self.rest = rest;
            return Ok(Cond::Marker(self.marker()?));
        }
        self.choice("a condition", &Cond::PLAIN).map_err(|mut error| {
            error.help = error.help.map(|plain| plain + ", or Marker and a number");
            error
        })
    }

    fn marker(&mut self) -> Parse<u8> {
        self.take("a marker from 0 to 5", |word| word.number()?.try_into().ok().filter(|&bit| bit < MARKERS))
    }

    fn odds(&mut self) -> Parse<u32> {
        self.take("odds of at least 1", |word| word.number().filter(|&odds| odds > 0))
    }

    fn jump(&mut self, state: &str, label: &str) -> Parse<Option<Text<'a>>> {
        match self.format {
            Format::Numbered => self.take(state, |word| word.number().map(|_| Some(word))),
            Format::Labelled => self.take(label, |word| Some(Some(word))),
        }
    }

    fn target(&mut self) -> Parse<Option<Text<'a>>> {
        self.jump("a state number", "a label")
    }

    fn failure(&mut self) -> Parse<Option<Text<'a>>> {
        self.jump("a state number for failure", "a label for failure")
    }

    /// The target that a `.brain` leaves out.
    fn next_state(&mut self) -> Parse<Option<Text<'a>>> {
        if self.format == Format::Labelled { Ok(None) } else { self.target() }
    }
}

/// Whether a `.brain` names every target of `op`, so that it can end a block.
pub fn ends_block(op: Op) -> bool {
    matches!(op, Op::Sense(..) | Op::Flip(_) | Op::Goto)
}
