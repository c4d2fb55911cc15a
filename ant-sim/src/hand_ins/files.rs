//! The files of a hand-in, and which of them use which.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_core::{FileKind, Outline, Source};

use crate::label;

/// Returns whether a name is hidden, or is the folder of metadata that macOS adds to archives.
pub(super) fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub(super) fn is_brain(path: &Path) -> bool {
    has_extension(path, &["ant", "brain"])
}

pub(super) fn is_archive(path: &Path) -> bool {
    has_extension(path, &["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar"])
}

/// A file that is named `.ant` or `.brain`, and so may be an entry.
pub(super) struct Candidate {
    pub path: PathBuf,
    pub kind: FileKind,
    pub has_syntax_errors: bool,
    /// Whether the file only overrides the functions of a program that it includes.
    is_variant: bool,
    /// `path` with its links resolved and its accents composed.
    real_path: PathBuf,
    /// The files that it uses, in the same form.
    uses: Vec<PathBuf>,
}

impl Candidate {
    /// Outlines a file. A file without a `source` could not be read. It counts as a program, so that the attempt
    /// to load it reports why.
    pub fn new(path: PathBuf, source: Option<&Source>) -> Self {
        let Some(source) = source else {
            return Candidate {
                real_path: path.clone(),
                path,
                kind: FileKind::Program,
                has_syntax_errors: false,
                is_variant: false,
                uses: Vec::new(),
            };
        };
        // A `use` finds its file with either encoding of an accent.
        let resolve = |path: &PathBuf| PathBuf::from(label::composed(&label::name_of(&identify(path))));
        let outline = Outline::of(source);
        // A file of tests uses the program that it tests, and must not take its place as the entry.
        let uses = if outline.is_test_file { Vec::new() } else { outline.uses.iter().map(resolve).collect() };
        Candidate {
            real_path: resolve(&path),
            path,
            kind: outline.kind,
            has_syntax_errors: outline.has_syntax_errors,
            is_variant: outline.is_variant,
            uses,
        }
    }
}

/// What the `use` lines of a set of files tell about each of them.
pub(super) struct UseGraph<'a> {
    used: HashSet<&'a Path>,
    /// The files that are used by a file that is not a variant.
    parts: HashSet<&'a Path>,
    without_commands: HashSet<&'a Path>,
}

impl<'a> UseGraph<'a> {
    pub fn new(files: &'a [Candidate]) -> Self {
        let mut users = HashMap::<&Path, Vec<&Path>>::new();
        let mut parts = HashSet::new();
        for file in files {
            for used in file.uses.iter().filter(|used| **used != file.real_path) {
                users.entry(used).or_default().push(&file.real_path);
                if !file.is_variant {
                    parts.insert(used.as_path());
                }
            }
        }
        let modules = files.iter().filter(|file| file.kind == FileKind::Module);
        let mut without_commands: HashSet<&Path> = modules.map(|file| &*file.real_path).collect();
        // Commands pass from a used file to its users. A file outside the set is assumed to have commands.
        let mut pending: Vec<&Path> =
            users.keys().copied().filter(|used| !without_commands.contains(used)).collect();
        while let Some(used) = pending.pop() {
            for user in users.get(used).into_iter().flatten() {
                if without_commands.remove(user) {
                    pending.push(user);
                }
            }
        }
        UseGraph { used: users.into_keys().collect(), parts, without_commands }
    }

    /// Returns whether another file of the set uses `file`.
    pub fn is_used(&self, file: &Candidate) -> bool {
        self.used.contains(&*file.real_path)
    }

    /// Returns whether `file` is only a part of another file's program. A program that has a variant is still whole,
    /// and its team may have meant either.
    pub fn is_part(&self, file: &Candidate) -> bool {
        self.parts.contains(&*file.real_path)
    }

    /// Returns whether `file` has commands, or gets some from a file that it uses.
    pub fn has_commands(&self, file: &Candidate) -> bool {
        !self.without_commands.contains(&*file.real_path)
    }
}
