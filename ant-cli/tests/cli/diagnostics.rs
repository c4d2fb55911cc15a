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

#[test]
fn json_has_a_line_for_each_diagnostic_with_its_code_and_fixes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ant", "\u{feff}// é\r\nfun f(é) { turn é }\r\nif 1 <> 2 { f(3) }");
    sandbox.write("b.ant", "flip 10000");
    let ran = sandbox.antsc("check a.ant b.ant missing.ant --message-format json");
    let lines: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let codes: Vec<_> = lines.iter().map(|line| line["code"].as_str()).collect();
    assert_eq!(codes, [Some("foreign-syntax"), Some("type-mismatch"), Some("inexact-odds"), None]);
    let place =
        serde_json::json!({ "file": "a.ant", "line": 3, "column": 6, "end_line": 3, "end_column": 8 });
    let fix = serde_json::json!({ "title": "write `!=`", "certain": true, "edits": [{ "span": place, "text": "!=" }] });
    assert_eq!(lines[0]["fixes"][0], fix);
    assert_eq!([&lines[1]["labels"][0]["kind"], &lines[2]["severity"]], ["declaration", "warning"]);
    assert!(!ran.stderr.contains("error"), "{}", ran.stderr);
}

#[test]
fn each_program_takes_its_own_params_even_if_it_needs_them_to_compile() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ant", "param a = 9 in 0..=9; mark a");
    sandbox.write("b.ant", "param b = false; assert b");
    sandbox.ok("check a.ant b.ant -D a=1 -D b=true");
    let ran = sandbox.refuses("check a.ant b.ant -D a=7 -D b=true", "but this is 7");
    assert!(!ran.stderr.contains("-D"), "{}", ran.stderr);
    sandbox.refuses("check a.ant b.ant -D a=1 -D b=true -D c=1", "-D c: none of the programs");
}

#[test]
fn a_rust_file_is_read_as_rustc_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.write("x.rs", "const A: Brain = ant! {\n    # see http://example.org #\n    drop\n};");
    sandbox.refuses("check x.rs", "rustc drops everything after `//`");
    sandbox.write("p.ant", "param n = 1 in 0..6; mark n");
    sandbox.write(
        "y.rs",
        r#"const A: Brain = include_ant!("p.ant", params(n = 2));
           const B: Brain = ant! { #![params(n = 3)] use "p.ant" };"#,
    );
    for (arguments, marker) in [("y.rs:A", 2), ("y.rs:B", 3), ("y.rs:A -D n=4", 4)] {
        assert!(
            sandbox.ok(&format!("build {arguments} --format icfp")).starts_with(&format!("Mark {marker} "))
        );
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_module_is_found_through_cargo() {
    let sandbox = Sandbox::new();
    let manifest = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n");
    for (name, text) in [
        (
            "Cargo.toml",
            manifest("colony") + "paths = { package = 'my-routes', path = 'routes' }\n[workspace]",
        ),
        ("routes/Cargo.toml", manifest("my-routes")),
        ("routes/src/lib.rs", "mod inner; pub use self::inner::{deep::{self, *}, other as signs};".into()),
        (
            "routes/src/inner.rs",
            "pub mod deep;\nant_module! { pub other { fun sign(n) {\n mark n } } }".into(),
        ),
        (
            "routes/src/inner/deep/mod.rs",
            "ant_module! { pub nav { use super::other; fun go(n) { drop; sign(n) } } }".into(),
        ),
        ("src/colony.ant", "use paths::nav; go(2)".into()),
        (
            "src/main.rs",
            r#"use paths as p;
               ant_module! { own { fun rest() { wait } } }
               mod a { const A: Brain = ant! { use super::p::deep::nav; use crate::own; go(1); rest() }; }
               const B: Brain = include_ant!("colony.ant");
               const C: Brain = ant! { use paths::signs; sign(7) };
               const D: Brain = ant! { use paths::gone };"#
                .into(),
        ),
    ] {
        sandbox.write(name, text);
    }
    assert!(sandbox.ok("build src/main.rs:A --format icfp").starts_with("Drop 1\nMark 1 2\n"));
    assert!(sandbox.ok("build src/main.rs:B --format icfp").starts_with("Drop 1\nMark 2 2\n"));
    sandbox.refuses("check src/main.rs:C", "inner.rs:3:7");
    sandbox.refuses("check src/main.rs:D", "there is no module `paths::gone`");
}
