//! The name in a `use` means the same on every platform, and with every loader.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::{Disk, Overlay, Request, confined};
use ant_core::{Brain, Loader, Options, Outline, Report, Source, compile_with};
use tempfile::TempDir;

use crate::brain;

/// The first name has its accent as one character, as keyboards type it. The second has two, as macOS stores it.
const FILES: [&str; 4] = ["caf\u{e9}.ant", "e\u{301}te\u{301}/a.ant", "nav.ant", "lib/nav.ant"];

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in FILES {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "mark 3").unwrap();
    }
    folder
}

fn compile_in(folder: &Path, loader: Arc<dyn Loader>, text: &str) -> Result<Brain, Report> {
    let options = Options { loader: Some(loader), ..Options::default() };
    Ok(compile_with(Source::new("main.ant", text).at(folder.join("main.ant")), &options)?.brain)
}

/// Compiles a program on the disk, as a hand-in, and with files that are only in memory.
fn compile_everywhere(text: &str) -> [Result<Brain, Report>; 3] {
    let on_disk = folder();
    let empty = TempDir::new().unwrap();
    let texts = FILES.map(|name| (empty.path().join(name), "mark 3".into()));
    [
        compile_in(on_disk.path(), Arc::new(Disk), text),
        compile_in(on_disk.path(), confined::within([on_disk.path()]).unwrap(), text),
        compile_in(empty.path(), Arc::new(Overlay::new(texts, Arc::new(Disk))), text),
    ]
}

#[test]
fn a_name_that_only_some_platforms_find_is_an_error_that_has_the_right_name() {
    for (written, right) in [
        ("Nav.ant", "nav.ant"),
        ("LIB/nav.ANT", "lib/nav.ant"),
        ("./lib/../Lib/nav.ant", "./lib/../lib/nav.ant"),
        ("nav.ant. ", "nav.ant"),
        ("CAF\u{c9}.ant", "caf\u{e9}.ant"),
        (r"lib\nav.ant", "lib/nav.ant"),
        (r"lib\\nav.ant", "lib/nav.ant"),
        (r".\Lib\Nav.ant", "./lib/nav.ant"),
    ] {
        for result in compile_everywhere(&format!("use \"{written}\"")) {
            let report = result.expect_err(written);
            let [error] = &report.diagnostics[..] else { panic!("{report}") };
            assert!(error.message.ends_with(&format!("\"{right}\"")), "{report}");
            let edit = &error.fixes[0].edits[0];
            assert_eq!(report.sources.text(edit.span), format!("\"{written}\""));
            assert_eq!(edit.text, format!("\"{right}\""));
        }
    }
}

#[test]
fn an_accent_is_found_however_it_is_encoded() {
    for written in FILES.into_iter().chain(["cafe\u{301}.ant", "\u{e9}t\u{e9}/a.ant"]) {
        for result in compile_everywhere(&format!("use \"{written}\"; param n = 0 in 0..=5; mark n")) {
            assert_eq!(result.unwrap().with_params([("n", 1)]).unwrap(), brain("mark 3; mark 1"));
        }
    }
}

#[test]
fn a_hand_in_learns_no_name_outside_its_folder() {
    let class = folder();
    let team = class.path().join("lib");
    let report = compile_in(&team, confined::within([&team]).unwrap(), "use \"../NAV.ant\"").unwrap_err();
    assert!(report.to_string().ends_with("outside the folders that this program may read"), "{report}");
}

#[test]
fn a_hand_in_cannot_name_a_server() {
    let loader = confined::by(|_| Ok(()));
    let importer = Source::new("main.ant", "");
    for folder in ["//./pipe/", r"\\.\pipe\", r"\??\pipe\"] {
        let refusal = loader.load(&importer, &Request::File(format!("{folder}a.ant").into())).unwrap_err();
        assert_eq!(refusal.to_string(), "it is outside this computer");
        assert!(loader.list(&importer, folder).is_empty());
        let program = Source::new("main.ant", &format!("use {:?}; use \"a.ant\"", format!("{folder}a.ant")));
        assert_eq!(Outline::of(&program).uses, [Path::new("a.ant")]);
    }
}
