//! Finds the entry in one team's subfolder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ant_core::loader::LoadError;
use ant_core::{FileKind, Loader};
use walkdir::WalkDir;

use super::files::{Candidate, UseGraph, is_archive, is_brain, is_ignored};
use super::no_entry::NoEntry;
use super::pick::Pick;
use crate::label;

const MAX_FILES: usize = 200_000;
const MAX_BYTES: usize = 64 << 20;

const MAIN_PROGRAM: &str = "main.ant";
const MAIN_TABLE: &str = "main.brain";

/// Returns the folder's `main.ant`, or else its `main.brain`, or else its only program or table at any depth.
pub(super) fn entry(folder: &Path, loader: &dyn Loader) -> Result<PathBuf, NoEntry> {
    let top_files = files(folder, 1)?;
    for name in [MAIN_PROGRAM, MAIN_TABLE] {
        let mains: Vec<_> = top_files.iter().filter(|path| is_named(path, name)).cloned().collect();
        if !mains.is_empty() {
            return single(folder, &mains);
        }
    }
    search(folder, loader)
}

/// Returns the file that matches the first pattern that matches any.
pub(super) fn picked_entry(folder: &Path, picks: &[Pick]) -> Result<PathBuf, NoEntry> {
    let all_files = files(folder, usize::MAX)?;
    for pick in picks {
        let matches: Vec<PathBuf> =
            all_files.iter().filter(|path| pick.matches(relative(folder, path))).cloned().collect();
        if !matches.is_empty() {
            let several =
                || NoEntry::SeveralMatch { pattern: pick.to_string(), files: names(folder, &matches) };
            return only_or_main(&matches).ok_or_else(several);
        }
    }
    match all_files.iter().find(|path| is_archive(path)) {
        Some(archive) => Err(NoEntry::Archive(label::name_of(relative(folder, archive)))),
        None => Err(NoEntry::NoMatch(picks.iter().map(Pick::to_string).collect())),
    }
}

/// Finds the entry among all the programs and tables of the folder.
fn search(folder: &Path, loader: &dyn Loader) -> Result<PathBuf, NoEntry> {
    let (brains, others): (Vec<_>, Vec<_>) =
        files(folder, usize::MAX)?.into_iter().partition(|path| is_brain(path));
    let entries = programs(&outline(&brains, loader)?);
    if !entries.is_empty() {
        return single(folder, &entries);
    }
    Err(match others.iter().find(|path| is_archive(path)) {
        Some(archive) => NoEntry::Archive(label::name_of(relative(folder, archive))),
        None if !brains.is_empty() => NoEntry::OnlyModules(names(folder, &brains)),
        None if !others.is_empty() => NoEntry::NoProgram(names(folder, &others)),
        None => NoEntry::Empty,
    })
}

fn single(folder: &Path, entries: &[PathBuf]) -> Result<PathBuf, NoEntry> {
    only_or_main(entries).ok_or_else(|| NoEntry::Several(names(folder, entries)))
}

/// The files of a hand-in that the team may have meant to play in place of its entry.
#[derive(Default)]
pub(super) struct Alternatives {
    /// The programs and tables that lost to a `main.ant` or a `main.brain`.
    pub programs: Vec<PathBuf>,
    /// The tables, apart from the entry.
    pub tables: Vec<PathBuf>,
}

