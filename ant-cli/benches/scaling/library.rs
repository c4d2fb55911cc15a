//! The main calls of the libraries.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::Disk;
use ant_core::table::write_numbered;
use ant_core::{Source, compile_with, load};
use ant_ide::{Position, Workspace, hover};
use ant_sim::debug::{Listing, Survey};
use ant_sim::{DEFAULT_SEED, Game, MATCH_ROUNDS, World, WorldKind, play};
use divan::{Bencher, black_box_drop};

use crate::{SIZES, inputs};

#[divan::bench(args = SIZES)]
fn compile_program(bencher: Bencher, size: usize) {
    let source = Source::new("colony.ant", &inputs::colony(size));
    bencher.bench(|| compile_with(source.clone(), &inputs::options()).unwrap());
}

#[divan::bench(args = SIZES)]
fn load_table(bencher: Bencher, size: usize) {
    let source = Source::new("colony.ant", &write_numbered(&inputs::brain(size)));
    bencher.bench(|| load(source.clone(), &inputs::options()).unwrap());
}

#[divan::bench(args = SIZES)]
fn hover_after_an_edit(bencher: Bencher, size: usize) {
    let text = inputs::colony(size);
    let last_line = Position { line: text.lines().count() as u32 - 1, column: 14 };
    bencher.bench(|| {
        let mut workspace = Workspace::new(Arc::new(Disk));
        workspace.edit(Path::new("unsaved.ant"), &text);
        hover(&workspace, Path::new("unsaved.ant"), last_line).unwrap()
    });
}

#[divan::bench(args = SIZES)]
fn generate_worlds(size: usize) {
    for seed in 0..10 * size as u64 {
        WorldKind::ALL.iter().for_each(|kind| black_box_drop(kind.generate(seed)));
    }
}

#[divan::bench(args = SIZES)]
fn parse_world(bencher: Bencher, size: usize) {
    let text = inputs::world(size).to_string();
    bencher.bench(|| text.parse::<World>().unwrap());
}

#[divan::bench(args = SIZES)]
fn play_ants(bencher: Bencher, size: usize) {
    let brain = inputs::brain(1);
    let world = inputs::world(size);
    bencher.bench(|| play(&world, &brain, &brain, DEFAULT_SEED, MATCH_ROUNDS));
}

#[divan::bench(args = SIZES)]
fn start_game(bencher: Bencher, size: usize) {
    let brain = inputs::brain(size);
    let world = World::built_in();
    bencher.bench(|| Game::new(&world, &brain, &brain, DEFAULT_SEED));
}

/// Times a job on a game between two of the usual colony, which can be traced to its source.
fn bench_game<T>(bencher: Bencher, size: usize, job: impl Fn(Game, [Listing; 2]) -> T) {
    let colony = load(Source::new("colony.ant", &inputs::colony(1)), &inputs::options()).unwrap();
    let listing = Listing(&colony);
    let game = Game::new(&inputs::world(size), listing.brain(), listing.brain(), DEFAULT_SEED);
    bencher.bench_local(|| job(game.clone(), [listing; 2]));
}

/// The ledger, the heat maps and both colonies' roles, in one pass.
#[divan::bench(args = SIZES)]
fn survey_ants(bencher: Bencher, size: usize) {
    bench_game(bencher, size, |mut game, listings| Survey::record(&mut game, listings, MATCH_ROUNDS));
}

/// What the viewer does before it shows a match.
#[divan::bench(args = SIZES)]
fn survey_with_replay_ants(bencher: Bencher, size: usize) {
    bench_game(bencher, size, |game, listings| {
        Survey::with_replay(game, listings, MATCH_ROUNDS, &mut |_| ControlFlow::Continue(()))
    });
}
