use std::io::Write;

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::client::place;
use crate::editor::{Editor, SLOW, document, range};

#[test]
fn the_exit_status_says_whether_it_was_shut_down() {
    let mut editor = Editor::new(&[]);
    editor.ask("shutdown", Value::Null);
    let late = editor.try_ask("textDocument/hover", place("untitled:1", 0, 0));
    assert_eq!(late.unwrap_err().code, ErrorCode::InvalidRequest as i32);
    assert_eq!(editor.exit().code(), Some(0));

    assert_eq!(Editor::new(&[]).exit().code(), Some(1));
    let mut abandoned = Editor::new(&[]);
    abandoned.input = None;
    assert_eq!(abandoned.process.wait().unwrap().code(), Some(1));
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::new(&[]);
    assert_eq!(editor.try_ask("ant/dance", json!({})).unwrap_err().code, ErrorCode::MethodNotFound as i32);
    assert_eq!(
        editor.try_ask("textDocument/hover", json!({})).unwrap_err().code,
        ErrorCode::InvalidParams as i32
    );
    editor.tell("textDocument/didOpen", json!({ "textDocument": 3 }));
    editor.open("untitled:Untitled-1", "turn 1");
    editor.expect_codes("untitled:Untitled-1", &["type-mismatch"]);
    assert_eq!(editor.ask("textDocument/hover", place("untitled:Untitled-1", 0, 1))["range"], range(0, 0, 4));
    editor.change("untitled:Untitled-1", 2, "use \"Cargo.toml\"");
    editor.expect_codes("untitled:Untitled-1", &["unreadable-file"]);
}

#[test]
fn a_document_that_is_not_open_is_answered_from_the_disk() {
    let mut editor = Editor::new(&[("a.ant", "fun go() { move } go()")]);
    let (uri, missing) = (editor.uri("a.ant"), editor.uri("missing.ant"));
    editor.open(&uri, "\n\nmove");
    editor.tell("textDocument/didClose", document(&uri));
    editor.change(&uri, 2, "turn");
    assert_eq!(editor.ask("textDocument/definition", place(&uri, 0, 19))[0]["range"], range(0, 4, 6));
    assert_eq!(editor.ask("textDocument/hover", place(&missing, 99, 99)), Value::Null);
    assert!(editor.lenses(&uri).is_empty() && editor.lenses(&missing).is_empty());
}

#[test]
fn a_compile_holds_up_no_hover_and_the_next_edit_cancels_it() {
    let mut editor = Editor::new(&[]);
    let (uri, slow) = (editor.uri("slow.rs"), format!("ant! {{ {SLOW} }}"));
    editor.open(&uri, &slow);
    editor.expect_codes(&uri, &[]);
    let [outdated, cancelled] = [(); 2].map(|()| editor.request("textDocument/codeLens", document(&uri)));
    let hover = editor.ask("textDocument/hover", place(&uri, 1, 5));
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with("are being counted."));

    editor.tell("$/cancelRequest", json!({ "id": cancelled }));
    assert_eq!(editor.response(cancelled).unwrap_err().code, ErrorCode::RequestCanceled as i32);
    editor.change(&uri, 2, "ant! { loop { move } }");
    assert_eq!(editor.response(outdated).unwrap_err().code, ErrorCode::ContentModified as i32);
    assert_eq!(editor.lenses(&uri), ["1 of 10,000 states"]);

    editor.change(&uri, 3, &slow);
    editor.diagnostics(&uri, |list| list["version"] == 3);
    editor.ask("shutdown", Value::Null);
    assert!(editor.exit().success());
}

#[test]
fn text_that_is_not_unicode_keeps_its_columns() {
    let mut editor = Editor::new(&[]);
    for broken in [&br"\ud83d"[..], br"\udc1c", b"\xe9"] {
        let start = br#"{"method": "textDocument/didOpen", "params": {"textDocument":
            {"uri": "untitled:1", "languageId": "antlang", "version": 1, "text": "/*"#;
        editor.send_bytes(&[start, broken, br#"*/ move"}}}"#].concat());
        assert_eq!(editor.ask("textDocument/hover", place("untitled:1", 0, 7))["range"], range(0, 6, 10));
        editor.tell("textDocument/didClose", document("untitled:1"));
    }
}

#[test]
fn bytes_that_are_no_message_get_an_error_and_the_server_goes_on() {
    let mut editor = Editor::new(&[]);
    for body in [r#"{"id":"#, "", "[1]", r#"{"id": 1}"#] {
        editor.send_bytes(body.as_bytes());
    }
    editor.send_bytes(br#"{"id": 77, "method": 3}"#);
    assert_eq!(editor.response(77).unwrap_err().code, ErrorCode::InvalidRequest as i32);

    let wrong_headers = b"noise\n\ncontent-length:2\nContent-Type: json\n\n{\"cut\": 1}";
    editor.input.as_mut().unwrap().write_all(wrong_headers).unwrap();
    assert_eq!(editor.ask("textDocument/hover", place("untitled:1", 0, 0)), Value::Null);
    let (not_json, invalid) = (ErrorCode::ParseError as i32, ErrorCode::InvalidRequest as i32);
    assert_eq!(
        Vec::from_iter(editor.stray_errors.try_iter()),
        [not_json, not_json, invalid, invalid, not_json]
    );
}

#[test]
fn unknown_and_malformed_capabilities_hide_no_other() {
    let capabilities = json!({
        "textDocument": {
            "foldingRange": { "foldingRangeKind": { "valueSet": ["custom"] } },
            "completion": [],
            "hover": { "contentFormat": ["asciidoc", "markdown"] },
        },
    });
    let mut editor = Editor::with(capabilities, true, &[("a.ant", "move")]);
    let uri = editor.open_saved("a.ant");
    assert_eq!(editor.ask("textDocument/hover", place(&uri, 0, 1))["contents"]["kind"], "markdown");
}
