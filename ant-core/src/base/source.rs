//! One input text.

use std::io::{self, Read};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The largest input that is read, in bytes: a source, a table or a world.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The key that identifies a source. A program loads each key once, however many `use`s lead to it.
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
    /// A text that its loader identifies by a number, such as the hash that the macros give each module.
    Stored(u64),
    /// A text that has no path. Two such texts are one source only if they agree in both name and content.
    Text {
        /// The source's name.
        name: String,
        /// The source's text.
        text: Arc<str>,
    },
}

/// A named text: a program, a table or a world. Clones share the text.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::Source;
///
/// let source = Source::new("walk.ant", "move;\r\ndrop");
/// assert_eq!(source.name(), "walk.ant");
/// assert_eq!(source.text(), "move;\ndrop");
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    path: Option<PathBuf>,
    canonical_path: Option<PathBuf>,
    key: Option<Arc<SourceKey>>,
    in_rust: bool,
    exports_constants: bool,
    settings: Option<Arc<Source>>,
    text: Arc<str>,
    /// The bytes of `text` that are the source's code. Only an [excerpt](Self::excerpt) has fewer than all.
    code: Range<usize>,
    /// The offset of each line. They are computed when a message first needs them.
    line_starts: Arc<OnceLock<Vec<u32>>>,
}

impl Source {
    /// Creates a source that messages call `name`. A byte order mark is dropped, and CRLF and CR become LF.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text: Arc<str> = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            text.into()
        };
        Source {
            name: name.into(),
            path: None,
            canonical_path: None,
            key: None,
            in_rust: false,
            exports_constants: false,
            settings: None,
            code: 0..text.len(),
            text,
            line_starts: Arc::default(),
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. Other bytes, as in a Latin-1 comment, become U+FFFD.
    ///
    /// # Errors
    ///
    /// Fails if `reader` does, or if the text is larger than 16 MiB.
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 16 MiB"));
        }
        Ok(Source::new(name, &encoding_rs::UTF_8.decode(&bytes).0))
    }

    /// Sets the path of the file that the text comes from. Unlike [`at`](Self::at), this does not look at the
    /// disk, so the caller gives the file's [canonical path](Self::identity), if it has one.
    pub fn with_path(self, path: impl Into<PathBuf>, canonical_path: Option<PathBuf>) -> Self {
        Source { path: Some(path.into()), canonical_path, ..self }
    }

    /// Gives the source a [key](Self::key) other than its path. A loader needs this only for a text that is
    /// not a whole file.
    pub fn with_key(self, key: SourceKey) -> Self {
        Source { key: Some(Arc::new(key)), ..self }
    }

    /// Marks the text as the body of a Rust macro, so that it is split into tokens as rustc would split it.
    pub fn in_rust(self) -> Self {
        Source { in_rust: true, ..self }
    }

    /// Marks the text as a program of an `ant_program!`. Rust code can read its constants, so none is reported as
    /// unused.
    #[doc(hidden)]
    pub fn exporting_constants(self) -> Self {
        Source { exports_constants: true, ..self }
    }

    /// Returns whether Rust code [can read the program's constants](Self::exporting_constants).
    pub(crate) fn exports_constants(&self) -> bool {
        self.exports_constants
    }

    /// Returns a source whose [code](Self::code) is only these bytes, such as one macro of a Rust file. The two share
    /// their text, so they agree on every offset, line and column.
    ///
    /// # Panics
    ///
    /// Panics if `bytes` is not a range of whole characters of the text.
    pub fn excerpt(&self, bytes: Range<usize>) -> Self {
        assert!(self.text().get(bytes.clone()).is_some(), "{bytes:?} is not a part of the text");
        Source { code: bytes, ..self.clone() }
    }

    /// Attaches the settings of an `include_ant!`, a text such as `params(odds = 31), max_states = 20_000`.
    ///
    /// [`Options`](crate::Options) that differ from their defaults override these settings.
    pub fn with_settings(self, settings: Source) -> Self {
        Source { settings: Some(Arc::new(settings)), ..self }
    }

    /// Returns the text that [`with_settings`](Self::with_settings) attached.
    pub fn settings(&self) -> Option<&Source> {
        self.settings.as_deref()
    }

    /// Returns the name that messages use for this source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the path of the file that the text comes from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Returns the file's canonical path. It has every link resolved, so it is the same however the file was
    /// named. A text that is not on a disk has none.
    pub fn identity(&self) -> Option<&Path> {
        self.canonical_path.as_deref()
    }

    /// Returns the key that distinguishes this source from the others of a program. By default the key is its
    /// [canonical path](Self::identity), or else its path, or else its name and text.
    pub fn key(&self) -> SourceKey {
        match (&self.key, self.identity().or(self.path())) {
            (Some(key), _) => SourceKey::clone(key),
            (None, Some(path)) => SourceKey::File(without_dots(path)),
            (None, None) if self.code.len() < self.text.len() => {
                SourceKey::Text { name: self.name.clone(), text: self.code().into() }
            }
            (None, None) => SourceKey::Text { name: self.name.clone(), text: Arc::clone(&self.text) },
        }
    }

    /// Returns whether the source has neither a path nor a key of its own.
    pub(crate) fn is_anonymous(&self) -> bool {
        self.path.is_none() && self.key.is_none()
    }

    /// Returns the path of the file that `use "name"` refers to in this source.
    pub fn path_of_use(&self, name: &str) -> PathBuf {
        let path = self.path().and_then(Path::parent).unwrap_or(Path::new("")).join(name);
        // On a disk, `folder` may be a link, so that `folder/..` can be anywhere. The system must resolve it.
        if self.canonical_path.is_some() { path } else { without_dots(&path) }
    }

    /// Returns whether the text is [the body of a Rust macro](Self::in_rust).
    pub fn is_in_rust(&self) -> bool {
        self.in_rust
    }

    /// Returns the text, with LF line ends. A [`Span`](crate::Span) counts bytes of this text.
    ///
    /// The text of an [excerpt](Self::excerpt) is that of its file, up to the excerpt's end.
    pub fn text(&self) -> &str {
        &self.text[..self.code.end]
    }

    /// Returns the part of the text that is compiled, which is all of it unless this is an [excerpt](Self::excerpt).
    pub fn code(&self) -> &str {
        &self.text[self.code.clone()]
    }

    /// Returns the offset at which the [code](Self::code) starts in the text.
    pub fn code_start(&self) -> usize {
        self.code.start
    }

    /// Returns the number of the line that holds the byte at `offset`, counting from 1.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// Returns the offset of the start of the line that holds the byte at `offset`.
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
fn without_dots(path: &Path) -> PathBuf {
    let mut normalised = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normalised.file_name().is_some() => {
                normalised.pop();
            }
            _ => normalised.push(part),
        }
    }
    normalised
}
