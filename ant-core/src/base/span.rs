//! Ranges of bytes in the source text.

use std::ops::Range;

/// The index of a file in [`Sources`](crate::Sources).
pub type FileId = u32;

/// A range of bytes in one file. [`Sources`](crate::Sources) gives its text, line and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    /// The index of the file in its [`Sources`](crate::Sources).
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just after the last byte.
    pub end: u32,
}

impl Span {
    /// Creates the span of the bytes `range` of a file.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    /// Returns the span from the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// Returns the range of bytes, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the empty span at the start of this span.
    pub fn before(self) -> Span {
        Span { end: self.start, ..self }
    }

    /// Returns the empty span at the end of this span.
    pub fn after(self) -> Span {
        Span { start: self.end, ..self }
    }

    /// Returns whether `inner` lies within this span. An empty span at either edge counts as within it.
    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}
