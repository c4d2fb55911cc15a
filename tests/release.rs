//! What users stored with release 0.1.0 still opens, and means the same.
//!
//! `fixtures/release/` holds that release's example colonies, and what its `antsc` wrote. Never write them again.
//!
//! ```sh
//! antsc build forager.ant -o forager-table.ant
//! antsc build forager.ant -o forager.brain
//! antsc world --seed 7 -o icfp.world
//! antsc world --seed 8 --format brain -o brain.world
//! antsc tournament champion/main.ant forager.ant forager.ant@patience=5 \
//!     --world icfp.world --world brain.world --worlds 1 --jobs 1 --out results.jsonl
//! ```
//!
//! `sample-tables.txt` has what `antsc build` of release 0.2.0 made of each program in `tests/programs`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use ant_lang::sim::tournament::{Conditions, Entrant, Merge, NamedWorld, Run, Shard, Standings, Tournament};
use ant_lang::sim::{DEFAULT_SEED, World};
use ant_lang::{Brain, Options, Source, load, minimise};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release").join(name)
}

fn brain_with(name: &str, options: &Options) -> Brain {
    load(Source::read(fixture(name)).unwrap(), options).unwrap().brain
}

fn brain(name: &str) -> Brain {
    brain_with(name, &Options::default())
}

fn world(name: &str) -> World {
    World::parse(&Source::read(fixture(name)).unwrap()).unwrap()
}

/// The tournament of `results.jsonl`, compiled today.
fn tournament() -> Tournament {
    let impatient = Options { params: [("patience".into(), 5)].into(), ..Options::default() };
    let entrants = vec![
        Entrant::new("champion/main.ant", brain("champion/main.ant")),
        Entrant::new("forager.ant", brain("forager.ant")),
        Entrant::new("forager.ant@patience=5", brain_with("forager.ant", &impatient)),
    ];
    let files = ["icfp.world", "brain.world"].map(|name| NamedWorld::new(name, world(name)));
    let named_worlds = files.into_iter().chain(NamedWorld::series(DEFAULT_SEED, 1));
    Tournament::round_robin(entrants, Conditions::on(named_worlds)).unwrap()
}

fn stored_standings() -> Standings {
    let (mut merge, path) = (Merge::default(), fixture("results.jsonl"));
    merge.add(&path, File::open(&path).unwrap()).unwrap();
    let merged = merge.finish();
    assert_eq!((merged.missing, merged.duplicates), (0, 0));
    merged.standings
}

#[test]
fn its_tables_are_what_the_forager_compiles_to() {
    let forager = brain("forager.ant");
    assert_eq!(brain("forager-table.ant"), forager);
    assert_eq!(minimise(&brain("forager.brain")).brain, forager);
}

#[test]
fn its_worlds_are_what_their_seeds_give() {
    assert_eq!([world("icfp.world"), world("brain.world")], [World::generate(7), World::generate(8)]);
}

#[test]
fn its_results_give_their_standings() {
    let standings = stored_standings();
    let first = &standings.entrants[0];
    assert_eq!((standings.matches, standings.worlds), (18, 3));
    assert_eq!((&*first.name, first.total.points, first.total.kills), ("champion/main.ant", 22, 644));
}

/// Each result holds the fingerprints of its two tables, so a colony that compiles to another is refused.
#[test]
fn its_colonies_compile_to_the_same_tables_and_its_results_resume() {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("release-results.jsonl");
    fs::copy(fixture("results.jsonl"), &copy).unwrap();
    let tournament = tournament();
    let run = Run::resume(&tournament, Shard::WHOLE, &copy).unwrap();
    assert_eq!((run.known(), run.remaining()), (18, 0));
}

#[test]
fn its_colonies_play_the_same() {
    assert_eq!(tournament().play().unwrap(), stored_standings());
}

#[test]
fn every_sample_program_keeps_its_table() {
    let stored = fs::read_to_string(fixture("sample-tables.txt")).unwrap();
    let tables: Vec<_> = stored.split("== ").skip(1).map(|entry| entry.split_once('\n').unwrap()).collect();
    assert_eq!(tables.len(), 52);
    for (name, table) in tables {
        assert_eq!(brain(&format!("../../programs/{name}")).to_string(), table, "{name}");
    }
}
