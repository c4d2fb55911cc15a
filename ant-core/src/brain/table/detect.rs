//! Tells tables from programs, since people name both `.ant`.

use std::path::Path;

use super::format::Format;
use super::line::{self, Line, Piece, ends_block};
use super::read::{Table, try_labelled};
use crate::base::Source;

/// Returns the format of `source` if it is a table, or `None` if it is a program.
///
/// A text that starts with a complete numbered instruction is a numbered table, and a text that reads as a
/// `.brain` without errors is a `.brain`. Otherwise the majority of its lines decide, so that a table with a
/// mistake gets the errors of a table.
pub fn detect(source: &Source) -> Option<Format> {
    recognise(source).map(|(format, _)| format)
}

/// Detects the format as [`detect`] does. If that required reading the whole table, the table is returned
/// too.
pub(crate) fn recognise(source: &Source) -> Option<(Format, Option<Table>)> {
    // An excerpt is the body of a macro, which is always a program.
    if source.code_start() > 0 {
        return None;
    }
    let lines = || line::lines(source.text()).filter(|line| !line.code.text.is_empty());
    if lines().next().is_some_and(|first| line::parse(first.code, Format::Numbered).is_ok()) {
        return Some((Format::Numbered, None));
    }
    if let Some(table) = try_labelled(source) {
        return Some((Format::Labelled, Some(table)));
    }

    let mut counts = LineCounts::default();
    let mut in_comment = false;
    for Line { code, comment } in lines().take(SAMPLE_LINES) {
        let holds = |mark| code.text.contains(mark) || comment.contains(mark);
        in_comment |= holds("/*");
        if !in_comment && !code.text.starts_with(['/', '#']) {
            counts.count(code);
        }
        in_comment &= !holds("*/");
    }
    let extension = Path::new(source.name()).extension();
    let named_brain = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("brain"));
    Some((counts.likely_format(named_brain)?, None))
}

/// The number of lines that are examined to guess the format of a text with mistakes.
const SAMPLE_LINES: usize = 1000;

/// The number of lines that look like each kind of text.
#[derive(Default)]
struct LineCounts {
    all: usize,
    numbered: usize,
    /// The numbered lines that start with a capital letter, as no command of a program does.
    capitalised: usize,
    labels: usize,
    /// The lines that are a `Sense`, `Flip` or `Goto` with labels. The other instructions of a `.brain` are
    /// no evidence, because they are also commands of a program.
    jumps: usize,
    /// The lines that cannot occur in a table.
    not_table: usize,
}

impl LineCounts {
    fn count(&mut self, code: Piece<'_>) {
        self.all += 1;
        if code.text.contains(['{', '}', '(', '=', '#'])
            || code.text.contains("//")
            || code.text.contains("::")
            || code.text.starts_with('\'')
        {
            self.not_table += 1;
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
                Err(_) => self.not_table += 1,
            }
        }
    }

    fn likely_format(&self, named_brain: bool) -> Option<Format> {
        let signs_of_labelled =
            usize::from(self.labels > 0) + usize::from(self.jumps > 0) + usize::from(named_brain);
        let against_numbered = self.not_table + self.labels + self.jumps;
        if self.numbered * 2 > self.all || self.capitalised >= against_numbered.max(1) {
            Some(Format::Numbered)
        } else if (signs_of_labelled > 0 && self.not_table == 0)
            || (signs_of_labelled > 1 && self.not_table * 2 <= self.all)
        {
            Some(Format::Labelled)
        } else {
            None
        }
    }
}

/// Returns whether a line has a number where a numbered instruction has its first target. No command of a
/// program has a number there.
fn looks_numbered(code: Piece<'_>) -> bool {
    let (keyword, operands) = code.split_word();
    let (first, rest) = operands.split_word();
    // In `mark 3 -2`, the minus is arithmetic.
    let is_state = |word: Piece<'_>| {
        if keyword.text.starts_with(char::is_uppercase) {
            word.text.trim_start_matches(['-', '+']).starts_with(|letter: char| letter.is_ascii_digit())
        } else {
            word.number().is_some()
        }
    };
    match keyword.text.to_ascii_lowercase().as_str() {
        "pickup" | "drop" | "move" => is_state(first),
        "sense" | "mark" | "unmark" | "turn" | "flip" => is_state(rest.split_word().0),
        _ => false,
    }
}
