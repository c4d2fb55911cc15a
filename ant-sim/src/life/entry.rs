//! The entries that describe an ant's life.

use ant_core::{Op, Span, StateId};
use serde::Serialize;

use crate::{Ant, Position};

/// One line of a life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Entry {
    /// The ant ran an instruction.
    Action(Action),
    /// The ant ran the preceding instructions again.
    Repeat(Repeat),
    /// The last entry.
    End(End),
}

/// One instruction that the ant ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Action {
    /// The round. The first is 1.
    pub round: u32,
    /// The ant before the instruction.
    #[serde(flatten)]
    pub pose: Pose,
    /// The state of the finished table.
    pub state: StateId,
    /// The instruction, with the values of its operands: `sense Ahead Marker 2`.
    pub instruction: String,
    /// The instruction's result, if it is one that can fail.
    pub success: Option<bool>,
    /// The instruction's line or, inside the standard library, the user's line that called it. This is `None`
    /// once the program has ended.
    pub source: Option<SourceLine>,
    /// The functions that the ant is inside, innermost first.
    pub calls: Vec<String>,
    /// The label that the instruction is under, in a table that has labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The user's live variables that are new or have changed by the ant's next instruction.
    pub changes: Vec<Assignment>,
    #[serde(skip)]
    pub(super) key: RepeatKey,
}

/// What two actions must share for one to repeat the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RepeatKey {
    pub op: Op,
    pub success: bool,
    pub span: Option<Span>,
    pub shown_span: Option<Span>,
}

/// A repetition of the preceding instructions, on the same lines and with the same results. The ant's
/// position may still change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repeat {
    /// How many of the preceding instructions are repeated, counting those inside other repeats.
    pub instructions: usize,
    /// How many more times they ran.
    pub times: u32,
    /// The round of the first instruction that this entry stands for.
    pub from: u32,
    /// The round of the last instruction that this entry stands for.
    pub to: u32,
    /// The last value of each variable that they changed.
    pub changes: Vec<Assignment>,
}

/// How the ant died, or where it is after the last round that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct End {
    /// The round in which the ant died, which may be before the first round that was asked for. If the ant is
    /// alive, this is the last round.
    pub round: u32,
    /// The ant after that round. A dead ant has dropped its food.
    #[serde(flatten)]
    pub pose: Pose,
    /// Whether the ant is alive.
    pub alive: bool,
}

/// An ant's position and direction, and whether it carries food.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pose {
    /// The cell that the ant stands on.
    pub position: Position,
    /// The direction that the ant faces, from 0 to 5, clockwise from east.
    pub direction: u8,
    /// Whether the ant carries food.
    pub carrying: bool,
}

impl From<Ant> for Pose {
    fn from(Ant { position, direction, carrying, .. }: Ant) -> Self {
        Pose { position, direction, carrying }
    }
}

/// A line of a program or table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// The name of the file.
    pub file: String,
    /// The line's number, from 1.
    pub line: usize,
    /// The line's text, without outer spaces. If the line is longer than 200 bytes, this is at most that much
    /// of it, starting at the instruction.
    pub text: String,
}

/// A variable's new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Assignment {
    /// The function that declares the variable, or `None` for the top level.
    pub function: Option<String>,
    /// The variable's name.
    pub name: String,
    /// The value, as a program would spell it.
    pub value: String,
}
