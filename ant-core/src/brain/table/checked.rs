//! Writes a table only if it is within the limits of the reader, so that every written table can be read back.

use std::fmt;

use super::layout::Layout;
use super::read::MAX_LABELLED_STATES;
use super::write::{Written, write_labelled, write_numbered};
use crate::base::MAX_SOURCE_BYTES;
use crate::brain::Brain;

/// Why a table could not be read back. It is displayed as the end of a sentence whose subject is the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    /// A numbered table has more states than its limit.
    States {
        /// The number of states in the table.
        states: usize,
        /// The most states that were allowed.
        limit: usize,
    },
    /// A `.brain` has this many instructions, which is more than [`MAX_LABELLED_STATES`].
    Instructions(usize),
    /// The text, with its comments, is longer than [`MAX_SOURCE_BYTES`].
    Text,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TooLarge::States { states, limit } => write!(f, "has {states} states, over the limit of {limit}"),
            TooLarge::Instructions(count) => {
                write!(f, "has {count} instructions, over the limit of {MAX_LABELLED_STATES}")
            }
            TooLarge::Text => {
                write!(f, "is larger than the {} MiB that can be read back", MAX_SOURCE_BYTES >> 20)
            }
        }
    }
}

impl std::error::Error for TooLarge {}

/// Writes a table as [`write_numbered`] does.
///
/// # Errors
///
/// Fails if the brain has more than `limit` states, or if the text is too long to read back.
pub fn try_write_numbered(brain: &Brain, limit: usize) -> Result<Written, TooLarge> {
    let states = brain.states().len();
    if states > limit {
        return Err(TooLarge::States { states, limit });
    }
    check_length(Written { text: write_numbered(brain), gotos: Vec::new() })
}

/// Writes a `.brain` as [`write_labelled`] does.
///
/// # Errors
///
/// Fails if the text has too many instructions or bytes to read back.
pub fn try_write_labelled(brain: &Brain, layout: Layout) -> Result<Written, TooLarge> {
    let written = write_labelled(brain, layout);
    // Each instruction is on an indented line.
    let instructions = written.text.lines().filter(|line| line.starts_with(' ')).count();
    if instructions > MAX_LABELLED_STATES {
        return Err(TooLarge::Instructions(instructions));
    }
    check_length(written)
}

fn check_length(written: Written) -> Result<Written, TooLarge> {
    if written.text.len() > MAX_SOURCE_BYTES { Err(TooLarge::Text) } else { Ok(written) }
}
