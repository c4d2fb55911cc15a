//! Places as an editor counts them.

use std::path::PathBuf;

use ant_core::Source;
use line_index::{LineCol, LineIndex, WideEncoding, WideLineCol};

/// A place between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From 0.
    pub line: u32,
    /// From 0, in UTF-16 code units.
    pub column: u32,
}

/// The text between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    /// Before its first character.
    pub start: Position,
    /// After its last.
    pub end: Position,
}

impl Range {
    /// Whether the two overlap or meet.
    pub fn touches(self, other: Range) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

/// A range in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file's [identity](crate::identify), or a name such as `std::walk`.
    pub path: PathBuf,
    /// Where in it.
    pub range: Range,
}

/// A replacement of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// What goes.
    pub location: Location,
    /// What takes its place, with the line ends of its file.
    pub text: String,
}

/// What a [`Source`] drops from an editor's text, and the editor still counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoding {
    byte_order_marks: u32,
    has_crlf: bool,
}

impl Encoding {
    pub fn of(text: &str) -> Self {
        Encoding {
            byte_order_marks: text.chars().take_while(|&char| char == '\u{feff}').count() as u32,
            has_crlf: text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')),
        }
    }

    pub fn restore_line_ends(self, text: &str) -> String {
        if self.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() }
    }
}

/// A source, with the way between its bytes and an editor's positions.
#[derive(Debug)]
pub(crate) struct Text {
    pub source: Source,
    pub encoding: Encoding,
    lines: LineIndex,
}

impl Text {
    pub fn new(source: Source, encoding: Encoding) -> Self {
        Text { lines: LineIndex::new(source.text()), source, encoding }
    }

    fn hidden_columns(&self, line: u32) -> u32 {
        if line == 0 { self.encoding.byte_order_marks } else { 0 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let place = self.lines.line_col((self.boundary(offset) as u32).into());
        let column = self.lines.to_wide(WideEncoding::Utf16, place).map_or(place.col, |wide| wide.col);
        Position { line: place.line, column: column + self.hidden_columns(place.line) }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, column }: Position) -> usize {
        let text = self.source.text();
        let Some(bytes) = self.lines.line(line) else { return text.len() };
        let length = text[bytes].trim_end_matches('\n').len() as u32;
        let wide = WideLineCol { line, col: column.saturating_sub(self.hidden_columns(line)).min(length) };
        let column = self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(length, |LineCol { col, .. }| col);
        self.boundary(usize::from(bytes.start()) + column.min(length) as usize)
    }

    fn boundary(&self, offset: usize) -> usize {
        let text = self.source.text();
        (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
    }
}
