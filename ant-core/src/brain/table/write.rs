//! From a brain to text that the strictest simulators load.

use super::Format;
use super::layout::{self, AddedGoto, Layout};
use crate::base::sort::sort;
use crate::brain::Brain;
use crate::brain::{Instruction, Op, StateId};

/// The column, from 0, at which comments start.
const COMMENT_COLUMN: usize = 40;

/// A written `.brain`.
#[derive(Clone, Debug)]
pub struct Written {
    /// The text.
    pub text: String,
    /// Where its timing differs from the brain's, in the order of the states.
    pub gotos: Vec<AddedGoto>,
}

/// Writes a numbered table, with state `n` on line `n + 1`. A `Goto` becomes a `Sense` that is ignored.
pub fn write_numbered(brain: &Brain) -> String {
    let mut text = String::new();
    for (state, &instruction) in (0..).zip(brain.states()) {
        push_line(&mut text, &spell(instruction, Format::Numbered), brain.comments_of(state));
    }
    text
}

/// Writes a labelled `.brain`, in which the label `s7` stands for state 7.
///
/// States that cannot be reached are left out. A state's comments go with its first copy.
pub fn write_labelled(brain: &Brain, layout: Layout) -> Written {
    let (mut text, mut gotos) = (String::new(), Vec::new());
    let mut written = vec![false; brain.states().len()];
    for block in layout::blocks(brain.states(), layout) {
        text += &format!("s{}:\n", block.states[0]);
        for state in block.states {
            let first_copy = !std::mem::replace(&mut written[state as usize], true);
            let comments = first_copy.then(|| brain.comments_of(state)).into_iter().flatten();
            let code = spell(brain.states()[state as usize], Format::Labelled);
            push_line(&mut text, &format!("  {code}"), comments);
        }
        if let Some(goto) = block.goto {
            text += &format!("  Goto s{}\n", goto.state);
            gotos.push(goto);
        }
    }
    sort(&mut gotos);
    gotos.dedup();
    Written { text, gotos }
}

pub(super) fn spell(Instruction { op, yes, no }: Instruction, format: Format) -> String {
    let numbered = format == Format::Numbered;
    let target = |state: StateId| if numbered { format!(" {state}") } else { format!(" s{state}") };
    let next = if numbered { target(yes) } else { String::new() };
    match op {
        Op::Sense(place, cond) => format!("Sense {place:?}{}{} {cond}", target(yes), target(no)),
        Op::Mark(bit) => format!("Mark {bit}{next}"),
        Op::Unmark(bit) => format!("Unmark {bit}{next}"),
        Op::PickUp => format!("PickUp{next}{}", target(no)),
        Op::Drop => format!("Drop{next}"),
        Op::Turn(side) => format!("Turn {side:?}{next}"),
        Op::Move => format!("Move{next}{}", target(no)),
        // A draw is below 16,384, so larger odds act alike, and other simulators read them as signed.
        Op::Flip(odds) => format!("Flip {}{}{}", odds.min(i32::MAX as u32), target(yes), target(no)),
        Op::Goto if numbered => spell(Instruction::then(Op::WAIT, yes), format),
        Op::Goto => format!("Goto{}", target(yes)),
    }
}

/// Anything in a comment that a reader could take for a line end, and any tab, becomes a space.
fn push_line<'a>(text: &mut String, code: &str, comments: impl Iterator<Item = &'a str>) {
    text.push_str(code);
    let mut gap = COMMENT_COLUMN.saturating_sub(code.len()).max(1);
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
