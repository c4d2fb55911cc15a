//! The programs in the README and the manual compile, and what the manual says that they print is so.

use std::fs;
use std::path::{Path, PathBuf};

use ant_core::{Options, Source, compile_with, emit, table};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Returns the fenced blocks of a page, each as its info string and its text.
fn blocks(page: &Path) -> Vec<(String, String)> {
    let text = Source::read(page).unwrap().text().to_owned();
    let inside = text.split("\n```").skip(1).step_by(2);
    inside
        .map(|it| it.split_once('\n').map(|(info, text)| (info.to_owned(), format!("{text}\n"))).unwrap())
        .collect()
}

/// A block fenced `ant` has no error or warning. One fenced `ant,error` fails, with the message in the
/// `text` block after it, if there is one. One fenced `ant,ignore` is an excerpt.
#[test]
fn every_program_compiles_or_fails_as_its_fence_says() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let is_page = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|it| it == "md");
    let mut programs = 0;
    for page in docs.chain([root().join("README.md")]).filter(is_page) {
        let blocks = blocks(&page);
        for (index, (info, text)) in blocks.iter().enumerate() {
            let report = || match compile_with(Source::new("colony.ant", text), &Options::default()) {
                Ok(compiled) => compiled.warnings,
                Err(report) => report,
            };
            match (&**info, blocks.get(index + 1)) {
                ("ant", _) => assert_eq!(report().to_string(), "", "{page:?}\n{text}"),
                ("ant,error", Some((info, message))) if info == "text" => {
                    assert_eq!(format!("{}\n", report()), *message, "{page:?}");
                }
                ("ant,error", _) => assert!(report().has_errors(), "{page:?}\n{text}"),
                _ => continue,
            }
            programs += 1;
        }
    }
    assert!(programs >= 15, "only {programs} programs were found");
}

#[test]
fn the_tour_of_the_phases_shows_what_each_prints() {
    let blocks = blocks(&root().join("docs/phases.md"));
    let source = Source::new("zigzag.ant", &blocks[0].1);
    let options = Options::default();
    let phases = [emit::tokens, emit::ast, emit::types, emit::cfg, emit::states, emit::dot];
    let mut printed = phases.map(|phase| phase(source.clone(), &options).unwrap()).to_vec();
    printed[0] = printed[0].split_inclusive('\n').take(8).collect();
    printed.push(table::write_numbered(&compile_with(source, &options).unwrap().brain));
    assert_eq!(blocks[1..].iter().map(|(_, text)| text.clone()).collect::<Vec<_>>(), printed);
}

#[test]
fn every_function_of_the_standard_library_is_in_the_manual() {
    let read = |path| fs::read_to_string(path).unwrap();
    let page = read(root().join("docs/library.md")) + &read(root().join("docs/testing.md"));
    for module in fs::read_dir(root().join("ant-core/std")).unwrap() {
        for line in read(module.unwrap().path()).lines() {
            if let Some((name, _)) = line.strip_prefix("pub fun ").and_then(|rest| rest.split_once('(')) {
                assert!(page.contains(&format!("`{name}(")), "docs/library.md lacks `{name}`");
            }
        }
    }
}

/// The walk-through's examples need two crates, so they cannot be documentation tests.
#[test]
fn the_walk_through_from_rust_quotes_its_example() {
    let read = |file| Source::read(root().join("examples/couriers").join(file)).unwrap().text().to_owned();
    let example = read("routes/src/lib.rs") + &read("src/main.rs");
    let mut quoted = blocks(&root().join("docs/rust.md"));
    quoted.retain(|(info, _)| info == "rust,ignore");
    assert_eq!(quoted.len(), 4);
    for (_, text) in &quoted {
        assert!(example.contains(text), "{text}");
    }
}
