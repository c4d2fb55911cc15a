//! What can be typed at the cursor.

mod candidates;
mod context;
mod item;

use std::ops::Range;
use std::path::Path;

use ant_core::Span;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::{CommentKind, TokenKind};

pub use item::{Completion, CompletionKind};

use crate::position::{self, Position};
use crate::workspace::paths::{file_name, identify};
use crate::workspace::units::Role;
use crate::workspace::{Cursor, Drafts, Part, Workspace};
use candidates::Candidates;

/// Stands in for the word at the cursor, which may be missing, or a keyword so far.
const PLACEHOLDER: &str = "name_at_the_cursor";

/// The choices for one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the word, which a choice replaces.
    pub range: position::Range,
    /// The likeliest first. They are not filtered by what has been typed.
    pub items: Vec<Completion>,
}

/// What fits at a position, by the scope there and the type that is expected. `None` where no known word does.
pub fn completions(workspace: &Workspace, path: &Path, position: Position) -> Option<Completions> {
    let cursor = workspace.cursor(path, position)?;
    let (Part { program, file }, offset) = (&cursor.parts[0], cursor.offset as usize);
    let (syntax, text) = (program.analysis.syntax(*file), program.text(*file));
    if let Some(start) = start_of_file_name(syntax, text.source.text(), offset) {
        let items = file_names(workspace, &cursor, &text.source.text()[start..offset]);
        let start = text.source.text()[start..offset].rfind('/').map_or(start, |slash| start + slash + 1);
        return Some(Completions { range: text.range(start..offset), items });
    }
    if is_in_prose(syntax, cursor.offset) {
        return None;
    }

    let word = word_at(text.source.text(), offset)?;
    let whole = workspace.text(path)?;
    let (before, after) = (whole.source.text().get(..word.start)?, whole.source.text().get(word.end..)?);
    let draft = [before, PLACEHOLDER, after].concat();
    let drafted = workspace.redraft(program, Drafts::from([(cursor.unit.path.clone(), draft.into())]))?;
    let start = word.start - usize::from(before.ends_with('\''));
    let name = Span::new(*file, start..word.start + PLACEHOLDER.len());

    let has_parentheses = after.starts_with('(');
    let mut candidates = Candidates::new(workspace, &drafted, name, has_parentheses);
    candidates.add(context::at(&drafted, name)?);
    Some(Completions { range: text.range(start..offset), items: candidates.finish() })
}

/// `None` in a number.
fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let is_in_word = |char: char| char.is_alphanumeric() || char == '_';
    let start = text[..offset].trim_end_matches(is_in_word).len();
    let end = text.len() - text[offset..].trim_start_matches(is_in_word).len();
    (!text[start..end].starts_with(|char: char| char.is_ascii_digit())).then_some(start..end)
}

fn is_in_prose(syntax: &File, offset: u32) -> bool {
    let is_inside = |span: Span| span.start < offset && offset < span.end;
    let mut texts =
        syntax.tokens.iter().filter(|token| matches!(token.kind, TokenKind::Text | TokenKind::KeptComment));
    texts.any(|token| is_inside(token.span))
        || (syntax.comments.iter()).any(|comment| {
            is_inside(comment.span) || comment.kind != CommentKind::Block && comment.span.end == offset
        })
}

/// Where the name starts, if the cursor is between the quotes of a `use "..."`. The second may be missing.
fn start_of_file_name(syntax: &File, text: &str, offset: usize) -> Option<usize> {
    let before = &syntax.tokens[..syntax
        .tokens
        .partition_point(|token| token.kind != TokenKind::End && token.span.range().start < offset)];
    let [.., keyword, quoted] = before else { return None };
    let typed = text[quoted.span.range().start..offset].strip_prefix('"')?;
    (keyword.kind == TokenKind::Use && !typed.contains(['"', '\n'])).then_some(offset - typed.len())
}

/// The known files and folders in the folder that has been typed so far.
fn file_names(workspace: &Workspace, cursor: &Cursor, typed: &str) -> Vec<Completion> {
    let folder = identify(
        &cursor.unit.spelling.with_file_name(&typed[..typed.rfind('/').map_or(0, |slash| slash + 1)]),
    );
    let files = (workspace.known_units())
        .filter(|unit| unit.body.is_none() && unit.role != Role::Table && unit.path != cursor.unit.path);
    let names = files.filter_map(|unit| {
        let mut parts = unit.path.strip_prefix(&folder).ok()?.iter();
        Some(file_name(Path::new(parts.next()?)) + if parts.next().is_some() { "/" } else { "" })
    });
    let mut items: Vec<_> = names.map(|name| Completion::word(&name, CompletionKind::File)).collect();
    items.dedup();
    items
}
