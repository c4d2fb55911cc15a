//! The manual's `console` blocks show what the commands print.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// Runs the `count` commands of a page, whose first program is saved as `program`.
fn check_page(page: &str, program: &str, count: usize) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read = |name| fs::read_to_string(root.join(name)).unwrap();
    let (page, sandbox) = (read(page), Sandbox::new());
    let blocks = |start| page.split(start).skip(1).map(|rest| rest.split("```").next().unwrap());
    sandbox.write("examples/forager.ant", read("examples/forager.ant"));
    sandbox.write(program, blocks("```ant\n").next().unwrap());
    assert_eq!(blocks("```console\n$ antsc ").count(), count);
    for (arguments, shown) in blocks("```console\n$ antsc ").map(|block| block.split_once('\n').unwrap()) {
        assert_eq!(sandbox.ok(arguments), shown);
    }
}

#[test]
fn the_ledger_and_the_trace() {
    check_page("docs/analysis.md", "scout.ant", 2);
}

#[test]
fn the_states() {
    check_page("docs/states.md", "sweep.ant", 1);
}
