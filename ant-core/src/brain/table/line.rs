//! One line of a table, in either format.

use super::Format;
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::brain::{Cond, MARKERS, Op, Place, Side, StateId};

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

    /// The piece that had this span.
    pub fn at(text: &'a str, span: Span) -> Self {
        Text { text: &text[span.range()], start: span.start as usize }
    }

    pub fn span(self) -> Span {
        Span::new(0, self.start..self.start + self.text.len())
    }

    /// The first word, and the others.
        pub fn split_word(self) -> (Self, Self) {
        let length = self.text.find(is_blank).unwrap_or(self.text.len());
let (word, rest) = self.text.split_at(length);
(Text { text: word, ..self }, Text::trimmed(rest, self.start + length))
}

    /// Whether it is this keyword, in any case.
        pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The name, if this is `name:`.
    pub fn label(self) -> Option<Self> {
        Some(Text::trimmed(self.text.strip_suffix(':')?, self.start))
    }

    /// Its value, if it is all digits. Anything past `i32::MAX`, where other simulators stop, acts the same, as odds and as a target.
    pub fn number(self) -> Option<u32> {
        let mut value = 0;
        for byte in self.text.bytes() {
            value = (value * 10 + u64::from(char::from(byte).to_digit(10)?)).min(i32::MAX as u64);
        }
        (!self.text.is_empty()).then_some(value as u32)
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

/// The word that names a next state.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub word: Text<'a>,
    /// The state, in a numbered table.
    pub number: StateId,
}

/// An instruction whose labels are still words.
pub struct Parsed<'a> {
    pub op: Op,
    /// `None` goes on to the next line.
    pub yes: Option<Target<'a>>,
    /// `None` is the same as `yes`.
    pub no: Option<Target<'a>>,
    /// The words after the whole instruction.
    pub left_over: Text<'a>,
}

type Parse<T> = Result<T, Box<Diagnostic>>;

pub fn parse(code: Text<'_>, format: Format) -> Parse<Parsed<'_>> {
    let (keyword, rest) = code.split_word();
    let mut words = Operands { keyword, rest, format };
    let (op, yes, no) = match keyword {
        _ if keyword.is("sense") => {
            let place = words.choice("a place", &Place::ALL, Place::name)?;
            let (yes, no) = (words.target()?, words.failure()?);
            (Op::Sense(place, words.condition()?), yes, no)
        }
        _ if keyword.is("mark") => (Op::Mark(words.marker()?), words.next_state()?, None),
        _ if keyword.is("unmark") => (Op::Unmark(words.marker()?), words.next_state()?, None),
        _ if keyword.is("pickup") => (Op::PickUp, words.next_state()?, words.failure()?),
        _ if keyword.is("drop") => (Op::Drop, words.next_state()?, None),
        _ if keyword.is("turn") => {
            (Op::Turn(words.choice("a side", &Side::ALL, Side::name)?), words.next_state()?, None)
        }
        _ if keyword.is("move") => (Op::Move, words.next_state()?, words.failure()?),
        _ if keyword.is("flip") => (Op::Flip(words.odds()?), words.target()?, words.failure()?),
        _ if keyword.is("goto") && format == Format::Labelled => (Op::Goto, words.target()?, None),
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
        convert(word).ok_or_else(|| self.unexpected(wanted, word))
    }

        fn unexpected(&self, wanted: &str, word: Text<'_>) -> Box<Diagnostic> {
        Box::new(if word.text.is_empty() {
            let message = format!("{} is missing an operand: {wanted}", self.keyword.quoted());
            Diagnostic::error(Code::Table, self.keyword.span().to(word.span()), message)
        } else {
            Diagnostic::error(Code::Table, word.span(), format!("expected {wanted}, found {}", word.quoted()))
        })
    }

    fn choice<T: Copy>(&mut self, wanted: &str, choices: &[T], name: fn(T) -> &'static str) -> Parse<T> {
        self.take(wanted, |word| choices.iter().copied().find(|&choice| word.is(name(choice)))).map_err(
            |error| {
                let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
                error.help(format!("use one of {}", names.join(", "))).into()
            },
        )
    }

    fn condition(&mut self) -> Parse<Cond> {
        let (word, rest) = self.rest.split_word();
        if word.is("marker") {
            self.rest = rest;
            return Ok(Cond::Marker(self.marker()?));
        }
        self.choice("a condition", &Cond::PLAIN, Cond::name).map_err(|mut error| {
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

        fn jump(&mut self, state: &str, label: &str) -> Parse<Option<Target<'a>>> {
        match self.format {
            Format::Numbered => {
                self.take(state, |word| word.number().map(|number| Some(Target { word, number })))
            }
            Format::Labelled => {
                self.take(label, |word| (!word.text.is_empty()).then_some(Some(Target { word, number: 0 })))
            }
        }
    }

    fn target(&mut self) -> Parse<Option<Target<'a>>> {
        self.jump("a state number", "a label")
    }

    fn failure(&mut self) -> Parse<Option<Target<'a>>> {
        self.jump("a state number for failure", "a label for failure")
    }

    /// The target that a `.brain` leaves out.
    fn next_state(&mut self) -> Parse<Option<Target<'a>>> {
        if self.format == Format::Labelled { Ok(None) } else { self.target() }
    }
}

/// Whether a `.brain` names every target of `op`, so that it can end a block.
pub fn ends_block(op: Op) -> bool {
    matches!(op, Op::Sense(..) | Op::Flip(_) | Op::Goto)
}
