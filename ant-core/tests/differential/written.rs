//! The proof that each table that we write behaves as the unmerged brain does, on every path.

use std::fs;
use std::path::{Path, PathBuf};

use ant_core::table::{Layout, drop_gotos, write_labelled, write_numbered};
use ant_core::{Brain, Compiled, Options, Source, compile_with, minimise};
use ant_sim::equiv::EquivVerdict::{Same, Timing};
use ant_sim::equiv::equiv;

/// Checks the tables of `brain`, in both formats and both layouts, against the brain that it was merged from.
fn check_tables(unmerged: &Brain, brain: &Brain, name: &str) {
    let verdict = |table: &str| equiv(unmerged, &table.parse().unwrap()).verdict();
    assert_eq!(verdict(&write_numbered(brain)), Same, "{name}");
    for layout in [Layout::Copied, Layout::Plain] {
        let written = write_labelled(brain, layout);
        // A `Goto` costs nothing if no ant can come to it, or if the ant then idles for ever.
        let allowed = if written.gotos.is_empty() { Same } else { Timing };
        assert!(verdict(&written.text) <= allowed, "{layout:?}: {name}");
    }
}

pub fn check_program(compiled: &Compiled, name: &str) {
    check_tables(compiled.source_map.unmerged(), &compiled.brain, name);
}

fn files_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn compile_file(path: &Path) -> Option<Compiled> {
    compile_with(Source::read(path).unwrap(), &Options::default()).ok()
}

#[test]
fn the_sample_programs_keep_their_timing_unless_their_brain_file_needs_a_goto() {
    let folders = ["core", "full", "mistakes", "habits", "modules"];
    let paths = folders.into_iter().flat_map(|name| files_in(in_repository("tests/programs").join(name)));
    let mut verdicts = Vec::new();
    for path in paths {
        let Some(compiled) = compile_file(&path) else { continue };
        check_program(&compiled, &path.display().to_string());
        let written = write_labelled(&compiled.brain, Layout::Copied);
        let verdict = equiv(compiled.source_map.unmerged(), &written.text.parse().unwrap()).verdict();
        assert_eq!(verdict == Timing, !written.gotos.is_empty(), "{path:?}");
        verdicts.push(verdict);
    }
    assert!(verdicts.len() > 50 && verdicts.contains(&Timing));
}

#[test]
fn the_example_colonies_equal_their_tables() {
    let named =
        ["examples/forager.ant", "examples/champion/main.ant", "tests/fixtures/release/champion/main.ant"];
    for path in named.map(in_repository).into_iter().chain(files_in(in_repository("examples/opponents"))) {
        check_program(&compile_file(&path).unwrap(), &path.display().to_string());
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_corpus_equals_its_rewritten_tables() {
    let corpus = PathBuf::from(std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus"));
    let paths = ["ladder", "rivals", "brains"].into_iter().flat_map(|name| files_in(corpus.join(name)));
    for path in paths {
        let brain = Brain::read(&path).unwrap();
        check_tables(&brain, &minimise(&brain).brain, &path.display().to_string());
        assert!(equiv(&brain, &drop_gotos(&brain)).verdict() <= Timing, "{path:?}");
    }
}
