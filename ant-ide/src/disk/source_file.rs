//! A program's file as it is on the disk, and edits that change no other byte of that file.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::PathBuf;

use ant_core::Source;
use ant_core::loader::canonicalize;

use super::bytes::{characters, encode, encoding_of, read_limited};
use super::replace::Replacement;
use crate::paths::is_rust;

pub(super) struct SourceFile {
    /// The text of the whole file. For a macro, this includes the Rust around the program.
    whole: Source,
    /// The path with links resolved, so that writing does not replace a link with a file.
    path: PathBuf,
    bytes: Vec<u8>,
}

impl SourceFile {
    /// Reads the file of `source`. Fails if the file cannot be written, or no longer contains the source's text.
    pub(super) fn open(source: &Source) -> io::Result<Self> {
        let path = source.path().filter(|path| path.is_file());
        let path = canonicalize(path.ok_or_else(|| io::Error::other("it is not a regular file"))?)?;
        let bytes = read_limited(File::open(&path)?)?;
        let file = SourceFile { whole: Source::from_reader("", &bytes[..])?, bytes, path };
        if !file.contains(source) {
            return Err(changed_error());
        }
        // Staging a replacement and dropping it makes a problem with writing show up now, and not after a long search.
        Replacement::stage(&file.path, &[])?;
        Ok(file)
    }

    fn contains(&self, source: &Source) -> bool {
        let whole = self.whole.text();
        let own = source.text();
        if !source.path().is_some_and(is_rust) {
            return own == whole;
        }
        // The Rust around an `ant!` may have changed, as long as the macro has not moved.
        whole.get(source.code_start()..own.len()) == Some(source.code())
    }

    /// Prepares to replace ranges of the source's text. The ranges must be in order, and must not start or end with a
    /// line end.
    pub(super) fn stage(&self, edits: &[(Range<usize>, String)]) -> io::Result<Replacement> {
        if read_limited(File::open(&self.path)?)? != self.bytes {
            return Err(changed_error());
        }
        Replacement::stage(&self.path, &edited(&self.bytes, self.whole.text(), edits))
    }
}

fn changed_error() -> io::Error {
    io::Error::other("it has changed since it was read")
}

/// Applies `edits`, whose ranges are in the decoded `text`, to the original `bytes`.
///
/// Apart from the byte order mark and line ends, `text` has one character for each character that `bytes` encode. So
/// counting the other characters maps a range of `text` to a range of `bytes`.
fn edited(bytes: &[u8], text: &str, edits: &[(Range<usize>, String)]) -> Vec<u8> {
    let encoding = encoding_of(bytes);
    let located = characters(bytes, encoding).scan(0, |end, (character, length)| {
        *end += length;
        Some((character, *end - length..*end))
    });
    let mut byte_ranges = located
        .skip_while(|(character, _)| *character == '\u{feff}')
        .filter(|(character, _)| !matches!(character, '\r' | '\n'))
        .map(|(_, range)| range);
    let count = |range: Range<usize>| text[range].chars().filter(|&character| character != '\n').count();

    let mut result = Vec::new();
    let mut bytes_done = 0;
    let mut text_done = 0;
    for (range, replacement) in edits {
        let replaced: Vec<_> =
            byte_ranges.by_ref().skip(count(text_done..range.start)).take(count(range.clone())).collect();
        result.extend(&bytes[bytes_done..replaced[0].start]);
        result.extend(encode(replacement, encoding));
        bytes_done = replaced[replaced.len() - 1].end;
        text_done = range.end;
    }
    result.extend(&bytes[bytes_done..]);
    result
}
