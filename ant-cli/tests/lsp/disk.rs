use std::fs;

use serde_json::{Value, json};
#[cfg(unix)] // Only the tests of links use these.
use {crate::editor::document, lsp_server::ErrorCode};

use crate::client::place;
use crate::editor::{Editor, modern, range, with};

const PART: (&str, &str) = ("lib/parts/go.ant", "fun go() { mark trail }");

#[test]
fn a_part_finds_its_program_in_the_workspace_or_beside_it() {
    for (has_root, name, used) in [
        (true, "far/away/main.ant", "../../lib/parts/go.ant"),
        (false, "lib/parts/main.ant", "go.ant"),
        (false, "lib/main.ant", "parts/go.ant"),
    ] {
        let main = format!("const trail = 2; use \"{used}\"; go()");
        let mut editor = Editor::with(modern(), has_root, &[PART, (name, &main)]);
        let uri = editor.open_saved(PART.0);
        assert_eq!(editor.diagnostics(&uri, |_| true)["diagnostics"], json!([]));
        let wanted = json!([{ "uri": editor.uri(name), "range": range(0, 6, 11) }]);
        assert_eq!(editor.ask("textDocument/definition", place(&uri, 0, 18)), wanted);
    }
}

#[test]
fn files_that_change_on_the_disk_are_noticed_with_no_word_from_the_client() {
    let mut editor = Editor::new(&[PART]);
    let (part, main) = (editor.open_saved(PART.0), editor.uri("main.ant"));
    editor.expect_codes(&part, &["unknown-name"]);
    fs::write(editor.path("main.ant"), "use \"lib/parts/go.ant\"; use \"map.ant\"; go()").unwrap();
    editor.expect_codes(&main, &["unreadable-file"]);

    // A request sees the disk as it is now.
    fs::write(editor.path("map.ant"), "\u{feff}const trail = 2;\r\n").unwrap();
    assert_eq!(editor.ask("textDocument/definition", place(&part, 0, 18))[0]["range"], range(0, 6, 11));
    editor.expect_codes(&main, &[]);

    fs::remove_file(editor.path("main.ant")).unwrap();
    editor.expect_codes(&part, &["unknown-name"]);
}

#[test]
fn a_rename_reaches_a_program_that_has_just_been_saved_and_no_build_folder() {
    let user = "const trail = 2; use \"../lib/parts/go.ant\"; go()";
    let files = [PART, ("target/CACHEDIR.TAG", ""), ("target/copy.ant", user), ("a/main.ant", user)];
    let mut editor = Editor::new(&files);
    let uri = editor.open_saved(PART.0);
    editor.expect_codes(&uri, &[]);
    fs::write(editor.path("a/new.ant"), user).unwrap();
    let edit = editor.ask("textDocument/rename", with(place(&uri, 0, 5), "newName", json!("run")));
    let files: Vec<_> =
        edit["documentChanges"].as_array().unwrap().iter().map(|file| &file["textDocument"]).collect();
    let closed = |name| json!({ "uri": editor.uri(name), "version": Value::Null });
    assert_eq!(
        json!(files),
        json!([closed("a/main.ant"), closed("a/new.ant"), { "uri": uri, "version": 1 }])
    );
}

#[test]
fn a_crate_that_cargo_has_downloaded_is_not_renamed_in() {
    let files = [
        ("vendor/x/.cargo-checksum.json", "{}"),
        ("vendor/x/a.ant", "fun go() { move }"),
        ("a.ant", "use \"vendor/x/a.ant\"; go()"),
    ];
    let mut editor = Editor::new(&files);
    let uri = editor.open_saved("a.ant");
    let refusal = editor.try_ask("textDocument/rename", with(place(&uri, 0, 23), "newName", json!("run")));
    assert!(refusal.unwrap_err().message.ends_with("is part of a crate that Cargo has downloaded"));
}

#[cfg(unix)] // On Windows, only an administrator can make a symbolic link.
#[test]
fn a_file_is_one_file_by_any_link() {
    let mut editor =
        Editor::new(&[("real/go.ant", "fun go() { move }"), ("main.ant", "use \"real/go.ant\"; go()")]);
    std::os::unix::fs::symlink(editor.path("real"), editor.path("link")).unwrap();
    let (linked, main) = (editor.open_saved("link/go.ant"), editor.open_saved("main.ant"));
    editor.change(&linked, 2, "\nfun go() { move }");
    assert_eq!(
        editor.ask("textDocument/definition", place(&main, 0, 20)),
        json!([{ "uri": linked, "range": range(1, 4, 6) }])
    );
}

