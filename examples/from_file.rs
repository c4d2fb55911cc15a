//! A colony from a file, compiled with the program, plays the brain that the command line names, or itself.

use std::error::Error;

use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, Options, Source, include_ant, load};

const FORAGER: Brain = include_ant!("forager.ant");

fn main() -> Result<(), Box<dyn Error>> {
    let rival = match std::env::args_os().nth(1) {
        Some(path) => load(Source::read(path)?, &Options::default())?.brain,
        None => FORAGER,
    };
    let outcome = play(&World::built_in(), &FORAGER, &rival, DEFAULT_SEED, MATCH_ROUNDS);
    println!("forager: {} food, rival: {} food", outcome.red.food, outcome.black.food);
    Ok(())
}
