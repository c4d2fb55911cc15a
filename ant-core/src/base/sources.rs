//! Every file of one program.

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::loader::Loader;
use super::map::Map;
use super::source::Source;
use super::span::{FileId, Span};

/// Where a span starts. It displays as `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Every file that one job read. File 0 is the one that it was given.
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<Source>,
    /// The file that each path led to. The box keeps a `Report` small enough to return.
    found: Box<Map<PathBuf, FileId>>,
}

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> FileId {
        self.files.push(source);
        self.files.len() as FileId - 1
    }

    pub(crate) fn record(&mut self, path: PathBuf, file: FileId) {
        self.found.insert(path, file);
    }

    pub(crate) fn found(&self, path: &Path) -> Option<FileId> {
        self.found.get(path).copied()
    }

    /// The files, in the order of their ids.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text()[span.range()]
    }

    /// Where a span starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let source = &self[span.file];
        let before = self.text(Span { start: source.line_start(span.start), ..span.before() });
        Location { file: source.name(), line: source.line_of(span.start), column: before.chars().count() + 1 }
    }

    /// A loader that gives these files as they were read, and no others. With it, file 0 compiles again
    /// whatever has happened on the disk.
    pub fn snapshot(&self) -> Loader {
        let sources = self.clone();
        Arc::new(move |path: &Path| match sources.found(path) {
            Some(file) => Ok(sources[file].clone()),
            None => Err(io::ErrorKind::NotFound.into()),
        })
    }
}

impl From<Source> for Sources {
    fn from(root: Source) -> Self {
        Sources { files: vec![root], found: Box::default() }
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.files[file as usize]
    }
}
