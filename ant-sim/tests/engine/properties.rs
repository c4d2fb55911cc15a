//! The engine against the plain simulator, on random brains and worlds.

use std::ops::Range;

use ant_core::{Brain, StateId};
use ant_sim::{Colour, DEFAULT_SEED, Game, Observer, Position, Setup, Step, World};
use fastrand::Rng;

use crate::log::Log;
use crate::plain::Plain;
use crate::random::{random_brain, random_setup, waiting_brain};

/// Plays random games in stretches of random length and kind, and returns how they end.
fn compare(cases: Range<u64>, sides: Range<usize>, states: Range<u32>) -> Vec<Game> {
    compare_with(random_brain, cases, sides, states)
}

fn compare_with(
    brain: fn(&mut Rng, Range<u32>) -> Brain,
    cases: Range<u64>,
    sides: Range<usize>,
    states: Range<u32>,
) -> Vec<Game> {
    let play = |case| {
        let rng = &mut Rng::with_seed(case);
        let [red, black] = [(); 2].map(|()| brain(rng, states.clone()));
        let seed = rng.u32(..);
        let mut game = Game::from_setup(&random_setup(rng, sides.clone()), &red, &black, seed);
        let mut plain = Plain::new(&game, [&red, &black], seed);
        for _ in 0..6 {
            if rng.bool() {
                let with_steps = rng.bool();
                let rounds = rng.u32(..if with_steps { 40 } else { 1200 });
                let mut ours = Log::new(with_steps);
                let mut theirs = Log::new(with_steps);
                game.run_observed(rounds, &mut ours);
                plain.run(rounds, &mut theirs);
                assert!(ours == theirs, "case {case}: other events by round {}", game.round());
            } else {
                let rounds = rng.u32(..1200);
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
fn ants_that_wait_for_their_neighbours_or_a_flip() {
    assert!(kills(&compare_with(waiting_brain, 5000..5800, 2..14, 1..30)) > 200);
}

#[test]
fn an_observer_of_some_steps_misses_none_of_them() {
    for case in 0..300 {
        let rng = &mut Rng::with_seed(case);
        let brain = if case % 2 == 0 { random_brain } else { waiting_brain };
        let [red, black] = [(); 2].map(|()| brain(rng, 1..30));
        let mut game = Game::from_setup(&random_setup(rng, 2..9), &red, &black, DEFAULT_SEED);
        let mut plain = Plain::new(&game, [&red, &black], DEFAULT_SEED);
        let kept_steps = rng.u64(..) & rng.u64(..) & rng.u64(..);
        let [mut ours, mut theirs] = [kept_steps; 2].map(Log::of_some_steps);
        game.run_observed(2100, &mut ours);
        plain.run(2100, &mut theirs);
        assert!(ours == theirs, "case {case}: other events");
        game.run(200);
        plain.run(200, &mut ());
        assert!(plain.agrees_with(&game), "case {case}: another state");
    }
}

#[test]
fn a_long_run_leaves_out_the_steps_that_are_not_wanted() {
    struct FailedMoves(Vec<bool>);

    impl Observer for FailedMoves {
        fn stepped(&mut self, step: Step) {
            self.0.push(step.success);
        }

        fn wants_step(&self, _: Colour, state: StateId, success: bool) -> bool {
            state == 1 && !success
        }
    }

    let brain = crate::brain("Turn Left 1 / Move 0 0");
    let mut observer = FailedMoves(vec![]);
    Game::new(&crate::world(&["+"]), &brain, &brain, DEFAULT_SEED).run_observed(10_000, &mut observer);
    assert_eq!(observer.0, [false; 5000]);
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
            500,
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
