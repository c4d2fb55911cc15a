//! Positions as an editor counts them, and their conversion to and from byte offsets.

use std::path::PathBuf;
use std::sync::Arc;

use ant_core::Source;
use line_index::{LineCol, LineIndex, WideEncoding, WideLineCol};

/// A place between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, counted from 0.
    pub line: u32,
    /// The column, counted from 0 in UTF-16 code units.
    pub column: u32,
}

/// The text between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    /// The position before the first character.
    pub start: Position,
    /// The position after the last character.
    pub end: Position,
}

impl Range {
    /// Returns whether the two ranges overlap or meet.
    pub fn touches(self, other: Range) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

/// A range in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file's [canonical path](crate::canonical_path), or a virtual path such as `std::walk`.
    pub path: PathBuf,
    /// The range within the file.
    pub range: Range,
}

/// A replacement of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The text to replace.
    pub location: Location,
    /// The new text, with the kind of line end that the file uses.
    pub text: String,
}

/// The details of an editor's text that a [`Source`] drops: byte order marks, which the editor counts as columns, and
/// CRLF line ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextFormat {
    byte_order_marks: u32,
    has_crlf: bool,
}

impl TextFormat {
    pub fn of(text: &str) -> Self {
        TextFormat {
            byte_order_marks: text.chars().take_while(|&char| char == '\u{feff}').count() as u32,
            has_crlf: text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')),
        }
    }

    pub fn restore_line_ends(self, text: &str) -> String {
        if self.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() }
    }
}

/// A source with an index of its lines, which converts between byte offsets and an editor's positions.
#[derive(Debug)]
pub(crate) struct IndexedSource {
    pub source: Source,
    pub format: TextFormat,
    lines: Arc<LineIndex>,
}

impl IndexedSource {
    pub fn new(source: Source, format: TextFormat) -> Self {
        IndexedSource { lines: Arc::new(LineIndex::new(source.text())), source, format }
    }

    /// Indexes `source` at no cost, if it shares its text with this source, as an excerpt does.
    pub fn share_with(&self, source: &Source) -> Option<Self> {
        let is_shared = source.text().as_ptr() == self.source.text().as_ptr();
        is_shared.then(|| IndexedSource {
            source: source.clone(),
            format: self.format,
            lines: Arc::clone(&self.lines),
        })
    }

    /// Returns how many columns of a line are byte order marks, which the editor counts and the source has dropped.
    fn bom_columns(&self, line: u32) -> u32 {
        if line == 0 { self.format.byte_order_marks } else { 0 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let place = self.lines.line_col((self.floor_char_boundary(offset) as u32).into());
        let column = self.lines.to_wide(WideEncoding::Utf16, place).map_or(place.col, |wide| wide.col);
        Position { line: place.line, column: column + self.bom_columns(place.line) }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// Returns the byte offset of a position. A position past the end of its line or of the text stands for that end.
    pub fn offset(&self, Position { line, column }: Position) -> usize {
        let text = self.source.text();
        let Some(bytes) = self.lines.line(line) else { return text.len() };
        // The index of an excerpt also has the lines that follow the excerpt.
        let line_start = usize::from(bytes.start());
        let Some(line_text) = text.get(line_start..text.len().min(bytes.end().into())) else {
            return text.len();
        };
        let line_bytes = line_text.trim_end_matches('\n').len() as u32;
        // A line has no more UTF-16 code units than bytes, so its length in bytes is an upper bound for the column.
        // The bound only keeps the conversion from overflowing. The exact limit is applied to the result.
        let utf16_column = column.saturating_sub(self.bom_columns(line)).min(line_bytes);
        let converted = self.lines.to_utf8(WideEncoding::Utf16, WideLineCol { line, col: utf16_column });
        let byte_column = converted.map_or(line_bytes, |LineCol { col, .. }| col.min(line_bytes));
        self.floor_char_boundary(line_start + byte_column as usize)
    }

    fn floor_char_boundary(&self, offset: usize) -> usize {
        let text = self.source.text();
        (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
    }
}
