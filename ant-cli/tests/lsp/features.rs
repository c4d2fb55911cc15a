use std::fs;

use gen_lsp_types::Uri;
use serde_json::{Value, json};

use crate::client::place;
use crate::editor::{Editor, document, range, with};

#[test]
fn errors_come_as_one_types_with_their_fixes() {
    let mut editor = Editor::new(&[]);
    let uri = editor.uri("unsaved.ant");
    editor.open(&uri, "move;\r\n/* 🐜 */ turn Lfet");
    let found = editor.expect_codes(&uri, &["unknown-name"]);
    assert_eq!((&found["version"], &found["diagnostics"][0]["range"]), (&json!(1), &range(1, 14, 18)));

    let params =
        with(with(document(&uri), "range", range(1, 15, 15)), "context", json!({ "diagnostics": [] }));
    assert_eq!(
        editor.ask("textDocument/codeAction", params)[0]["edit"]["documentChanges"],
        json!([{ "textDocument": { "uri": uri, "version": 1 }, "edits": [{ "range": range(1, 14, 18), "newText": "Left" }] }])
    );
    editor.change(&uri, 2, "exactly 3 { move }");
    assert_eq!(editor.expect_codes(&uri, &[])["version"], 2);
    assert_eq!(editor.expect_codes(&uri, &["exactly"])["version"], 2);
    editor.change(&uri, 3, "Move 1 1\nTurn Up 0\n");
    editor.expect_codes(&uri, &["table"]);
    editor.tell("textDocument/didClose", document(&uri));
    assert_eq!(editor.expect_codes(&uri, &[])["version"], Value::Null);
}

#[test]
fn costs_are_shown_once_as_lenses_or_else_as_hints() {
    let mut editor = Editor::new(&[("a.ant", "/// One <step>.\nfun go() { move }\nloop { go() }")]);
    let uri = editor.open_saved("a.ant");
    let line = with(document(&uri), "range", range(1, 0, 17));
    let hints = editor.ask("textDocument/inlayHint", line.clone());
    assert_eq!(
        (&hints[0]["label"], &hints[0]["position"]["character"]),
        (&json!("1 state, 1 to 15 rounds"), &json!(8))
    );
    assert_eq!(editor.lenses(&uri), ["1 of 10,000 states", "1 state, 1 to 15 rounds"]);
    assert_eq!(editor.ask("textDocument/inlayHint", line), json!([]));
    assert_eq!(
        editor.ask("textDocument/hover", place(&uri, 2, 8))["contents"]["value"],
        "```ant\nfun go()\n```\n\nOne \\<step\\>.\n\nRounds: fewest 1, most 15. States: 1 of the 10,000 allowed."
    );
    editor.wait_for(|message| {
        matches!(message, lsp_server::Message::Request(asked) if asked.method == "workspace/codeLens/refresh").then_some(())
    });
}

