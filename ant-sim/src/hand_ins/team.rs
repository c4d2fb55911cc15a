//! Finds the entry in one team's subfolder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ant_core::loader::LoadError;
use ant_core::{FileKind, Loader};
use walkdir::WalkDir;

use super::files::{Candidate, UseGraph, is_archive, is_brain, is_ignored};
use super::no_entry::NoEntry;
use crate::label;

const MAX_FILES: usize = 200_000;
const MAX_BYTES: usize = 64 << 20;

/// Returns the folder's `main.ant`, or else its only program or table at any depth.
pub(super) fn entry(folder: &Path, loader: &dyn Loader) -> Result<PathBuf, NoEntry> {
    let name = |path: &PathBuf| label::name_of(path.strip_prefix(folder).unwrap_or(path));
    let mut entries = files(folder, 1)?;
    entries.retain(|path| is_main(path));
    if entries.is_empty() {
        let (brains, others): (Vec<_>, Vec<_>) =
            files(folder, usize::MAX)?.into_iter().partition(|path| is_brain(path));
        entries = programs(&outline(&brains, loader)?);
        if entries.is_empty() {
            return Err(match others.iter().find(|path| is_archive(path)) {
                Some(archive) => NoEntry::Archive(name(archive)),
                None if !brains.is_empty() => NoEntry::OnlyModules(brains.iter().map(name).collect()),
                None if !others.is_empty() => NoEntry::NoProgram(others.iter().map(name).collect()),
                None => NoEntry::Empty,
            });
        }
    }
    match &entries[..] {
        [only] => Ok(only.clone()),
        several => project_main(several).ok_or_else(|| NoEntry::Several(several.iter().map(name).collect())),
    }
}

/// Returns the programs in `folder` that do not play because `entry` is a `main.ant`.
///
/// The result only serves a warning, so it is empty for a folder that is too large to search.
pub(super) fn other_programs(folder: &Path, entry: &Path, loader: &dyn Loader) -> Vec<PathBuf> {
    let mut brains = files(folder, usize::MAX).unwrap_or_default();
    brains.retain(|path| is_brain(path));
    if !is_main(entry) || brains.len() == 1 {
        return Vec::new();
    }
    let mut candidates = outline(&brains, loader).unwrap_or_default();
    // A table beside a program was probably built from it.
    candidates.retain(|file| file.kind != FileKind::Table);
    let mut others = programs(&candidates);
    others.retain(|path| path != entry);
    others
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
    if programs.iter().any(|file| !graph.is_used(file)) {
        programs.retain(|file| !graph.is_used(file));
    }
    let sources: HashSet<_> =
        programs.iter().filter(|file| file.kind != FileKind::Table).map(|file| stem(&file.path)).collect();
    programs.retain(|file| file.kind != FileKind::Table || !sources.contains(&stem(&file.path)));
    programs.iter().map(|file| file.path.clone()).collect()
}

/// Returns the only `main.ant` whose folder holds all the programs, as when a project was packed in a subfolder.
fn project_main(programs: &[PathBuf]) -> Option<PathBuf> {
    let holds_all =
        |main: &&PathBuf| main.parent().is_some_and(|top| programs.iter().all(|path| path.starts_with(top)));
    let mut mains = programs.iter().filter(|path| is_main(path)).filter(holds_all);
    mains.next().filter(|_| mains.next().is_none()).cloned()
}

fn is_main(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("main.ant"))
}

/// Returns `colony` for each of `colony.ant`, `Colony.brain` and `colony.ant.brain`.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.trim_end_matches(".ant").to_owned()
}
