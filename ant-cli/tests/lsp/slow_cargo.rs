//! The server with a Cargo that waits until the test lets it go on.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use lsp_server::ErrorCode;
use serde_json::json;
use tempfile::TempDir;

use crate::client::place;
use crate::editor::{Editor, document, modern, range, with};

const MAIN: &str = "ant_module! { nav { fun go() { move } } }\nconst A: Brain = ant! { use nav;\ngo() };\n";

/// Starts a server, and returns the named pipe at which its Cargo waits.
fn start(options: &[&str]) -> (Editor, PathBuf) {
    let home = TempDir::new().unwrap();
    let gate = home.path().join("gate");
    let script = format!("#!/bin/sh\n[ -p {gate:?} ] && cat {gate:?}\nexec {:?} \"$@\"\n", env!("CARGO"));
    // A script that this process wrote could still be open in the child of another test, and could not be run.
    let mut create = Command::new("sh");
    create.args(["-c", r#"mkfifo gate && printf %s "$0" > cargo && chmod +x cargo"#, &script]);
    assert!(create.current_dir(&home).status().unwrap().success());
    let files =
        [("Cargo.toml", "[package]\nname = 'colony'\nedition = '2024'\n[workspace]"), ("src/lib.rs", MAIN)];
    (Editor::start_in(home, options, modern(), true, &files), gate)
}

/// Waits until Cargo has started, and lets it go on only after `meanwhile`.
fn while_cargo_waits(gate: PathBuf, meanwhile: impl FnOnce()) {
    let writer = File::options().write(true).open(&gate).unwrap();
    meanwhile();
    fs::remove_file(gate).unwrap();
    drop(writer);
}

#[test]
fn only_the_answers_that_need_a_module_wait_for_cargo() {
    let (mut editor, gate) = start(&[]);
    let main = editor.open_saved("src/lib.rs");
    let definition = editor.request("textDocument/definition", place(&main, 2, 0));
    while_cargo_waits(gate, || {
        assert_eq!(editor.diagnostics(&main, |_| true)["diagnostics"], json!([]));
        let other = editor.uri("other.ant");
        editor.open(&other, "loop { move }");
        assert_eq!(editor.ask("textDocument/hover", place(&other, 0, 1))["range"], range(0, 0, 4));
        assert_eq!(editor.lenses(&other), ["1 of 10,000 states"]);
    });
    assert_eq!(editor.response(definition).unwrap()[0]["range"], range(0, 24, 26));
}

#[test]
fn formatting_with_rustfmt_holds_up_nothing_and_an_edit_cancels_it() {
    let (mut editor, gate) = start(&["--rustfmt"]);
    let uri = editor.uri("src/lib.rs");
    editor.open(&uri, "fn  f() {}\n");
    let params = with(document(&uri), "options", json!({ "tabSize": 4, "insertSpaces": true }));
    let outdated = editor.request("textDocument/formatting", params.clone());
    while_cargo_waits(gate, || {
        editor.change(&uri, 2, "fn  g() {}\n");
        assert_eq!(editor.response(outdated).unwrap_err().code, ErrorCode::ContentModified as i32);
    });
    assert_eq!(editor.ask("textDocument/formatting", params)[0]["newText"], "fn g() {}\n");
}
