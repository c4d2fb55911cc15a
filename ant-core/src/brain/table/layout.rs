//! Arranges the states of a brain in the blocks of a `.brain`.
//!
//! Only `Sense` and `Flip` name both their targets; every other instruction goes on to the next line. So a
//! state that two others go on to needs either a `Goto`, which costs the ant a round, or a copy.

use std::ops::Range;

use super::line::ends_block;
use crate::brain::minimise::reachable;
use crate::brain::{Instruction, StateId};

/// A loop that needs a `Goto` is unrolled to at least this many instructions.
const UNROLLED_LENGTH: usize = 64;

/// Copying adds at most this many instructions, or twice the number of states if that is more.
const MAX_GROWTH: usize = 100_000;

/// The way in which [`write_labelled`](super::write_labelled) arranges the states of a `.brain`.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Layout {
    /// Each state is written once, with a `Goto` wherever one block continues into another.
    Plain,
    /// Each `Goto` is replaced by a copy of its target where possible, so that the timing is that of the
    /// numbered table.
    Copied,
}

/// A place where an ant spends a round on a `Goto` that the brain does not have.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AddedGoto {
    /// The state that the `Goto` leads to.
    pub state: StateId,
    /// The reason why the `Goto` is needed.
    pub cause: GotoCause,
}

/// The reason why a `Goto` was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GotoCause {
    /// The `Goto` closes a loop that has no `Sense` or `Flip`. The loop is unrolled, so the `Goto` rarely
    /// runs.
    Loop,
    /// Nothing more could be copied: the file would grow too much, or the layout is [`Layout::Plain`].
    Size,
}

/// The blocks that an ant can reach. A block is states that follow each other line by line, under the label of
/// the first.
pub(super) struct Blocks {
    lines: Vec<StateId>,
    /// For each state, the lines of the block that starts there, and the `Goto` that ends the block, if any.
    /// The range is empty if no block starts there.
    starting_at: Vec<(Range<usize>, Option<AddedGoto>)>,
}

impl Blocks {
    pub fn has_block_at(&self, state: StateId) -> bool {
        !self.starting_at[state as usize].0.is_empty()
    }

    /// Returns the states and the closing `Goto` of each block, in the order of the blocks' first states.
    pub fn in_order(&self) -> impl Iterator<Item = (&[StateId], Option<AddedGoto>)> {
        let blocks = self.starting_at.iter().filter(|(lines, _)| !lines.is_empty());
        blocks.map(|(lines, goto)| (&self.lines[lines.clone()], *goto))
    }
}

/// Arranges the reachable states in blocks.
pub(super) fn blocks(states: &[Instruction], layout: Layout) -> Blocks {
    let runs = Runs::new(states);
    let plain = || runs.blocks(0, usize::MAX).expect("no size is too large");
    if layout == Layout::Plain {
        return plain();
    }
    let budget = runs.lines.len() + MAX_GROWTH.max(2 * states.len());
    runs.blocks(budget, budget).unwrap_or_else(|| {
        // The copies do not all fit, so a binary search finds the largest limit for each block with which
        // they do. One limit for all blocks leaves the short copies whole, and spaces the `Goto`s evenly.
        let mut fits = 0;
        let mut too_much = budget;
        let mut best = plain();
        while fits + 1 < too_much {
            let middle = fits.midpoint(too_much);
            match runs.blocks(middle, budget) {
                Some(blocks) => {
                    fits = middle;
                    best = blocks;
                }
                None => too_much = middle,
            }
        }
        best
    })
}

/// The states, divided into runs: sequences that are entered only at their first state, like basic blocks. A
/// block of the `.brain` is one run followed by copies of others.
struct Runs<'a> {
    states: &'a [Instruction],
    lines: Vec<StateId>,
    /// For each state, the lines of the run that starts there. The range is empty if no run starts there.
    starting_at: Vec<Range<usize>>,
}

