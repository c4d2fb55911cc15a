//! Arranges the states of a brain in the blocks of a `.brain`.
//!
//! Only `Sense` and `Flip` name both their targets; every other instruction goes on to the next line. So a
//! state that two others go on to needs either a `Goto`, which costs the ant a round, or a copy.

use super::line::ends_block;
use crate::base::sort::sort_by_key;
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

/// States that follow each other line by line, under the label of the first.
pub struct Block {
    pub states: Vec<StateId>,
    pub goto: Option<AddedGoto>,
}

/// The blocks that an ant can reach, in the order of their first states.
pub fn blocks(states: &[Instruction], layout: Layout) -> Vec<Block> {
    let runs = Runs::new(states);
    let plain = runs.blocks(0, usize::MAX).expect("no size is too large");
    if layout == Layout::Plain {
        return plain;
    }
    let budget =
        plain.iter().map(|block| block.states.len()).sum::<usize>() + MAX_GROWTH.max(2 * states.len());
    runs.blocks(budget, budget).unwrap_or_else(|| {
        // Limiting every block alike leaves the short copies whole, and spaces the `Goto`s out evenly.
        let (mut fits, mut too_much, mut best) = (0, budget, plain);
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
    /// The run that starts at each state; empty where none does.
    starting_at: Vec<Vec<StateId>>,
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
        let run = |(state, &start): (StateId, &bool)| {
            std::iter::successors(start.then_some(state), next_line).collect()
        };
        Runs { states, starting_at: (0..).zip(&starts).map(run).collect() }
    }

    /// Blocks that each copy at most `max_copied` states, unless they come to more than `budget` in all.
    fn blocks(&self, max_copied: usize, mut budget: usize) -> Option<Vec<Block>> {
        let mut blocks = Vec::new();
        let mut labelled = vec![false; self.states.len()];
        let mut last_used_by = vec![None; self.states.len()];
        let mut pending = vec![0];
        while let Some(first) = pending.pop() {
            if std::mem::replace(&mut labelled[first as usize], true) {
                continue;
            }
            let block = self.block(first, max_copied, &mut last_used_by);
            budget = budget.checked_sub(block.states.len())?;
            pending.extend(block.states.iter().flat_map(|&state| named_targets(self.states[state as usize])));
            pending.extend(block.goto.map(|goto| goto.state));
            blocks.push(block);
        }
        sort_by_key(&mut blocks, |block| block.states[0]);
        Some(blocks)
    }

    /// `last_used_by` holds the last block that each run went into, which shows when this one loops.
    fn block(&self, first: StateId, max_copied: usize, last_used_by: &mut [Option<StateId>]) -> Block {
        let mut states = self.starting_at[first as usize].clone();
        let longest = states.len() + max_copied;
        last_used_by[first as usize] = Some(first);
        // The first state of the loop, and its first position in the block.
        let mut lap: Option<(StateId, usize)> = None;
        loop {
            let last = self.states[states[states.len() - 1] as usize];
            if ends_block(last.op) {
                return Block { states, goto: None };
            }
            let (state, run) = (last.yes, &self.starting_at[last.yes as usize]);
            if last_used_by[state as usize].replace(first) == Some(first) && lap.is_none() {
                lap = states.iter().position(|&it| it == state).map(|start| (state, start));
            }
            let unrolled =
                lap.is_some_and(|(top, start)| state == top && states.len() - start >= UNROLLED_LENGTH);
            if unrolled || states.len() + run.len() > longest {
                let cause = if unrolled { GotoCause::Loop } else { GotoCause::Size };
                return Block { states, goto: Some(AddedGoto { state, cause }) };
            }
            states.extend(run);
        }
    }
}

/// The targets that a `.brain` gives by their labels.
fn named_targets(Instruction { op, yes, no }: Instruction) -> impl Iterator<Item = StateId> {
    [ends_block(op).then_some(yes), op.is_test().then_some(no)].into_iter().flatten()
}
