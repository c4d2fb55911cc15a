//! One rule at a time, with the mistakes that other simulators of this game have made.

use ant_core::{Brain, Instruction, Op, Side};
use ant_sim::{
    Ant, Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Observer, Outcome, Position, Score, Setup, SetupError,
    Step, play, write_trace,
};

use crate::{brain, world};

const STILL: &str = "Sense Here 0 0 Friend";
const WALK: &str = "Move 1 1 / Sense Here 1 1 Friend";

fn after(rounds: u32, setup: &Setup, red: &str, black: &str) -> Game {
    let mut game = Game::from_setup(setup, &brain(red), &brain(black), DEFAULT_SEED);
    game.run(rounds);
    game
}

fn field() -> Setup {
    Setup::without_ants(&world(&["......."; 7]))
}

/// Returns whether each `Flip` of a lone ant succeeds.
fn flips(odds: u32, seed: u32, count: u32) -> Vec<bool> {
    struct Successes(Vec<bool>);
    impl Observer for Successes {
        fn stepped(&mut self, step: Step) {
            self.0.push(step.success);
        }
    }
    let flipper = Brain::new(vec![Instruction::then(Op::Flip(odds), 0)]).unwrap();
    let mut successes = Successes(vec![]);
    Game::new(&world(&["+"]), &flipper, &flipper, seed).run_observed(count, &mut successes);
    successes.0
}

#[test]
fn the_default_seed_gives_the_contests_numbers() {
    let numbers = [7193, 2932, 10386, 5575, 100];
    for odds in numbers {
        assert_eq!(flips(odds, DEFAULT_SEED, 5), numbers.map(|number| number == odds));
    }
}

#[test]
fn the_generator_is_unsigned_and_any_odds_divide_exactly() {
    for seed in [0, 1 << 31, u32::MAX] {
        let states =
            std::iter::successors(Some(u64::from(seed)), |it| Some((it * 22_695_477 + 1) % (1 << 32)));
        let numbers: Vec<u64> = states.skip(4).take(50_000).map(|it| it / 65_536 % 16_384).collect();
        assert!(numbers.contains(&0));
        for odds in [1, 2, 3, 6, 127, 5461, 8191, 16_383, 16_384, 16_385, 1 << 31, u32::MAX] {
            assert!(
                flips(odds, seed, 50_000).into_iter().eq(numbers.iter().map(|it| it % u64::from(odds) == 0))
            );
        }
    }
}

#[test]
fn neighbours_depend_on_the_row() {
    let even = [(4, 2), (3, 3), (2, 3), (2, 2), (2, 1), (3, 1)];
    let odd = [(4, 3), (4, 4), (3, 4), (2, 3), (3, 2), (4, 2)];
    for (start, ends) in [(Position::new(3, 2), even), (Position::new(3, 3), odd)] {
        for (direction, end) in (0..).zip(ends) {
            let game = after(1, field().ant(start, Colour::Red, direction, false).unwrap(), WALK, STILL);
            assert_eq!(game.ant(0).position, end.into());
            assert_eq!(start.neighbour(direction), Some(end.into()));
        }
    }
}

#[test]
fn the_outside_is_rock() {
    let look = "Sense Ahead 1 3 Rock / Move 3 2 / Turn Left 0 / Drop 3";
    let game = after(18, &Setup::new(&world(&["+"])), look, STILL);
    assert_eq!(game.ant(0).state, 0);
    assert!(game.cell(Position::new(1, 0)).rock && game.cell(Position::new(0, usize::MAX)).rock);
}

#[test]
fn an_ant_rests_14_rounds_after_a_move() {
    let setup = Setup::new(&world(&["+.."]));
    let seen = [1, 15, 16].map(|rounds| after(rounds, &setup, "Move 0 0", STILL).ant(0));
    assert_eq!(seen.map(|ant| (ant.position.x, ant.resting)), [(1, 14), (1, 0), (2, 14)]);
}

const CENTRE: Position = Position::new(3, 3);

/// Sets up a black ant with food in the centre. A red ant steps up to it from direction `last`, and `others`
/// stand in the following directions.
fn siege(last: u8, others: [Option<Colour>; 5]) -> Game {
    let mut setup = field();
    let inwards = (last + 3) % 6;
    let outside = CENTRE.neighbour(last).and_then(|it| it.neighbour(last)).unwrap();
    setup.ant(CENTRE, Colour::Black, 0, true).unwrap().ant(outside, Colour::Red, inwards, false).unwrap();
    for (direction, colour) in (last + 1..).zip(others) {
        if let Some(colour) = colour {
            setup.ant(CENTRE.neighbour(direction).unwrap(), colour, (direction + 3) % 6, false).unwrap();
        }
    }
    after(1, &setup, WALK, STILL)
}

#[test]
fn five_foes_kill_from_any_directions() {
    for (last, gap) in (0..6).flat_map(|last| (0..5).map(move |gap| (last, gap))) {
        let game = siege(last, std::array::from_fn(|at| (at != gap).then_some(Colour::Red)));
        assert_eq!((game.outcome().red.kills, game.outcome().black.alive), (1, 0), "from {last}, gap {gap}");
        assert_eq!(game.cell(CENTRE).food, 4);
    }
}

#[test]
fn friends_do_not_count_towards_a_kill() {
    let [red, black] = Colour::ALL.map(Some);
    assert_eq!(siege(0, [red, red, red, black, black]).outcome().red.kills, 0);
}

