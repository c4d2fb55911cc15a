//! `equiv` on seeded random brains.

use std::collections::BTreeMap;

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId, minimise};
use ant_sim::equiv::{Activity, EquivVerdict, PathStep, equiv};
use ant_sim::{Colour, Game, World};
use fastrand::Rng;

use crate::brute_force::{Ignoring, are_same, target};

const FOOD: Op = Op::Sense(Place::Ahead, Cond::Food);
const HOME: Op = Op::Sense(Place::Here, Cond::Home);

const COMMON_OPS: [Op; 8] = [FOOD, FOOD, FOOD, HOME, Op::Goto, Op::Move, Op::Turn(Side::Left), Op::Flip(2)];
const RARE_OPS: [Op; 8] = [
    Op::PickUp,
    Op::WAIT,
    Op::Sense(Place::Here, Cond::Rock),
    Op::Flip(1),
    Op::Flip(3),
    Op::Flip(4),
    Op::Flip(16_384),
    Op::Flip(20_000),
];

fn random_instruction(rng: &mut Rng, states: usize) -> Instruction {
    let ops = if rng.u8(..6) == 0 { RARE_OPS } else { COMMON_OPS };
    let op = rng.choice(ops).unwrap();
    let [yes, no] = [(); 2].map(|()| rng.u32(..states as StateId));
    if op.is_test() { Instruction::new(op, yes, no) } else { Instruction::then(op, yes) }
}

fn random_states(rng: &mut Rng, count: usize) -> Vec<Instruction> {
    (0..count).map(|_| random_instruction(rng, count)).collect()
}

/// Adds a copy of a random state. Each jump to that state may go to the copy instead.
fn copy_a_state(rng: &mut Rng, states: &mut Vec<Instruction>) {
    let original = rng.u32(..states.len() as StateId);
    let copy = states.len() as StateId;
    states.push(states[original as usize]);
    for instruction in states {
        let [yes, no] =
            [instruction.yes, instruction.no].map(|it| if it == original && rng.bool() { copy } else { it });
        *instruction = Instruction::new(instruction.op, yes, if instruction.op.is_test() { no } else { yes });
    }
}

/// Delays a random state by a `Goto`, or by a `Sense` that leads to two copies of it.
fn delay_a_state(rng: &mut Rng, states: &mut Vec<Instruction>) {
    let state = rng.usize(..states.len());
    let first = states.len() as StateId;
    let op = rng.choice([Op::Goto, FOOD, HOME]).unwrap();
    states.push(states[state]);
    if op.is_test() {
        states.push(states[state]);
    }
    states[state] = Instruction::new(op, first, states.len() as StateId - 1);
}

fn change_a_state(rng: &mut Rng, states: &mut [Instruction]) {
    let state = rng.usize(..states.len());
    let old = states[state];
    let new = random_instruction(rng, states.len());
    states[state] = if new.op.is_test() && rng.bool() { Instruction { op: new.op, ..old } } else { new };
}

/// Returns two small brains that have a common ancestor.
fn related_pair(rng: &mut Rng) -> [Brain; 2] {
    let count = rng.usize(1..7);
    let ancestor = random_states(rng, count);
    [(); 2].map(|()| {
        let mut states = ancestor.clone();
        for _ in 0..rng.usize(..3) {
            match rng.u8(..3) {
                0 => copy_a_state(rng, &mut states),
                1 => delay_a_state(rng, &mut states),
                _ => change_a_state(rng, &mut states),
            }
        }
        Brain::new(states).unwrap()
    })
}

