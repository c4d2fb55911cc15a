//! A brain and an instruction as text, in the numbered format.

use std::fmt;
use std::str::FromStr;

use super::write::{push_instruction, write_numbered};
use super::{Format, line};
use crate::base::{Code, Diagnostic, Report, Source, Span};
use crate::brain::{Brain, Instruction, Op};

/// The numbered table, as [`write_numbered`] gives it.
impl fmt::Display for Brain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_numbered(self))
    }
}

/// A line of a numbered table, such as `Move 1 4`, or `Goto 7`, which only a `.brain` has.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.op == Op::Goto {
            write!(f, "Goto {}", self.yes)
        } else {
            let mut text = String::new();
            push_instruction(&mut text, *self, Format::Numbered);
            f.pad(&text)
        }
    }
}

/// Reads what `Display` writes.
///
/// ```
/// use ant_core::{Instruction, Op};
///
/// assert_eq!("move 1 4 ; ahead".parse::<Instruction>()?, Instruction::new(Op::Move, 1, 4));
/// assert!("Move 1".parse::<Instruction>().is_err());
/// # Ok::<(), ant_core::Report>(())
/// ```
impl FromStr for Instruction {
    type Err = Report;

    fn from_str(text: &str) -> Result<Self, Report> {
        let source = Source::new("<instruction>", text);
        instruction(source.text()).map_err(|error| Report::new(source.clone(), vec![*error]))
    }
}

fn instruction(text: &str) -> Result<Instruction, Box<Diagnostic>> {
    let wrong = |span, message| Box::new(Diagnostic::error(Code::Table, span, message));
    let mut lines = line::lines(text).map(|line| line.code).filter(|code| !code.text.is_empty());
    let code = lines.next().ok_or_else(|| wrong(Span::default(), "there is no instruction"))?;
    let is_goto = code.split_word().0.is("goto");
    let parsed = line::parse(code, if is_goto { Format::Labelled } else { Format::Numbered })?;
    if let Some(more) = Some(parsed.left_over).filter(|rest| !rest.text.is_empty()).or(lines.next()) {
        return Err(wrong(more.span(), "there is more after the instruction"));
    }
    let state = |target: Option<line::Target>| {
        let word = target.map(|target| target.word);
        word.and_then(line::Text::number)
            .ok_or_else(|| wrong(word.unwrap_or(code).span(), "expected a state's number"))
    };
    Ok(Instruction::new(parsed.op, state(parsed.yes)?, state(parsed.no.or(parsed.yes))?))
}
