//! Breakpoints, and the moments at which they are hit.

use super::listing::Line;
use crate::{AntId, Colour};

/// The lines and events to stop at. The [module's documentation](super) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoints {
    /// The lines to stop at. A line is hit when an ant of that colour is about to run an instruction on it,
    /// or has made a call there on the way to its next instruction.
    pub lines: Vec<(Colour, Line)>,
    /// Whether to stop after each death.
    pub deaths: bool,
    /// The only ant to stop for, or `None` for all ants.
    pub ant: Option<AntId>,
}

impl Breakpoints {
    /// Adds a breakpoint on a line.
    pub fn line(mut self, colour: Colour, line: Line) -> Self {
        self.lines.push((colour, line));
        self
    }

    /// Adds a stop after each death.
    pub fn deaths(self) -> Self {
        Breakpoints { deaths: true, ..self }
    }

    /// Restricts the breakpoints to one ant.
    pub fn only(self, ant: AntId) -> Self {
        Breakpoints { ant: Some(ant), ..self }
    }
}

/// A stop between two rounds. Hits are ordered as they happen, so one round can have many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hit {
    /// How many rounds have been played.
    pub round: u32,
    /// The reason for the stop.
    pub cause: Cause,
    /// The ant that caused the stop.
    pub ant: AntId,
}

/// The reason for a [`Hit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The ant died in the round just played.
    Death,
    /// The ant runs an instruction in the next round.
    Instruction,
}

/// Where a search starts. A round or a [`Hit`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// After so many rounds, and before any of that round's hits.
    Round(u32),
    /// At a hit, which is not found again.
    Hit(Hit),
}

impl Moment {
    /// Returns how many rounds have been played.
    pub fn round(self) -> u32 {
        match self {
            Moment::Round(round) | Moment::Hit(Hit { round, .. }) => round,
        }
    }

    /// Returns whether a hit lies ahead of this moment, in the direction of the search.
    pub(super) fn has_ahead(self, hit: Hit, backward: bool) -> bool {
        match self {
            Moment::Round(round) => (hit.round < round) == backward,
            Moment::Hit(own) => hit != own && (hit < own) == backward,
        }
    }
}

impl From<u32> for Moment {
    fn from(round: u32) -> Self {
        Moment::Round(round)
    }
}

impl From<Hit> for Moment {
    fn from(hit: Hit) -> Self {
        Moment::Hit(hit)
    }
}
