//! Where the lines of a program may break, and where they must.

use std::iter::Peekable;
use std::mem::take;
use std::vec::IntoIter;

use ant_core::Source;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::TokenKind::*;
use pretty::DocAllocator;

use super::gaps::{Docs, Place};
use super::items::{Flow, Item, Items};
use super::page::{Doc, INDENT};
use super::shapes::{Ending, Shape, ShapeKind, shapes};
use super::spacing::Spacing;
use super::words::{Gap, Word, closes, opens, opens_block, starts_branch, words};

/// A reader of the words of a program that has no errors. It takes each once, in order.
pub struct Layout<'a> {
    docs: Docs<'a>,
    words: Vec<Word<'a>>,
    at: usize,
    shapes: Peekable<IntoIter<Shape>>,
}

impl<'a> Layout<'a> {
    pub fn new(docs: Docs<'a>, source: &'a Source, file: &File) -> Self {
        Layout { docs, words: words(source, file), at: 0, shapes: shapes(file).into_iter().peekable() }
    }

    /// A whole file, which may start and end with a line break.
    pub fn file(mut self) -> Doc<'a> {
        let gap = &mut self.words[0].gap;
        if let Some(comment) = gap.comments.first_mut() {
            comment.breaks = 1;
        }
        let items = self.items(false);
        items.join(self.docs, Flow::Lines, self.docs.hardline())
    }

    /// The inside of a macro, which is laid out as that of a block is.
    pub fn macro_body(mut self) -> Doc<'a> {
        let items = self.items(false);
        self.block(items, true)
    }

    fn next(&self) -> &Word<'a> {
        &self.words[self.at]
    }

    fn take_gap(&mut self) -> Gap<'a> {
        take(&mut self.words[self.at].gap)
    }

    fn take_word(&mut self) -> Doc<'a> {
        self.at += 1;
        self.docs.verbatim(self.words[self.at - 1].text)
    }

    fn take_shape(&mut self) -> Option<Shape> {
        let start = self.next().start;
        self.shapes.next_if(|shape| shape.span.start == start)
    }

    fn is_before(&self, end: Option<u32>) -> bool {
        let next = self.next();
        !closes(next.kind) && end.map_or(next.kind != Comma, |end| next.start < end)
    }

    /// The words before the byte `end`, or else before the next `,`. A compound's blocks share its group.
    fn phrase(&mut self, end: Option<u32>, is_compound: bool) -> Doc<'a> {
        let (docs, mut spacing) = (self.docs, Spacing::default());
        let mut doc = docs.nil();
        let mut has_space = false;
        while self.is_before(end) {
            let kind = self.next().kind;
            let space = if take(&mut has_space) { docs.nil() } else { self.space(&spacing) };
            let gap = self.take_gap();
            let mut piece = docs.gap(&gap, space, Place::InsideItem);
            piece += match self.take_shape() {
                Some(Shape { kind: ShapeKind::Chain(ends), .. }) => {
                    let chain = self.chain(&ends);
                    // After a condition of several lines, the `{` has a line of its own.
                    has_space =
                        is_compound && starts_branch(self.next().kind) && self.next().gap.comments.is_empty();
                    if has_space { chain + docs.line() } else { chain }.group()
                }
                Some(compound) => self.phrase(Some(compound.span.end), true).group(),
                None if opens_block(kind) && is_compound => self.braces(),
                None if opens_block(kind) => self.braces().group(),
                None if opens(kind) => self.brackets(spacing.expects_arguments()).group(),
                None => self.take_word(),
            };
            let follows_comment_line = gap.has_break() && !gap.comments.is_empty();
            doc += if follows_comment_line && !starts_branch(kind) { piece.nest(INDENT) } else { piece };
            let last = &self.words[self.at - 1];
            spacing.pass(last.kind, last.text);
        }
        doc
    }

    /// What comes before the next word of a phrase.
    fn space(&self, spacing: &Spacing) -> Doc<'a> {
        let (docs, next) = (self.docs, self.next());
        let ahead = self.words[self.at..].iter().take(3).map(|word| word.kind);
        let is_spaced = spacing.wants_space(next);
        if next.gap.has_break() && next.kind == Else {
            docs.force_break() + docs.space()
        } else if next.gap.has_break() && !is_spaced && ahead.eq([OpenBracket, Name, CloseBracket]) {
            // This index may be an `[argument]` after a forgotten `;`, as the compiler says if the lines stay apart.
            docs.hardline()
        } else if is_spaced || !next.gap.comments.is_empty() {
            docs.space()
        } else {
            docs.nil()
        }
    }

    fn chain(&mut self, operand_ends: &[u32]) -> Doc<'a> {
        let docs = self.docs;
        let first = self.phrase(Some(operand_ends[0]), false);
        let mut rest = docs.nil();
        for &end in &operand_ends[1..] {
            rest += docs.gap(&self.take_gap(), docs.line(), Place::InsideItem) + self.take_word();
            rest +=
                docs.gap(&self.take_gap(), docs.space(), Place::InsideItem) + self.phrase(Some(end), false);
        }
        first + rest.nest(INDENT)
    }

    /// `{ ... }` or `do ... done`.
    fn braces(&mut self) -> Doc<'a> {
        let before = |distance| self.at.checked_sub(distance).map(|at: usize| self.words[at].kind);
        let is_import = matches!(before(1), Some(ColonColon | Use));
        let is_list = is_import || matches!(before(2), Some(Enum | Struct));
        let (opening, items) = (self.take_word(), self.items(is_list));
        opening + self.block(items, !is_import) + self.take_word()
    }

    /// A block that was written on several lines stays so.
    fn block(&self, items: Items<'a>, is_padded: bool) -> Doc<'a> {
        let docs = self.docs;
        if items.items.is_empty() && !items.has_comments() {
            return if is_padded { docs.space() } else { docs.nil() };
        }
        let flow = if items.gaps().any(Gap::has_break) { Flow::Lines } else { Flow::Either };
        items.join(docs, flow, if is_padded { docs.line() } else { docs.line_() }).nest(INDENT)
    }

    /// `( ... )` or `[ ... ]`. They stay broken if the first was the last word of its line.
    fn brackets(&mut self, are_arguments: bool) -> Doc<'a> {
        let (docs, kind) = (self.docs, self.next().kind);
        let (opening, items) = (self.take_word(), self.items(are_arguments && kind == OpenParen));
        let is_table = kind == OpenBracket && items.items.iter().all(|item| item.is_atom);
        let inside = if items.are_hugged() || items.items.is_empty() && !items.has_comments() {
            items.join(docs, Flow::Spaces, docs.nil())
        } else {
            let flow = match (is_table, items.starts_with_break()) {
                (true, true) => Flow::Rows,
                (true, false) => Flow::Fill,
                (false, true) => Flow::Lines,
                (false, false) => Flow::Either,
            };
            items.join(docs, flow, docs.line_()).nest(INDENT)
        };
        opening + inside + self.take_word()
    }

    /// All up to a closing bracket. Unless it `is_list`, a comma after a lone element may have a meaning.
    fn items(&mut self, is_list: bool) -> Items<'a> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            let mut gap = self.take_gap();
            let mut has_separator = false;
            while matches!(self.next().kind, Semicolon | Comma) {
                if let Some(last) = items.last_mut().filter(|_| !has_separator && !gap.has_break()) {
                    last.tail = take(&mut gap);
                }
                (self.at, has_separator) = (self.at + 1, true);
                gap.append(self.take_gap());
            }
            if !closes(self.next().kind) {
                items.push(self.item(gap));
                continue;
            }
            if let ([only @ Item { ending: Ending::Element, .. }], false) = (&mut items[..], is_list) {
                only.ending = if has_separator { Ending::Comma } else { Ending::Nothing };
            }
            return Items { items, last_gap: gap };
        }
    }

    fn item(&mut self, gap: Gap<'a>) -> Item<'a> {
        let (from, first, start) = (self.at, self.next().kind, self.next().start);
        let shape = self
            .shapes
            .next_if(|shape| shape.span.start == start && matches!(shape.kind, ShapeKind::Item(_)));
        let (end, ending) = match shape {
            Some(Shape { span, kind: ShapeKind::Item(ending) }) => (Some(span.end), ending),
            _ => (None, Ending::Element),
        };
        let doc = self.phrase(end, false);
        let own = &self.words[from..self.at];
        let is_atom = matches!(own, [_] | [Word { kind: Minus, .. }, _]);
        Item { gap, doc, first, is_atom, tail: Gap::default(), ending }
    }
}