#[test]
fn a_definition_in_the_library_is_a_file_that_works_like_any_other() {
    let mut editor = Editor::new(&[("a.ant", "use std::walk; loop { wander(8) }")]);
    let uri = editor.open_saved("a.ant");
    let found = editor.ask("textDocument/definition", place(&uri, 0, 24))[0].take();
    let library = found["uri"].as_str().unwrap();
    let file = Uri::parse(library).unwrap().to_file_path().unwrap();
    let (text, line) =
        (fs::read_to_string(&file).unwrap(), found["range"]["start"]["line"].as_u64().unwrap() as usize);
    assert!(text.lines().nth(line).unwrap().starts_with("pub fun wander("));
    assert!(file.metadata().unwrap().permissions().readonly());

    editor.open(library, &text);
    editor.expect_codes(library, &[]);
    assert!(editor.lenses(library).iter().any(|lens| lens.ends_with("unbounded rounds")));
    let refusal =
        editor.try_ask("textDocument/rename", with(place(library, line, 9), "newName", json!("roam")));
    assert_eq!(refusal.unwrap_err().message, "cannot rename: `wander` is part of the standard library");

    // Wine cannot remove a read-only file.
    let writable = fs::metadata(editor.path("a.ant")).unwrap().permissions();
    fs::set_permissions(&file, writable).unwrap();
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
    editor.tell("textDocument/didClose", document(library));
    assert_eq!(editor.ask("textDocument/definition", place(&uri, 0, 24))[0], found);
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_client_gets_only_the_forms_that_it_has_asked_for() {
    let files = [("a.ant", "fun go(n) { wait n }\ngo(1); g")];
    let [modern, plain] = [Editor::new(&files), Editor::with(json!({}), true, &files)].map(|mut editor| {
        let uri = editor.open_saved("a.ant");
        let items = editor.ask("textDocument/completion", place(&uri, 1, 8));
        let item = items.as_array().unwrap().iter().find(|item| item["label"] == "go").unwrap();
        let edit = editor.ask("textDocument/rename", with(place(&uri, 1, 0), "newName", json!("run")));
        json!([
            editor.ask("textDocument/hover", place(&uri, 0, 7))["contents"]["kind"],
            item["textEdit"]["newText"],
            editor.ask("textDocument/documentSymbol", document(&uri))[0].get("location").is_some(),
            edit.get("changes").is_some(),
        ])
    });
    assert_eq!(
        (modern, plain),
        (json!(["markdown", "go($0)", false, false]), json!(["plaintext", "go", true, true]))
    );
}

#[test]
fn the_other_requests_are_answered() {
    let mut editor =
        Editor::new(&[("a.ant", "enum E { A }\nfun go(e: E, n) {\n    wait n\n}\ngo(A,   2)\n")]);
    let uri = editor.open_saved("a.ant");
    let mut ask = |method: &str, params| editor.ask(&format!("textDocument/{method}"), params);
    let help = ask("signatureHelp", place(&uri, 4, 6));
    assert_eq!(
        (&help["signatures"][0]["label"], &help["activeParameter"]),
        (&json!("fun go(e: E, n: int)"), &json!(1))
    );
    assert_eq!(ask("typeDefinition", place(&uri, 1, 7))[0]["range"], range(0, 5, 6));
    let uses = with(place(&uri, 1, 5), "context", json!({ "includeDeclaration": false }));
    assert_eq!(ask("references", uses), json!([{ "uri": uri, "range": range(4, 0, 2) }]));
    assert_eq!(ask("documentHighlight", place(&uri, 2, 9))[0]["range"], range(1, 13, 14));
    assert_eq!(ask("prepareRename", place(&uri, 4, 1)), range(4, 0, 2));
    assert_eq!(ask("foldingRange", document(&uri)), json!([{ "startLine": 1, "endLine": 2 }]));
    let tokens = ask("semanticTokens/full", document(&uri));
    assert_eq!(
        json!(tokens["data"].as_array().unwrap()[..20]),
        json!([0, 0, 4, 0, 0, 0, 5, 1, 8, 1, 0, 4, 1, 9, 1, 1, 0, 3, 0, 0])
    );
    let edits =
        ask("formatting", with(document(&uri), "options", json!({ "tabSize": 2, "insertSpaces": true })));
    assert!(edits.as_array().unwrap().last().unwrap()["newText"].as_str().unwrap().ends_with("go(A, 2)\n"));
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "GO" }))[0]["location"]["uri"], uri);
}

#[test]
fn rust_outside_the_macros_is_left_to_another_server() {
    let mut editor = Editor::new(&[("src/main.rs", "fn main() { let é = ant! { turn 1 }; oops( }")]);
    let uri = editor.open_saved("src/main.rs");
    assert_eq!(editor.expect_codes(&uri, &["type-mismatch"])["diagnostics"][0]["range"], range(0, 32, 33));
    let params = with(
        with(place(&uri, 0, 4), "newName", json!("b")),
        "context",
        json!({ "includeDeclaration": true, "triggerKind": 1 }),
    );
    for method in
        ["hover", "completion", "definition", "references", "prepareRename", "rename", "documentHighlight"]
    {
        assert_eq!(editor.ask(&format!("textDocument/{method}"), params.clone()), Value::Null, "{method}");
    }
}