#[test]
fn an_ant_that_walks_into_a_trap_dies() {
    let mut setup = field();
    for direction in 0..6 {
        let colour = if direction == 3 { Colour::Red } else { Colour::Black };
        setup.ant(CENTRE.neighbour(direction).unwrap(), colour, 0, false).unwrap();
    }
    let game = after(1, &setup, WALK, STILL);
    assert_eq!((game.outcome().black.kills, game.cell(CENTRE).food, game.cell(CENTRE).ant), (1, 3, None));
}

#[test]
fn foe_marker_is_any_marker_of_the_other_colour() {
    let senses = |setup: &mut Setup| {
        let setup = setup.ant(CENTRE, Colour::Red, 0, false).unwrap();
        after(1, setup, "Sense Here 1 0 FoeMarker / Drop 1", STILL).ant(0).state == 1
    };
    assert!(!senses(&mut field()));
    for marker in 0..6 {
        assert!(senses(field().marker(CENTRE, Colour::Black, marker).unwrap()));
        assert!(!senses(field().marker(CENTRE, Colour::Red, marker).unwrap()));
    }
}

#[test]
fn a_table_of_10_000_states_plays_to_its_unterminated_last_line() {
    let lines: Vec<String> = (1..=10_000).map(|next| format!("Turn Left {}", next % 10_000)).collect();
    assert_eq!(after(9_999, &Setup::new(&world(&["+"])), &lines.join("\n"), STILL).ant(0).state, 9_999);
}

#[test]
fn a_match_is_exactly_100_000_rounds() {
    // The ant fetches the food, waits at home, and drops it in round `at`.
    let food_after_drop_in = |at: u32| {
        let mut ops = vec![
            Op::Move,
            Op::PickUp,
            Op::Turn(Side::Left),
            Op::Turn(Side::Left),
            Op::Turn(Side::Left),
            Op::Move,
        ];
        ops.resize(at as usize - 2 * 14 - 1, Op::Goto);
        let mut states: Vec<_> = (1..).zip(ops).map(|(next, op)| Instruction::then(op, next)).collect();
        states.push(Instruction::then(Op::Drop, states.len() as u32));
        let fetcher = Brain::new(states).unwrap();
        play(&world(&["+1"]), &fetcher, &fetcher, DEFAULT_SEED, MATCH_ROUNDS).red.food
    };
    assert_eq!([100_000, 100_001].map(food_after_drop_in), [1, 0]);
}

#[test]
fn only_food_lying_on_a_hill_scores() {
    let mut setup = Setup::new(&world(&["+9-"]));
    setup.ant((0, 0).into(), Colour::Red, 0, true).unwrap().food((2, 0).into(), 12).unwrap();
    let outcome = after(1, &setup, STILL, STILL).outcome();
    let score = |food| Score { food, alive: 1, kills: 0 };
    assert_eq!(outcome, Outcome { red: score(0), black: score(12) });
    assert_eq!(outcome.winner(), Some(Colour::Black));
}

#[test]
fn ants_are_numbered_in_reading_order() {
    let mut setup = Setup::new(&world(&[".-+", "+.."]));
    let game = after(0, setup.ant((0, 0).into(), Colour::Black, 4, true).unwrap(), STILL, STILL);
    let hatched = |colour, x, y| Ant {
        colour,
        position: Position { x, y },
        direction: 0,
        carrying: false,
        state: 0,
        resting: 0,
        alive: true,
    };
    let placed = Ant { direction: 4, carrying: true, ..hatched(Colour::Black, 0, 0) };
    let expected =
        [placed, hatched(Colour::Black, 1, 0), hatched(Colour::Red, 2, 0), hatched(Colour::Red, 0, 1)];
    assert_eq!(game.ants().collect::<Vec<_>>(), expected);
}

#[test]
fn a_setup_refuses_what_cannot_be() {
    let (mut setup, [clear, rock, outside]) =
        (Setup::new(&world(&[".#"])), [0, 1, 2].map(|x| Position::new(x, 0)));
    assert_eq!(setup.ant(rock, Colour::Red, 0, false).err(), Some(SetupError::Rock(rock)));
    assert_eq!(setup.food(outside, 1).err(), Some(SetupError::Rock(outside)));
    assert_eq!(setup.ant(clear, Colour::Red, 6, false).err(), Some(SetupError::Direction(6)));
    assert_eq!(setup.marker(clear, Colour::Red, 6).err(), Some(SetupError::Marker(6)));
}

#[test]
fn a_world_with_no_ants_is_a_draw() {
    assert_eq!(after(1000, &field(), STILL, STILL).outcome(), Outcome::default());
}

#[test]
fn the_trace_lists_every_cell() {
    let marker = brain("Mark 1 1 / Mark 4 2 / Move 2 2");
    let mut trace = vec![];
    write_trace(&mut trace, &world(&["-2#"]), &marker, &marker, 9, 3).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    assert!(
        trace.starts_with("random seed: 9\n\nAfter round 0...\ncell (0, 0): black hill; black ant of id 0,")
    );
    let last = "\nAfter round 3...\n\
        cell (0, 0): black hill; black marks: 14; \n\
        cell (1, 0): 2 food; black ant of id 0, dir 0, food 0, state 2, resting 14\n\
        cell (2, 0): rock\n";
    assert!(trace.ends_with(last), "{trace}");
}
