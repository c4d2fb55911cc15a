//! The names of roles, and the search for the first ants that take a role or get to a line.

use std::path::Path;

use ant_core::{Loaded, Options, Source, load};
use ant_sim::debug::Listing;
use ant_sim::life::{Arrivals, Target};
use ant_sim::stats::Roles;
use ant_sim::{Colour, Game, World};

use crate::{arena, world};

fn colony(text: &str) -> Loaded {
    load(Source::new("nest/colony.ant", text), &Options::default()).unwrap()
}

/// Returns the roles that some ant of a program takes, sorted.
fn roles_taken(text: &str) -> Vec<String> {
    let colony = colony(text);
    let map = Listing(&colony).source_map().unwrap();
    let mut game = Game::new(&World::built_in(), map.unmerged(), map.unmerged(), 1);
    let mut roles = Roles::new(&game, Colour::Red, map);
    game.run_observed(300, &mut roles);
    let mut names: Vec<_> =
        roles.totals().into_iter().filter(|role| role.rounds > 0).map(|role| role.name).collect();
    names.retain(|name| name != "(top level)");
    names.sort();
    names
}

const CASTES: &str = "enum Caste { Soldier, Worker }
fun follow(caste, pace) { if caste == Soldier { mark 1 }; loop { wait pace; turn Left } }
if flip 2 { follow(Soldier, 2) } else { follow(Worker, 2) }";

#[test]
fn a_role_shows_the_constant_arguments_that_tell_its_calls_apart() {
    assert_eq!(roles_taken(CASTES), ["follow(Soldier, _)", "follow(Worker, _)"]);
    // After a `become` both calls share one copy, in which the argument is soon dead.
    assert_eq!(
        roles_taken(&CASTES.replace("{ follow", "{ become follow")),
        ["follow(Soldier, _)", "follow(Worker, _)"]
    );
}

#[test]
fn an_argument_that_varies_is_not_shown() {
    assert_eq!(roles_taken("fun go(n) { mark n; turn Left; become go((n + 1) mod 6) } go(heading)"), ["go"]);
    assert_eq!(
        roles_taken("fun go(n) { loop { mark n; n = 5 } } if flip 2 { go(1) } else { go(2) }"),
        ["go"]
    );
    assert_eq!(
        roles_taken("fun go(n) { if n > 0 { drop; become go(n - 1) } loop { move } } become go(40)"),
        ["go"]
    );
}

#[test]
fn splitting_the_roles_does_not_change_the_match() {
    let colony = colony(
        &CASTES.replace("{ follow", "{ become follow").replace("turn Left", "move else { turn Left }"),
    );
    let ends = [&colony.brain, Listing(&colony).brain()].map(|brain| {
        let mut game = Game::new(&arena(), brain, brain, 5);
        game.run(500);
        Vec::from_iter(game.ants().map(|ant| (ant.position, ant.direction, ant.alive)))
    });
    assert_eq!(ends[0], ends[1]);
}

const RUNNER: &str = "fun rest(bit) {
    mark bit;
    loop { turn Left }
}
while move {}
// It has met the rock.
if sense Here Home { become rest(1) }
become rest(2)";

/// Returns each arrival in a world where ant 1 is blocked at once, ant 2 after one move and ant 0 after two.
fn arrivals(target: Target, first_round: u32) -> Result<Vec<(usize, u32)>, String> {
    let (runner, world) = (colony(RUNNER), world(&["+..#", "+#..", "+.#."]));
    let found = Arrivals::new(&world, &runner, &runner, 1, target, first_round..=2000)
        .map_err(|it| it.to_string())?;
    Ok(found.map(|arrival| (arrival.ant, arrival.round)).collect())
}

#[test]
fn each_ant_is_found_once_in_the_order_of_arrival() {
    let line = |line| Target::Line(Path::new("colony.ant"), line);
    assert_eq!(arrivals(Target::Role("rest"), 1), Ok(vec![(1, 3), (2, 18), (0, 33)]));
    assert_eq!(arrivals(Target::Role("rest(2)"), 1), Ok(vec![(2, 18), (0, 33)]));
    assert_eq!(arrivals(Target::Role("rest"), 19), Ok(vec![(0, 33)]));
    assert_eq!(arrivals(line(3), 1), Ok(vec![(1, 4), (2, 19), (0, 34)]));
    assert_eq!(arrivals(line(8), 1), Ok(vec![(2, 18), (0, 33)]));
}

#[test]
fn a_target_that_no_ant_can_reach_is_an_error() {
    for (target, words) in [
        (Target::Role("nap"), "their roles are"),
        (Target::Line(Path::new("other.ant"), 1), "their files are nest/colony.ant"),
        (Target::Line(Path::new("colony.ant"), 6), "the nearest line that has one is 7"),
    ] {
        let error = arrivals(target, 1).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
