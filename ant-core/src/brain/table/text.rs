//! Converts brains and instructions to and from the text of the numbered format.

use std::fmt;
use std::str::FromStr;

use super::format::Format;
use super::line;
use super::write::{push_instruction, write_numbered};
use crate::base::{Code, Diagnostic, Report, Source, Span};
use crate::brain::{Brain, Instruction, Op};

/// Displays the numbered table, as [`write_numbered`] writes it.
impl fmt::Display for Brain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_numbered(self))
    }
}

/// Displays a line of a numbered table, such as `Move 1 4`. A `Goto`, which only a `.brain` has, displays as
/// `Goto 7`.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.op == Op::Goto {
            write!(f, "Goto {}", self.yes)
        } else {
            let mut text = String::new();
            push_instruction(&mut text, *self, None);
            f.pad(&text)
        }
    }
}

/// Reads what `Display` writes.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Instruction, Op};
///
/// assert_eq!("move 1 4 ; ahead".parse::<Instruction>()?, Instruction::new(Op::Move, 1, 4));
/// assert!("Move 1".parse::<Instruction>().is_err());
/// # Ok::<(), ant_lang::Report>(())
/// ```
impl FromStr for Instruction {
    type Err = Report;

    fn from_str(text: &str) -> Result<Self, Report> {
        let source = Source::new("<instruction>", text);
        parse_instruction(source.text()).map_err(|error| Report::new(source.clone(), vec![*error]))
    }
}

fn parse_instruction(text: &str) -> Result<Instruction, Box<Diagnostic>> {
    let error_at = |span, message| Box::new(Diagnostic::error(Code::Table, span, message));
    let mut lines = line::lines(text).map(|line| line.code).filter(|code| !code.text.is_empty());
    let code = lines.next().ok_or_else(|| error_at(Span::default(), "there is no instruction"))?;
    let is_goto = code.split_word().0.is_keyword("goto");
    let parsed = line::parse(code, if is_goto { Format::Labelled } else { Format::Numbered })?;
    let extra = if parsed.left_over.text.is_empty() { lines.next() } else { Some(parsed.left_over) };
    if let Some(more) = extra {
        return Err(error_at(more.span(), "there is more after the instruction"));
    }
    let state = |target: Option<line::Target>| {
        let word = target.map(|target| target.word);
        word.and_then(line::Piece::number)
            .ok_or_else(|| error_at(word.unwrap_or(code).span(), "expected a state's number"))
    };
    Ok(Instruction::new(parsed.op, state(parsed.yes)?, state(parsed.no.or(parsed.yes))?))
}