/// Checks that both brains can take a path, and that they differ at its end. Returns how many instructions they both
/// run on it.
fn replay(path: &[PathStep], brains: [&Brain; 2], reduced: &[Ignoring<'_>; 2]) -> usize {
    let (end, before) = path.split_last().unwrap();
    let mut states = [0, 0];
    let mut shared = 0;
    for step in before {
        for (side, visit) in [step.a, step.b].into_iter().enumerate() {
            assert_eq!(visit.state, states[side]);
            let instruction = brains[side].states()[visit.state as usize];
            let usual_result = instruction.op != Op::Sense(Place::Here, Cond::Rock);
            match visit.activity {
                Activity::Pending => continue,
                Activity::Idles => assert!(reduced[side].is_idle(visit.state)),
                _ => {}
            }
            states[side] = target(instruction, step.success.unwrap_or(usual_result));
        }
        shared += usize::from(matches!(step.a.activity, Activity::Runs | Activity::Draws));
    }
    assert_eq!([end.a.state, end.b.state], states);
    assert_ne!(reduced[0].next_instruction(states[0]).op, reduced[1].next_instruction(states[1]).op);
    shared
}

#[test]
fn verdicts_and_path_lengths_agree_with_brute_force() {
    let pairs = std::env::var("ANT_PAIRS").map_or(4000, |count| count.parse().unwrap());
    let mut verdicts = BTreeMap::<EquivVerdict, u64>::new();
    let mut longer_paths = 0;
    for seed in 0..pairs {
        let [a, b] = &related_pair(&mut Rng::with_seed(seed));
        let reduced = [a, b].map(Ignoring::all_it_can);
        let distance = reduced[0].distance_to_difference(&reduced[1], (0, 0));
        let expected = match (are_same(a, b), distance) {
            (true, None) => EquivVerdict::Same,
            (false, None) => EquivVerdict::Timing,
            (false, Some(_)) => EquivVerdict::Different,
            (true, Some(_)) => panic!("the definitions disagree on\n{a}\n{b}"),
        };
        let found = equiv(a, b);
        assert_eq!(found.verdict(), expected, "seed {seed}\n{a}\n{b}");
        assert_eq!(found.path().is_empty(), distance.is_none());
        *verdicts.entry(expected).or_default() += 1;

        let Some(distance) = distance else { continue };
        let length = replay(found.path(), [a, b], &reduced);
        if length != distance {
            // The path goes on past a test that matters in one brain only, and is the shortest if all tests count.
            let with_every_test = Ignoring::nothing(a).distance_to_difference(&Ignoring::nothing(b), (0, 0));
            assert!(length > distance && reduced.iter().any(Ignoring::ignores_a_test), "seed {seed}");
            assert_eq!(Some(length), with_every_test, "seed {seed}\n{a}\n{b}");
            longer_paths += 1;
        }
    }
    println!("{verdicts:?}, with {longer_paths} longer paths");
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count > pairs / 10), "{verdicts:?}");
    assert!(longer_paths > 0);
}

#[test]
fn a_large_brain_survives_copies_and_delays_but_no_new_action() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(5..150);
        let mut states = random_states(rng, count);
        // With these operations both targets of every test can be reached.
        states
            .iter_mut()
            .filter(|it| it.op.is_test() && RARE_OPS.contains(&it.op))
            .for_each(|it| it.op = HOME);
        let original = Brain::new(states.clone()).unwrap();
        (0..2 * count).for_each(|_| copy_a_state(rng, &mut states));
        assert_eq!(equiv(&original, &Brain::new(states.clone()).unwrap()).verdict(), EquivVerdict::Same);

        for _ in 0..2 * count {
            delay_a_state(rng, &mut states);
            copy_a_state(rng, &mut states);
        }
        let delayed = Brain::new(states.clone()).unwrap();
        assert_ne!(equiv(&original, &delayed).verdict(), EquivVerdict::Different, "seed {seed}");

        let merged = minimise(&delayed).merged;
        let reachable: Vec<_> = (0..states.len()).filter(|&state| merged[state].is_some()).collect();
        let state = rng.choice(reachable).unwrap();
        states[state] = Instruction::then(Op::Mark(5), states[state].yes);
        let verdict = equiv(&original, &Brain::new(states).unwrap()).verdict();
        assert_eq!(verdict, EquivVerdict::Different, "seed {seed}");
    }
}

#[test]
fn matches_bear_the_verdicts_out() {
    let world: World = "6\n3\n+ + 9 . 9 -\n . 9 . # . -\n+ . . 9 9 -".parse().unwrap();
    let new_game = |brain: &Brain| Game::new(&world, brain, brain, 7);
    let poses = |brain: &Brain, rounds| {
        let mut game = new_game(brain);
        game.run(rounds);
        game.ants().map(|ant| (ant.position, ant.direction, ant.carrying, ant.resting)).collect::<Vec<_>>()
    };
    let mut witnesses = 0;
    for seed in 0..1000 {
        let [a, b] = &related_pair(&mut Rng::with_seed(seed));
        let found = equiv(a, b);
        if found.verdict() == EquivVerdict::Same {
            assert_eq!(poses(a, 300), poses(b, 300), "seed {seed}");
        }
        let Some(witness) = found.witness(new_game(a), &Colour::ALL, 300) else { continue };
        let mut game = new_game(a);
        game.run(witness.round - 1);
        let ant = game.ant(witness.ant);
        if witness.a.activity == Activity::Stops {
            assert_eq!(Ignoring::all_it_can(a).next_instruction(ant.state).op, Op::Goto, "seed {seed}");
        } else {
            assert_eq!((ant.state, ant.resting), (witness.a.state, 0), "seed {seed}");
        }
        witnesses += 1;
    }
    assert!(witnesses > 100);
}
