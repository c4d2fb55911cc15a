//! Lays out the gaps between tokens, which hold the comments and blank lines.

use pretty::{Arena, DocAllocator};

use super::render::{Doc, LineAnnotation};
use super::tokens::{Comment, Gap};

/// Where a gap lies relative to the items in a pair of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GapPosition {
    BeforeFirstItem,
    BetweenItems,
    AfterLastItem,
    InsideItem,
    InsideEmptyBrackets,
}

/// Creates the documents of the `pretty` crate for single tokens, comments and gaps.
#[derive(Clone, Copy)]
pub struct DocFactory<'a>(pub &'a Arena<'a, LineAnnotation<'a>>);

impl<'a> std::ops::Deref for DocFactory<'a> {
    type Target = &'a Arena<'a, LineAnnotation<'a>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a> DocFactory<'a> {
    /// Returns a document that prints nothing, and forces every enclosing group onto several lines.
    pub fn force_break(self) -> Doc<'a> {
        self.nil().flat_alt(self.hardline())
    }

    /// Returns the document for a token or a comment. Any lines after its first keep their indentation.
    pub fn verbatim(self, text: &'a str) -> Doc<'a> {
        let Some((first, rest)) = text.split_once('\n') else { return self.text(text) };
        let rest =
            rest.split('\n').map(|line| self.hardline() + self.text(line).annotate(LineAnnotation::Verbatim));
        self.text(first) + self.concat(rest).nest(isize::MIN)
    }

    /// Returns the document for a comment that has its lines to itself. All its lines are indented by the same amount,
    /// unless one of them starts to the left of the first.
    fn indented(self, comment: &Comment<'a>) -> Doc<'a> {
        let mut lines = Vec::new();
        for (index, line) in comment.text.split('\n').enumerate() {
            match line.strip_prefix(comment.indent) {
                _ if index == 0 => lines.push(line),
                Some(unindented) => lines.push(unindented),
                None if line.trim().is_empty() => lines.push(""),
                None => return self.verbatim(comment.text),
            }
        }
        self.intersperse(lines, self.hardline())
    }

    /// Returns the comments of a gap that has no line break, each after a space.
    pub fn inline(self, gap: &Gap<'a>) -> Doc<'a> {
        self.concat(gap.comments.iter().map(|comment| self.space() + self.verbatim(comment.text)))
    }

    /// Returns the document for a gap. That is just `space`, unless the gap has comments, or a blank line between
    /// items.
    pub fn gap(self, gap: &Gap<'a>, space: Doc<'a>, position: GapPosition) -> Doc<'a> {
        let breaks = |count: usize, may_be_blank: bool| match count {
            0 => self.space(),
            2.. if may_be_blank && position != GapPosition::InsideItem => self.hardline() + self.hardline(),
            _ => self.hardline(),
        };
        if gap.comments.is_empty() {
            return if position == GapPosition::BetweenItems && gap.breaks > 1 {
                breaks(2, true)
            } else {
                space
            };
        }
        if !gap.has_break() {
            let comments =
                self.intersperse(gap.comments.iter().map(|comment| self.verbatim(comment.text)), " ");
            return match position {
                GapPosition::AfterLastItem => self.space() + comments + space,
                GapPosition::InsideEmptyBrackets => space.clone() + comments + space,
                _ => space + comments + " ",
            };
        }
        let is_first = matches!(position, GapPosition::BeforeFirstItem | GapPosition::InsideEmptyBrackets);
        let is_last = matches!(position, GapPosition::AfterLastItem | GapPosition::InsideEmptyBrackets);
        let comments = gap.comments.iter().enumerate().map(|(index, comment)| {
            let breaks_after = gap.comments.get(index + 1).map_or(gap.breaks, |next| next.breaks);
            let before = breaks(comment.breaks, index > 0 || !is_first);
            match (comment.breaks, breaks_after) {
                (0, _) if comment.ends_line() => self.nil().annotate(LineAnnotation::Comment(comment.text)),
                (1.., 1..) => before + self.indented(comment),
                _ => before + self.verbatim(comment.text),
            }
        });
        self.concat(comments) + if is_last { self.hardline() } else { breaks(gap.breaks, true) }
    }
}
