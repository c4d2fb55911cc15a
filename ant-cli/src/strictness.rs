//! Warns of a file that the stricter ENS Rennes simulator would refuse, and gives the command that converts it.

use std::path::{Path, PathBuf};

use ant_core::Report;
use ant_core::wording::path_name;
use ant_sim::{label, rennes};

use crate::wording::argument;

pub fn of_brain(path: &Path) -> Option<Report> {
    warning(path, rennes::check_brain, "build", "brain")
}

pub fn of_world(path: &Path) -> Option<Report> {
    warning(path, rennes::check_world, "world --format brain", "world")
}

fn warning(
    path: &Path,
    check: fn(&str, &[u8]) -> Option<Report>,
    command: &str,
    extension: &str,
) -> Option<Report> {
    // A pipe has been read already, and cannot be read again.
    if !path.is_file() {
        return None;
    }
    let bytes = std::fs::read(path).ok()?;
    let name = label::name_of(path);
    let mut report = check(&name, &bytes)?;
    let input = argument(&name);
    let output = argument(&path_name(&new_name(path, extension)?));
    report.diagnostics[0].help =
        Some(format!("this writes a copy that it takes: antsc {command} {input} -o {output}"));
    Some(report)
}

/// Returns an unused name beside `path`. The copy loses labels and comments, so it does not replace the file.
fn new_name(path: &Path, extension: &str) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_string_lossy();
    let endings = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
    endings
        .map(|ending| path.with_file_name(format!("{stem}-strict{ending}.{extension}")))
        .find(|new| !new.exists())
}
