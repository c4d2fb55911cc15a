//! Input text, and places in it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The largest input that is read, in bytes: a source, a table or a world.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A named text: a program, a table or a world. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    path: Option<PathBuf>,
    text: Arc<str>,
    line_starts: Arc<[u32]>,
}

impl Source {
    /// A text that messages call `name`. A byte order mark is dropped, and CRLF and CR become LF.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        Source { name: name.into(), path: None, text: text.into(), line_starts }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. Other bytes, as in a Latin-1 comment, become U+FFFD.
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 16 MiB"));
        }
        Ok(Source::new(name, &encoding_rs::UTF_8.decode(&bytes).0))
    }

    /// Reads a file. A `use "..."` in it finds files beside it.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Source::from_reader(path.display().to_string(), File::open(path)?)?.at(path))
    }

    /// Says which file the text comes from, so that a `use "..."` in it finds files beside that one.
    pub fn at(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it comes from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The text, with LF line ends. A [`Span`] counts its bytes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }
}

/// The index of a file in [`Sources`].
pub type FileId = u32;

/// A run of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of a file.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// The bytes, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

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
pub struct Sources(Vec<Source>);

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        self.0.len() as FileId - 1
    }

    /// The files, in the order of their ids.
    pub fn files(&self) -> &[Source] {
        &self.0
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }

    /// Where a span starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let source = &self[span.file];
        let line = source.line_of(span.start);
        let before = &source.text[source.line_starts[line - 1] as usize..span.start as usize];
        Location { file: &source.name, line, column: before.chars().count() + 1 }
    }
}

impl From<Source> for Sources {
    fn from(root: Source) -> Self {
        Sources(vec![root])
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file as usize]
    }
}
