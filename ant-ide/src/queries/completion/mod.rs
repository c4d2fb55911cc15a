//! Lists the words that can be typed at the cursor.

mod candidates;
mod context;
mod item;

use std::ops::Range;
use std::path::Path;

use ant_core::Span;
use ant_core::syntax::ast::File;
use ant_core::syntax::token::{CommentKind, TokenKind};

pub use item::{Completion, CompletionKind};

use crate::paths::{canonical_path, file_name};
use crate::position::{self, Position};
use crate::workspace::units::UnitKind;
use crate::workspace::{Cursor, ProgramFile, TextOverrides, Workspace};
use candidates::Candidates;

/// The name that replaces the word at the cursor for the analysis. The real word may be empty, or may so far spell a
/// keyword.
const PLACEHOLDER: &str = "name_at_the_cursor";

/// The choices for one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The part of the word that has been typed, which a completion replaces.
    pub range: position::Range,
    /// The completions, with the most likely first. They are not filtered by what has been typed.
    pub items: Vec<Completion>,
}

/// Returns the words that fit the scope and the expected type at a position. Returns `None` where nothing can be
/// suggested, as in a comment or at a new name.
pub fn completions(workspace: &Workspace, path: &Path, position: Position) -> Option<Completions> {
    let cursor = workspace.cursor(path, position)?;
    let ProgramFile { program, id: file } = &cursor.files[0];
    let offset = cursor.offset as usize;
    let syntax = program.analysis.syntax(*file);
    let text = program.text(*file);
    if let Some(start) = start_of_file_name(syntax, text.source.text(), offset) {
        let items = file_names(workspace, &cursor, &text.source.text()[start..offset]);
        let start = text.source.text()[start..offset].rfind('/').map_or(start, |slash| start + slash + 1);
        return Some(Completions { range: text.range(start..offset), items });
    }
    if is_in_comment_or_text(syntax, cursor.offset) {
        return None;
    }

    let word = word_at(text.source.text(), offset)?;
    let whole = workspace.text(path)?;
    let before = whole.source.text().get(..word.start)?;
    let after = whole.source.text().get(word.end..)?;
    let patched_text = [before, PLACEHOLDER, after].concat();
    let patched = workspace
        .reanalyse(program, TextOverrides::from([(cursor.unit.path.clone(), patched_text.into())]))?;
    // The `'` of a label is part of its name.
    let start = word.start - usize::from(before.ends_with('\''));
    let name = Span::new(*file, start..word.start + PLACEHOLDER.len());

    let has_parentheses = after.starts_with('(');
    let mut candidates = Candidates::new(workspace, &patched, name, has_parentheses);
    candidates.add(context::at(&patched, name)?);
    Some(Completions { range: text.range(start..offset), items: candidates.finish() })
}

/// Returns the bytes of the word around an offset, which may be empty. Returns `None` inside a number.
fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let is_in_word = |char: char| char.is_alphanumeric() || char == '_';
    let start = text[..offset].trim_end_matches(is_in_word).len();
    let end = text.len() - text[offset..].trim_start_matches(is_in_word).len();
    (!text[start..end].starts_with(|char: char| char.is_ascii_digit())).then_some(start..end)
}

fn is_in_comment_or_text(syntax: &File, offset: u32) -> bool {
    let is_inside = |span: Span| span.start < offset && offset < span.end;
    let mut texts =
        syntax.tokens.iter().filter(|token| matches!(token.kind, TokenKind::Text | TokenKind::KeptComment));
    texts.any(|token| is_inside(token.span))
        || (syntax.comments.iter()).any(|comment| {
            is_inside(comment.span) || comment.kind != CommentKind::Block && comment.span.end == offset
        })
}

/// Returns the offset at which the file's name starts, if the cursor is between the quotes of a `use "..."`. The
/// closing quote may be missing.
fn start_of_file_name(syntax: &File, text: &str, offset: usize) -> Option<usize> {
    let count_before = syntax
        .tokens
        .partition_point(|token| token.kind != TokenKind::End && token.span.range().start < offset);
    let [.., keyword, quoted] = &syntax.tokens[..count_before] else { return None };
    let typed = text[quoted.span.range().start..offset].strip_prefix('"')?;
    (keyword.kind == TokenKind::Use && !typed.contains(['"', '\n'])).then_some(offset - typed.len())
}

/// Returns the known files and folders in the folder that has been typed so far.
fn file_names(workspace: &Workspace, cursor: &Cursor, typed: &str) -> Vec<Completion> {
    let typed_folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let folder = canonical_path(&cursor.unit.spelled_path.with_file_name(typed_folder));
    let files = (workspace.known_units())
        .filter(|unit| unit.body.is_none() && unit.kind != UnitKind::Table && unit.path != cursor.unit.path);
    let names = files.filter_map(|unit| {
        let mut parts = unit.path.strip_prefix(&folder).ok()?.iter();
        Some(file_name(Path::new(parts.next()?)) + if parts.next().is_some() { "/" } else { "" })
    });
    let mut items: Vec<_> = names.map(|name| Completion::word(&name, CompletionKind::File)).collect();
    items.dedup();
    items
}
