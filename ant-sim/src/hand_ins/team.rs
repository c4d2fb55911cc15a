//! The entry of one subfolder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ant_core::loader::LoadError;
use ant_core::{FileKind, Loader};
use walkdir::WalkDir;

use super::files::{Candidate, Uses, is_archive, is_brain, is_litter};
use super::no_entry::NoEntry;
use crate::label;

const MAX_FILES: usize = 200_000;
const MAX_BYTES: usize = 64 << 20;

/// Its `main.ant`, or else its only program or table at any depth.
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
        several => main_of(several).ok_or_else(|| NoEntry::Several(several.iter().map(name).collect())),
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

/// Whatever is not a folder, in order. Links are not followed.
fn files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, NoEntry> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    let mut files = Vec::new();
    for (seen, found) in walk.into_iter().filter_entry(|found| !is_litter(found.file_name())).enumerate() {
        let found = found.map_err(io::Error::from)?;
        if seen == MAX_FILES {
            return Err(NoEntry::TooLarge("200,000 files"));
        }
        files.extend((!found.file_type().is_dir()).then(|| found.into_path()));
    }
    Ok(files)
}

fn outline(brains: &[PathBuf], loader: &dyn Loader) -> Result<Vec<Candidate>, NoEntry> {
    let mut bytes = 0;
    let candidate = |path: &PathBuf| {
        let source = loader.read(path);
        bytes += match &source {
            Ok(source) => source.text().len(),
            Err(LoadError::Io(cause)) if cause.kind() == io::ErrorKind::FileTooLarge => {
                ant_core::MAX_SOURCE_BYTES
            }
            Err(_) => 0,
        };
        match bytes > MAX_BYTES {
            true => Err(NoEntry::TooLarge("64 MiB of programs and tables")),
            false => Ok(Candidate::new(path.clone(), source.as_ref().ok())),
        }
    };
    brains.iter().map(candidate).collect()
}

/// The files that are neither modules nor tables that were built from another.
fn programs(files: &[Candidate]) -> Vec<PathBuf> {
    let uses = Uses::among(files);
    let mut programs = Vec::from_iter(files.iter().filter(|file| uses.has_commands(file)));
    // If all are used, they form a cycle, which is theirs to report.
    if programs.iter().any(|file| !uses.is_used(file)) {
        programs.retain(|file| !uses.is_used(file));
    }
    let sources: HashSet<_> =
        programs.iter().filter(|file| file.kind != FileKind::Table).map(|file| stem(&file.path)).collect();
    programs.retain(|file| file.kind != FileKind::Table || !sources.contains(&stem(&file.path)));
    programs.iter().map(|file| file.path.clone()).collect()
}

/// The `main.ant` at the top of a project that was packed inside a folder of its own.
fn main_of(programs: &[PathBuf]) -> Option<PathBuf> {
    let holds_all =
        |main: &&PathBuf| main.parent().is_some_and(|top| programs.iter().all(|path| path.starts_with(top)));
    let mut mains = programs.iter().filter(|path| is_main(path)).filter(holds_all);
    mains.next().filter(|_| mains.next().is_none()).cloned()
}

fn is_main(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("main.ant"))
}

/// `colony`, for `colony.ant`, `Colony.brain` and `colony.ant.brain`.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.trim_end_matches(".ant").to_owned()
}
