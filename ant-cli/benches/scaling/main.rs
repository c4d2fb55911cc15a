//! Times each command and each main library call, on a usual input and on one ten times as large. The end of a
//! benchmark's name says what grows. The baseline is one match between two of the usual colony.
//!
//! Run it with `cargo bench -p ant-cli --bench scaling`. It uses one thread.

mod commands;
mod inputs;
mod library;

use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use divan::{Bencher, Divan};

const SIZES: [usize; 2] = [1, 10];

fn main() {
    Divan::default().sample_count(3).sample_size(1).config_with_args().main();
}

#[divan::bench]
fn baseline_match(bencher: Bencher) {
    let brain = inputs::brain(1);
    let world = World::built_in();
    bencher.bench(|| play(&world, &brain, &brain, DEFAULT_SEED, MATCH_ROUNDS));
}
