//! The definitions of `docs/equiv.md`, computed slowly: by trying every set of tests, and every pair of states.

use std::collections::{BTreeSet, VecDeque};

use ant_core::{Brain, Cond, Instruction, Op, Place, StateId};

/// The random numbers to try. They give every combination of results to the odds that the tests use.
const NUMBERS: [u32; 6] = [0, 1, 2, 3, 4, 6];

/// Returns the results that an operation can have.
fn results(op: Op) -> &'static [bool] {
    match op {
        Op::Flip(1) | Op::Sense(Place::Here, Cond::Friend) => &[true],
        Op::Sense(Place::Here, Cond::Rock | Cond::Foe | Cond::FoeWithFood) => &[false],
        _ if op.is_test() => &[true, false],
        _ => &[true],
    }
}

pub fn target(instruction: Instruction, success: bool) -> StateId {
    if success { instruction.yes } else { instruction.no }
}

/// Returns the distinct states that can follow an instruction.
fn targets(instruction: Instruction) -> Vec<StateId> {
    let mut targets: Vec<_> = results(instruction.op).iter().map(|&it| target(instruction, it)).collect();
    targets.dedup();
    targets
}

/// Returns what an operation does to the game.
fn effect(op: Op) -> Option<Op> {
    match op {
        Op::Goto | Op::Sense(..) => None,
        Op::Flip(_) => Some(Op::Flip(1)),
        _ => Some(op),
    }
}

/// Returns the results that two operations can have together, in the same round of the same game.
fn joint_results(first: Op, second: Op) -> Vec<(bool, bool)> {
    match (first, second) {
        (Op::Flip(m), Op::Flip(n)) => NUMBERS.map(|number| (number % m == 0, number % n == 0)).to_vec(),
        _ if first == second => results(first).iter().map(|&it| (it, it)).collect(),
        _ => results(first).iter().flat_map(|&x| results(second).iter().map(move |&y| (x, y))).collect(),
    }
}

/// Returns how many steps lead from `start` to the nearest pair for which `next` gives `None`.
fn distance(
    start: (StateId, StateId),
    next: impl Fn(StateId, StateId) -> Option<Vec<(StateId, StateId)>>,
) -> Option<usize> {
    let mut seen = BTreeSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((a, b), steps)) = queue.pop_front() {
        let Some(pairs) = next(a, b) else { return Some(steps) };
        queue.extend(pairs.into_iter().filter(|&pair| seen.insert(pair)).map(|pair| (pair, steps + 1)));
    }
    None
}

pub fn are_same(a: &Brain, b: &Brain) -> bool {
    let next = |in_a: StateId, in_b: StateId| {
        let first = a.states()[in_a as usize];
        let second = b.states()[in_b as usize];
        let pairs = joint_results(first.op, second.op).into_iter();
        (effect(first.op) == effect(second.op))
            .then(|| pairs.map(|(x, y)| (target(first, x), target(second, y))).collect())
    };
    distance((0, 0), next).is_none()
}

/// A brain, and the tests whose results are taken to change nothing.
pub struct Ignoring<'a> {
    brain: &'a Brain,
    ignored: Vec<StateId>,
}

impl<'a> Ignoring<'a> {
    pub fn nothing(brain: &'a Brain) -> Self {
        Ignoring { brain, ignored: Vec::new() }
    }

    /// Ignores the largest set of tests that can be ignored together.
    pub fn all_it_can(brain: &'a Brain) -> Self {
        let plain = Ignoring::nothing(brain);
        let is_choice = |&state: &StateId| {
            matches!(plain.at(state).op, Op::Sense(..) | Op::Flip(_)) && targets(plain.at(state)).len() == 2
        };
        let (stopped, tests): (Vec<_>, Vec<_>) = (0..brain.states().len() as StateId)
            .filter(is_choice)
            .partition(|&state| plain.has_stopped(state));
        let mut subsets: Vec<u32> = (0..1 << tests.len()).collect();
        subsets.sort_by_key(|subset| subset.count_zeros());
        let ignoring = |subset: u32| {
            let chosen = tests.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            Ignoring { brain, ignored: chosen.map(|(_, &state)| state).chain(stopped.clone()).collect() }
        };
        subsets.into_iter().map(ignoring).find(Ignoring::changes_nothing).unwrap()
    }

    pub fn ignores_a_test(&self) -> bool {
        !self.ignored.is_empty()
    }

    fn at(&self, state: StateId) -> Instruction {
        self.brain.states()[state as usize]
    }

    /// Returns the states that follow `state` after one or more instructions that all satisfy `passes`.
    fn reachable(&self, state: StateId, passes: impl Fn(StateId) -> bool) -> BTreeSet<StateId> {
        let mut seen = BTreeSet::new();
        let mut pending = vec![state];
        while let Some(state) = pending.pop() {
            if passes(state) {
                pending.extend(targets(self.at(state)).into_iter().filter(|&next| seen.insert(next)));
            }
        }
        seen
    }

    fn has_stopped(&self, state: StateId) -> bool {
        let does_nothing = |state| effect(self.at(state).op).is_none();
        does_nothing(state) && self.reachable(state, |_| true).into_iter().all(does_nothing)
    }

    fn has_one_outcome(&self, state: StateId) -> bool {
        self.ignored.contains(&state) || targets(self.at(state)).len() == 1
    }

    pub fn is_idle(&self, state: StateId) -> bool {
        effect(self.at(state).op).is_none() && self.has_one_outcome(state)
    }

    /// Returns whether no ignored test can keep an ant waiting, and each has two branches that do not differ.
    fn changes_nothing(&self) -> bool {
        self.ignored.iter().filter(|&&state| !self.has_stopped(state)).all(|&state| {
            let Instruction { yes, no, .. } = self.at(state);
            let waits = self.reachable(state, |state| self.is_idle(state)).contains(&state);
            !waits && self.distance_to_difference(self, (yes, no)).is_none()
        })
    }

    /// Returns the next instruction that is not idle, or a `Goto` if there is none.
    pub fn next_instruction(&self, mut state: StateId) -> Instruction {
        for _ in 0..self.brain.states().len() {
            let instruction = self.at(state);
            let first_target = targets(instruction)[0];
            match instruction.op {
                _ if self.is_idle(state) => state = first_target,
                Op::Flip(_) if self.has_one_outcome(state) => {
                    return Instruction::then(Op::Flip(1), first_target);
                }
                Op::Flip(odds) => return Instruction { op: Op::Flip(odds.min(16_384)), ..instruction },
                _ => return instruction,
            }
        }
        Instruction::then(Op::Goto, state)
    }

    /// Returns the fewest instructions that are not idle, and that both brains run before they differ.
    pub fn distance_to_difference(&self, other: &Ignoring<'_>, start: (StateId, StateId)) -> Option<usize> {
        distance(start, |a, b| {
            let first = self.next_instruction(a);
            let second = other.next_instruction(b);
            (first.op == second.op).then(|| vec![(first.yes, second.yes), (first.no, second.no)])
        })
    }
}
