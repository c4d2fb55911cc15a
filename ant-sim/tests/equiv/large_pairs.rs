//! Pairs of brains of any size, for the tests and the benchmark. Most make a simpler algorithm quadratic.

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};
use ant_sim::equiv::EquivVerdict::{self, Different, Same, Timing};
use fastrand::Rng;

const FOOD: Op = Op::Sense(Place::Ahead, Cond::Food);
const TURN: Op = Op::Turn(Side::Left);

/// Makes two brains of about this many states each.
pub type MakePair = fn(StateId) -> [Brain; 2];

pub const PAIRS: [(&str, EquivVerdict, MakePair); 9] = [
    ("random", Same, |size| [random(size), reversed(&random(size))]),
    ("coprime_loops", Same, |size| [turning_loop(size), turning_loop(size - 1)]),
    ("random", Timing, |size| [random(size), reversed(&delayed(&random(size)))]),
    ("coprime_loops", Timing, |size| [turning_loop(size), delayed(&turning_loop(size - 1))]),
    ("nested_tests", Timing, |size| [nested_tests(size), delayed(&nested_tests(size))]),
    ("random", Different, |size| [random(size), reversed(&with_last_changed(&random(size)))]),
    ("counters", Different, |size| [counter(size, true), counter(size, false)]),
    ("long_idle_run", Different, |size| [long_idle_run(size), with_last_changed(&turning_loop(size))]),
    ("changed_copy", Different, |size| [two_copies(size), with_last_changed(&two_copies(size))]),
];

fn brain(size: StateId, instruction: impl FnMut(StateId) -> Instruction) -> Brain {
    Brain::new((0..size).map(instruction).collect()).unwrap()
}

/// Returns a brain in which every state can be reached, and every test has a random second target.
fn random(size: StateId) -> Brain {
    let home = Op::Sense(Place::Here, Cond::Home);
    let ops = [FOOD, FOOD, home, home, Op::Flip(3), Op::Move, Op::PickUp, TURN, Op::Mark(0), Op::Goto];
    let mut rng = Rng::with_seed(size.into());
    brain(size, |state| {
        let op = rng.choice(ops).unwrap();
        let next = (state + 1) % size;
        Instruction::new(op, next, if op.is_test() { rng.u32(..size) } else { next })
    })
}

/// Returns the same brain with its states, except the first, in the opposite order.
fn reversed(original: &Brain) -> Brain {
    let size = original.states().len() as StateId;
    let mirror = |state| (size - state) % size;
    brain(size, |state| {
        let Instruction { op, yes, no } = original.states()[mirror(state) as usize];
        Instruction::new(op, mirror(yes), mirror(no))
    })
}

/// Returns the same brain with a `Goto` before its first state.
fn delayed(original: &Brain) -> Brain {
    let mut states = original.states().to_vec();
    states.push(states[0]);
    states[0] = Instruction::then(Op::Goto, original.states().len() as StateId);
    Brain::new(states).unwrap()
}

fn with_last_changed(original: &Brain) -> Brain {
    let mut states = original.states().to_vec();
    *states.last_mut().unwrap() = Instruction::then(Op::Mark(5), 0);
    Brain::new(states).unwrap()
}

/// Two of these loops, with coprime lengths, pass through every pair of states.
fn turning_loop(size: StateId) -> Brain {
    brain(size, |state| Instruction::then(TURN, (state + 1) % size))
}

/// Returns a chain of tests, whose other branches turn a different number of times before a `Drop`. A refinement
/// learns that the tests matter one at a time, from the end of the chain.
fn nested_tests(size: StateId) -> Brain {
    let tests = size / 2;
    brain(size, |state| match state {
        _ if state < tests => Instruction::new(FOOD, state + 1, tests + state),
        _ if state + 1 < size => Instruction::then(TURN, state + 1),
        _ => Instruction::then(Op::Drop, 0),
    })
}

/// Returns a brain that drops after so many moves have had one result. Two that count opposite results pass through
/// half of all pairs of states before they differ.
fn counter(size: StateId, counted: bool) -> Brain {
    brain(size, |state| match counted {
        _ if state + 1 == size => Instruction::then(Op::Drop, 0),
        true => Instruction::new(Op::Move, state + 1, state),
        false => Instruction::new(Op::Move, state, state + 1),
    })
}

/// Returns a loop with one turn, in which a path passes all the `Goto`s at each turn.
fn long_idle_run(size: StateId) -> Brain {
    brain(size, |state| Instruction::then(if state == 0 { TURN } else { Op::Goto }, (state + 1) % size))
}

/// Returns a test that leads to two copies of one long loop.
fn two_copies(size: StateId) -> Brain {
    let length = (size - 1) / 2;
    brain(2 * length + 1, |state| match state {
        0 => Instruction::new(FOOD, 1, length + 1),
        _ if state % length == 0 => Instruction::then(Op::Drop, 0),
        _ => Instruction::then(TURN, state + 1),
    })
}
