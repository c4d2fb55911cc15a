//! Tells tables from programs, since people name both `.ant`.

use std::path::Path;

use super::Format;
use super::line::{self, Line, Text, ends_block};
use super::read::{Table, try_labelled};
use crate::base::Source;

/// The format of a table, or `None` for a program.
///
/// A text whose first instruction is a whole numbered one is a numbered table, and one that reads as a
/// `.brain` is that. Otherwise most of its lines decide, so that a table with a mistake gets a table's errors.
pub fn detect(source: &Source) -> Option<Format> {
    recognise(source).map(|(format, _)| format)
}

/// The same, with the table if finding its format took reading it all.
pub(crate) fn recognise(source: &Source) -> Option<(Format, Option<Table>)> {
    let lines = || line::lines(source.text()).filter(|line| !line.code.text.is_empty());
    if lines().next().is_some_and(|first| line::parse(first.code, Format::Numbered).is_ok()) {
        return Some((Format::Numbered, None));
    }
    if let Some(table) = try_labelled(source) {
        return Some((Format::Labelled, Some(table)));
    }

    let mut tally = Tally::default();
    let mut in_comment = false;
    for Line { code, comment } in lines().take(SAMPLE_LINES) {
        let holds = |mark| code.text.contains(mark) || comment.contains(mark);
        in_comment |= holds("/*");
        if !in_comment && !code.text.starts_with(['/', '#']) {
            tally.count(code);
        }
        in_comment &= !holds("*/");
    }
    let extension = Path::new(source.name()).extension();
    Some((tally.verdict(extension.is_some_and(|extension| extension.eq_ignore_ascii_case("brain")))?, None))
}

const SAMPLE_LINES: usize = 1000;

/// How many lines look like each kind of text.
#[derive(Default)]
struct Tally {
    all: usize,
    numbered: usize,
    /// Those of them that start with a capital, as no command does.
    capitalised: usize,
    labels: usize,
    /// `Sense`, `Flip` and `Goto` with their labels. The other instructions of a `.brain` are also commands.
    jumps: usize,
    /// Lines that no table has.
    foreign: usize,
}

impl Tally {
    fn count(&mut self, code: Text<'_>) {
        self.all += 1;
        if code.text.contains(['{', '}', '(', '=', '#'])
            || code.text.contains("//")
            || code.text.contains("::")
            || code.text.starts_with('\'')
        {
            self.foreign += 1;
        } else if looks_numbered(code) {
            self.numbered += 1;
            self.capitalised += usize::from(code.text.starts_with(char::is_uppercase));
        } else if code.label().is_some() {
            self.labels += 1;
        } else {
            match line::parse(code, Format::Labelled) {
                Ok(row) => self.jumps += usize::from(ends_block(row.op)),
                // No command starts with a capital, so this is more likely an instruction with a mistake.
                Err(_) if code.text.starts_with(char::is_uppercase) => {}
                Err(_) => self.foreign += 1,
            }
        }
    }

    fn verdict(&self, named_brain: bool) -> Option<Format> {
        let signs = usize::from(self.labels > 0) + usize::from(self.jumps > 0) + usize::from(named_brain);
        let against = self.foreign + self.labels + self.jumps;
        if self.numbered * 2 > self.all || self.capitalised >= against.max(1) {
            Some(Format::Numbered)
        } else if (signs > 0 && self.foreign == 0) || (signs > 1 && self.foreign * 2 <= self.all) {
            Some(Format::Labelled)
        } else {
            None
        }
    }
}

/// Whether a number stands where a numbered instruction has its first target. No command has one there.
fn looks_numbered(code: Text<'_>) -> bool {
    let (keyword, operands) = code.split_word();
    let (first, rest) = operands.split_word();
    // In `mark 3 -2`, the minus is arithmetic.
    let is_state = |word: Text<'_>| match keyword.text.starts_with(char::is_uppercase) {
        true => word.text.trim_start_matches(['-', '+']).starts_with(|letter: char| letter.is_ascii_digit()),
        false => word.number().is_some(),
    };
    match keyword.text.to_ascii_lowercase().as_str() {
        "pickup" | "drop" | "move" => is_state(first),
        "sense" | "mark" | "unmark" | "turn" | "flip" => is_state(rest.split_word().0),
        _ => false,
    }
}
