//! Tables that other people wrote, from the folder that `ANT_CORPUS` names.

use std::path::{Path, PathBuf};

use ant_core::table::{Layout, drop_gotos, write_labelled};
use ant_core::{Loaded, Op, Options, Report, Source, minimise};

use crate::{brain, count, same_traces};

fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus")).join(name)
}

fn load(path: &Path) -> Result<Loaded, Report> {
    ant_core::load(Source::read(path).unwrap(), &Options::default())
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn every_brain_loads_and_keeps_its_traces() {
    let files: Vec<_> = ["brains", "ladder"].iter().flat_map(|it| corpus(it).read_dir().unwrap()).collect();
    assert!(files.len() >= 27);
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let original = load(&path).unwrap().brain;
        let small = minimise(&original).brain;
        assert!(same_traces(&small, &original), "{path:?}");
        let read = brain(&write_labelled(&small, Layout::Copied).text);
        assert!(same_traces(&drop_gotos(&read), &drop_gotos(&original)), "{path:?}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn every_broken_table_is_refused_at_its_line() {
    for (name, line, cause) in [
        ("duplicate-label.brain", 9, "duplicate label"),
        ("flip-missing-operand.ant", 44, "missing an operand"),
        ("flip-zero.ant", 20, "odds of at least 1"),
        ("jump-past-end.ant", 836, "past the last state"),
        ("mark0.brain", 4, "`Mark0`"),
        ("negative-state.ant", 2369, "`-1`"),
        ("sense-left.brain", 2, "`Left`"),
        ("unknown-instruction.ant", 9, "`direction`"),
    ] {
        let report = load(&corpus("broken").join(name)).unwrap_err().to_string();
        let place = format!("{name}:{line}:");
        assert!(report.lines().any(|it| it.contains(&place) && it.contains(cause)), "{report}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_third_placed_entry_shrinks() {
    let original = load(&corpus("ladder/003-frictionless-bananas-1.ant")).unwrap().brain;
    assert_eq!(original.states().len(), 8004);
    assert!(minimise(&original).brain.states().len() <= 1208);
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_winner_needs_no_goto() {
    let original = load(&corpus("ladder/001-dunkosmiloolump-1.ant")).unwrap().brain;
    let read = brain(&write_labelled(&minimise(&original).brain, Layout::Copied).text);
    assert_eq!(count(&read, Op::Goto), 0);
    assert!(read.states().len() < 6000 && same_traces(&read, &original));
}
