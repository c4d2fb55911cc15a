//! Times the engine: alone, with observers, and with more rounds and ants. The baseline is the plain simulator of
//! the tests.
//!
//! Run it with `cargo bench -p ant-sim --bench engine`. By default a small forager plays itself. `ANT_BRAINS` can
//! list other brains, separated as in `PATH`: each plays the next, and the last plays the first. If `ANT_RIVALS`
//! lists brains too, each of `ANT_BRAINS` plays each of those. A time is the total for all the pairs.

#[path = "../tests/engine/plain.rs"]
mod plain;

use std::env;
use std::sync::LazyLock;

use ant_core::{Brain, Instruction, Loaded, Op, Options, Source};
use ant_sim::debug::{Listing, Survey};
use ant_sim::stats::{Heat, Ledger, Roles};
use ant_sim::{
    Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Matchup, Observer, Position, Step, Tile, World, play,
};
use divan::counter::ItemsCount;
use divan::{Bencher, Divan, black_box, black_box_drop};
use plain::Plain;

static WORLD: LazyLock<World> = LazyLock::new(World::built_in);

/// Red's colony and black's, for each match that a benchmark plays.
static COLONIES: LazyLock<Vec<[Loaded; 2]>> = LazyLock::new(|| {
    let mut colonies = colonies_in("ANT_BRAINS");
    if colonies.is_empty() {
        colonies.push(load(Source::new("forager.brain", include_str!("forager.brain"))));
    }
    let rivals = colonies_in("ANT_RIVALS");
    let mut pairs = Vec::new();
    for (index, red) in colonies.iter().enumerate() {
        if rivals.is_empty() {
            pairs.push([red.clone(), colonies[(index + 1) % colonies.len()].clone()]);
        }
        pairs.extend(rivals.iter().map(|black| [red.clone(), black.clone()]));
    }
    pairs
});

/// The brains of those colonies.
static PAIRS: LazyLock<Vec<[Brain; 2]>> = LazyLock::new(|| {
    COLONIES.iter().map(|pair| pair.each_ref().map(|colony| colony.brain.clone())).collect()
});

fn main() {
    println!("pairs of brains: {}", PAIRS.len());
    Divan::default().sample_count(3).config_with_args().main();
}

/// Loads the colonies whose paths an environment variable lists.
fn colonies_in(variable: &str) -> Vec<Loaded> {
    let Some(paths) = env::var_os(variable) else { return vec![] };
    let read = |path| Source::read(&path).unwrap_or_else(|error| panic!("cannot read {path:?}: {error}"));
    env::split_paths(&paths).map(read).map(load).collect()
}

