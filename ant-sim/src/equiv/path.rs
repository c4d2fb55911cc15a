//! Finds a shortest path on which two brains come to differ.

use ant_core::{Op, StateId};
use petgraph::unionfind::UnionFind;
use serde::Serialize;

use super::graph::DRAW;
use super::reduced::{Reduced, instructions};

/// How much of a run of idle instructions is listed again when a path passes it again. Listing all of it could make
/// the path as long as the product of the brains' sizes.
const REPEATED_IDLE_STEPS: usize = 8;

/// One step of a path through two brains. The last step of a path is the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PathStep<Where = Visit> {
    /// Where the first brain is.
    pub a: Where,
    /// Where the second brain is.
    pub b: Where,
    /// The result that the step's test must have, if it matters.
    pub success: Option<bool>,
}

/// Where one brain is in a [`PathStep`], and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Visit {
    /// The brain's state.
    pub state: StateId,
    /// What the brain does in this step.
    pub activity: Activity,
}

impl Visit {
    /// Returns what a brain does after the idle instructions from `state` on.
    pub(super) fn after_idling(brain: &Reduced, state: StateId) -> Self {
        let activity = match brain.instruction(state).op {
            Op::Goto => Activity::Stops,
            DRAW => Activity::Draws,
            _ => Activity::Runs,
        };
        Visit { state: brain.resolve(state), activity }
    }
}

/// What one brain does in a [`PathStep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Activity {
    /// It runs an instruction that is not idle.
    Runs,
    /// It runs a `Flip` whose result changes nothing, but which draws a random number.
    Draws,
    /// It runs an idle instruction.
    Idles,
    /// It does not advance in this step, because the other brain has more idle instructions to run.
    Pending,
    /// It idles for ever.
    Stops,
}

/// The states at which the two brains start, or at which they arrive after running the same instruction.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub states: [StateId; 2],
    /// The result of that instruction, if it matters.
    success: Option<bool>,
}

/// Returns a path to a difference that has the fewest instructions that are not idle, or `None` if the brains differ at
/// most in idle rounds.
///
/// This is the algorithm of Hopcroft and Karp, breadth first. It skips a pair of states that a chain of earlier pairs
/// connects. That loses no shorter path: whatever tells the two states apart also tells apart one pair of the chain,
/// and that pair is no further from the start.
pub(super) fn shortest(brains: &[Reduced; 2]) -> Option<Vec<Arrival>> {
    let [a, b] = brains;
    let offset = a.state_count() as StateId;
    let mut assumed_alike = UnionFind::<StateId>::new(a.state_count() + b.state_count());
    let mut joins_two_sets =
        |[in_a, in_b]: [StateId; 2]| assumed_alike.union(a.resolve(in_a), offset + b.resolve(in_b));
    joins_two_sets([0, 0]);
    // Each entry also has the index of the entry before it on its path.
    let mut queue: Vec<(Arrival, Option<u32>)> = vec![(Arrival { states: [0, 0], success: None }, None)];
    let mut current = 0;
    while let Some(&(Arrival { states, .. }, _)) = queue.get(current as usize) {
        let [first, second] = instructions(brains, states);
        if first.op != second.op {
            let backwards = std::iter::successors(Some(current), |&index| queue[index as usize].1);
            let mut path: Vec<_> = backwards.map(|index| queue[index as usize].0).collect();
            path.reverse();
            return Some(path);
        }
        let yes = [first.yes, second.yes];
        let no = [first.no, second.no];
        if joins_two_sets(yes) {
            queue.push((Arrival { states: yes, success: (yes != no).then_some(true) }, Some(current)));
        }
        if yes != no && joins_two_sets(no) {
            queue.push((Arrival { states: no, success: Some(false) }, Some(current)));
        }
        current += 1;
    }
    None
}

/// Lists the steps of a path that was found in `searched`, with its idle instructions. The difference at its end is
/// shown in terms of `reduced`, so that it is never an idle test.
pub(super) fn steps(path: &[Arrival], searched: &[Reduced; 2], reduced: &[Reduced; 2]) -> Vec<PathStep> {
    let mut listed = reduced.each_ref().map(|brain| vec![false; brain.state_count()]);
    let mut steps = Vec::with_capacity(path.len());
    for (index, Arrival { states, .. }) in path.iter().enumerate() {
        let next = path.get(index + 1);
        let brains = if next.is_some() { searched } else { reduced };
        let idle = [0, 1].map(|side| idle_run(&brains[side], states[side], &mut listed[side]));
        let resolved = [0, 1].map(|side| brains[side].resolve(states[side]));

        for position in 0..idle[0].len().max(idle[1].len()) {
            let [a, b] = [0, 1].map(|side| match idle[side].get(position) {
                Some(&state) => Visit { state, activity: Activity::Idles },
                None => Visit { state: resolved[side], activity: Activity::Pending },
            });
            steps.push(PathStep { a, b, success: None });
        }
        let [a, b] = [0, 1].map(|side| Visit::after_idling(&brains[side], states[side]));
        steps.push(PathStep { a, b, success: next.and_then(|next| next.success) });
    }
    steps
}

/// Returns the idle states that an ant passes from `state` on. If it idles for ever, they go once round its loop.
fn idle_run(brain: &Reduced, mut state: StateId, listed: &mut [bool]) -> Vec<StateId> {
    let end = brain.resolve(state);
    let mut has_passed_end = false;
    let mut run = Vec::new();
    while brain.is_idle(state) && !(state == end && has_passed_end) {
        if listed[state as usize] && run.len() >= REPEATED_IDLE_STEPS {
            break;
        }
        listed[state as usize] = true;
        has_passed_end |= state == end;
        run.push(state);
        state = brain.after_idle(state);
    }
    run
}
