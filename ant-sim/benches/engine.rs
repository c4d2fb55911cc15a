//! The engine beside the plain simulator, and how its cost grows with rounds and ants.
//!
//! `cargo bench -p ant-sim --bench engine [-- BRAIN...]`. Each brain plays the next, and the last plays the first.
//! With `-- BRAIN --against RIVAL...`, the first plays each of the others.

#[path = "../tests/engine/plain.rs"]
mod plain;

use std::error::Error;
use std::hint::black_box;

use ant_core::{Brain, Instruction, Op, Options, Source};
use ant_sim::stats::{Heat, Ledger, Roles};
use ant_sim::{
    Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Matchup, Observer, Position, Step, Tile, World, play,
};
use cpu_time::ThreadTime;
use plain::Plain;

const TRIES: usize = 3;
const JOBS: usize = 12;

struct Count(u64);

impl Observer for Count {
    fn stepped(&mut self, step: Step) {
        self.0 += u64::from(step.state);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (options, files): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let mut sources = files.into_iter().map(Source::read).collect::<Result<Vec<_>, _>>()?;
    if sources.is_empty() {
        sources.push(Source::new("forager.brain", include_str!("forager.brain")));
    }
    let load = |source| ant_core::load(source, &Options::default()).map(|loaded| loaded.brain);
    let brains = sources.into_iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let world = World::built_in();
    let tenfold = [with_larger_hills(&world, 10)?, side_by_side(&world, 10)?];

    let pairs: Vec<(&Brain, &Brain)> = if options.iter().any(|option| option == "--against") {
        brains[1..].iter().map(|rival| (&brains[0], rival)).collect()
    } else {
        brains.iter().zip(brains.iter().cycle().skip(1)).collect()
    };

    let mut totals = [0.0; JOBS];
    for (red, black) in &pairs {
        for (total, seconds) in totals.iter_mut().zip(measure(&world, &tenfold, red, black)) {
            *total += seconds;
        }
    }
    let [
        engine,
        observed,
        plain,
        ten_seeds,
        more_rounds,
        more_ants,
        more_land,
        ledger,
        roles,
        heat,
        decoding,
        decoded,
    ] = totals.map(|seconds| seconds * 1000.0 / pairs.len() as f64);
    println!("plain simulator       {plain:6.1} ms a match");
    println!("engine                {engine:6.1} ms, {:.1} times as fast", plain / engine);
    println!("engine, observed      {observed:6.1} ms, {:.1} times as fast", plain / observed);
    for (name, time) in [("a ledger", ledger), ("roles", roles), ("heat maps", heat)] {
        println!("engine with {name:9} {time:6.1} ms, {:.1} times the cost", time / engine);
    }
    println!("starting a game       {decoding:6.2} ms, {:.1}% of a match", 100.0 * decoding / engine);
    println!("from a matchup        {decoded:6.2} ms, {:.1}% of a match", 100.0 * decoded / engine);
    // The cost of one match depends on its seed, so growth is measured against the mean of ten.
    let mean = ten_seeds / 10.0;
    println!("ten times the rounds  {more_rounds:6.1} ms, {:.1} times the cost", more_rounds / mean);
    println!("ten times the ants    {more_ants:6.1} ms, {:.1} times the cost", more_ants / mean);
    println!("ten times the world   {more_land:6.1} ms, {:.1} times the cost", more_land / mean);
    println!("one predicted step    {:6.2} ns", predicted_step(&world)? * 1e9);
    Ok(())
}

/// The least time of an instruction, where every ant flips in every round, so that no branch is mispredicted.
fn predicted_step(world: &World) -> Result<f64, Box<dyn Error>> {
    let flipper = Brain::new(vec![Instruction::new(Op::Flip(2), 0, 0)])?;
    let seconds = (0..TRIES).map(|_| {
        let (mut game, clock) = (Game::new(world, &flipper, &flipper, DEFAULT_SEED), ThreadTime::now());
        game.run(MATCH_ROUNDS);
        clock.elapsed().as_secs_f64() / (f64::from(MATCH_ROUNDS) * game.ants().len() as f64)
    });
    Ok(seconds.fold(f64::MAX, f64::min))
}

/// The least CPU time of each job, taken in turn so that a busy spell hits them all.
fn measure(world: &World, tenfold: &[World; 2], red: &Brain, black: &Brain) -> [f64; JOBS] {
    let start = || Game::new(world, red, black, DEFAULT_SEED);
    let mut end = start();
    end.run(MATCH_ROUNDS);
    let matchup = Matchup::new(red, black);
    let first = matchup.game(world, DEFAULT_SEED);
    // A table has no functions, so a role is a stretch of its states.
    let roles = Colour::ALL.map(|colour| Roles::by(&first, colour, |state| (state / 200).to_string()));
    let jobs: [&dyn Fn(); JOBS] = [
        &|| assert_eq!(play(world, red, black, DEFAULT_SEED, MATCH_ROUNDS), end.outcome()),
        &|| start().run_observed(MATCH_ROUNDS, black_box(&mut Count(0))),
        &|| {
            let mut plain = Plain::new(&start(), [red, black], DEFAULT_SEED);
            plain.run(MATCH_ROUNDS, &mut ());
            assert!(plain.agrees_with(&end));
        },
        &|| (0..10).for_each(|seed| _ = black_box(play(world, red, black, seed, MATCH_ROUNDS))),
        &|| _ = black_box(play(world, red, black, DEFAULT_SEED, 10 * MATCH_ROUNDS)),
        &|| _ = black_box(play(&tenfold[0], red, black, DEFAULT_SEED, MATCH_ROUNDS)),
        &|| _ = black_box(play(&tenfold[1], red, black, DEFAULT_SEED, MATCH_ROUNDS)),
        &|| _ = black_box(Ledger::record(&mut start(), MATCH_ROUNDS)),
        &|| start().run_observed(MATCH_ROUNDS, black_box(&mut roles.clone())),
        &|| start().run_observed(MATCH_ROUNDS, black_box(&mut Heat::new(&first))),
        &|| _ = black_box(start()),
        &|| _ = black_box(matchup.game(world, DEFAULT_SEED)),
    ];
    let mut best = [f64::MAX; JOBS];
    for _ in 0..TRIES {
        for (best, job) in best.iter_mut().zip(jobs) {
            let clock = ThreadTime::now();
            job();
            *best = best.min(clock.elapsed().as_secs_f64());
        }
    }
    best
}

/// The same world, with each hill spread over the nearest empty cells.
fn with_larger_hills(world: &World, factor: usize) -> Result<World, Box<dyn Error>> {
    let (width, mut tiles) = (world.width(), world.tiles().to_vec());
    for hill in Colour::ALL.map(Tile::Hill) {
        let cells: Vec<Position> = world.positions().filter(|&it| world.tile(it) == hill).collect();
        let centre = cells[cells.len() / 2];
        let mut empty: Vec<Position> =
            world.positions().filter(|it| tiles[it.y * width + it.x] == Tile::CLEAR).collect();
        empty.sort_by_key(|it| it.x.abs_diff(centre.x).pow(2) + it.y.abs_diff(centre.y).pow(2));
        empty.iter().take((factor - 1) * cells.len()).for_each(|it| tiles[it.y * width + it.x] = hill);
    }
    Ok(World::from_tiles(width, world.height(), tiles)?)
}

/// Copies of a world in a row, so that more ants lead the same life.
fn side_by_side(world: &World, copies: usize) -> Result<World, Box<dyn Error>> {
    let (width, height) = (world.width(), world.height());
    let tiles =
        (0..height).flat_map(|y| (0..copies * width).map(move |x| world.tile(Position::new(x % width, y))));
    Ok(World::from_tiles(copies * width, height, tiles.collect())?)
}
