//! Writes a brain as a table that even the strictest simulators load.

use std::borrow::Cow;
use std::fmt::Write;

use super::annotations::{SourceReference, label_comment};
use super::labels::{JumpNames, is_generated};
use super::layout::{self, AddedGoto, Layout};
use super::line::ends_block;
use crate::brain::{Brain, Cond, Instruction, Op, StateId};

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

/// Writes a numbered table, with state `n` on line `n + 1`. A `Goto` becomes a `Sense` that is ignored, and
/// a label becomes the comment `; label: NAME`.
pub fn write_numbered(brain: &Brain) -> String {
    let mut text = String::new();
    for (state, &instruction) in (0..).zip(brain.states()) {
        let line = text.len();
        push_instruction(&mut text, instruction, None);
        end_line(&mut text, line, all_comments(brain, state, None));
    }
    text
}

/// Writes a labelled `.brain`. A block keeps its [label](Brain::labels), and otherwise `s7` stands for state 7.
///
/// States that cannot be reached are left out. A state's comments go with its first copy, except that every copy gets
/// its `; @ FILE:LINE`.
pub fn write_labelled(brain: &Brain, layout: Layout) -> Written {
    let mut text = String::new();
    let mut gotos = Vec::new();
    let mut written = vec![false; brain.states().len()];
    let names = JumpNames::new(brain);
    let layout = layout::blocks(brain.states(), layout);
    for (states, goto) in layout.in_order() {
        text.extend([&names.of(states[0]), ":\n"]);
        for &state in states {
            let line = text.len();
            text.push_str("  ");
            push_instruction(&mut text, brain.states()[state as usize], Some(&names));
            if written[state as usize] {
                let reference = brain.comments_of(state).find(|it| SourceReference::parse(it).is_some());
                end_line(&mut text, line, reference);
            } else {
                written[state as usize] = true;
                let block_label = layout.has_block_at(state).then(|| names.of(state));
                end_line(&mut text, line, all_comments(brain, state, block_label.as_deref()));
            }
        }
        if let Some(goto) = goto {
            text.extend(["  Goto ", &names.of(goto.state), "\n"]);
            gotos.push(goto);
        }
    }
    gotos.sort();
    gotos.dedup();
    Written { text, gotos }
}

/// Returns a comment for each label of a state, other than the one that its block has, and then its own comments.
fn all_comments<'a>(
    brain: &'a Brain,
    state: StateId,
    block_label: Option<&str>,
) -> impl Iterator<Item = Cow<'a, str>> {
    let labels = brain.labels_of(state).filter(move |&name| Some(name) != block_label && !is_generated(name));
    labels.map(|name| label_comment(name).into()).chain(brain.comments_of(state).map(Cow::from))
}

/// Appends an instruction of a `.brain` whose targets have `names`, or else one of a numbered table.
pub(super) fn push_instruction(
    text: &mut String,
    Instruction { op, yes, no }: Instruction,
    names: Option<&JumpNames>,
) {
    let numbered = names.is_none();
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
    let mut push_target = |target| match names {
        Some(names) => text.extend([" ", &names.of(target)]),
        None => push_number(text, " ", target),
    };
    if numbered || ends_block(op) {
        push_target(yes);
    }
    if op.is_test() {
        push_target(no);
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
fn end_line(text: &mut String, line: usize, comments: impl IntoIterator<Item = impl AsRef<str>>) {
    let mut gap = COMMENT_COLUMN.saturating_sub(text.len() - line).max(1);
    for comment in comments {
        let comment = comment
            .as_ref()
            .replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), " ");
        if !comment.trim().is_empty() {
            *text += &format!("{:gap$}; {}", "", comment.trim());
            gap = 1;
        }
    }
    text.push('\n');
}
