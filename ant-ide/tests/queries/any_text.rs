//! Every query, on damaged samples and at any place: none panics, and each range is in the text.

use std::path::{Path, PathBuf};

use ant_ide::*;

use crate::fixture::path;

const SCRAPS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "'",
    "#",
    "#![",
    "/*",
    "//",
    "///",
    "::",
    ".",
    "!",
    ";",
    ",",
    "=>",
    "\r\n",
    "\r",
    "\n",
    "🐜",
    "é",
    "\u{feff}",
    "\0",
    " use ",
    " fun ",
    " match ",
    " as ",
    " let ",
    " std",
    "0",
    " ant! { ",
    "ant_module! { m { ",
    "include_ant!(\"a.ant\", params(a::b = 1)",
];

/// The folders of samples, relative to the project's root.
const FOLDERS: [&str; 4] = ["examples", "tests/programs", "ant-core/std", "ant-core/tests/language/mistakes"];

/// Returns the path and the text of each sample under a folder. A sample is an `.ant` file, an `.rs` file, or one
/// paragraph of a `.txt` file in `mistakes`, where each paragraph is a program.
fn samples_in(folder: &str) -> Vec<(PathBuf, String)> {
    let mut samples = Vec::new();
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for entry in walkdir::WalkDir::new(project.join(folder)).sort_by_file_name() {
        let file = canonical_path(entry.unwrap().path());
        let read = || String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("ant" | "rs") => samples.push((file.clone(), read())),
            Some("txt") if folder.ends_with("mistakes") => {
                samples.extend(read().split("\n\n").map(|program| (path("mistake.ant"), program.to_owned())));
            }
            _ => {}
        }
    }
    assert!(!samples.is_empty(), "{folder} has no samples");
    samples
}

fn cut(text: &str, random: &mut fastrand::Rng) -> usize {
    (0..=random.usize(..=text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap()
}

fn ask_everything(workspace: &Workspace, file: &Path, text: &str, random: &mut fastrand::Rng) {
    let lines = text.replace("\r\n", "\n");
    let widths: Vec<_> = lines.split(['\n', '\r']).map(|line| line.encode_utf16().count() as u32).collect();
    let check = |Range { start, end }| {
        assert!(
            start <= end && [start, end].iter().all(|at| at.column <= widths[at.line as usize]),
            "{start:?} {end:?}"
        );
    };
    let check_place = |place: &Location| {
        if place.path == file {
            check(place.range);
        }
    };

    for problem in diagnostics(workspace).remove(file).unwrap_or_default() {
        check(problem.range);
        problem.fixes.iter().flat_map(|fix| &fix.changes).for_each(|change| check_place(&change.location));
    }
    let words = highlights(workspace, file);
    assert!(words.is_sorted_by(|a, b| a.range.end <= b.range.start));
    words.iter().for_each(|word| check(word.range));
    outline(workspace, file).iter().for_each(|symbol| check(symbol.range));
    formatting(workspace, file).iter().flatten().for_each(|change| check_place(&change.location));
    folds(workspace, file).into_iter().for_each(check);
    lenses(workspace, file).unwrap_or_default().iter().for_each(|lens| check(lens.range));

    let line = random.u32(..=widths.len() as u32);
    let anywhere =
        Position { line, column: random.u32(..widths.get(line as usize).map_or(9, |width| width + 3)) };
    let the_end = Position { line: u32::MAX, column: u32::MAX };
    for position in [anywhere, the_end].into_iter().chain(random.choice(&words).map(|word| word.range.end)) {
        hover(workspace, file, position).inspect(|found| check(found.range)).map(|found| found.markdown());
        completions(workspace, file, position).inspect(|found| check(found.range));
        signature(workspace, file, position);
        definition(workspace, file, position).iter().for_each(check_place);
        type_definition(workspace, file, position).iter().for_each(check_place);
        references(workspace, file, position).iter().for_each(|found| check_place(&found.location));
        references_in_file(workspace, file, position).into_iter().for_each(check);
        if let Ok(Some(range)) = prepare_rename(workspace, file, position) {
            check(range);
        }
        rename(workspace, file, position, "other")
            .iter()
            .flatten()
            .for_each(|change| check_place(&change.location));
    }
}

#[test]
fn no_query_panics_or_points_outside_the_text() {
    let folders = FOLDERS.map(samples_in);
    let rounds = std::env::var("ANT_TEXTS").map_or(200, |count| count.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        // The folders take turns, so that a small one is covered as surely as a large one.
        let folder = &folders[seed as usize % folders.len()];
        let (sample, mut text) = random.choice(folder).unwrap().clone();
        if random.bool() {
            text.truncate(cut(&text, &mut random));
        }
        for _ in 0..random.usize(..4) {
            text.insert_str(cut(&text, &mut random), random.choice(SCRAPS).unwrap());
        }
        let (file, text) = match random.u8(..5) {
            0 => (path("main.rs"), format!("const É: Brain = ant! {{ {text} }};")),
            _ => (sample, text),
        };
        let mut workspace = Workspace::new(std::sync::Arc::new(ant_core::loader::Disk));
        workspace.edit(&file, &text);
        if text.len() < 400 {
            workspace.open_programs().iter().for_each(|program| program.compile());
        }
        let asking = std::panic::AssertUnwindSafe(|| ask_everything(&workspace, &file, &text, &mut random));
        assert!(std::panic::catch_unwind(asking).is_ok(), "seed {seed}, {}: {text:?}", file.display());
    }
}
