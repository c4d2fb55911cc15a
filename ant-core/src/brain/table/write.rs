//! Writes a brain as a table that even the strictest simulators load.

use std::fmt::Write;

use super::format::Format;
use super::layout::{self, AddedGoto, Layout};
use super::line::ends_block;
use crate::brain::{Brain, Cond, Instruction, Op};

/// The column, from 0, at which comments start.
const COMMENT_COLUMN: usize = 40;

/// A `.brain` that [`write_labelled`] has written.
#[non_exhaustive]
#[derive(Clone, Debug)]
pub struct Written {
    /// The text of the file.
    pub text: String,
    /// The `Goto`s that had to be added, in the order of their states. Each costs a round that the brain does
    /// not spend.
    pub gotos: Vec<AddedGoto>,
}

/// Writes a numbered table, with state `n` on line `n + 1`. A `Goto` becomes a `Sense` that is ignored.
pub fn write_numbered(brain: &Brain) -> String {
    let mut text = String::new();
    for (state, &instruction) in (0..).zip(brain.states()) {
        let line = text.len();
        push_instruction(&mut text, instruction, Format::Numbered);
        end_line(&mut text, line, brain.comments_of(state));
    }
    text
}

/// Writes a labelled `.brain`, in which the label `s7` stands for state 7.
///
/// States that cannot be reached are left out. A state's comments go with its first copy.
pub fn write_labelled(brain: &Brain, layout: Layout) -> Written {
    let mut text = String::new();
    let mut gotos = Vec::new();
    let mut written = vec![false; brain.states().len()];
    let layout = layout::blocks(brain.states(), layout);
    for (states, goto) in layout.in_order() {
        push_number(&mut text, "s", states[0]);
        text.push_str(":\n");
        for &state in states {
            let line = text.len();
            text.push_str("  ");
            push_instruction(&mut text, brain.states()[state as usize], Format::Labelled);
            if written[state as usize] {
                text.push('\n');
            } else {
                written[state as usize] = true;
                end_line(&mut text, line, brain.comments_of(state));
            }
        }
        if let Some(goto) = goto {
            push_number(&mut text, "  Goto s", goto.state);
            text.push('\n');
            gotos.push(goto);
        }
    }
    gotos.sort();
    gotos.dedup();
    Written { text, gotos }
}

pub(super) fn push_instruction(text: &mut String, Instruction { op, yes, no }: Instruction, format: Format) {
    let numbered = format == Format::Numbered;
    let op = if numbered && op == Op::Goto { Op::WAIT } else { op };
    match op {
        Op::Sense(place, _) => text.extend(["Sense ", place.name()]),
        Op::Mark(bit) => push_number(text, "Mark ", bit.into()),
        Op::Unmark(bit) => push_number(text, "Unmark ", bit.into()),
        Op::PickUp => text.push_str("PickUp"),
        Op::Drop => text.push_str("Drop"),
        Op::Turn(side) => text.extend(["Turn ", side.name()]),
        Op::Move => text.push_str("Move"),
        // The game's random numbers are below 16,384, so all larger odds act alike. Other simulators read the
        // odds as a signed number.
        Op::Flip(odds) => push_number(text, "Flip ", odds.min(i32::MAX as u32)),
        Op::Goto => text.push_str("Goto"),
    }
    let before_target = if numbered { " " } else { " s" };
    if numbered || ends_block(op) {
        push_number(text, before_target, yes);
    }
    if op.is_test() {
        push_number(text, before_target, no);
    }
    match op {
        Op::Sense(_, Cond::Marker(bit)) => push_number(text, " Marker ", bit.into()),
        Op::Sense(_, cond) => text.extend([" ", cond.name()]),
        _ => {}
    }
}

fn push_number(text: &mut String, before: &str, number: u32) {
    write!(text, "{before}{number}").expect("writing to a string cannot fail");
}

/// Appends `comments` to the line that starts at byte `line`, and ends that line. In a comment, a tab or any
/// character that a simulator could take for a line end becomes a space.
fn end_line<'a>(text: &mut String, line: usize, comments: impl Iterator<Item = &'a str>) {
    let mut gap = COMMENT_COLUMN.saturating_sub(text.len() - line).max(1);
    for comment in comments {
        let comment = comment
            .replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), " ");
        if !comment.trim().is_empty() {
            *text += &format!("{:gap$}; {}", "", comment.trim());
            gap = 1;
        }
    }
    text.push('\n');
}
