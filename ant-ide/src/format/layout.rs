//! Where the lines of a program may break, and where they must.

use std::iter::Peekable;
use std::mem::take;
use std::vec::IntoIter;

use ant_core::Source;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::TokenKind::{self, *};
use pretty::DocAllocator;

use super::gaps::{Docs, Place};
use super::page::Doc;
use super::shapes::{Ending, Shape, ShapeKind, shapes};
use super::spacing::Spacing;
use super::words::{Gap, Word, words};

const INDENT: isize = 4;

/// A reader of the words of a program that has no errors. It takes each once, in order.
pub struct Layout<'a> {
    docs: Docs<'a>,
    words: Vec<Word<'a>>,
    at: usize,
    shapes: Peekable<IntoIter<Shape>>,
}

/// A command, an arm, or an element of a list.
struct Item<'a> {
    gap: Gap<'a>,
    doc: Doc<'a>,
    first: TokenKind,
    /// Whether it is a name or a number, with any sign.
    is_atom: bool,
    /// The comments between it and its `;` or `,`.
    tail: Gap<'a>,
    ending: Ending,
}

/// What a pair of brackets holds.
struct Items<'a> {
    items: Vec<Item<'a>>,
    last_gap: Gap<'a>,
}

impl<'a> Items<'a> {
    fn gaps(&self) -> impl Iterator<Item = &Gap<'a>> {
        self.items.iter().flat_map(|item| [&item.gap, &item.tail]).chain([&self.last_gap])
    }

    fn has_comments(&self) -> bool {
        self.gaps().any(|gap| !gap.comments.is_empty())
    }

    fn starts_with_break(&self) -> bool {
        self.items.first().is_some_and(|item| item.gap.has_break())
    }

    /// Whether parentheses stay on the lines of what they hold, as in `twice({` and `})`.
    fn are_hugged(&self) -> bool {
        let can_be = match &self.items[..] {
            [only] if only.is_atom => return !self.has_comments(),
            [only] => only.first == OpenBracket || only.first == Match || opens_block(only.first),
            items => items.iter().any(|item| opens_block(item.first)),
        };
        can_be && !self.starts_with_break() && !self.has_comments()
    }
}

/// What stands between the items in a pair of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// A line break.
    Lines,
    /// Spaces if all fits on a line, and otherwise line breaks.
    Either,
    /// Spaces while the line has room.
    Fill,
    /// The same, and the author's line breaks, as between the rows of a table.
    Rows,
    /// A space.
    Spaces,
}

fn opens_block(kind: TokenKind) -> bool {
    matches!(kind, OpenBrace | Do)
}

fn opens(kind: TokenKind) -> bool {
    opens_block(kind) || matches!(kind, OpenParen | OpenBracket | Settings)
}

