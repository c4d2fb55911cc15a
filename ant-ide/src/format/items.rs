//! The commands of a block, the arms of a `match` and the elements of a list, and what stands between them.

use ant_core::syntax::token::TokenKind::{self, *};
use pretty::DocAllocator;

use super::gaps::{Docs, Place};
use super::page::Doc;
use super::shapes::Ending;
use super::words::{Gap, opens_block};

/// A command, an arm, or an element of a list.
pub struct Item<'a> {
    pub gap: Gap<'a>,
    pub doc: Doc<'a>,
    pub first: TokenKind,
    /// Whether it is a name or a number, with any sign.
    pub is_atom: bool,
    /// The comments between it and its `;` or `,`.
    pub tail: Gap<'a>,
    pub ending: Ending,
}

/// What a pair of brackets holds.
pub struct Items<'a> {
    pub items: Vec<Item<'a>>,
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

    /// Whether parentheses stay on the lines of what they hold, as in `twice({` and `})`.
    pub fn are_hugged(&self) -> bool {
        let can_be = match &self.items[..] {
            [only] if only.is_atom => return !self.has_comments(),
            [only] => only.first == OpenBracket || only.first == Match || opens_block(only.first),
            items => items.iter().any(|item| opens_block(item.first)),
        };
        can_be && !self.starts_with_break() && !self.has_comments()
    }

    /// The items with their separators, and `edge` before the first and after the last.
    pub fn join(self, docs: Docs<'a>, flow: Flow, edge: Doc<'a>) -> Doc<'a> {
        let mut doc = if matches!(flow, Flow::Lines | Flow::Rows) { docs.force_break() } else { docs.nil() };
        let last_place =
            if self.items.is_empty() { Place::InsideEmptyBrackets } else { Place::AfterLastItem };
        let mut rest = self.items.into_iter().enumerate().peekable();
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
        doc + docs.gap(&self.last_gap, edge, last_place)
    }
}

/// What stands between the items in a pair of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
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
