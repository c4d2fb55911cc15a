//! The error for a large colony, the champion of 0.2.0, that one careless edit has pushed past the limit on states.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::loader::{Disk, Overlay};
use ant_lang::{Code, Options, Report, Source, compile_with};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/slope-champion");

/// Compiles the champion with `command` inserted into one of its files.
fn compile_edited(file: &Path, offset: usize, command: &str) -> Result<(), Report> {
    let mut text = fs::read_to_string(file).unwrap();
    text.insert_str(offset, command);
    let loader = Overlay::new([(file.to_owned(), Arc::from(text))], Arc::new(Disk));
    let main = Path::new(FOLDER).join("main.ant");
    let options = Options { loader: Some(Arc::new(loader)), ..Options::default() };
    compile_with(Source::read(main).unwrap(), &options).map(drop)
}

/// Returns the start of each line that is a command of its own inside a function.
fn places() -> Vec<(PathBuf, usize)> {
    let mut places = Vec::new();
    for entry in fs::read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            if line.starts_with(' ') && line.trim_end().ends_with(';') && !line.contains("=>") {
                places.push((path.clone(), offset));
            }
            offset += line.len();
        }
    }
    places.sort();
    places
}

#[test]
fn one_read_of_the_heading_is_blamed_wherever_it_is() {
    const READ: &str = "if heading == 3 { mark 5 };";
    let mut places = places();
    fastrand::Rng::with_seed(2004).shuffle(&mut places);
    let mut refused = 0;
    for (file, offset) in places.into_iter().take(12) {
        let Err(report) = compile_edited(&file, offset, READ) else { continue };
        let error = report.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).unwrap();
        assert_eq!(error.code, Code::TooManyStates, "{report}");
        let blamed = (report.sources[error.span.file].path(), error.span.start as usize);
        assert_eq!(blamed, (Some(&*file), offset + "if ".len()), "{report}");
        refused += 1;
    }
    assert!(refused >= 6, "only {refused} edits passed the limit");
}

#[test]
fn a_read_in_the_library_is_blamed_on_its_call() {
    let file = Path::new(FOLDER).join("fetch.ant");
    let start = "fun give_up() { ";
    let offset = fs::read_to_string(&file).unwrap().find(start).unwrap() + start.len();
    let report = compile_edited(&file, offset, "face(0); ").unwrap_err();
    let [error] = &report.diagnostics[..] else { panic!("{report}") };
    assert_eq!((report.sources.text(error.span), error.span.start as usize), ("face(0)", offset));
    assert!(report.to_string().lines().count() <= 4, "{report}");
}
