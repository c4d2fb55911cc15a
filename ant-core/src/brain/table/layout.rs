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

/// How to arrange a `.brain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Layout {
    /// Each state once, with a `Goto` wherever a block runs into another.
    Plain,
    /// With each `Goto` replaced by a copy of its target, so that the timing is the numbered table's.
    Copied,
}

/// A place where an ant spends a round on a `Goto` that the brain does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AddedGoto {
    /// The state that the `Goto` leads to.
    pub state: StateId,
    /// Why it is there.
    pub cause: GotoCause,
}

/// Why a `Goto` was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GotoCause {
    /// It closes a loop that has no `Sense` or `Flip`. The loop is unrolled, so the `Goto` is rarely paid.
    Loop,
    /// Nothing more could be copied: the file would grow too much, or the layout is [`Layout::Plain`].
    Size,
}

/// The blocks that an ant can reach. A block is states that follow each other line by line, under the label of
/// the first.
pub struct Blocks {
    lines: Vec<StateId>,
    /// The lines of the block that starts at each state, and how it ends. They are empty where none does.
    starting_at: Vec<(Range<usize>, Option<AddedGoto>)>,
}

impl Blocks {
    /// In the order of their first states.
    pub fn in_order(&self) -> impl Iterator<Item = (&[StateId], Option<AddedGoto>)> {
        let blocks = self.starting_at.iter().filter(|(lines, _)| !lines.is_empty());
        blocks.map(|(lines, goto)| (&self.lines[lines.clone()], *goto))
    }
}

pub fn blocks(states: &[Instruction], layout: Layout) -> Blocks {
    let runs = Runs::new(states);
    let plain = || runs.blocks(0, usize::MAX).expect("no size is too large");
    if layout == Layout::Plain {
        return plain();
    }
    let budget = runs.lines.len() + MAX_GROWTH.max(2 * states.len());
    runs.blocks(budget, budget).unwrap_or_else(|| {
        // Limiting every block alike leaves the short copies whole, and spaces the `Goto`s out evenly.
        let (mut fits, mut too_much, mut best) = (0, budget, plain());
        while fits + 1 < too_much {
            let middle = fits.midpoint(too_much);
            match runs.blocks(middle, budget) {
                Some(blocks) => (fits, best) = (middle, blocks),
                None => too_much = middle,
            }
        }
        best
    })
}

/// The states, cut into runs that are entered only at the top. A block is a run and copies of others.
struct Runs<'a> {
    states: &'a [Instruction],
    lines: Vec<StateId>,
    /// The lines of the run that starts at each state; empty where none does.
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
            starts[next] |= std::mem::replace(&mut entered[next], true);
        }
        let next_line = |&state: &StateId| {
            let Instruction { op, yes, .. } = states[state as usize];
            (!ends_block(op) && !starts[yes as usize]).then_some(yes)
        };
        let (mut lines, mut starting_at) = (Vec::new(), Vec::with_capacity(states.len()));
        for (state, &start) in (0..).zip(&starts) {
            let top = lines.len();
            lines.extend(std::iter::successors(start.then_some(state), next_line));
            starting_at.push(top..lines.len());
        }
        Runs { states, lines, starting_at }
    }

    fn run(&self, first: StateId) -> &[StateId] {
        &self.lines[self.starting_at[first as usize].clone()]
    }

    /// Blocks that each copy at most `max_copied` states, unless they come to more than `budget` in all.
    fn blocks(&self, max_copied: usize, budget: usize) -> Option<Blocks> {
        let (mut lines, mut starting_at) = (Vec::new(), vec![(0..0, None); self.states.len()]);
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
                named_targets(self.states[state as usize]).for_each(|target| pending.push(target));
            }
            pending.extend(goto.map(|goto| goto.state));
            starting_at[first as usize] = (top..lines.len(), goto);
        }
        Some(Blocks { lines, starting_at })
    }

    /// `last_used_by` holds the last block that each run went into, which shows when this one loops.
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
        // The first state of the loop, and its first line.
        let mut lap: Option<(StateId, usize)> = None;
        loop {
            let last = self.states[lines[lines.len() - 1] as usize];
            if ends_block(last.op) {
                return None;
            }
            let (state, run) = (last.yes, self.run(last.yes));
            if last_used_by[state as usize].replace(first) == Some(first) && lap.is_none() {
                lap = (top..lines.len()).find(|&line| lines[line] == state).map(|start| (state, start));
            }
            let unrolled =
                lap.is_some_and(|(head, start)| state == head && lines.len() - start >= UNROLLED_LENGTH);
            if unrolled || lines.len() + run.len() > longest {
                let cause = if unrolled { GotoCause::Loop } else { GotoCause::Size };
                return Some(AddedGoto { state, cause });
            }
            lines.extend_from_slice(run);
        }
    }
}

/// The targets that a `.brain` gives by their labels.
fn named_targets(Instruction { op, yes, no }: Instruction) -> impl Iterator<Item = StateId> {
    [ends_block(op).then_some(yes), op.is_test().then_some(no)].into_iter().flatten()
}