/// Returns the alternatives to `entry`. They only serve messages, so a folder that is too large to search has none.
///
/// If the entry was picked, the teacher has chosen between programs and tables, so only its own kind competes with it.
pub(super) fn alternatives(
    folder: &Path,
    entry: &Path,
    is_picked: bool,
    loader: &dyn Loader,
) -> Alternatives {
    let mut brains = files(folder, usize::MAX).unwrap_or_default();
    brains.retain(|path| is_brain(path));
    if brains.len() == 1 {
        return Alternatives::default();
    }
    let candidates = outline(&brains, loader).unwrap_or_default();
    let (tables, mut sources): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|file| file.kind == FileKind::Table);
    let tables: Vec<_> = tables.into_iter().map(|file| file.path).filter(|path| path != entry).collect();

    // Most tables were built from a program or for a test, so only their names can show that they were meant to play.
    let mut rivals = Vec::new();
    if is_named(entry, MAIN_PROGRAM) {
        rivals.extend(programs(&sources).into_iter().filter(|path| path != entry));
        if !is_picked {
            rivals.extend(tables.iter().filter(|path| is_named(path, MAIN_TABLE)).cloned());
        }
    } else if is_named(entry, MAIN_TABLE) {
        rivals.extend(tables.iter().filter(|path| stem(path).starts_with("main")).cloned());
        if !is_picked {
            // A team that hands in a table has written its sources in a language of its own.
            sources.retain(|file| !file.has_syntax_errors);
            rivals.extend(programs(&sources));
        }
    }
    Alternatives { programs: rivals, tables: if is_picked { Vec::new() } else { tables } }
}

/// Lists everything that is not a folder, sorted by name and down to `depth`. Links are not followed.
fn files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, NoEntry> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    let mut files = Vec::new();
    for (seen, found) in walk.into_iter().filter_entry(|found| !is_ignored(found.file_name())).enumerate() {
        let found = found.map_err(io::Error::from)?;
        if seen == MAX_FILES {
            return Err(NoEntry::TooLarge("200,000 files"));
        }
        if !found.file_type().is_dir() {
            files.push(found.into_path());
        }
    }
    Ok(files)
}

/// Reads and outlines each file, within a limit on their total size.
fn outline(brains: &[PathBuf], loader: &dyn Loader) -> Result<Vec<Candidate>, NoEntry> {
    let mut candidates = Vec::new();
    let mut bytes_read = 0;
    for path in brains {
        let source = loader.read(path);
        bytes_read += match &source {
            Ok(source) => source.text().len(),
            Err(LoadError::Io(cause)) if cause.kind() == io::ErrorKind::FileTooLarge => {
                ant_core::MAX_SOURCE_BYTES
            }
            Err(_) => 0,
        };
        if bytes_read > MAX_BYTES {
            return Err(NoEntry::TooLarge("64 MiB of programs and tables"));
        }
        candidates.push(Candidate::new(path.clone(), source.as_ref().ok()));
    }
    Ok(candidates)
}

/// Returns the files that could be the entry. That excludes modules, and tables that are named after a program.
fn programs(files: &[Candidate]) -> Vec<PathBuf> {
    let graph = UseGraph::new(files);
    let mut programs: Vec<&Candidate> = files.iter().filter(|file| graph.has_commands(file)).collect();
    // If every program is used by another, they form a cycle. They all stay, so that the team is told of a problem.
    if programs.iter().any(|file| !graph.is_part(file)) {
        programs.retain(|file| !graph.is_part(file));
    }
    let sources: HashSet<_> =
        programs.iter().filter(|file| file.kind != FileKind::Table).map(|file| stem(&file.path)).collect();
    programs.retain(|file| file.kind != FileKind::Table || !sources.contains(&stem(&file.path)));
    programs.iter().map(|file| file.path.clone()).collect()
}

/// Returns the only file, or else the only `main.ant` or `main.brain` whose folder holds all the files, as when a
/// project was packed in a subfolder.
fn only_or_main(files: &[PathBuf]) -> Option<PathBuf> {
    if let [only] = files {
        return Some(only.clone());
    }
    let holds_all =
        |main: &&PathBuf| main.parent().is_some_and(|top| files.iter().all(|path| path.starts_with(top)));
    [MAIN_PROGRAM, MAIN_TABLE].into_iter().find_map(|name| {
        let mut mains = files.iter().filter(|path| is_named(path, name)).filter(holds_all);
        mains.next().filter(|_| mains.next().is_none()).cloned()
    })
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

fn relative<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
}

/// Returns the paths from `folder`, for a message.
fn names(folder: &Path, paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| label::name_of(relative(folder, path))).collect()
}

/// Returns `colony` for each of `colony.ant`, `Colony.brain` and `colony.ant.brain`.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.trim_end_matches(".ant").to_owned()
}
