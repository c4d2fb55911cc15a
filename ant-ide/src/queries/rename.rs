//! Renames a definition in every program that contains it, or explains why that is not safe.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use ant_core::analysis::Kind;
use ant_core::syntax::parse;
use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, TokenKind};
use ant_core::{Diagnostic, Source, Span};

use super::occurrences::{Aliases, Occurrences, occurrences};
use crate::paths::file_name;
use crate::position::{Change, Location, Position, Range};
use crate::workspace::{AnalysedProgram, Cursor, TextOverrides, WHOLE_LIBRARY, Workspace};

/// The reason why a name cannot be renamed. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenameError(String);

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenameError {}

/// The ranges to rename, by file.
type RangesByFile = BTreeMap<PathBuf, BTreeSet<Range>>;

/// Returns the range of the name at a position, or `None` if the position is not in ant code.
///
/// # Errors
///
/// Fails if there is no name there, or if the name is not the user's to change.
pub fn prepare_rename(
    workspace: &Workspace,
    path: &Path,
    position: Position,
) -> Result<Option<Range>, RenameError> {
    let Some(cursor) = workspace.cursor(path, position) else { return Ok(None) };
    let (program, span) = name_at(&cursor)?;
    refuse_fixed_name(program, span)?;
    Ok(Some(program.locate(span).range))
}

/// Returns the changes that rename the name at a position, in order. There are none if the position is not in ant code.
///
/// # Errors
///
/// Fails if [`prepare_rename`] does, or if `new_name` is not a valid name. Each affected program is analysed again with
/// the new name, and the rename also fails if that shows a new error or a name whose meaning has changed.
pub fn rename(
    workspace: &Workspace,
    path: &Path,
    position: Position,
    new_name: &str,
) -> Result<Vec<Change>, RenameError> {
    let Some(cursor) = workspace.cursor(path, position) else { return Ok(vec![]) };
    let (program, span) = name_at(&cursor)?;
    refuse_fixed_name(program, span)?;
    let old_name = program.text_of(span);
    let new_name = checked_name(new_name.trim(), old_name.starts_with('\''))?;

    let all = occurrences(workspace, &cursor, Aliases::Ignore);
    let mut places = RangesByFile::new();
    for found in &all {
        for &(span, _) in &found.names {
            refuse_fixed_name(&found.program, span)?;
        }
        for Location { path, range } in found.locations() {
            places.entry(path).or_default().insert(range);
        }
    }
    for found in &all {
        refuse_hidden_uses(found, old_name, &places)?;
    }
    let mut overrides = TextOverrides::new();
    for (path, ranges) in &places {
        let Some(text) = renamed_text(workspace, path, ranges, [old_name, &new_name]) else {
            return Err(RenameError(format!("{} has changed on the disk; try again", file_name(path))));
        };
        overrides.insert(path.clone(), text.into());
    }
    for Occurrences { program, .. } in &all {
        let cause = match workspace.reanalyse(program, overrides.clone()) {
            Some(renamed) => change_of_meaning(program, &renamed),
            None => Some(format!("{} could not be read", program.root.name)),
        };
        if let Some(cause) = cause {
            return Err(RenameError(format!("with `{old_name}` named `{new_name}`, {cause}")));
        }
    }

    let locations = places.into_iter().flat_map(|(path, ranges)| {
        ranges.into_iter().map(move |range| Location { path: path.clone(), range })
    });
    Ok(locations.map(|location| Change { location, text: new_name.clone() }).collect())
}

/// Returns the name at the cursor, in the first program in which that name resolves.
fn name_at(cursor: &Cursor) -> Result<(&AnalysedProgram, Span), RenameError> {
    for file in &cursor.files {
        if let Some((span, _)) = file.program.name_at(file.id, cursor.offset) {
            return Ok((&file.program, span));
        }
    }
    let file = &cursor.files[0];
    let mut tokens = file.program.analysis.syntax(file.id).tokens.iter();
    let keyword = tokens.find(|token| {
        token.kind.is_keyword() && (token.span.start..=token.span.end).contains(&cursor.offset)
    });
    Err(RenameError(match keyword {
        Some(keyword) => format!("`{}` is a keyword", keyword.kind.spelling()),
        None => "there is no declared name here".to_owned(),
    }))
}

/// Refuses a name that is not the user's to change.
fn refuse_fixed_name(program: &AnalysedProgram, span: Span) -> Result<(), RenameError> {
    let Some((_, id)) = program.name_at(span.file, span.start) else { return Ok(()) };
    let definition = program.analysis.definition(id);
    let cause = match definition.span {
        None => "is built in",
        Some(declared) if program.analysis.is_standard(declared.file) => "is part of the standard library",
        Some(declared) if program.analysis.kind(id) == Kind::Module && declared.end == 0 => {
            "is the name of a Rust item; give it another here with `use ... as`"
        }
        Some(_) => return Ok(()),
    };
    Err(RenameError(format!("`{}` {cause}", definition.name)))
}

