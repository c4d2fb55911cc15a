//! The engine against the plain simulator, on random brains and worlds.

use std::ops::Range;

use ant_core::{Brain, Cond, Instruction, Op, Place, Side};
use ant_sim::{Colour, DEFAULT_SEED, Death, Game, Move, Observer, Position, Setup, Step, Tile, World};
use fastrand::Rng;

use crate::plain::Plain;

#[derive(Debug, PartialEq)]
enum Event {
    Step(Step),
    Move(Move),
    Death(Death),
}

#[derive(Default, PartialEq)]
struct Log(Vec<Event>);

impl Observer for Log {
    fn stepped(&mut self, step: Step) {
        self.0.push(Event::Step(step));
    }

    fn moved(&mut self, it: Move) {
        self.0.push(Event::Move(it));
    }

    fn died(&mut self, death: Death) {
        self.0.push(Event::Death(death));
    }
}

/// A bag to draw from, in which some items are common, some rare and some missing.
fn bag<T: Copy>(rng: &mut Rng, items: &[(T, usize)]) -> Vec<T> {
    let copies = items.iter().flat_map(|&(item, most)| std::iter::repeat_n(item, rng.usize(0..=most)));
    copies.chain([items[0].0]).collect()
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random_brain(rng: &mut Rng, states: Range<u32>) -> Brain {
    let odds = pick(rng, &[1, 2, 3, 7, 100, 16_383, 16_384, 16_385, 1 << 31, u32::MAX]);
    let [first, second] = [rng.u8(..6), rng.u8(..6)];
    let mut ops = vec![(Op::Move, 24), (Op::PickUp, 8), (Op::Drop, 8), (Op::Goto, 2), (Op::Flip(odds), 2)];
    ops.extend([(Op::Flip(2), 8 * rng.usize(..2)), (Op::Turn(Side::Left), 8), (Op::Turn(Side::Right), 8)]);
    ops.extend([first, second].into_iter().flat_map(|bit| [(Op::Mark(bit), 4), (Op::Unmark(bit), 4)]));
    // A few conditions to a brain, so that its ants often depend on the same thing.
    let conds =
        [&Cond::PLAIN[..], &[Cond::Food, Cond::Food, Cond::Marker(first), Cond::Marker(second)]].concat();
    for _ in 0..rng.usize(1..8) {
        let cond = pick(rng, &conds);
        ops.extend(Place::ALL.map(|place| (Op::Sense(place, cond), 6)));
    }
    let (ops, count) = (bag(rng, &ops), rng.u32(states));
    let instruction = |state: u32| {
        let op = pick(rng, &ops);
        // Near targets make both long runs and tight loops.
        let mut target = || pick(rng, &[Some(1), Some(1), Some(1), Some(2), Some(0), None, None]);
        let [yes, no] =
            [target(), target()].map(|it| it.map_or_else(|| rng.u32(..count), |by| (state + by) % count));
        if op.is_test() { Instruction::new(op, yes, no) } else { Instruction::then(op, (state + 1) % count) }
    };
    Brain::new((0..count).map(instruction).collect()).unwrap()
}

/// A crowded world with no border, and some more ants, food and markers placed on it.
fn random_setup(rng: &mut Rng, sides: Range<usize>) -> Setup {
    // Most kills come where one colour outnumbers the other.
    let larger = pick(rng, &Colour::ALL);
    let (many, few, food) = (Tile::Hill(larger), Tile::Hill(larger.other()), Tile::Clear { food: 1 });
    let tiles = bag(rng, &[(Tile::CLEAR, 12), (many, 40), (few, 10), (Tile::Rock, 2), (food, 4)]);
    let (width, height) = (rng.usize(sides.clone()), rng.usize(sides));
    let world =
        World::from_tiles(width, height, (0..width * height).map(|_| pick(rng, &tiles)).collect()).unwrap();
    let mut setup = Setup::new(&world);
    for position in world.positions().filter(|&it| world.tile(it) != Tile::Rock) {
        let colour = pick(rng, &Colour::ALL);
        match rng.u8(..16) {
            0 => setup.ant(position, colour, rng.u8(..6), rng.bool()).unwrap(),
            1 => setup.food(position, rng.u16(..4)).unwrap(),
            2 => setup.marker(position, colour, rng.u8(..6)).unwrap(),
            _ => continue,
        };
    }
    setup
}

/// Plays random games in stretches of random length and kind, and returns how they end.
fn compare(cases: Range<u64>, sides: Range<usize>, states: Range<u32>) -> Vec<Game> {
    let play = |case| {
        let rng = &mut Rng::with_seed(case);
        let [red, black] = [(); 2].map(|()| random_brain(rng, states.clone()));
        let seed = rng.u32(..);
        let mut game = Game::from_setup(&random_setup(rng, sides.clone()), &red, &black, seed);
        let mut plain = Plain::new(&game, [&red, &black], seed);
        for _ in 0..6 {
            if rng.u8(..3) == 0 {
                let (rounds, mut ours, mut theirs) = (rng.u32(..40), Log::default(), Log::default());
                game.run_observed(rounds, &mut ours);
                plain.run(rounds, &mut theirs);
                assert!(ours == theirs, "case {case}: other events by round {}", game.round());
            } else {
                let rounds = rng.u32(..700);
                game = game.clone();
                game.run(rounds);
                plain.run(rounds, &mut ());
            }
            assert!(plain.agrees_with(&game), "case {case}: another state after round {}", game.round());
        }
        game
    };
    cases.map(play).collect()
}

fn kills(games: &[Game]) -> u32 {
    games.iter().map(Game::outcome).map(|it| it.red.kills + it.black.kills).sum()
}

#[test]
fn small_brains_in_small_worlds() {
    assert!(kills(&compare(0..1200, 1..12, 1..16)) > 200);
}

#[test]
fn larger_brains() {
    assert!(kills(&compare(2000..2400, 5..15, 16..200)) > 200);
}

#[test]
fn over_256_ants() {
    let games = compare(3000..3040, 24..32, 2..40);
    assert!(games.iter().filter(|game| game.ants().len() > 256).count() > 20 && kills(&games) > 500);
}

#[test]
fn huge_brains() {
    let games = compare(4000..4004, 10..12, 299_999..300_001);
    assert!(games.iter().flat_map(Game::ants).any(|ant| ant.state > 200_000));
}

/// Plays two tables from a setup, and checks the end against the plain simulator.
fn checked(setup: &Setup, red: &str, black: &str, rounds: u32) -> Game {
    let [red, black] = [red, black].map(crate::brain);
    let mut game = Game::from_setup(setup, &red, &black, DEFAULT_SEED);
    let mut plain = Plain::new(&game, [&red, &black], DEFAULT_SEED);
    game.run(rounds);
    plain.run(rounds, &mut ());
    assert!(plain.agrees_with(&game));
    game
}

#[test]
fn an_ant_sees_food_appear_while_it_rests_runs_on_a_forecast_or_sleeps() {
    let mut setup = Setup::new(&crate::world(&["+.."]));
    setup.ant(Position::new(2, 0), Colour::Black, 0, true).unwrap();
    for delay in 0..300 {
        let waits: String = (1..=delay).map(|next| format!("Turn Left {next} / ")).collect();
        let game = checked(
            &setup,
            "Move 1 1 / Sense Ahead 2 1 Food / Turn Left 2",
            &format!("{waits}Drop {delay}"),
            400,
        );
        assert_eq!(game.ant(0).state, 2);
    }
}

#[test]
fn sleeping_ants_see_a_foe_die() {
    let mut setup = Setup::new(&crate::world(&["....."; 3]));
    let centre = Position::new(1, 1);
    for direction in [0, 1, 2, 3] {
        setup.ant(centre.neighbour(direction).unwrap(), Colour::Red, (direction + 3) % 6, false).unwrap();
    }
    setup.ant(centre, Colour::Black, 0, false).unwrap().food(centre, 1).unwrap();
    // The guards wait. The ant with food dawdles, and then closes the ring.
    setup.ant(Position::new(3, 0), Colour::Red, 3, true).unwrap();
    let red = "Sense Here 3 1 FriendWithFood / Sense Ahead 1 2 Foe / Turn Left 2 / Flip 2000 4 3 / Move 2 2";
    assert_eq!(checked(&setup, red, "Drop 0", 300).outcome().red.kills, 0);
    assert_eq!(checked(&setup, red, "Drop 0", 10_000).outcome().red.kills, 1);
}

#[test]
fn a_real_colony_on_a_contest_world() {
    let forager = include_str!("../../benches/forager.brain");
    let game = checked(&Setup::new(&World::built_in()), forager, forager, 20_000);
    assert!(game.outcome().red.food > 0);
}
