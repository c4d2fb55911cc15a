//! Joins the items in a pair of brackets: the commands of a block, the arms of a `match`, or the elements of a list.

use ant_core::syntax::token::TokenKind::{self, *};
use pretty::DocAllocator;

use super::constructs::Terminator;
use super::gaps::{DocFactory, GapPosition};
use super::render::Doc;
use super::tokens::{Gap, opens_block};

/// A command, an arm, or an element of a list.
pub struct Item<'a> {
    /// The gap before the item.
    pub gap: Gap<'a>,
    pub doc: Doc<'a>,
    /// The kind of the item's first token.
    pub first: TokenKind,
    /// Whether the item is a single token, such as a name or a number, with an optional minus sign.
    pub is_atom: bool,
    /// The comments between the item and its `;` or `,`.
    pub tail: Gap<'a>,
    pub terminator: Terminator,
}

/// The contents of a pair of brackets.
pub struct Items<'a> {
    pub items: Vec<Item<'a>>,
    /// The gap before the closing bracket.
    pub last_gap: Gap<'a>,
}

impl<'a> Items<'a> {
    pub fn gaps(&self) -> impl Iterator<Item = &Gap<'a>> {
        self.items.iter().flat_map(|item| [&item.gap, &item.tail]).chain([&self.last_gap])
    }

    pub fn has_comments(&self) -> bool {
        self.gaps().any(|gap| !gap.comments.is_empty())
    }

    pub fn starts_with_break(&self) -> bool {
        self.items.first().is_some_and(|item| item.gap.has_break())
    }

    /// Returns whether the parentheses stay on the same lines as their contents, as in `twice({` and `})`.
    pub fn are_hugged(&self) -> bool {
        let has_huggable_item = match &self.items[..] {
            [only] if only.is_atom => return !self.has_comments(),
            [only] => only.first == OpenBracket || only.first == Match || opens_block(only.first),
            items => items.iter().any(|item| opens_block(item.first)),
        };
        has_huggable_item && !self.starts_with_break() && !self.has_comments()
    }

    /// Joins the items with their separators, and puts `edge` before the first item and after the last.
    pub fn join(self, docs: DocFactory<'a>, layout: ItemLayout, edge: Doc<'a>) -> Doc<'a> {
        let mut doc = if matches!(layout, ItemLayout::Lines | ItemLayout::Rows) {
            docs.force_break()
        } else {
            docs.nil()
        };
        let last_position =
            if self.items.is_empty() { GapPosition::InsideEmptyBrackets } else { GapPosition::AfterLastItem };
        let mut rest = self.items.into_iter().enumerate().peekable();
        while let Some((index, item)) = rest.next() {
            let (space, position) = match layout {
                _ if index == 0 => (edge.clone(), GapPosition::BeforeFirstItem),
                ItemLayout::Rows if item.gap.breaks > 0 => (docs.hardline(), GapPosition::BetweenItems),
                ItemLayout::Rows | ItemLayout::Fill => (docs.softline(), GapPosition::BetweenItems),
                ItemLayout::Lines | ItemLayout::LinesIfLong => (docs.line(), GapPosition::BetweenItems),
                ItemLayout::Spaces => (docs.space(), GapPosition::InsideItem),
            };
            let (broken, flat) = separators(item.terminator, rest.peek().map(|(_, next)| next.first));
            let separator =
                docs.text(if layout == ItemLayout::Spaces { flat } else { broken }).flat_alt(flat);
            doc += docs.gap(&item.gap, space, position) + item.doc + docs.inline(&item.tail) + separator;
        }
        doc + docs.gap(&self.last_gap, edge, last_position)
    }
}

/// How the items in a pair of brackets are spread over lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemLayout {
    /// Each item has a line of its own.
    Lines,
    /// All the items share one line if they fit, and otherwise each has its own.
    LinesIfLong,
    /// Each line takes as many items as fit.
    Fill,
    /// Each line takes as many items as fit, and the author's line breaks are kept, as between the rows of a table.
    Rows,
    /// The items are separated by spaces, however long the line gets.
    Spaces,
}

/// Returns the separator after an item, first for items on several lines and then for items on one line. `next` is the
/// first token of the next item.
fn separators(terminator: Terminator, next: Option<TokenKind>) -> (&'static str, &'static str) {
    match (terminator, next) {
        // Without its `;`, a block would seem to belong to the command before.
        (Terminator::Declaration, _)
        | (Terminator::Command, Some(_))
        | (Terminator::BlockCommand, Some(OpenBrace)) => (";", ";"),
        (Terminator::BlockCommand, Some(_)) => ("", ";"),
        (Terminator::Element, Some(_)) | (Terminator::Comma, _) => (",", ","),
        (Terminator::Element, None) => (",", ""),
        (Terminator::BlockArm, Some(_)) => ("", ","),
        (Terminator::Command | Terminator::BlockCommand | Terminator::BlockArm, None)
        | (Terminator::Nothing, _) => ("", ""),
    }
}
