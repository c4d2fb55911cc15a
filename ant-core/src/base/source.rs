//! One input text.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The largest input that is read, in bytes: a source, a table or a world.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// What tells one source from another. A program loads each key once, however many `use`s lead to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKey {
    /// A whole file.
    File(PathBuf),
    /// One macro among several in a Rust file.
    Macro {
        /// The Rust file.
        file: PathBuf,
        /// The byte at which the macro's body starts.
        offset: usize,
    },
    /// The module of the standard library with this name.
    Standard(&'static str),
    /// A text that a loader keeps under a number of its own.
    Stored(u64),
}

/// A named text: a program, a table or a world. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    path: Option<PathBuf>,
    identity: Option<PathBuf>,
    key: Option<Arc<SourceKey>>,
    in_rust: bool,
    settings: Option<Arc<Source>>,
    text: Arc<str>,
    /// Found when a message first needs them.
    line_starts: Arc<OnceLock<Vec<u32>>>,
}

impl Source {
    /// A text that messages call `name`. A byte order mark is dropped, and CRLF and CR become LF.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            text.into()
        };
        Source {
            name: name.into(),
            path: None,
            identity: None,
            key: None,
            in_rust: false,
            settings: None,
            text,
            line_starts: Arc::default(),
        }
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

    /// Says which file the text comes from, as [`at`](Self::at) does but with no look at the disk. The `identity` is
    /// the path with every link resolved.
    pub fn placed(self, path: impl Into<PathBuf>, identity: Option<PathBuf>) -> Self {
        Source { path: Some(path.into()), identity, ..self }
    }

    /// Gives it a [key](Self::key) other than its path.
    pub fn with_key(self, key: SourceKey) -> Self {
        Source { key: Some(Arc::new(key)), ..self }
    }

    /// Says that the text is the inside of a macro, which rustc reads before the compiler does.
    pub fn in_rust(self) -> Self {
        Source { in_rust: true, ..self }
    }

    /// Attaches the rest of an `include_ant!`: a text such as `params(odds = 31), max_states = 20_000`.
    ///
    /// [`Options`](crate::Options) that are not at their defaults win over it.
    pub fn with_settings(self, settings: Source) -> Self {
        Source { settings: Some(Arc::new(settings)), ..self }
    }

    /// The text that [`with_settings`](Self::with_settings) attached.
    pub fn settings(&self) -> Option<&Source> {
        self.settings.as_deref()
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it comes from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What all the names of its file have in common: on a disk, the path with every link resolved.
    pub fn identity(&self) -> Option<&Path> {
        self.identity.as_deref()
    }

    /// What tells it from the other sources of a program. By default that is its identity, or else its path.
    pub fn key(&self) -> SourceKey {
        match &self.key {
            Some(key) => SourceKey::clone(key),
            None => SourceKey::File(without_dots(self.identity().or(self.path()).unwrap_or(Path::new("")))),
        }
    }

    /// Whether it has neither a path nor a key of its own.
    pub(crate) fn is_anonymous(&self) -> bool {
        self.path.is_none() && self.key.is_none()
    }

    /// The path of the file that `use "name"` means in it.
    pub fn beside(&self, name: &str) -> PathBuf {
        let path = self.path().and_then(Path::parent).unwrap_or(Path::new("")).join(name);
        // On a disk, a link can make `folder/..` any place, so there `..` is left for the system to follow.
        if self.identity.is_some() { path } else { without_dots(&path) }
    }

    /// Whether it is [the inside of a macro](Self::in_rust).
    pub fn is_in_rust(&self) -> bool {
        self.in_rust
    }

    /// The text, with LF line ends. A [`Span`](crate::Span) counts its bytes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The first byte of the line that holds a byte.
    pub fn line_start(&self, offset: u32) -> u32 {
        self.line_starts()[self.line_of(offset) - 1]
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            for (at, _) in self.text.match_indices('\n') {
                starts.push(at as u32 + 1);
            }
            starts
        })
    }
}

/// Removes each `.`, and each `..` with the name before it.
pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}
