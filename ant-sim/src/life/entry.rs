//! What a life is made of.

use ant_core::{Op, Span, StateId};
use serde::Serialize;

use crate::{Ant, Position};

/// One line of a life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Entry {
    /// The ant ran an instruction.
    Action(Action),
    /// It ran the instructions before this again.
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
    /// The ant before it.
    #[serde(flatten)]
    pub pose: Pose,
    /// The state of the finished table.
    pub state: StateId,
    /// The instruction, with the values of its operands: `sense Ahead Marker 2`.
    pub instruction: String,
    /// Its result, if it is one that can fail.
    pub success: Option<bool>,
    /// Its line or, inside the standard library, the user's line that called it. There is none once the program
    /// has ended.
    pub source: Option<SourceLine>,
    /// The functions that the ant is inside, innermost first.
    pub calls: Vec<String>,
    /// The user's variables that are new or different by the ant's next instruction, if they can still matter.
    pub changes: Vec<Assignment>,
    #[serde(skip)]
    pub(super) key: Key,
}

/// What two actions must share for one to repeat the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub op: Op,
    pub success: bool,
    pub span: Option<Span>,
    pub shown_span: Option<Span>,
}

/// The same instructions again, on the same lines and with the same results. The ant may be getting somewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repeat {
    /// How many of the instructions before it are repeated, counting those inside other repeats.
    pub instructions: usize,
    /// How many more times they ran.
    pub times: u32,
    /// The round of the first instruction that it stands for.
    pub from: u32,
    /// The round of the last.
    pub to: u32,
    /// The last value of each variable that they changed.
    pub changes: Vec<Assignment>,
}

/// How the ant died, or where it is after the last round that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct End {
    /// The round of its death, which may be before the first that was asked for, or else the last round.
    pub round: u32,
    /// The ant then. One that died has dropped its food.
    #[serde(flatten)]
    pub pose: Pose,
    /// Whether it is still in the game.
    pub alive: bool,
}

/// What can be seen of an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pose {
    /// Where it stands.
    pub position: Position,
    /// The way it faces, 0 to 5, clockwise from east.
    pub direction: u8,
    /// Whether it holds food.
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
    /// The name of its file.
    pub file: String,
    /// Its number, from 1.
    pub line: usize,
    /// Its text, without outer spaces. Of a line longer than 200 bytes, only the part from the instruction on,
    /// up to that length.
    pub text: String,
}

/// A variable's new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Assignment {
    /// The function that declares it. `None` for the top level.
    pub function: Option<String>,
    /// Its name.
    pub name: String,
    /// Its value, as a program would spell it.
    pub value: String,
}
