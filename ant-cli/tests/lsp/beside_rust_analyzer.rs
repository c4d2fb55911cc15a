//! The options `--rustfmt` and `--beside-cargo-check`.

use std::fs;

use serde_json::{Value, json};

use crate::editor::{Editor, document, with};

const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = \"colony\"\nedition = \"2024\"\n");

/// The text after the server's edits, or the server's message.
fn format(editor: &mut Editor, name: &str, text: &str) -> Result<String, String> {
    let uri = editor.uri(name);
    editor.open(&uri, text);
    let params = with(document(&uri), "options", json!({ "tabSize": 4, "insertSpaces": true }));
    let edits = editor.try_ask("textDocument/formatting", params).map_err(|error| error.message)?;
    let line = |position: &Value| position["line"].as_u64().unwrap() as usize;
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        lines.splice(line(&edit["range"]["start"])..line(&edit["range"]["end"]), edit["newText"].as_str());
    }
    Ok(lines.concat())
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no rustfmt")]
fn rustfmt_has_the_edition_and_the_settings_of_the_crate() {
    let files = [MANIFEST, ("src/rustfmt.toml", "tab_spaces = 2"), ("src/lib.rs", "")];
    let mut editor = Editor::with_option("--rustfmt", &files);
    let untidy = "async  fn f(){g();}\n\nconst  A: Brain = ant! {drop;};\n";
    let tidy = "async fn f() {\n  g();\n}\n\nconst A: Brain = ant! { drop };\n";
    for line_end in ["\n", "\r\n"] {
        let formatted = format(&mut editor, "src/lib.rs", &untidy.replace('\n', line_end));
        assert_eq!(formatted, Ok(tidy.replace('\n', line_end)));
    }
    assert_eq!(format(&mut editor, "a.ant", "loop{drop;}\n").unwrap(), "loop { drop }\n");
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no rustfmt")]
fn text_that_cannot_be_formatted_stays() {
    let mut editor = Editor::with_option("--rustfmt", &[]);
    let formatted = format(&mut editor, "a.rs", "const  A: Brain = ant! {turn};\n");
    assert_eq!(formatted.unwrap(), "const A: Brain = ant! {turn};\n");

    let skipped = "#![rustfmt::skip]\nconst  A: u8 = 1;\n";
    assert_eq!(format(&mut editor, "a.rs", skipped).unwrap(), skipped);

    let message = format(&mut editor, "a.rs", "fn f( {\n").unwrap_err();
    assert!(message.contains("unclosed delimiter"), "{message}");
}

#[test]
fn only_unsaved_mistakes_are_reported_beside_cargo_check() {
    let saved = "const A: Brain = ant! { turn Lfet };\n";
    let on_disk = format!("\u{feff}{}", saved.replace('\n', "\r\n"));
    let mut editor = Editor::with_option("--beside-cargo-check", &[MANIFEST, ("src/lib.rs", &on_disk)]);
    let uri = editor.uri("src/lib.rs");
    editor.open(&uri, saved);
    let first = editor.diagnostics(&uri, |_| true);
    assert_eq!(first["diagnostics"], json!([]));

    let edited = format!("const B: Brain = ant! {{ turn Rihgt }};\n{saved}");
    editor.change(&uri, 2, &edited);
    let list = editor.expect_codes(&uri, &["unknown-name"]);
    assert!(list["diagnostics"][0]["message"].as_str().unwrap().contains("Rihgt"), "{list}");

    fs::write(editor.path("src/lib.rs"), edited).unwrap();
    editor.tell("textDocument/didSave", document(&uri));
    editor.expect_codes(&uri, &[]);
}

#[test]
fn saved_mistakes_are_reported_in_files_that_cargo_does_not_check() {
    let files = [
        ("colony/Cargo.toml", MANIFEST.1),
        ("colony/a.ant", "turn Lfet"),
        ("loose.rs", "const A: Brain = ant! { turn Lfet };"),
    ];
    let mut editor = Editor::with_option("--beside-cargo-check", &files);
    for name in ["colony/a.ant", "loose.rs"] {
        let uri = editor.open_saved(name);
        editor.expect_codes(&uri, &["unknown-name"]);
    }
}