fn load(source: Source) -> Loaded {
    ant_core::load(source, &Options::default()).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Times `job` on every pair of brains. `prepare` makes each pair's input, and is not timed.
fn bench_pairs<T>(
    bencher: Bencher,
    prepare: impl Fn(&Brain, &Brain) -> T,
    job: impl Fn(&Brain, &Brain, &mut T),
) {
    let inputs = || PAIRS.iter().map(|[red, black]| prepare(red, black)).collect::<Vec<_>>();
    bencher.with_inputs(inputs).bench_local_refs(|inputs| {
        for ([red, black], input) in PAIRS.iter().zip(inputs) {
            job(red, black, input);
        }
    });
}

fn start(red: &Brain, black: &Brain) -> Game {
    Game::new(&WORLD, red, black, DEFAULT_SEED)
}

/// Times a match of `rounds` rounds between each pair, for each of the seeds.
fn bench_matches(bencher: Bencher, world: &World, seeds: &[u32], rounds: u32) {
    bencher.bench(|| {
        for [red, black] in PAIRS.iter() {
            for &seed in seeds {
                black_box(play(world, red, black, seed, rounds));
            }
        }
    });
}

/// Also checks that the plain simulator and the engine end in the same state.
#[divan::bench]
fn baseline_plain_match(bencher: Bencher) {
    let played_by_engine = |red: &Brain, black: &Brain| {
        let mut game = start(red, black);
        game.run(MATCH_ROUNDS);
        game
    };
    bench_pairs(bencher, played_by_engine, |red, black, end| {
        let mut plain = Plain::new(&start(red, black), [red, black], DEFAULT_SEED);
        plain.run(MATCH_ROUNDS, &mut ());
        assert!(plain.agrees_with(end));
    });
}

#[divan::bench]
fn engine_match(bencher: Bencher) {
    bench_matches(bencher, &WORLD, &[DEFAULT_SEED], MATCH_ROUNDS);
}

/// Every ant flips in every round, so that no branch is mispredicted. An item is one step.
#[divan::bench]
fn predicted_steps(bencher: Bencher) {
    let flipper = Brain::new(vec![Instruction::new(Op::Flip(2), 0, 0)]).unwrap();
    let game = start(&flipper, &flipper);
    let steps = ItemsCount::new(u64::from(MATCH_ROUNDS) * game.ants().len() as u64);
    bencher.counter(steps).with_inputs(|| game.clone()).bench_refs(|game| game.run(MATCH_ROUNDS));
}

/// Compare these with `engine_match`.
mod observed {
    use super::*;

    struct StateSum(u64);

    impl Observer for StateSum {
        fn stepped(&mut self, step: Step) {
            self.0 += u64::from(step.state);
        }
    }

    fn bench_observer<O: Observer>(bencher: Bencher, observer_for: impl Fn(&Game) -> O) {
        let prepare = |red: &Brain, black: &Brain| observer_for(&start(red, black));
        bench_pairs(bencher, prepare, |red, black, observer| {
            start(red, black).run_observed(MATCH_ROUNDS, observer);
        });
    }

    #[divan::bench]
    fn every_step(bencher: Bencher) {
        bench_observer(bencher, |_| StateSum(0));
    }

    #[divan::bench]
    fn ledger(bencher: Bencher) {
        bench_observer(bencher, Ledger::new);
    }

    #[divan::bench]
    fn heat(bencher: Bencher) {
        bench_observer(bencher, Heat::new);
    }

    /// A table has no functions, so each of its roles is a range of its states. Ants change such roles every few steps,
    /// which is the worst case.
    #[divan::bench]
    fn roles(bencher: Bencher) {
        let role_of = |state: u32| (state / 200).to_string();
        bench_observer(bencher, |game| Colour::ALL.map(|colour| Roles::by(game, colour, role_of)));
    }

    /// The ledger, the heat maps, and the roles of each program or labelled table, all at once.
    #[divan::bench]
    fn survey(bencher: Bencher) {
        bencher.bench_local(|| {
            for pair in COLONIES.iter() {
                let listings = pair.each_ref().map(Listing);
                let mut game = start(listings[0].brain(), listings[1].brain());
                black_box(Survey::record(&mut game, listings, MATCH_ROUNDS));
            }
        });
    }
}

/// Each pair plays on ten worlds in both colours, on one thread.
mod many_matches {
    use ant_sim::aggregate::AggregateProfile;
    use ant_sim::tournament::{Conditions, NamedWorld};

    use super::*;

    fn conditions() -> Conditions {
        Conditions::on(NamedWorld::series(DEFAULT_SEED, 10))
    }

    #[divan::bench]
    fn baseline_unobserved(bencher: Bencher) {
        bencher.with_inputs(conditions).bench_local_refs(|conditions| {
            for [first, second] in PAIRS.iter() {
                let matchups = [Matchup::new(first, second), Matchup::new(second, first)];
                for named in &conditions.named_worlds {
                    let world = named.world().unwrap();
                    for matchup in &matchups {
                        matchup.game(&world, DEFAULT_SEED).run(MATCH_ROUNDS);
                    }
                }
            }
        });
    }

    #[divan::bench]
    fn profile(bencher: Bencher) {
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        bencher.with_inputs(conditions).bench_local_refs(|conditions| {
            for [colony, rival] in COLONIES.iter() {
                let rivals = [rival.brain.clone()];
                one_thread
                    .install(|| AggregateProfile::record(colony, &rivals, conditions, 1, || {}).unwrap());
            }
        });
    }
}

/// Compare these with `engine_match`.
#[divan::bench_group(sample_count = 20)]
mod starting {
    use super::*;

    #[divan::bench]
    fn new_game(bencher: Bencher) {
        bench_pairs(bencher, |_, _| (), |red, black, ()| black_box_drop(start(red, black)));
    }

    #[divan::bench]
    fn from_matchup(bencher: Bencher) {
        let decoded = |red: &Brain, black: &Brain| {
            let matchup = Matchup::new(red, black);
            // The first game decodes the brains.
            matchup.game(&WORLD, DEFAULT_SEED);
            matchup
        };
        bench_pairs(bencher, decoded, |_, _, matchup| black_box_drop(matchup.game(&WORLD, DEFAULT_SEED)));
    }
}

/// The cost of one match depends on its seed, so compare these with a tenth of `seeds`.
mod ten_times_the {
    use super::*;

    #[divan::bench]
    fn seeds(bencher: Bencher) {
        bench_matches(bencher, &WORLD, &(0..10).collect::<Vec<_>>(), MATCH_ROUNDS);
    }

    #[divan::bench]
    fn rounds(bencher: Bencher) {
        bench_matches(bencher, &WORLD, &[DEFAULT_SEED], 10 * MATCH_ROUNDS);
    }

    #[divan::bench]
    fn ants(bencher: Bencher) {
        bench_matches(bencher, &with_larger_hills(&WORLD, 10), &[DEFAULT_SEED], MATCH_ROUNDS);
    }

    #[divan::bench]
    fn ants_and_area(bencher: Bencher) {
        bench_matches(bencher, &side_by_side(&WORLD, 10), &[DEFAULT_SEED], MATCH_ROUNDS);
    }
}

/// Returns a copy of a world in which each hill has spread over the nearest empty cells.
fn with_larger_hills(world: &World, factor: usize) -> World {
    let index = |position: &Position| position.y * world.width() + position.x;
    let mut tiles = world.tiles().to_vec();
    for hill in Colour::ALL.map(Tile::Hill) {
        let cells: Vec<Position> = world.positions().filter(|&cell| world.tile(cell) == hill).collect();
        let centre = cells[cells.len() / 2];
        let mut empty: Vec<Position> =
            world.positions().filter(|cell| tiles[index(cell)] == Tile::CLEAR).collect();
        empty.sort_by_key(|cell| cell.x.abs_diff(centre.x).pow(2) + cell.y.abs_diff(centre.y).pow(2));
        for cell in empty.iter().take((factor - 1) * cells.len()) {
            tiles[index(cell)] = hill;
        }
    }
    World::from_tiles(world.width(), world.height(), tiles).unwrap()
}

/// Returns copies of a world in a row, so that more ants live in the same conditions.
fn side_by_side(world: &World, copies: usize) -> World {
    let rows = world.tiles().chunks(world.width());
    let tiles = rows.flat_map(|row| row.repeat(copies)).collect();
    World::from_tiles(copies * world.width(), world.height(), tiles).unwrap()
}
