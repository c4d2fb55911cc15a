//! The files of a hand-in, and which of them use which.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ant_core::{FileKind, Outline, Source};

/// What systems and archivers leave in a folder unasked.
pub(super) fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

pub(super) fn is_brain(path: &Path) -> bool {
    has_extension(path, &["ant", "brain"])
}

pub(super) fn is_archive(path: &Path) -> bool {
    has_extension(path, &["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar"])
}

/// A file that is named like a brain.
pub(super) struct Candidate {
    pub path: PathBuf,
    pub kind: FileKind,
    /// These two have their links resolved.
    real: PathBuf,
    uses: Vec<PathBuf>,
}

impl Candidate {
    /// One that could not be read counts as a program, so that loading it says why.
    pub fn new(path: PathBuf, source: Option<&Source>) -> Self {
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let (kind, uses) = match source.map(Outline::of) {
            Some(outline) => (outline.kind, outline.uses.iter().map(real).collect()),
            None => (FileKind::Program, Vec::new()),
        };
        Candidate { real: source.map_or(path.clone(), |_| real(&path)), path, kind, uses }
    }
}

/// How some files stand to one another.
pub(super) struct Uses<'a> {
    used: HashSet<&'a Path>,
    without_commands: HashSet<&'a Path>,
}

impl<'a> Uses<'a> {
    pub fn among(files: &'a [Candidate]) -> Self {
        let mut users = HashMap::<&Path, Vec<&Path>>::new();
        for file in files {
            for used in file.uses.iter().filter(|used| **used != file.real) {
                users.entry(used).or_default().push(&file.real);
            }
        }
        let modules = files.iter().filter(|file| file.kind == FileKind::Module);
        let mut without_commands: HashSet<&Path> = modules.map(|file| &*file.real).collect();
        // A file from elsewhere is taken to have commands.
        let mut pending =
            Vec::from_iter(users.keys().copied().filter(|used| !without_commands.contains(used)));
        while let Some(used) = pending.pop() {
            pending
                .extend(users.get(used).into_iter().flatten().filter(|user| without_commands.remove(*user)));
        }
        Uses { used: users.into_keys().collect(), without_commands }
    }

    pub fn is_used(&self, file: &Candidate) -> bool {
        self.used.contains(&*file.real)
    }

    /// Whether it has commands, or gets some from a file that it uses.
    pub fn has_commands(&self, file: &Candidate) -> bool {
        !self.without_commands.contains(&*file.real)
    }
}
