//! The champion, compiled with this program, plays a rival on ten worlds in both colours.

use std::error::Error;

use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, Options, Source, include_ant, load};

const CHAMPION: Brain = include_ant!("main.ant");
const FORAGER: Brain = include_ant!("../forager.ant");

fn main() -> Result<(), Box<dyn Error>> {
    let rival = match std::env::args_os().nth(1) {
        Some(path) => load(Source::read(path)?, &Options::default())?.brain,
        None => FORAGER,
    };
    println!("The champion has {} states. Its food comes first.", CHAMPION.states().len());
    for seed in 0..10 {
        let world = World::generate(seed);
        let red = play(&world, &CHAMPION, &rival, DEFAULT_SEED, MATCH_ROUNDS);
        let black = play(&world, &rival, &CHAMPION, DEFAULT_SEED, MATCH_ROUNDS);
        println!(
            "generated:{seed}  as red {:>3} to {:<3}  as black {:>3} to {}",
            red.red.food, red.black.food, black.black.food, black.red.food
        );
    }
    Ok(())
}