impl<'a> Runs<'a> {
    fn new(states: &'a [Instruction]) -> Self {
        let mut starts = vec![false; states.len()];
        let mut entered = vec![false; states.len()];
        starts[0] = true;
        for state in reachable(states) {
            let instruction = states[state as usize];
            for target in named_targets(instruction) {
                starts[target as usize] = true;
            }
            let next = instruction.yes as usize;
            // A state with two predecessors must start a run.
            starts[next] |= entered[next];
            entered[next] = true;
        }
        let next_line = |&state: &StateId| {
            let Instruction { op, yes, .. } = states[state as usize];
            (!ends_block(op) && !starts[yes as usize]).then_some(yes)
        };
        let mut lines = Vec::new();
        let mut starting_at = Vec::with_capacity(states.len());
        for (state, &start) in (0..).zip(&starts) {
            let top = lines.len();
            if start {
                lines.extend(std::iter::successors(Some(state), next_line));
            }
            starting_at.push(top..lines.len());
        }
        Runs { states, lines, starting_at }
    }

    fn run(&self, first: StateId) -> &[StateId] {
        &self.lines[self.starting_at[first as usize].clone()]
    }

    /// Builds blocks that each copy at most `max_copied` states. Returns `None` if they have more than
    /// `budget` lines in all.
    fn blocks(&self, max_copied: usize, budget: usize) -> Option<Blocks> {
        let mut lines = Vec::new();
        let mut starting_at = vec![(0..0, None); self.states.len()];
        let mut last_used_by = vec![None; self.states.len()];
        let mut pending = vec![0];
        while let Some(first) = pending.pop() {
            if !starting_at[first as usize].0.is_empty() {
                continue;
            }
            let top = lines.len();
            let goto = self.push_block(&mut lines, first, max_copied, &mut last_used_by);
            if lines.len() > budget {
                return None;
            }
            for &state in &lines[top..] {
                pending.extend(named_targets(self.states[state as usize]));
            }
            pending.extend(goto.map(|goto| goto.state));
            starting_at[first as usize] = (top..lines.len(), goto);
        }
        Some(Blocks { lines, starting_at })
    }

    /// Appends the block that starts at `first` to `lines`, and returns the `Goto` that must end it, if any.
    ///
    /// `last_used_by` holds the last block that each run was copied into, which shows when this block loops.
    fn push_block(
        &self,
        lines: &mut Vec<StateId>,
        first: StateId,
        max_copied: usize,
        last_used_by: &mut [Option<StateId>],
    ) -> Option<AddedGoto> {
        let top = lines.len();
        lines.extend_from_slice(self.run(first));
        let longest = lines.len() + max_copied;
        last_used_by[first as usize] = Some(first);
        // Once the block is found to loop, this holds the loop's first state and first line.
        let mut cycle: Option<(StateId, usize)> = None;
        loop {
            let last = self.states[lines[lines.len() - 1] as usize];
            if ends_block(last.op) {
                return None;
            }
            let state = last.yes;
            let run = self.run(state);
            let is_repeated = last_used_by[state as usize] == Some(first);
            last_used_by[state as usize] = Some(first);
            if is_repeated && cycle.is_none() {
                cycle = (top..lines.len()).find(|&line| lines[line] == state).map(|start| (state, start));
            }
            let unrolled =
                cycle.is_some_and(|(head, start)| state == head && lines.len() - start >= UNROLLED_LENGTH);
            if unrolled || lines.len() + run.len() > longest {
                let cause = if unrolled { GotoCause::Loop } else { GotoCause::Size };
                return Some(AddedGoto { state, cause });
            }
            lines.extend_from_slice(run);
        }
    }
}

/// Returns the targets of an instruction that a `.brain` names by their labels.
fn named_targets(Instruction { op, yes, no }: Instruction) -> impl Iterator<Item = StateId> {
    [ends_block(op).then_some(yes), op.is_test().then_some(no)].into_iter().flatten()
}
