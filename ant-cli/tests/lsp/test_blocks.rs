//! Running `test` blocks from an editor.

use serde_json::{Value, json};

use crate::client::place;
use crate::editor::{Editor, document, range, with};

const COLONY: &str = r#"fun paint() { mark 1 }
paint();
test "passes" { world "r0"; run 1; expect "r0[1]" }
test "fails" {
    world "r0";
    red { paint() }
    expect "r0[2]" within 3
}"#;

fn execute(editor: &mut Editor, command: &Value) -> Value {
    editor.ask(
        "workspace/executeCommand",
        json!({ "command": command["command"], "arguments": command["arguments"] }),
    )
}

#[test]
fn a_lens_runs_tests_and_a_failure_is_shown_at_its_line_until_the_next_edit() {
    let mut editor = Editor::new(&[("a.ant", COLONY)]);
    let uri = editor.open_saved("a.ant");
    assert_eq!(editor.lenses(&uri)[2..], ["Run test", "Run test", "Run all 2 tests"]);
    let all = editor.ask("textDocument/codeLens", document(&uri))[4]["command"].take();
    assert_eq!(execute(&mut editor, &all), "2 tests: 1 passed, 1 failed");

    let failure = editor.expect_codes(&uri, &["test-fails"])["diagnostics"][0].take();
    assert_eq!(failure["range"], range(6, 4, 27));
    assert!(failure["message"].as_str().unwrap().contains("expected `r0[2]`, found `r0[1]`"), "{failure}");
    assert_eq!(editor.lenses(&uri)[2..4], ["Passed", "Failed"]);

    editor.change(&uri, 2, &COLONY.replace("[2]", "[1]"));
    editor.diagnostics(&uri, |found| found["version"] == 2 && found["diagnostics"] == json!([]));
    assert_eq!(execute(&mut editor, &all), "2 tests: 2 passed, 0 failed");

    editor.change(&uri, 3, &COLONY.replace("mark 1", "mark one"));
    let refusal = editor.try_ask("workspace/executeCommand", all).unwrap_err();
    assert_eq!(refusal.message, "cannot run the tests: the program has errors");
}

#[test]
fn a_code_action_runs_the_test_of_an_imported_module() {
    let module = "fun go() { move }\ntest \"stays\" { world \"r0 .\"; red { go() } run 1; expect \"r0 .\" }";
    let mut editor = Editor::new(&[("nav.ant", module), ("main.ant", "use \"nav.ant\" as nav; nav::go()")]);
    let uri = editor.open_saved("nav.ant");
    let at = |line| {
        with(with(document(&uri), "range", range(line, 3, 3)), "context", json!({ "diagnostics": [] }))
    };
    assert_eq!(editor.ask("textDocument/codeAction", at(0)), Value::Null);
    let action = editor.ask("textDocument/codeAction", at(1))[0].take();
    assert_eq!(action["title"], "Run the test \"stays\"");
    assert_eq!(execute(&mut editor, &action["command"]), "1 test: 0 passed, 1 failed");
    assert_eq!(editor.expect_codes(&uri, &["test-fails"])["diagnostics"][0]["range"]["start"]["line"], 1);
}

#[test]
fn tests_have_symbols_names_and_words() {
    let mut editor = Editor::new(&[("a.ant", COLONY), ("more.ant", "use \"a.ant\"; test \"more\" { }")]);
    let uri = editor.open_saved("a.ant");
    // The file of tests that uses the program does not take its place.
    assert_eq!(editor.lenses(&uri)[0], "2 of 10,000 states");
    let symbols = editor.ask("textDocument/documentSymbol", document(&uri));
    let names: Vec<_> = symbols.as_array().unwrap().iter().map(|symbol| &symbol["name"]).collect();
    assert_eq!(names, ["paint", "passes", "fails"]);
    assert_eq!(editor.ask("textDocument/definition", place(&uri, 5, 11))[0]["range"], range(0, 4, 9));
    assert!(editor.ask("textDocument/hover", place(&uri, 6, 20)).to_string().contains("Plays until"));

    let mut offers = |line, column, label: &str| {
        let items = editor.ask("textDocument/completion", place(&uri, line, column));
        items.as_array().unwrap().iter().any(|item| item["label"] == label)
    };
    assert!(offers(5, 4, "expect") && offers(5, 4, "put_food") && offers(1, 0, "test"));
    assert!(!offers(5, 10, "expect") && !offers(5, 10, "put_food") && !offers(1, 0, "put_food"));
}