fn closes(kind: TokenKind) -> bool {
    matches!(kind, CloseBrace | Done | CloseParen | CloseBracket | End)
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
        self.join(items, Flow::Lines, self.docs.hardline())
    }

    /// The inside of a macro, which is laid out as that of a block is.
    pub fn macro_body(mut self, is_padded: bool) -> Doc<'a> {
        let items = self.items(false);
        self.block(items, is_padded)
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

    /// The words before the byte `end`, or without one, before the next `,`. In a compound, they are its own words.
    fn phrase(&mut self, end: Option<u32>, is_compound: bool) -> Doc<'a> {
        let (docs, mut spacing) = (self.docs, Spacing::default());
        let mut doc = docs.nil();
        let mut has_space = false;
        while !closes(self.next().kind)
            && end.map_or(self.next().kind != Comma, |end| self.next().start < end)
        {
            let (kind, wants_space) =
                (self.next().kind, spacing.wants_space(self.next()) && !take(&mut has_space));
            let gap = self.take_gap();
            let space = if wants_space || !gap.comments.is_empty() { docs.space() } else { docs.nil() };
            let mut piece = docs.gap(&gap, space, Place::InsideItem);
            if kind == Else && gap.has_break() {
                piece += docs.force_break();
            }
            piece += match self.take_shape() {
                Some(Shape { kind: ShapeKind::Chain(ends), .. }) => {
                    let chain = self.chain(&ends);
                    // After a condition of several lines, the `{` has a line of its own.
                    let next = self.next();
                    has_space = is_compound
                        && (opens_block(next.kind) || next.kind == Then)
                        && next.gap.comments.is_empty();
                    if has_space { chain + docs.line() } else { chain }.group()
                }
                Some(compound) => self.phrase(Some(compound.span.end), true).group(),
                None if opens_block(kind) && is_compound => self.braces(),
                None if opens_block(kind) => self.braces().group(),
                None if opens(kind) => self.brackets(spacing.expects_arguments()).group(),
                None => self.take_word(),
            };
            let is_continuation = gap.has_break()
                && !gap.comments.is_empty()
                && !opens_block(kind)
                && !matches!(kind, Then | Else);
            doc += if is_continuation { piece.nest(INDENT) } else { piece };
            let last = &self.words[self.at - 1];
            spacing.pass(last.kind, last.text);
        }
        doc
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
        let is_import = before(1) == Some(ColonColon);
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
        self.join(items, flow, if is_padded { docs.line() } else { docs.line_() }).nest(INDENT)
    }

    /// `( ... )` or `[ ... ]`. They stay broken if the first was the last word of its line.
    fn brackets(&mut self, are_arguments: bool) -> Doc<'a> {
        let (docs, kind) = (self.docs, self.next().kind);
        let (opening, items) = (self.take_word(), self.items(are_arguments && kind == OpenParen));
        let is_table = kind == OpenBracket && items.items.iter().all(|item| item.is_atom);
        let inside = if items.are_hugged() || items.items.is_empty() && !items.has_comments() {
            self.join(items, Flow::Spaces, docs.nil())
        } else {
            let flow = match (is_table, items.starts_with_break()) {
                (true, true) => Flow::Rows,
                (true, false) => Flow::Fill,
                (false, true) => Flow::Lines,
                (false, false) => Flow::Either,
            };
            self.join(items, flow, docs.line_()).nest(INDENT)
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

    /// The items with their separators, and `edge` before the first and after the last.
    fn join(&self, items: Items<'a>, flow: Flow, edge: Doc<'a>) -> Doc<'a> {
        let docs = self.docs;
        let mut doc = if matches!(flow, Flow::Lines | Flow::Rows) { docs.force_break() } else { docs.nil() };
        let is_empty = items.items.is_empty();
        let mut rest = items.items.into_iter().enumerate().peekable();
        while let Some((index, item)) = rest.next() {
            let (space, place) = match flow {
                _ if index == 0 => (edge.clone(), Place::BeforeFirstItem),
                Flow::Rows if item.gap.breaks > 0 => (docs.hardline(), Place::BetweenItems),
                Flow::Rows | Flow::Fill => (docs.softline(), Place::BetweenItems),
                Flow::Lines | Flow::Either => (docs.line(), Place::BetweenItems),
                Flow::Spaces => (docs.space(), Place::InsideItem),
            };
            let (broken, flat) = separators(item.ending, rest.peek().map(|(_, next)| next.first));
            let separator = docs.text(if flow == Flow::Spaces { flat } else { broken }).flat_alt(flat);
            doc += docs.gap(&item.gap, space, place) + item.doc + docs.inline(&item.tail) + separator;
        }
        let mut last_gap = items.last_gap;
        if let Some(comment) = last_gap.comments.first_mut().filter(|_| is_empty) {
            comment.breaks = comment.breaks.min(1);
        }
        doc + docs.gap(&last_gap, edge, Place::AfterLastItem)
    }
}

/// What follows an item if the items are on several lines, and if they are on one. `next` starts the next item.
fn separators(ending: Ending, next: Option<TokenKind>) -> (&'static str, &'static str) {
    match (ending, next) {
        // Without its `;`, a block would seem to belong to the command before.
        (Ending::Declaration, _) | (Ending::Command, Some(_)) | (Ending::BlockCommand, Some(OpenBrace)) => {
            (";", ";")
        }
        (Ending::BlockCommand, Some(_)) => ("", ";"),
        (Ending::Element, Some(_)) | (Ending::Comma, _) => (",", ","),
        (Ending::Element, None) => (",", ""),
        (Ending::BlockArm, Some(_)) => ("", ","),
        (Ending::Command | Ending::BlockCommand | Ending::BlockArm, None) | (Ending::Nothing, _) => ("", ""),
    }
}
