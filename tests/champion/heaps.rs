//! Claiming food, and keeping it.

use ant_lang::sim::Colour::{Black, Red};
use ant_lang::sim::{Game, Position, Scenario};

use crate::{holds, is_laden, starting};

const THIEF: &str = "loop { if move { pickup; repeat 3 { turn Left }; loop { move } } }";

#[test]
fn one_ant_heaps_all_the_food_within_two_steps_on_one_cell_and_stays_on_it() {
    let patch = "
        . .     . . . . . .
         . .     5 5 5 5 . .
        . r0[0] 5 5 5 5 . .
         . 5     5 5 5 . . .
        . .     . . . . . .";
    for seed in 0..5 {
        Scenario::new(patch)
            .red(starting("fetch()"))
            .seed(seed)
            .run_until(4_000, |game| game.cell(Position::new(3, 2)).food == 55)
            .run(300)
            .assert_food((3, 2), 55)
            .assert_food((5, 1), 5)
            .assert_position(0, (3, 2));
    }
}

/// The keeper is to the east, and the ant behind it has come up the slope.
const RELIEF: &str = "
    .    .    .    .     .        . .
     +[0] .[1] .[2] r0[0] 9r0[14] . .
    .    .    .    .     .        . .";
const HEAP: (usize, usize) = (4, 1);
const ROLES: &str = "if sense Here Food { become keep() }; become fetch()";

#[test]
fn the_keeper_leaves_with_a_piece_when_a_friend_takes_its_place() {
    let mut longest_bare = 0;
    let mut bare = 0;
    let is_home = |game: &Game| {
        bare = if holds(game, Red, HEAP) { 0 } else { bare + 1 };
        longest_bare = longest_bare.max(bare);
        game.outcome().red.food == 1
    };
    Scenario::new(RELIEF)
        .red(starting(ROLES))
        .run_until(600, is_home)
        .assert_food(HEAP, 8)
        .assert_position(0, HEAP)
        .assert_that("a trail leads to the heap", |game| game.cell(Position::new(1, 1)).has_marker(Red, 3));
    assert!(longest_bare <= 3, "the heap was bare for {longest_bare} rounds");
}

#[test]
fn with_a_foe_beside_the_heap_one_friend_is_not_enough() {
    Scenario::new(RELIEF)
        .ant((5, 1), Black, 3, false)
        .red(starting(ROLES).with_params([("boldness", 4_096)]).unwrap())
        .black(THIEF)
        .run(300)
        .assert_position(1, HEAP)
        .assert_food(HEAP, 9);
}

#[test]
fn ants_that_wait_kill_a_foe_who_keeps_food_in_the_same_way() {
    let crowd = "
        . .     r1[0] r2[0] .
         . r0[0] 9b0   r3[0] .
        . .     r5[0] .     .";
    Scenario::new(crowd)
        .ant((4, 2), Red, 3, false)
        .red(starting(
            "if sense Ahead Food and sense Ahead Foe { become fetch() }; wait 5; move; become stand_guard()",
        ))
        .run_until(100, |game| game.outcome().black.alive == 0)
        .run_until(100, |game| holds(game, Red, (2, 1)));
}

#[test]
fn a_lone_keeper_with_four_foes_beside_it_gets_away() {
    let mob = "
        . .   b1       b2 .
         . b0 9r0[04]  .  .
        . .   b5       .  .";
    Scenario::new(mob)
        .ant((3, 2), Black, 4, false)
        .red(starting("keep()"))
        .run_until(100, |game| !holds(game, Red, (2, 1)))
        .assert_that("it has taken a piece", |game| is_laden(game, Red));
}

#[test]
fn a_carrier_that_crosses_a_bare_heap_keeps_it() {
    Scenario::new("+[0] .[1] 4[24] R3[0]")
        .red(starting("become haul(false)"))
        .run(200)
        .assert_position(0, (2, 0))
        .assert_food((2, 0), 5)
        .assert_that("its hands are empty", |game| !is_laden(game, Red));
}
