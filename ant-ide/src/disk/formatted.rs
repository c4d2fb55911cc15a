//! Formats the bytes of a file, and keeps their encoding.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use ant_core::Report;
use similar::TextDiff;

use super::bytes::{encode, encoding_of, read_limited};
use crate::format;

/// The reason why a file cannot be formatted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The file cannot be read, or is larger than [`MAX_SOURCE_BYTES`](ant_core::MAX_SOURCE_BYTES).
    #[error(transparent)]
    Read(#[from] io::Error),
    /// The formatter refuses the text, usually because of a syntax error.
    #[error(transparent)]
    Text(#[from] Report),
    /// The file needs formatting, but has bytes that cannot be decoded. Writing the text back would lose them.
    #[error("line {line} has bytes that are not {encoding}; save the file as UTF-8")]
    InvalidBytes {
        /// The first line with such bytes, counted from 1.
        line: usize,
        /// The name of the file's encoding.
        encoding: &'static str,
    },
}

/// The formatted content of a file, with the file's own encoding, byte order mark and line ends.
///
/// ```
/// use std::path::Path;
///
/// use ant_ide::disk::FormattedFile;
///
/// let formatted = FormattedFile::read(Path::new("spinner.ant"), &b"loop{turn Left}\r\n"[..])?;
/// assert!(formatted.is_changed());
/// assert_eq!(formatted.bytes(), b"loop { turn Left }\r\n");
/// # Ok::<(), ant_ide::disk::FormatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FormattedFile {
    old_text: String,
    new_text: String,
    new_bytes: Vec<u8>,
}

impl FormattedFile {
    /// Reads a file's content from `reader` and formats it. Pass the result to [`replace`](super::replace()) to
    /// write it.
    ///
    /// `name` is what errors call the file. If it ends in `.rs`, only the ant macros in the file are formatted.
    ///
    /// # Errors
    ///
    /// Fails if the content cannot be read, has a syntax error, or could not be written back without loss.
    pub fn read(name: &Path, reader: impl Read) -> Result<Self, FormatError> {
        let old_bytes = read_limited(reader)?;
        let encoding = encoding_of(&old_bytes);
        let (old_text, has_invalid_bytes) = encoding.decode_without_bom_handling(&old_bytes);
        let old_text = old_text.into_owned();
        let new_text = format::any_file(name, &old_text)?;
        if new_text == old_text {
            return Ok(FormattedFile { old_text, new_text, new_bytes: old_bytes });
        }
        if has_invalid_bytes {
            let valid_start = old_text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = valid_start.matches('\n').count() + 1;
            return Err(FormatError::InvalidBytes { line, encoding: encoding.name() });
        }
        let new_bytes = encode(&new_text, encoding);
        Ok(FormattedFile { old_text, new_text, new_bytes })
    }

    /// Returns whether formatting has changed anything.
    pub fn is_changed(&self) -> bool {
        self.new_text != self.old_text
    }

    /// Returns the formatted content.
    pub fn bytes(&self) -> &[u8] {
        &self.new_bytes
    }

    /// Returns the changes as a unified diff with `name` in its header. The diff is empty if nothing has changed.
    pub fn unified_diff(&self, name: &str) -> String {
        // Finding the shortest diff can take quadratic time, so after a second the search settles for a longer one.
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&self.old_text, &self.new_text);
        diff.unified_diff().header(name, name).to_string()
    }
}
