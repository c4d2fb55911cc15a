//! Comparing and tuning, as a Rust program calls them.
#![cfg(feature = "tuning")]

mod compare;
mod tune;

use ant_core::{Brain, Source, compile};
use ant_sim::World;
use ant_sim::tournament::NamedWorld;

/// A program that gathers more food the longer it walks straight, up to a point.
const WALKER: &str = "param straight = 6 in 1..=40;
fun wander() {
    if flip straight { if flip 2 { turn Left } else { turn Right } } else { move else { turn Left } }
}
loop {
    while sense Here Home or not pickup { wander() }
    while not sense Here Home { wander() }
    drop
}";

const MEADOW: &str = "8\n6
# # # # # # # #
 # + + . 9 . . #
# . . 9 . 9 . #
 # . 9 . . . . #
# . . . 9 - - #
 # # # # # # # #";

fn walker(straight: u32) -> Brain {
    compile(&WALKER.replace("= 6", &format!("= {straight}"))).unwrap()
}

fn named_world(text: &str) -> NamedWorld {
    NamedWorld::new("meadow", World::parse(&Source::new("meadow", text)).unwrap())
}
