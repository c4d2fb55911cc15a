//! How errors and warnings look.

use insta::assert_snapshot;

use crate::sandbox::{Ran, Sandbox};

/// The messages from building the first of these files.
fn messages(files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox.antsc(&format!("build {}", files[0].0)).stderr
}

#[test]
fn several_errors_in_a_program() {
    assert_snapshot!(messages(&[("a.ant", "turn Left;\nif sense Here Food && flip 2 { drop };\nmark ;\n")]));
}

#[test]
fn an_error_with_a_call_in_another_file() {
    let files = [("a.ant", "use \"b.ant\";\nsign(9)\n"), ("b.ant", "fun sign(bit) {\n\tmark bit\n}\n")];
    assert_snapshot!(messages(&files));
}

#[test]
fn a_label_in_the_same_file() {
    assert_snapshot!(messages(&[("a.brain", "go:\n  Goto go\ngo:\n  Goto go\n")]));
}

#[test]
fn a_warning_with_help() {
    assert_snapshot!(messages(&[("a.ant", "Flip 2 1 1\nDrop 0 again\n")]));
}

#[test]
fn a_goto_that_remains() {
    assert_snapshot!(messages(&[("a.ant", "loop {\n    if flip 2 { turn Left }\n    while move { }\n}\n")]));
}

#[test]
fn an_error_at_the_end_of_the_file() {
    assert_snapshot!(messages(&[("a.ant", "loop {\n    turn Left\n")]));
}

#[test]
fn a_long_line_is_cut_and_keeps_its_column() {
    for column in [400, 1_000_000] {
        let line = format!("Drop{}x{}", " ".repeat(column - 5), "y".repeat(100_000));
        let text = messages(&[("a.ant", &format!("Drop 0\n{line}\n"))]);
        assert!(text.contains(&format!("a.ant:2:{column}\n")) && text.len() < 1000, "{text}");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ant", "Drop 0\n\u{9b}2J\x07\x1b]0;é\0 Drip 0 ; \x1b[31m\n");
    let text = Ran::of(sandbox.command("check a.ant").env("CLICOLOR_FORCE", "1")).stderr;
    assert!(text.contains("a.ant:2:1"), "{text}");
    assert!(["\u{9b}", "\x07", "\0", "\x1b]", "\x1b[31m"].iter().all(|it| !text.contains(it)), "{text:?}");
}
