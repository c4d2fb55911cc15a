//! `antsc fmt`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ant_core::wording::counted_with_verb;
use ant_ide::disk::{self, FormatError, FormattedFile};
use ant_sim::text::printable;

use crate::diagnostics;
use crate::failure::{Failure, Result};
use crate::files;

/// Lays out programs in the one standard style
///
/// In a Rust file it formats the inside of each ant!, ant_program! and ant_module!, and touches nothing else. A file with a
/// syntax error is reported and left as it is. Tables are skipped.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc fmt colony.ant src/main.rs
  antsc fmt . --check
  antsc fmt - < colony.ant")]
pub struct Args {
    /// Programs, Rust files, and folders to search for both; `-` formats standard input to standard output
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,

    /// Changes nothing, but prints a diff and fails if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result {
    let mut result = Ok(());
    let mut unformatted = 0;
    for path in args.files.iter().flat_map(|path| sources_in(path)) {
        match path.and_then(|path| format_file(&path, args.check)) {
            Ok(is_changed) => unformatted += usize::from(is_changed),
            Err(failure) => {
                failure.show();
                result = Err(Failure::Shown);
            }
        }
    }
    if args.check && unformatted > 0 {
        return Err(Failure::new(format!("{} not formatted", counted_with_verb(unformatted, "file"))));
    }
    result
}

/// Returns the source files under a folder. Any other path is returned as it is.
fn sources_in(path: &Path) -> Vec<Result<PathBuf>> {
    if files::is_stdio(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let sources =
        disk::search(path, usize::MAX).filter(|found| found.as_deref().map_or(true, disk::is_source));
    sources.map(|found| found.map_err(|cause| Failure::cannot("search", path, cause))).collect()
}

/// Formats one file, or prints its diff, and returns whether it needed formatting.
fn format_file(path: &Path, only_check: bool) -> Result<bool> {
    let is_stdin = files::is_stdio(path);
    let name = if is_stdin { Path::new("<stdin>") } else { path };
    let formatted = if is_stdin {
        FormattedFile::read(name, io::stdin())
    } else {
        File::open(path).map_err(FormatError::Read).and_then(|file| FormattedFile::read(name, file))
    };
    let formatted = formatted.map_err(|error| match error {
        FormatError::Read(cause) => Failure::cannot("read", path, cause),
        FormatError::Text(report) => Failure::Report(report),
        other => Failure::cannot("format", path, other),
    })?;

    let name = name.display().to_string();
    if only_check {
        files::print(&formatted.unified_diff(&printable(&name)))?;
    } else if is_stdin || !path.is_file() {
        // A pipe cannot be replaced, so its result goes to standard output.
        files::stream(|out| out.write_all(formatted.bytes()))?;
    } else if formatted.is_changed() {
        disk::replace(path, formatted.bytes()).map_err(|cause| Failure::cannot("write", path, cause))?;
        diagnostics::status(format!("Formatted {name}"));
    }
    Ok(formatted.is_changed())
}
