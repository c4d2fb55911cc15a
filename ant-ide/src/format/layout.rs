//! Turns a program's tokens into a document of the `pretty` crate, which says where lines may break and where they
//! must.

use std::iter::Peekable;
use std::mem::take;
use std::vec::IntoIter;

use ant_core::Source;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::TokenKind::*;
use pretty::DocAllocator;

use super::constructs::{Construct, ConstructKind, Terminator, constructs};
use super::gaps::{DocFactory, GapPosition};
use super::items::{Item, ItemLayout, Items};
use super::render::{Doc, INDENT};
use super::spacing::Spacing;
use super::tokens::{Gap, Token, closes, opens, opens_block, starts_branch, tokens};

/// A cursor over the tokens of a program that has no syntax errors. It consumes each token once, in order.
pub struct Layout<'a> {
    docs: DocFactory<'a>,
    tokens: Vec<Token<'a>>,
    /// The index of the next token.
    at: usize,
    constructs: Peekable<IntoIter<Construct>>,
}

impl<'a> Layout<'a> {
    pub fn new(docs: DocFactory<'a>, source: &'a Source, file: &File) -> Self {
        Layout {
            docs,
            tokens: tokens(source, file),
            at: 0,
            constructs: constructs(file).into_iter().peekable(),
        }
    }

