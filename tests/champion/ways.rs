//! Trails, raids and hills of any shape.

use ant_lang::sim::Colour::Red;
use ant_lang::sim::{Game, Position, Scenario};

use crate::{CHAMPION, holds, starting};

const TRAIL: u8 = 3;

#[test]
fn a_trail_with_no_food_at_its_end_is_wiped_back_to_the_fork() {
    let fork = "
        .[03] .[13] r0[23] .[03] .[13]
         #     .[23] #      #     #
        #     #     .[03]  #     #";
    let has_trail = |game: &Game, x, y| game.cell(Position::new(x, y)).has_marker(Red, TRAIL);
    Scenario::new(fork)
        .red(starting("follow()"))
        .run_until(400, |game| holds(game, Red, (1, 1)))
        .assert_that("the empty branch is gone", |game| (2..5).all(|x| !has_trail(game, x, 0)))
        .assert_that("the rest is whole", |game| has_trail(game, 0, 0) && has_trail(game, 1, 0));
}

#[test]
fn an_ant_that_makes_way_for_a_carrier_stays_beside_the_trail() {
    let road = "
        .      .     .     .     .     .     .     .
         r0[03] R3[13] .[23] .[03] .[13] .[23] .[03] .[13]
        .      .     .     .     .     .     .     .";
    for seed in 0..5 {
        Scenario::new(road)
            .red(starting("if carrying { become stand_guard() }; become follow()"))
            .seed(seed)
            .run_until(200, |game| game.ant(0).position.x == 6)
            .assert_that("it is off the trail", |game| game.ant(0).position.y != 1);
    }
}

#[test]
fn a_raider_that_lives_takes_its_warning_down() {
    Scenario::new("+[0] r0[1] -2")
        .red(starting("fetch()"))
        .run_until(10, |game| game.cell(Position::new(1, 0)).has_marker(Red, 4))
        .run_until(500, |game| game.outcome().red.food == 1)
        .assert_markers((1, 0), Red, &[1, TRAIL]);
}

#[test]
fn bait_takes_one_raider_and_not_the_next() {
    let trap = "
        #     b0    .  .  b3
         r0[1] r0[2] -1 .  b3
        #     b0    .  .  b3";
    let (start, bait) = (Position::new(1, 1), Position::new(2, 1));
    let raiders = starting("if not sense Ahead Food { wait 100; move; mark TRAIL }; become look_round()");
    let scene = Scenario::new(trap)
        .red(raiders)
        .black("wait 15; move; repeat 3 { turn Left }; move")
        .run(50)
        .assert_that("one raider has died", |game| game.outcome().red.alive == 1)
        .run_until(100, |game| game.cell(start).has_marker(Red, TRAIL));
    scene.run_until(100, |game| !holds(game, Red, start)).assert_occupant(bait, None).assert_food(bait, 4);
}

#[test]
fn it_scores_on_hills_of_any_shape() {
    for (wide, tall) in [(3, 3), (7, 2), (5, 4), (6, 6), (9, 5)] {
        let word = |x: usize, y: usize| match (x, y) {
            _ if (3..3 + wide).contains(&x) && (3..3 + tall).contains(&y) => "+r0",
            (16..=17, 12) => "9",
            _ => ".",
        };
        let row = |y| (0..20).map(|x| word(x, y)).collect::<Vec<_>>().join(" ");
        let drawing = (0..16).map(row).collect::<Vec<_>>().join("\n");
        Scenario::new(&drawing).red(CHAMPION).run_until(100_000, |game| game.outcome().red.food >= 15);
    }
}
