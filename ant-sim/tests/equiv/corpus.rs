//! Changes that are planted in the brains of three teams of a course. They come from the folder that `ANT_CORPUS` names.

use std::collections::BTreeMap;
use std::path::Path;

use ant_core::{Brain, Cond, Instruction, Op, Side, StateId};
use ant_sim::equiv::{Activity, EquivVerdict, equiv};
use ant_sim::{Cell, Colour, DEFAULT_SEED, Game, Profile, World};
use fastrand::Rng;

use crate::brute_force::target;

const ROUNDS: u32 = 10_000;

/// Returns an instruction with another operation, and with each of its targets changed to `elsewhere`.
fn changes(original: Instruction, elsewhere: StateId) -> Vec<Instruction> {
    let op = match original.op {
        Op::Sense(place, Cond::Food) => Op::Sense(place, Cond::Home),
        Op::Sense(place, _) => Op::Sense(place, Cond::Food),
        Op::Mark(bit) => Op::Mark((bit + 1) % 6),
        Op::Unmark(bit) => Op::Mark(bit),
        Op::Turn(Side::Left) => Op::Turn(Side::Right),
        Op::Flip(odds) => Op::Flip(odds + 1),
        Op::Move => Op::PickUp,
        Op::PickUp => Op::Move,
        Op::Turn(Side::Right) | Op::Drop | Op::Goto => Op::Turn(Side::Left),
    };
    let mut changes = vec![Instruction { op, ..original }];
    if original.op.is_test() {
        changes.push(Instruction { yes: elsewhere, ..original });
        changes.push(Instruction { no: elsewhere, ..original });
    } else {
        changes.push(Instruction::then(original.op, elsewhere));
    }
    changes
}

/// Returns the cells, with their food, markers and ants, after a brain has played itself.
fn end_of_match(world: &World, brain: &Brain) -> Vec<Cell> {
    let mut game = Game::new(world, brain, brain, DEFAULT_SEED);
    game.run(ROUNDS);
    world.positions().map(|position| game.cell(position)).collect()
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn every_planted_change_that_a_match_can_show_is_found_with_its_line_on_the_path() {
    let corpus = std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus");
    let world = World::built_in();
    let mut rng = Rng::with_seed(2004);
    for name in ["strat1.brain", "fml-cervo.brain", "dnant-final.brain"] {
        let original = Brain::read(Path::new(&corpus).join("brains").join(name)).unwrap();
        let original_end = end_of_match(&world, &original);
        let profile = Profile::record(&world, &original, &original, DEFAULT_SEED, ROUNDS);
        let has_run = |state: usize| Colour::ALL.iter().any(|&colour| profile.usage(colour)[state].runs > 0);
        let mut verdicts = BTreeMap::<EquivVerdict, u32>::new();

        for (state, &instruction) in original.states().iter().enumerate() {
            for change in changes(instruction, rng.u32(..original.states().len() as StateId)) {
                let mut states = original.states().to_vec();
                states[state] = change;
                let changed = Brain::new(states).unwrap();
                let found = equiv(&original, &changed);
                let what = format!("{name}: state {state}, `{instruction}` to `{change}`");
                *verdicts.entry(found.verdict()).or_default() += 1;

                // A table has one state for each line.
                let mut visits = found.path().iter().map(|step| step.b);
                match found.verdict() {
                    EquivVerdict::Same => {
                        assert!(!has_run(state) || end_of_match(&world, &changed) == original_end, "{what}");
                    }
                    EquivVerdict::Timing => assert_same_actions(&original, &changed, &mut rng, &what),
                    EquivVerdict::Different => {
                        assert!(
                            visits
                                .any(|visit| visit.state as usize == state
                                    && visit.activity != Activity::Pending),
                            "{what}"
                        )
                    }
                }
            }
        }
        println!("{name}: {verdicts:?}");
        assert!(verdicts[&EquivVerdict::Different] > 500, "{verdicts:?}");
    }
}

/// Checks that two brains run the same actions, if what they sense changes at random but only after an action.
fn assert_same_actions(a: &Brain, b: &Brain, rng: &mut Rng, what: &str) {
    let mut states = [0, 0];
    for _ in 0..2000 {
        let mut sensed = BTreeMap::new();
        let [first, second] = [(a, states[0]), (b, states[1])].map(|(brain, start)| {
            let next = |instruction: &Instruction| {
                let success = *sensed.entry(instruction.op).or_insert_with(|| rng.bool());
                Some(brain.states()[target(*instruction, success) as usize])
            };
            let run = std::iter::successors(Some(brain.states()[start as usize]), next);
            run.take(brain.states().len()).find(|it| !matches!(it.op, Op::Goto | Op::Sense(..)))
        });
        let kind = |action: Instruction| if let Op::Flip(_) = action.op { Op::Flip(1) } else { action.op };
        assert_eq!(first.map(kind), second.map(kind), "{what}");
        if let (Some(first), Some(second)) = (first, second) {
            let success = first.op == Op::Flip(1) || second.op == Op::Flip(1) || rng.bool();
            states = [target(first, success), target(second, success)];
        }
    }
}
