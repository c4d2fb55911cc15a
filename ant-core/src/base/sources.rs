//! Every file of one program.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::collections::Map;
use super::loader::{LoadError, LoadFailure, Loader, Request};
use super::source::{Source, SourceKey};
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

/// Every file that one compilation read. File 0 is the one that it was given.
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<Source>,
    /// The box keeps a `Report` small enough to return.
    answers: Box<Answers>,
}

/// What the loader answered.
#[derive(Clone, Debug, Default)]
struct Answers {
    /// For each file, where its requests led.
    uses: Vec<Map<Request, FileId>>,
    failures: Vec<LoadFailure>,
}

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> FileId {
        self.files.push(source);
        self.answers.uses.push(Map::default());
        self.files.len() as FileId - 1
    }

    pub(crate) fn record_use(&mut self, user: FileId, request: Request, used: FileId) {
        self.answers.uses[user as usize].insert(request, used);
    }

    pub(crate) fn record_failure(&mut self, failure: LoadFailure) {
        self.answers.failures.push(failure);
    }

    /// Returns the file that a request of `user` has led to, if it has been made.
    pub(crate) fn used_by(&self, user: FileId, request: &Request) -> Option<FileId> {
        self.answers.uses[user as usize].get(request).copied()
    }

    /// The files, in the order of their ids.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// Each request of a file that the loader supplied, and the file that it led to.
    pub fn uses(&self, user: FileId) -> impl Iterator<Item = (&Request, FileId)> {
        self.answers.uses[user as usize].iter().map(|(request, used)| (request, *used))
    }

    /// The requests that the loader did not supply, in the order in which they were made.
    pub fn failures(&self) -> &[LoadFailure] {
        &self.answers.failures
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

    /// Returns a loader that gives these files as they were read, and no others. With it, file 0 compiles again
    /// whatever has happened on the disk.
    pub fn snapshot(&self) -> Arc<dyn Loader> {
        let mut snapshot = Snapshot::default();
        for (user, source) in (0..).zip(&self.files) {
            for (request, used) in self.uses(user) {
                snapshot.insert(source, request.clone(), self[used].clone());
            }
        }
        Arc::new(snapshot)
    }
}

impl From<Source> for Sources {
    fn from(root: Source) -> Self {
        let mut sources = Sources { files: Vec::new(), answers: Box::default() };
        sources.add(root);
        sources
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.files[file as usize]
    }
}

/// A loader that repeats the answers that it was given.
#[derive(Default)]
pub(crate) struct Snapshot(Map<(SourceKey, Request), Source>);

impl Snapshot {
    pub fn insert(&mut self, user: &Source, request: Request, used: Source) {
        self.0.insert((user.key(), request), used);
    }
}

impl Loader for Snapshot {
    fn load(&self, user: &Source, request: &Request) -> Result<Source, LoadError> {
        match (self.0.get(&(user.key(), request.clone())), request) {
            (Some(used), _) => Ok(used.clone()),
            (None, Request::File(name)) => self.read(&user.beside(name)),
            (None, Request::Module(_)) => Err(LoadError::NoSuchModule),
        }
    }
}
