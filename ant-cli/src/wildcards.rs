//! Expands `*` and `?` in the command line, which the shells of Windows leave to the program.
//!
//! The crate `wild` would expand every argument that has no quotes. PowerShell removes the quotes of `--pick "*.ant"`
//! before it starts a program, so that pattern would become the names of the files in the current folder.

use std::ffi::OsString;

use glob::MatchOptions;

use crate::diagnostics;

/// The options whose value is a pattern or a text, and never a file.
const TEXT_OPTIONS: [&str; 8] = [
    "--filter",
    "--names",
    "--pick",
    "--role",
    "--roster-folder",
    "--roster-name",
    "--roster-sheet",
    "--test",
];

/// Replaces each pattern with the paths that it matches. As in a POSIX shell, the paths are sorted, and hidden files
/// are left out. A pattern that matches nothing stays, and the error about it says that it is an invalid name, so this
/// also prints the real cause.
pub fn expand(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut expanded = Vec::new();
    let mut texts_left = 0;
    for argument in arguments {
        let paths = if texts_left > 0 { Vec::new() } else { matches(&argument) };
        texts_left = match argument.to_str() {
            Some("--names") => 2,
            Some(option) if TEXT_OPTIONS.contains(&option) => 1,
            _ => usize::saturating_sub(texts_left, 1),
        };
        if paths.is_empty() {
            expanded.push(argument);
        } else {
            expanded.extend(paths);
        }
    }
    expanded
}

fn matches(argument: &OsString) -> Vec<OsString> {
    let Some(pattern) = argument.to_str().filter(|text| text.contains(['*', '?'])) else { return Vec::new() };
    // Brackets are ordinary characters on Windows.
    let pattern = pattern.replace('[', "[[]");
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let paths: Vec<_> =
        glob::glob_with(&pattern, options).into_iter().flatten().flatten().map(OsString::from).collect();
    if paths.is_empty() && !pattern.starts_with(r"\\?\") {
        diagnostics::warn(format!("no file matches {}", argument.display()));
    }
    paths
}
