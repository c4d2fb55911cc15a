//! Files that other people wrote, from the folder that `ANT_CORPUS` names.

use std::path::PathBuf;
use std::process::Command;

use ant_core::{Brain, Op, Options, Source, load};
use ant_sim::{DEFAULT_SEED, Game, MATCH_ROUNDS, Observer, Step, World};

use crate::sandbox::Sandbox;

/// A sandbox with a copy of the corpus in it.
fn corpus() -> Sandbox {
    let root = PathBuf::from(std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus"));
    let sandbox = Sandbox::new();
    for folder in ["", "brains", "broken", "ladder", "trace", "worlds"] {
        for entry in
            root.join(folder).read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file())
        {
            sandbox
                .write(PathBuf::from(folder).join(entry.file_name()), std::fs::read(entry.path()).unwrap());
        }
    }
    sandbox
}

fn files_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    entries.map(|it| format!("{folder}/{}", it.unwrap().file_name().display())).collect()
}

/// The lines of a written table that are instructions.
fn instructions(table: &str) -> Vec<&str> {
    let code = table.lines().map(|line| line.split(';').next().unwrap().trim());
    code.filter(|it| !it.is_empty() && !it.ends_with(':')).collect()
}

#[test]
#[ignore = "needs the corpus and gzip"]
fn the_dump_is_the_contests_trace() {
    let sandbox = corpus();
    let mut commands = [
        Command::new("gzip"),
        sandbox.process("run trace/sample.ant --world trace/tiny.world --seed 12345 --rounds 10000 --dump"),
    ];
    commands[0].arg("-dc").arg(sandbox.path("trace/dump.all.gz"));
    let [theirs, ours] = commands.map(|mut it| it.output().unwrap().stdout);
    assert!(theirs.len() > 1 << 20);
    assert!(ours == theirs, "they differ at byte {:?}", ours.iter().zip(&theirs).position(|(a, b)| a != b));
}

#[test]
#[ignore = "needs the corpus"]
fn every_recorded_match_agrees() {
    let sandbox = corpus();
    let table = sandbox.read("matches.tsv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 51);
    for row in rows {
        let ours = sandbox.json(&format!("run {} {} --world {} --seed {}", row[1], row[2], row[0], row[3]));
        let ours =
            [&ours["red"]["food"], &ours["black"]["food"], &ours["red"]["alive"], &ours["black"]["alive"]];
        assert_eq!(ours.map(ToString::to_string), row[4..], "{row:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_sound_file_loads() {
    let sandbox = corpus();
    let files = ["brains", "ladder", "worlds"].map(|folder| files_in(&sandbox, folder)).concat();
    sandbox.ok(&format!("check {}", files.join(" ")));
}

#[test]
#[ignore = "needs the corpus"]
fn every_broken_file_is_refused_at_its_line() {
    let faults = [
        ("duplicate-label.brain", 9),
        ("flip-missing-operand.ant", 44),
        ("flip-zero.ant", 20),
        ("food-10.world", 4),
        ("jump-past-end.ant", 836),
        ("mark0.brain", 4),
        ("negative-state.ant", 2369),
        ("row-count.world", 2),
        ("sense-left.brain", 2),
        ("swapped-dimensions.world", 3),
        ("unknown-instruction.ant", 9),
    ];
    let sandbox = corpus();
    assert_eq!(files_in(&sandbox, "broken").len(), faults.len());
    for (file, line) in faults {
        let role = if file.ends_with(".world") { "gatherer.ant --world" } else { "" };
        sandbox.refuses(&format!("run {role} broken/{file}"), &format!("broken/{file}:{line}:"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn rebuilt_entries_are_smaller_and_play_as_before() {
    let sandbox = corpus();
    let (first, third) = ("ladder/001-dunkosmiloolump-1.ant", "ladder/003-frictionless-bananas-1.ant");
    sandbox.ok(&format!("build {first} -o first.brain"));
    sandbox.ok(&format!("build {third} -o third.ant"));
    assert!(instructions(&sandbox.read("third.ant")).len() <= 1208);
    assert!(instructions(&sandbox.read("first.brain")).iter().all(|it| !it.starts_with("Goto")));
    for world in ["worlds/sample0.world", "worlds/sample1.world"] {
        let play = |red, black| sandbox.json(&format!("run {red} {black} --world {world}"));
        assert_eq!(play("first.brain", "third.ant"), play(first, third));
        assert_eq!(play("third.ant", "first.brain"), play(third, first));
    }
}

/// Counts the instructions that the ants run, and the `Goto`s among them.
struct Gotos<'a> {
    brain: &'a Brain,
    gotos: u64,
    all: u64,
}

impl Observer for Gotos<'_> {
    fn stepped(&mut self, step: Step) {
        self.gotos += u64::from(self.brain.states()[step.state as usize].op == Op::Goto);
        self.all += 1;
    }
}

#[test]
#[ignore = "needs the corpus"]
fn dropping_gotos_frees_their_rounds() {
    let sandbox = corpus();
    sandbox.ok("build brains/strat1.brain --drop-gotos -o dropped.brain");
    let world = World::parse(&Source::read(sandbox.path("worlds/sample0.world")).unwrap()).unwrap();
    let share = |file| {
        let brain = &load(Source::read(sandbox.path(file)).unwrap(), &Options::default()).unwrap().brain;
        let mut count = Gotos { brain, gotos: 0, all: 0 };
        Game::new(&world, brain, brain, DEFAULT_SEED).run_observed(MATCH_ROUNDS, &mut count);
        count.gotos as f64 / count.all as f64
    };
    let (before, after) = (share("brains/strat1.brain"), share("dropped.brain"));
    println!("{before} of the instructions were Gotos, and {after} are");
    assert!(before > 0.2 && after < 0.02);
}
