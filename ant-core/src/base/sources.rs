//! Every file of one program.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::collections::Map;
use super::loader::{LoadError, LoadFailure, Loader, Request};
use super::source::{Source, SourceKey};
use super::span::{FileId, Span};

/// The file, line and column at which a span starts. It displays as `file:line:column`.
#[non_exhaustive]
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

/// Every file that one compilation read. Index it with the `file` of a [`Span`]; file 0 is the main file.
///
/// ```
/// # use ant_core as ant_lang;
/// let report = ant_lang::compile("move; mark 6").unwrap_err();
/// let span = report.diagnostics[0].span;
/// assert_eq!(report.sources.text(span), "6");
/// assert_eq!(report.sources.locate(span).to_string(), "<source>:1:12");
/// ```
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<Source>,
    /// This is boxed because a `Report` holds a `Sources`, and is returned in an `Err`, which should be small.
    loads: Box<LoadResults>,
}

/// The results of the requests to the loader. A [`Request`] is the file or module that one `use` imports.
#[derive(Clone, Debug, Default)]
struct LoadResults {
    /// For each file, the file that each of its requests led to.
    uses: Vec<Map<Request, FileId>>,
    failures: Vec<LoadFailure>,
}

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> FileId {
        self.files.push(source);
        self.loads.uses.push(Map::default());
        self.files.len() as FileId - 1
    }

    pub(crate) fn record_use(&mut self, importer: FileId, request: Request, used: FileId) {
        self.loads.uses[importer as usize].insert(request, used);
    }

    pub(crate) fn record_failure(&mut self, failure: LoadFailure) {
        self.loads.failures.push(failure);
    }

    /// Returns the file that a `use` in `importer` resolved to, if it has been loaded.
    pub(crate) fn resolved_import(&self, importer: FileId, request: &Request) -> Option<FileId> {
        self.loads.uses[importer as usize].get(request).copied()
    }

    /// Returns the files, in the order of their ids.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// Returns each request of the file `importer` that the loader supplied, with the file that it led to.
    pub fn uses(&self, importer: FileId) -> impl Iterator<Item = (&Request, FileId)> {
        self.loads.uses[importer as usize].iter().map(|(request, used)| (request, *used))
    }

    /// Returns the requests that the loader did not supply, in the order in which they were made.
    pub fn failures(&self) -> &[LoadFailure] {
        &self.loads.failures
    }

    /// Returns the text that `span` covers.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text()[span.range()]
    }

    /// Returns the file, line and column at which `span` starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let source = &self[span.file];
        let line_prefix =
            self.text(Span { file: span.file, start: source.line_start(span.start), end: span.start });
        let column = line_prefix.chars().count() + 1;
        Location { file: source.name(), line: source.line_of(span.start), column }
    }

    /// Returns a loader that gives these files as they were read, and no others. With it, file 0 compiles again
    /// whatever has happened on the disk.
    pub fn snapshot(&self) -> Arc<dyn Loader> {
        let mut snapshot = Snapshot::default();
        for (importer, source) in (0..).zip(&self.files) {
            for (request, used) in self.uses(importer) {
                snapshot.insert(source, request.clone(), self[used].clone());
            }
        }
        Arc::new(snapshot)
    }
}

impl From<Source> for Sources {
    fn from(root: Source) -> Self {
        let mut sources = Sources { files: Vec::new(), loads: Box::default() };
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

/// A loader that replays recorded requests, and reads nothing.
#[derive(Default)]
pub(crate) struct Snapshot(Map<(SourceKey, Request), Source>);

impl Snapshot {
    pub fn insert(&mut self, importer: &Source, request: Request, used: Source) {
        self.0.insert((importer.key(), request), used);
    }
}

impl Loader for Snapshot {
    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        match (self.0.get(&(importer.key(), request.clone())), request) {
            (Some(used), _) => Ok(used.clone()),
            // This is the default `read`, which touches no disk and always fails with "not found".
            (None, Request::File(name)) => self.read(&importer.path_of_use(name)),
            (None, Request::Module(_)) => Err(LoadError::NoSuchModule),
        }
    }
}