/// Checks that `name` is valid as a new name, and returns it. A label gets its `'`, whether or not the user has typed
/// it.
fn checked_name(name: &str, is_label: bool) -> Result<String, RenameError> {
    let (name, kind) = if is_label {
        (format!("'{}", name.strip_prefix('\'').unwrap_or(name)), TokenKind::Label)
    } else {
        (name.to_owned(), TokenKind::Name)
    };
    let first = parse(&Source::new("", &name)).0.tokens[0];
    let mut built_ins = WHOLE_LIBRARY.analysis.definitions().filter(|(_, built_in)| built_in.span.is_none());
    let cause = if TokenKind::keyword(&name).is_some() || CONTEXTUAL_KEYWORDS.contains(&&*name) {
        "is a keyword"
    } else if built_ins.any(|(_, built_in)| built_in.name == name) {
        "is built in"
    } else if first.kind != kind || first.span.range() != (0..name.len()) || name == "_" {
        "is not a name: write letters, digits and `_`, with no digit first"
    } else {
        return Ok(name);
    };
    Err(RenameError(format!("`{name}` {cause}")))
}

/// Refuses the rename if an error leaves a token with the old name unresolved. That token might be a use of the name,
/// and would be left behind.
fn refuse_hidden_uses(
    Occurrences { program, names }: &Occurrences,
    name: &str,
    places: &RangesByFile,
) -> Result<(), RenameError> {
    let analysis = &program.analysis;
    if !analysis.has_errors() {
        return Ok(());
    }
    let scopes: HashSet<_> = names.iter().map(|&(_, id)| analysis.definition(id).scope).collect();
    let files = 0..analysis.sources().files().len() as u32;
    let mut spans = files.flat_map(|file| &analysis.syntax(file).tokens).map(|token| token.span);
    let is_renamed =
        |Location { path, range }| places.get(&path).is_some_and(|ranges| ranges.contains(&range));
    let hidden = spans.find(|&span| {
        program.text_of(span) == name
            && program.name_at(span.file, span.start).is_none()
            && !is_renamed(program.locate(span))
            && scopes.iter().any(|scope| scope.is_none_or(|scope| scope.contains(span)))
    });
    let Some(span) = hidden else { return Ok(()) };
    let place = file_and_line(program, span);
    Err(RenameError(format!("an error hides what `{name}` means at {place}; fix that first")))
}

/// Returns the text of a file with the new name in `ranges`, or `None` if the file does not have the old name there.
fn renamed_text(
    workspace: &Workspace,
    path: &Path,
    ranges: &BTreeSet<Range>,
    [old, new]: [&str; 2],
) -> Option<String> {
    let text = workspace.text(path)?;
    let whole = text.source.text();
    let mut renamed = String::new();
    let mut copied = 0;
    for range in ranges {
        let start = text.offset(range.start);
        if !whole[start..].starts_with(old) {
            return None;
        }
        renamed += whole.get(copied..start)?;
        renamed += new;
        copied = start + old.len();
    }
    Some(renamed + &whole[copied..])
}

/// Describes the first new error in `after`, or else the first name that resolves differently. Definitions are compared
/// by id, since a rename that changes only spellings keeps every id.
fn change_of_meaning(before: &AnalysedProgram, after: &AnalysedProgram) -> Option<String> {
    let key = |program: &AnalysedProgram, error: &Diagnostic| {
        (error.code, error.span.file, program.locate(error.span).range.start.line)
    };
    let errors_before = before.analysis.diagnostics().iter().filter(|error| error.is_error());
    let known: HashSet<_> = errors_before.map(|error| key(before, error)).collect();
    let mut errors = after.analysis.diagnostics().iter().filter(|error| error.is_error());
    if let Some(error) = errors.find(|error| !known.contains(&key(after, error))) {
        return Some(format!(
            "there would be an error at {}: {}",
            file_and_line(after, error.span),
            error.message
        ));
    }
    let meaning = |program: &AnalysedProgram, index: usize| {
        program.names.get(index).map(|&(span, id)| (span.file, program.locate(span).range.start.line, id))
    };
    let count = before.names.len().max(after.names.len());
    let changed = (0..count).find(|&index| meaning(before, index) != meaning(after, index))?;
    let program = if changed < after.names.len() { after } else { before };
    let (span, _) = &program.names[changed];
    Some(format!(
        "the `{}` at {} would mean something else",
        program.text_of(*span),
        file_and_line(program, *span)
    ))
}

fn file_and_line(program: &AnalysedProgram, span: Span) -> String {
    let Location { path, range } = program.locate(span);
    format!("{}:{}", file_name(&path), range.start.line + 1)
}
