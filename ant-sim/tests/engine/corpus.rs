//! Files that other people wrote, in the folder that `ANT_CORPUS` names.

use std::path::{Path, PathBuf};
use std::process::Command;

use ant_core::{Brain, Options, Source};
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS, Outcome, World, WorldFormat, play, write_trace};

fn path(name: impl AsRef<Path>) -> PathBuf {
    PathBuf::from(std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus")).join(name)
}

fn source(name: impl AsRef<Path>) -> Source {
    Source::read(path(name)).unwrap()
}

fn brain(name: &str) -> Brain {
    ant_core::load(source(name), &Options::default()).unwrap().brain
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn every_recorded_match_has_its_result() {
    let table = source("matches.tsv");
    let rows: Vec<Vec<&str>> = table.text().lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 51);
    for row in rows {
        let world = World::parse(&source(row[0])).unwrap();
        let seed = row[3].parse().unwrap();
        let Outcome { red, black } = play(&world, &brain(row[1]), &brain(row[2]), seed, MATCH_ROUNDS);
        assert_eq!(
            [red.food, black.food, red.alive, black.alive].map(|it| it.to_string()),
            row[4..],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs ANT_CORPUS and gzip"]
fn the_trace_is_the_contests_own() {
    let official = Command::new("gzip").arg("-dc").arg(path("trace/dump.all.gz")).output().unwrap().stdout;
    let world = World::parse(&source("trace/tiny.world")).unwrap();
    let sample = brain("trace/sample.ant");
    let mut ours = vec![];
    write_trace(&mut ours, &world, &sample, &sample, DEFAULT_SEED, 10_000).unwrap();
    assert!(ours == official);
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn every_world_loads_and_survives_writing() {
    let files: Vec<_> = path("worlds").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for world in files.iter().map(|file| World::parse(&Source::read(file).unwrap()).unwrap()) {
        assert_eq!(World::parse(&Source::new("copy", &world.write(WorldFormat::Brain))).unwrap(), world);
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn broken_worlds_are_refused_at_their_line() {
    for (name, expected) in [
        ("food-10", "food-10.world:4:4: error: a cell starts with at most 9 food"),
        ("row-count", "row-count.world:2:1: error: the height is 11, but the world has 10 rows"),
        (
            "swapped-dimensions",
            "swapped-dimensions.world:3:1: error: this row has 40 cells, but the width is 30",
        ),
    ] {
        let message = World::parse(&source(format!("broken/{name}.world"))).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_forager_beats_the_contests_example() {
    let text = include_str!("../../../examples/forager.ant");
    let ours = ant_core::compile(text).unwrap();
    let theirs = brain("brains/spec-example.ant");
    let mut scores = vec![];
    for sample in 0..5 {
        let world = World::parse(&source(format!("worlds/sample{sample}.world"))).unwrap();
        let [red, black] =
            [[&ours, &theirs], [&theirs, &ours]].map(|[a, b]| play(&world, a, b, DEFAULT_SEED, MATCH_ROUNDS));
        scores.extend([(red.red.food, red.black.food), (black.black.food, black.red.food)]);
    }
    assert!(text.lines().count() <= 80 && scores.iter().all(|(ours, theirs)| ours > theirs), "{scores:?}");
    assert!(scores.iter().map(|(ours, _)| ours).sum::<u32>() >= 350 * 10, "{scores:?}");
}
