//! The store and the snares.

use ant_lang::sim::Colour::{Black, Red};
use ant_lang::sim::{Game, MATCH_ROUNDS, Position, Scenario, World};

use crate::{CHAMPION, holds, neighbours, starting};

/// A hill of seven, and one foe.
const SMALL_HILL: &str = "
    . .  . . . .   .   .   . . . .
     . .  . . . +r0 +r0 .   . . . .
    . b0 . . . +r0 +r0 +r0 . . . .
     . .  . . . +r0 +r0 .   . . . .
    . .  . . . .   .   .   . . . .";
const DOOR: (usize, usize) = (5, 2);
const STORE: (usize, usize) = (6, 2);

/// The middle of a contest hill, on open ground.
const MIDDLE: (usize, usize) = (14, 10);
const WEST_SNARE: (usize, usize) = (8, 10);
const EAST_SNARE: (usize, usize) = (20, 10);

/// How many steps a cell is from `MIDDLE`.
fn radius(Position { x, y }: Position) -> usize {
    let down = y as isize - MIDDLE.1 as isize;
    let across = x as isize - MIDDLE.0 as isize - down.div_euclid(2);
    across.abs().max(down.abs()).max((across + down).abs()) as usize
}

fn cells() -> impl Iterator<Item = Position> {
    (0..21).flat_map(|y| (0..29).map(move |x| Position::new(x, y)))
}

fn large_hill() -> Scenario {
    let word = |cell: Position| {
        let ground = if radius(cell) <= 5 { "+r0" } else { "." };
        format!("{ground}{}", if cell.x == 28 { '\n' } else { ' ' })
    };
    Scenario::new(&cells().map(word).collect::<String>()).red(CHAMPION)
}

fn is_armed(game: &Game, trap: (usize, usize)) -> bool {
    let guards = neighbours(trap.into()).filter(|&cell| holds(game, Red, cell));
    guards.count() >= 5 && game.cell(trap.into()).ant.is_none()
}

#[test]
fn the_store_and_both_snares_are_soon_set() {
    for seed in 0..20 {
        large_hill().seed(seed).run_until(1_000, |game| {
            [MIDDLE, WEST_SNARE, EAST_SNARE].iter().all(|&trap| is_armed(game, trap))
        });
    }
}

#[test]
fn all_the_food_of_a_world_comes_home_and_most_of_it_to_the_store() {
    let scene = Scenario::on(&World::built_in()).red(CHAMPION).run(MATCH_ROUNDS);
    let game = scene.game();
    let hill: Vec<_> = game.world().positions().filter(|&cell| game.cell(cell).hill == Some(Red)).collect();
    let (stored, all) = (game.cell(hill[45]).food, game.outcome().red.food);
    assert!(all >= 470 && stored * 10 > all * 9, "{stored} of {all}");
}

#[test]
fn a_foe_that_walks_into_the_store_dies_and_feeds_it() {
    Scenario::new(SMALL_HILL)
        .red(CHAMPION)
        .black("wait 300; loop { move }")
        .run_until(2_000, |game| game.outcome().black.alive == 0)
        .assert_food(STORE, 3)
        .assert_score(Red, 3);
}

#[test]
fn the_door_is_baited_only_once_a_foe_has_marked_it() {
    let baiter = CHAMPION.with_params([("bait", 2)]).unwrap();
    let hill = Scenario::new(SMALL_HILL).food((2, 1), 20).red(baiter);
    let is_baited = |game: &Game| game.cell(DOOR.into()).food > 0;
    hill.run_until(50_000, |game| is_baited(game) || game.outcome().red.food == 20).assert_food(DOOR, 0);
    hill.marker(DOOR, Black, 0).run_until(50_000, is_baited);
}

#[test]
fn a_hill_of_seven_scores_through_the_hatch_with_a_foe_stuck_in_its_door() {
    Scenario::new(SMALL_HILL)
        .food((10, 3), 9)
        .red(CHAMPION)
        .black("wait 300; repeat 4 { while not move { } }")
        .run_until(5_000, |game| holds(game, Black, DOOR))
        .run_until(50_000, |game| game.cell(STORE.into()).food >= 2)
        .assert_occupant(DOOR, Some(Black));
}

#[test]
fn a_foe_that_walks_into_a_snare_dies_and_its_food_is_taken_in() {
    let keeper = (WEST_SNARE.0 + 1, WEST_SNARE.1);
    large_hill()
        .ant((0, 10), Black, 0, false)
        .black("wait 400; loop { move }")
        .run_until(3_000, |game| game.outcome().black.alive == 0)
        .assert_food(WEST_SNARE, 3)
        .run_until(300, |game| game.cell(keeper.into()).food == 3);
}

#[test]
fn food_comes_in_through_the_snares_when_a_wall_has_closed() {
    let is_snare = |cell: Position| {
        [WEST_SNARE, EAST_SNARE]
            .iter()
            .any(|&trap| cell == trap.into() || neighbours(cell).any(|next| next == trap.into()))
    };
    let mut walled = large_hill().red(starting("if carrying { wait 400; become haul(false) }; muster()"));
    for cell in cells().filter(|&cell| radius(cell) > 5 && !is_snare(cell)) {
        walled = match radius(cell) {
            6 => walled.ant(cell, Black, 0, false),
            far => walled.marker(cell, Red, ((far - 5) % 3) as u8),
        };
    }
    for x in 10..18 {
        walled = walled.ant((x, 0), Red, 0, true);
    }
    walled.run_until(20_000, |game| game.outcome().red.food >= 8);
}

#[test]
fn a_carrier_that_is_shut_in_a_snare_becomes_its_keeper_and_the_foe_dies() {
    let snare = "
        . .  .  r0[5] r0[5]  +    +
         . b0 R0 .[5]  +r3[5] +[2] +[1]
        . .  .  r0[5] r0[5]  +    +";
    let roles = "
        if carrying { become post() }
        if sense Here Home { become keep_snare() }
        become stand_guard()";
    Scenario::new(snare)
        .red(starting(roles))
        .black("loop { move }")
        .run_until(2_000, |game| game.outcome().black.alive == 0)
        .assert_position(3, (4, 1))
        .run_until(500, |game| game.outcome().red.food == 4);
}
