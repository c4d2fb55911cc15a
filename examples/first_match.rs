//! A colony written in the macro plays a full match against one that only wanders.

use ant_lang::sim::{Colour, DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, ant};

const GATHERER: Brain = ant! {
    fun veer() { if flip 2 { turn Left } else { turn Right } }
    fun wander() { if flip 8 { veer() }; move else { veer() } }
    fun seek(goal) { while not [goal] { wander() } }

    loop {
        # find food #
        seek(sense Here Food and not sense Here Home);
        if pickup {
            # bring it home #
            seek(sense Here Home);
            drop
        }
    }
};

const WANDERER: Brain = ant! { loop { move else { turn Left } } };

fn main() {
    let outcome = play(&World::built_in(), &GATHERER, &WANDERER, DEFAULT_SEED, MATCH_ROUNDS);
    for (name, brain, score) in [("gatherer", &GATHERER, outcome.red), ("wanderer", &WANDERER, outcome.black)]
    {
        println!("{name}: {} food, {} ants alive ({} states)", score.food, score.alive, brain.states().len());
    }
    match outcome.winner() {
        Some(Colour::Red) => println!("The gatherer wins."),
        Some(Colour::Black) => println!("The wanderer wins."),
        None => println!("It is a draw."),
    }
}
