//! One input text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The largest input that is read, in bytes: a source, a table or a world.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A named text: a program, a table or a world. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    path: Option<PathBuf>,
    identity: Option<PathBuf>,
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

    /// Reads a file. A `use "..."` in it finds files beside it.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Source::from_reader(path.display().to_string(), File::open(path)?)?.at(path))
    }

    /// Says which file the text comes from, so that a `use "..."` in it finds files beside that one.
    pub fn at(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let identity = path.canonicalize().ok();
        self.placed(path, identity)
    }

    /// The same without a look at the disk. Two sources with one `identity` are one file, which is loaded once.
    pub fn placed(self, path: impl Into<PathBuf>, identity: Option<PathBuf>) -> Self {
        Source { path: Some(path.into()), identity, ..self }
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
