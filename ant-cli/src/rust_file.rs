//! Finds the brains that a Rust file makes with `ant!`, `ant_program!` and `include_ant!`, without building it.

use std::path::{Path, PathBuf};

use ant_core::wording::path_name;
use ant_core::{Code, Diagnostic, Report, Source, Span};
use ant_ide::embedded::{self, Embedded, Kind};
use ant_ide::is_rust;

use crate::failure::{Failure, Result};
use crate::files;

/// Reads the text of a brain from a file. For `main.rs`, `main.rs:NAME` or `main.rs:LINE`, that is the text of a macro.
pub fn read_brain(path: &Path) -> Result<Source> {
    let (path, wanted) = split(path);
    let source = files::read(path)?;
    if !is_rust(path) {
        return Ok(source);
    }
    let brains =
        embedded::find(&source).into_iter().filter(|found| found.kind != Kind::Module && !found.is_template);
    text_of(&choose(brains.collect(), wanted, path)?, &source, path)
}

/// Reads every macro and module of a Rust file, or only the one that `main.rs:NAME` names. Each comes with a path that
/// names it alone. An `include_ant!` whose path only Cargo can work out is left out.
pub fn read_macros(path: &Path) -> Result<Vec<Result<(PathBuf, Source)>>> {
    let (path, wanted) = split(path);
    let file = files::read(path)?;
    let mut all = embedded::find(&file);
    all.retain(|found| !found.is_template && !matches!(found.kind, Kind::Include { path: None, .. }));
    let chosen = if wanted.is_some() { vec![choose(all.clone(), wanted, path)?] } else { all.clone() };
    let read = |found: &Embedded| {
        let has_own_name = all.iter().filter(|other| other.name == found.name).count() == 1;
        let label = if has_own_name { found.name.clone() } else { found.line.to_string() };
        Ok((format!("{}:{label}", path_name(path)).into(), text_of(found, &file, path)?))
    };
    Ok(chosen.iter().map(read).collect())
}

/// Returns the program of one macro of the Rust file at `path`.
fn text_of(brain: &Embedded, source: &Source, path: &Path) -> Result<Source> {
    let opening = Span::new(0, brain.body.start - 1..brain.body.start);
    let problem = match &brain.kind {
        _ if !brain.is_closed => "this bracket has no partner",
        Kind::Include { path: Some(included), settings } => {
            let included = files::read(&path.with_file_name(included))?;
            let settings = embedded::excerpt(source, settings.clone());
            return Ok(if settings.code().trim().is_empty() {
                included
            } else {
                included.with_settings(settings)
            });
        }
        Kind::Include { path: None, .. } => {
            "only Cargo can work out this path; name the file that it leads to"
        }
        _ => return Ok(brain.source(source)),
    };
    Err(Report::new(source.clone(), vec![Diagnostic::error(Code::RustFile, opening, problem)]).into())
}

/// Splits `main.rs:NAME` into the file and the name. Any other path is returned whole.
pub fn split(path: &Path) -> (&Path, Option<&str>) {
    let parts = path.to_str().and_then(|it| it.rsplit_once(':')).filter(|(file, _)| is_rust(Path::new(file)));
    parts.map_or((path, None), |(file, name)| (Path::new(file), Some(name)))
}

/// Returns the text to show for a source, which for an `ant!` includes the Rust around it.
pub fn whole_text(source: &Source) -> String {
    let whole = source.path().filter(|path| is_rust(path)).and_then(|path| Source::read(path).ok());
    whole.as_ref().unwrap_or(source).text().to_owned()
}

/// Picks the macro that has the `wanted` name or line, or else the only one.
fn choose(mut all: Vec<Embedded>, wanted: Option<&str>, path: &Path) -> Result<Embedded> {
    let fits =
        |brain: &Embedded| wanted.is_none_or(|name| name == brain.name || name.parse() == Ok(brain.line));
    let file = path_name(path);
    let problem = match all.iter().enumerate().filter(|(_, brain)| fits(brain)).collect::<Vec<_>>()[..] {
        [(index, _)] => return Ok(all.swap_remove(index)),
        _ if all.is_empty() => {
            return Err(Failure::new(format!("{file} has no `ant!`, `ant_program!` or `include_ant!`")));
        }
        [] => format!("{file} has no brain `{}`", wanted.unwrap_or_default()),
        _ => format!("{file} has several brains"),
    };
    let choices: Vec<_> =
        all.iter().take(20).map(|brain| format!("{} (line {})", brain.name, brain.line)).collect();
    Err(Failure::new(format!(
        "{problem}: write {file}:NAME or {file}:LINE for one of {}",
        choices.join(", ")
    )))
}
