//! The layout of comments and blank lines.

use pretty::{Arena, DocAllocator};

use super::page::{Doc, Note};
use super::words::{Comment, Gap};

/// Where a gap is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    BeforeFirstItem,
    BetweenItems,
    AfterLastItem,
    InsideItem,
    InsideEmptyBrackets,
}

/// Makes the small parts of a layout.
#[derive(Clone, Copy)]
pub struct Docs<'a>(pub &'a Arena<'a, Note<'a>>);

impl<'a> std::ops::Deref for Docs<'a> {
    type Target = &'a Arena<'a, Note<'a>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a> Docs<'a> {
    /// Nothing, but no group around it fits on a line.
    pub fn force_break(self) -> Doc<'a> {
        self.nil().flat_alt(self.hardline())
    }

    /// A word or a comment. Any lines after its first stay where they are.
    pub fn verbatim(self, text: &'a str) -> Doc<'a> {
        let Some((first, rest)) = text.split_once('\n') else { return self.text(text) };
        let rest = rest.split('\n').map(|line| self.hardline() + self.text(line).annotate(Note::Verbatim));
        self.text(first) + self.concat(rest).nest(isize::MIN)
    }

    /// A comment with lines of its own, which all move as its first does.
    fn indented(self, comment: &Comment<'a>) -> Doc<'a> {
        let mut lines = comment.text.split('\n');
        let first = lines.next();
        let rest =
            lines.map(|line| line.strip_prefix(comment.indent).or(line.trim().is_empty().then_some("")));
        match std::iter::once(first).chain(rest).collect::<Option<Vec<_>>>() {
            Some(lines) => self.intersperse(lines, self.hardline()),
            None => self.verbatim(comment.text),
        }
    }

    /// The comments of a gap with no line break, each after a space.
    pub fn inline(self, gap: &Gap<'a>) -> Doc<'a> {
        self.concat(gap.comments.iter().map(|comment| self.space() + self.verbatim(comment.text)))
    }

    /// A gap. It is just `space`, unless it holds comments, or a blank line between items.
    pub fn gap(self, gap: &Gap<'a>, space: Doc<'a>, place: Place) -> Doc<'a> {
        let breaks = |count: usize, may_be_blank: bool| match count {
            0 => self.space(),
            2.. if may_be_blank && place != Place::InsideItem => self.hardline() + self.hardline(),
            _ => self.hardline(),
        };
        if gap.comments.is_empty() {
            return if place == Place::BetweenItems && gap.breaks > 1 { breaks(2, true) } else { space };
        }
        if !gap.has_break() {
            let comments =
                self.intersperse(gap.comments.iter().map(|comment| self.verbatim(comment.text)), " ");
            return match place {
                Place::AfterLastItem => self.space() + comments + space,
                Place::InsideEmptyBrackets => space.clone() + comments + space,
                _ => space + comments + " ",
            };
        }
        let is_first = matches!(place, Place::BeforeFirstItem | Place::InsideEmptyBrackets);
        let is_last = matches!(place, Place::AfterLastItem | Place::InsideEmptyBrackets);
        let comments = gap.comments.iter().enumerate().map(|(index, comment)| {
            let breaks_after = gap.comments.get(index + 1).map_or(gap.breaks, |next| next.breaks);
            let before = breaks(comment.breaks, index > 0 || !is_first);
            match (comment.breaks, breaks_after) {
                (0, _) if comment.ends_line() => self.nil().annotate(Note::Comment(comment.text)),
                (1.., 1..) => before + self.indented(comment),
                _ => before + self.verbatim(comment.text),
            }
        });
        self.concat(comments) + if is_last { self.hardline() } else { breaks(gap.breaks, true) }
    }
}