#[test]
fn only_a_real_file_is_read() {
    let mut editor = Editor::new(&[("a.ant", "use \"lib\"; move"), PART]);
    let uri = editor.open_saved("a.ant");
    let found = editor.expect_codes(&uri, &["unreadable-file"]);
    assert!(found["diagnostics"][0]["message"].as_str().unwrap().ends_with("it is not a file"));
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_module_in_another_crate_is_reached_through_cargo() {
    let manifest = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n");
    let module = "/* 🐜 */ ant_module! { pub nav { fun go() { mark 1 } } }";
    let mut editor = Editor::new(&[
        ("Cargo.toml", &(manifest("colony") + "[workspace]")),
        ("src/main.rs", "fn main() {}"),
        ("routes/Cargo.toml", &manifest("routes")),
        ("routes/src/lib.rs", module),
    ]);
    let main = editor.uri("src/main.rs");
    editor.open(&main, "const A: Brain = ant! { use routes::nav;\ngo() };");
    editor.expect_codes(&main, &["unknown-module"]);
    let mended = manifest("colony") + "routes = { path = 'routes' }\n[workspace]";
    fs::write(editor.path("Cargo.toml"), mended).unwrap();
    editor.expect_codes(&main, &[]);
    let wanted = json!([{ "uri": editor.uri("routes/src/lib.rs"), "range": range(0, 37, 39) }]);
    assert_eq!(editor.ask("textDocument/definition", place(&main, 1, 0)), wanted);

    let library = editor.open_saved("routes/src/lib.rs");
    assert_eq!(editor.lenses(&library), ["main.rs:A: 2 of 10,000 states", "1 state, 1 round"]);
    let edit = editor.ask("textDocument/rename", with(place(&library, 0, 38), "newName", json!("run")));
    assert_eq!(edit["documentChanges"][1]["edits"], json!([{ "range": range(1, 0, 2), "newText": "run" }]));

    editor.change(&library, 2, &module.replace("fun go() { mark 1 }", "/// Unsaved.\nfun go() { mark 9 }"));
    editor.expect_codes(&library, &["bad-operand"]);
    let hover = editor.ask("textDocument/hover", place(&main, 1, 0));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("Unsaved."));
}

#[cfg(unix)] // On Windows, only an administrator can make a symbolic link.
#[test]
fn a_file_that_is_open_under_two_names_has_the_text_that_was_edited_last() {
    let mut editor = Editor::new(&[("real/main.ant", "move")]);
    std::os::unix::fs::symlink(editor.path("real"), editor.path("link")).unwrap();
    let real = editor.open_saved("real/main.ant");
    let linked = editor.open_saved("link/main.ant");
    editor.change(&real, 2, "turn 1");
    assert_eq!(editor.expect_codes(&real, &["type-mismatch"])["version"], 2);
    let outdated = editor.try_ask("textDocument/hover", place(&linked, 0, 1));
    assert_eq!(outdated.unwrap_err().code, ErrorCode::ContentModified as i32);

    editor.change(&linked, 7, "\nmove");
    editor.tell("textDocument/didClose", document(&linked));
    assert_eq!(editor.ask("textDocument/hover", place(&real, 0, 1))["range"], range(0, 0, 4));
    editor.change(&real, 3, "nope()");
    assert_eq!(editor.expect_codes(&real, &["unknown-name"])["version"], 3);
}

#[test]
fn a_folder_that_leaves_the_workspace_takes_its_errors_along() {
    let user = "const trail = 2; use \"../lib/parts/go.ant\"; go(); nope()";
    let mut editor = Editor::with(modern(), false, &[PART, ("a/main.ant", user), ("b/main.ant", user)]);
    let [a, b] = ["a", "b"].map(|name| json!({ "uri": editor.uri(name), "name": name }));
    let [main_a, main_b] = ["a/main.ant", "b/main.ant"].map(|name| editor.uri(name));
    editor
        .tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [a, b], "removed": [] } }));
    let part = editor.open_saved(PART.0);
    editor.expect_codes(&main_b, &["unknown-name"]);

    editor.tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": [b] } }));
    editor.expect_codes(&main_b, &[]);
    let declarations = editor.ask("textDocument/definition", place(&part, 0, 18));
    assert_eq!(declarations, json!([{ "uri": main_a, "range": range(0, 6, 11) }]));
}

fn report_change(editor: &mut Editor, name: &str) {
    let changes = json!([{ "uri": "not a URI", "type": 9 }, { "uri": editor.uri(name), "type": 2 }]);
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
}

#[test]
fn a_watched_file_or_folder_is_read_again_whatever_its_time_and_size() {
    let mut editor =
        Editor::new(&[("lib/go.ant", "fun go() { move }"), ("main.ant", "use \"lib/go.ant\"; go()")]);
    let main = editor.open_saved("main.ant");
    let used = editor.path("lib/go.ant");
    let modified = used.metadata().unwrap().modified().unwrap();
    for (text, reported, column) in [("fun  go() {move }", "lib/go.ant", 5), ("fun   go() {move}", "lib", 6)]
    {
        editor.lenses(&main);
        // The server must not see the file while it has another time.
        let staged = editor.path("staged");
        fs::write(&staged, text).unwrap();
        fs::File::options().write(true).open(&staged).unwrap().set_modified(modified).unwrap();
        fs::rename(staged, &used).unwrap();
        report_change(&mut editor, reported);
        let declaration = editor.ask("textDocument/definition", place(&main, 0, 18));
        assert_eq!(declaration[0]["range"], range(0, column, column + 2));
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_watched_manifest_of_a_dependency_is_read_again() {
    let manifest = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let mut editor = Editor::new(&[
        ("Cargo.toml", &(manifest("colony") + "[dependencies]\nroutes = { path = 'routes' }\n[workspace]")),
        ("src/main.rs", "const A: Brain = ant! { use routes::nav;\ngo() };"),
        ("routes/Cargo.toml", &manifest("routes")),
        ("routes/src/lib.rs", ""),
        ("routes/nav.rs", "ant_module! { pub nav { fun go() { move } } }"),
    ]);
    let main = editor.open_saved("src/main.rs");
    editor.expect_codes(&main, &["unknown-module"]);
    fs::write(editor.path("routes/Cargo.toml"), manifest("routes") + "[lib]\npath = 'nav.rs'").unwrap();
    report_change(&mut editor, "routes/Cargo.toml");
    assert_eq!(
        editor.ask("textDocument/definition", place(&main, 1, 0))[0]["uri"],
        editor.uri("routes/nav.rs")
    );
}