    /// Lays out a whole file. The document may start and end with a line break.
    pub fn file(mut self) -> Doc<'a> {
        let gap = &mut self.tokens[0].gap;
        if let Some(comment) = gap.comments.first_mut() {
            comment.breaks = 1;
        }
        let items = self.items(false);
        items.join(self.docs, ItemLayout::Lines, self.docs.hardline())
    }

    /// Lays out the body of a macro like the inside of a block.
    pub fn macro_body(mut self) -> Doc<'a> {
        let items = self.items(false);
        self.block(items, true)
    }

    fn next(&self) -> &Token<'a> {
        &self.tokens[self.at]
    }

    fn take_gap(&mut self) -> Gap<'a> {
        take(&mut self.tokens[self.at].gap)
    }

    fn take_token(&mut self) -> Doc<'a> {
        self.at += 1;
        self.docs.verbatim(self.tokens[self.at - 1].text)
    }

    fn take_construct(&mut self) -> Option<Construct> {
        let start = self.next().start;
        self.constructs.next_if(|construct| construct.span.start == start)
    }

    /// Returns whether the next token belongs to the sequence that ends at `end`.
    fn is_before(&self, end: Option<u32>) -> bool {
        let next = self.next();
        !closes(next.kind) && end.map_or(next.kind != Comma, |end| next.start < end)
    }

    /// Lays out the tokens up to the byte offset `end`, or up to the next `,` if `end` is `None`.
    ///
    /// If `is_compound`, the blocks of the sequence get no groups of their own, so that they all break together.
    fn sequence(&mut self, end: Option<u32>, is_compound: bool) -> Doc<'a> {
        let docs = self.docs;
        let mut spacing = Spacing::default();
        let mut doc = docs.nil();
        let mut has_space = false;
        while self.is_before(end) {
            let kind = self.next().kind;
            let space = if take(&mut has_space) { docs.nil() } else { self.space(&spacing) };
            let gap = self.take_gap();
            let mut piece = docs.gap(&gap, space, GapPosition::InsideItem);
            piece += match self.take_construct() {
                Some(Construct { kind: ConstructKind::Chain(ends), .. }) => {
                    let chain = self.chain(&ends);
                    // After a condition of several lines, the `{` has a line of its own.
                    has_space =
                        is_compound && starts_branch(self.next().kind) && self.next().gap.comments.is_empty();
                    if has_space { chain + docs.line() } else { chain }.group()
                }
                Some(compound) => self.sequence(Some(compound.span.end), true).group(),
                None if opens_block(kind) && is_compound => self.braces(),
                None if opens_block(kind) => self.braces().group(),
                None if opens(kind) => self.brackets(spacing.expects_arguments()).group(),
                None => self.take_token(),
            };
            let follows_comment_line = gap.has_break() && !gap.comments.is_empty();
            doc += if follows_comment_line && !starts_branch(kind) { piece.nest(INDENT) } else { piece };
            let last = &self.tokens[self.at - 1];
            spacing.advance(last.kind, last.text);
        }
        doc
    }

    /// Returns the white space before the next token of a sequence.
    fn space(&self, spacing: &Spacing) -> Doc<'a> {
        let docs = self.docs;
        let next = self.next();
        let ahead = self.tokens[self.at..].iter().take(3).map(|token| token.kind);
        let is_spaced = spacing.wants_space(next);
        if next.gap.has_break() && next.kind == Else {
            docs.force_break() + docs.space()
        } else if next.gap.has_break() && !is_spaced && ahead.eq([OpenBracket, Name, CloseBracket]) {
            // What looks like an index may be an `[argument]` after a forgotten `;`. The compiler points that out only
            // if the two stay on separate lines.
            docs.hardline()
        } else if is_spaced || !next.gap.comments.is_empty() {
            docs.space()
        } else {
            docs.nil()
        }
    }

    /// Lays out operands with operators between them. A line may break before each operator.
    fn chain(&mut self, operand_ends: &[u32]) -> Doc<'a> {
        let docs = self.docs;
        let first = self.sequence(Some(operand_ends[0]), false);
        let mut rest = docs.nil();
        for &end in &operand_ends[1..] {
            rest += docs.gap(&self.take_gap(), docs.line(), GapPosition::InsideItem) + self.take_token();
            rest += docs.gap(&self.take_gap(), docs.space(), GapPosition::InsideItem)
                + self.sequence(Some(end), false);
        }
        first + rest.nest(INDENT)
    }

    /// Lays out `{ ... }` or `do ... done`.
    fn braces(&mut self) -> Doc<'a> {
        let before = |distance| self.at.checked_sub(distance).map(|at: usize| self.tokens[at].kind);
        let is_import = matches!(before(1), Some(ColonColon | Use));
        let is_list = is_import || matches!(before(2), Some(Enum | Struct));
        let opening = self.take_token();
        let items = self.items(is_list);
        opening + self.block(items, !is_import) + self.take_token()
    }

    /// Lays out the inside of a block. A block that was written on several lines stays on several lines.
    fn block(&self, items: Items<'a>, is_padded: bool) -> Doc<'a> {
        let docs = self.docs;
        if items.items.is_empty() && !items.has_comments() {
            return if is_padded { docs.space() } else { docs.nil() };
        }
        let layout =
            if items.gaps().any(Gap::has_break) { ItemLayout::Lines } else { ItemLayout::LinesIfLong };
        items.join(docs, layout, if is_padded { docs.line() } else { docs.line_() }).nest(INDENT)
    }

    /// Lays out `( ... )` or `[ ... ]`. The contents stay on several lines if a line break follows the opening bracket.
    fn brackets(&mut self, are_arguments: bool) -> Doc<'a> {
        let docs = self.docs;
        let kind = self.next().kind;
        let opening = self.take_token();
        let items = self.items(are_arguments && kind == OpenParen);
        let is_table = kind == OpenBracket && items.items.iter().all(|item| item.is_atom);
        let inside = if items.are_hugged() || items.items.is_empty() && !items.has_comments() {
            items.join(docs, ItemLayout::Spaces, docs.nil())
        } else {
            let layout = match (is_table, items.starts_with_break()) {
                (true, true) => ItemLayout::Rows,
                (true, false) => ItemLayout::Fill,
                (false, true) => ItemLayout::Lines,
                (false, false) => ItemLayout::LinesIfLong,
            };
            items.join(docs, layout, docs.line_()).nest(INDENT)
        };
        opening + inside + self.take_token()
    }

    /// Reads the items up to a closing bracket.
    ///
    /// Unless `is_list`, a comma after a single element is meaningful, as in `(x,)`, and is neither added nor removed.
    fn items(&mut self, is_list: bool) -> Items<'a> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            let mut gap = self.take_gap();
            let mut has_separator = false;
            while matches!(self.next().kind, Semicolon | Comma) {
                if let Some(last) = items.last_mut().filter(|_| !has_separator && !gap.has_break()) {
                    last.tail = take(&mut gap);
                }
                self.at += 1;
                has_separator = true;
                gap.append(self.take_gap());
            }
            if !closes(self.next().kind) {
                items.push(self.item(gap));
                continue;
            }
            if !is_list && let [only @ Item { terminator: Terminator::Element, .. }] = &mut items[..] {
                only.terminator = if has_separator { Terminator::Comma } else { Terminator::Nothing };
            }
            return Items { items, last_gap: gap };
        }
    }

    fn item(&mut self, gap: Gap<'a>) -> Item<'a> {
        let from = self.at;
        let Token { kind: first, start, .. } = *self.next();
        let construct = self.constructs.next_if(|construct| {
            construct.span.start == start && matches!(construct.kind, ConstructKind::Item(_))
        });
        let (end, terminator) = match construct {
            Some(Construct { span, kind: ConstructKind::Item(terminator) }) => (Some(span.end), terminator),
            _ => (None, Terminator::Element),
        };
        let doc = self.sequence(end, false);
        let own = &self.tokens[from..self.at];
        let is_atom = matches!(own, [_] | [Token { kind: Minus, .. }, _]);
        Item { gap, doc, first, is_atom, tail: Gap::default(), terminator }
    }
}
