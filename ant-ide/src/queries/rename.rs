//! Gives a thing another name, in every program that knows it, or says why it cannot.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use ant_core::analysis::Kind;
use ant_core::syntax::parse;
use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, TokenKind};
use ant_core::{Diagnostic, Source, Span};

use super::occurrences::{Aliases, Occurrences, occurrences};
use crate::position::{Change, Location, Position, Range};
use crate::workspace::paths::file_name;
use crate::workspace::{Cursor, Drafts, Program, WHOLE_LIBRARY, Workspace};

/// Why a name stays as it is. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// What is renamed, by file.
type Places = BTreeMap<PathBuf, BTreeSet<Range>>;

/// The name at a position, if it is one that can be renamed. `None` outside the ant language.
pub fn prepare_rename(
    workspace: &Workspace,
    path: &Path,
    position: Position,
) -> Result<Option<Range>, Refusal> {
    let Some(cursor) = workspace.cursor(path, position) else { return Ok(None) };
    let (program, span) = name_at(&cursor)?;
    refuse_fixed_name(program, span)?;
    Ok(Some(program.locate(span).range))
}

/// The changes that rename what is at a position, in order. There are none outside the ant language.
///
/// Each program that they touch is analysed again with the new name. If any name would then mean something else, or
/// there would be a new error, nothing is renamed.
pub fn rename(
    workspace: &Workspace,
    path: &Path,
    position: Position,
    new_name: &str,
) -> Result<Vec<Change>, Refusal> {
    let Some(cursor) = workspace.cursor(path, position) else { return Ok(vec![]) };
    let (program, span) = name_at(&cursor)?;
    refuse_fixed_name(program, span)?;
    let old_name = program.spelling(span);
    let new_name = checked_name(new_name.trim(), old_name.starts_with('\''))?;

    let all = occurrences(workspace, &cursor, Aliases::Leave);
    let mut places = Places::new();
    for found in &all {
        found.names.iter().try_for_each(|&(span, _)| refuse_fixed_name(&found.program, span))?;
        for Location { path, range } in found.locations() {
            places.entry(path).or_default().insert(range);
        }
    }
    all.iter().try_for_each(|found| refuse_hidden_uses(found, old_name, &places))?;
    let drafts = places.iter().map(|(path, ranges)| {
        let draft = draft(workspace, path, ranges, [old_name, &new_name]);
        let changed = || Refusal(format!("{} has changed on the disk; try again", file_name(path)));
        Ok((path.clone(), draft.ok_or_else(changed)?.into()))
    });
    let drafts: Drafts = drafts.collect::<Result<_, Refusal>>()?;
    for Occurrences { program, .. } in &all {
        let renamed = workspace.redraft(program, drafts.clone());
        let cause = renamed.map_or(Some(format!("{} could not be read", program.root.name)), |renamed| {
            difference(program, &renamed)
        });
        cause
            .map_or(Ok(()), |cause| Err(Refusal(format!("with `{old_name}` named `{new_name}`, {cause}"))))?;
    }

    let locations = places.into_iter().flat_map(|(path, ranges)| {
        ranges.into_iter().map(move |range| Location { path: path.clone(), range })
    });
    Ok(locations.map(|location| Change { location, text: new_name.clone() }).collect())
}

fn name_at(cursor: &Cursor) -> Result<(&Program, Span), Refusal> {
    let named = (cursor.parts.iter())
        .find_map(|part| Some((&*part.program, part.program.name_at(part.file, cursor.offset)?.0)));
    named.ok_or_else(|| {
        let part = &cursor.parts[0];
        let mut tokens = part.program.analysis.syntax(part.file).tokens.iter();
        let keyword = tokens.find(|token| {
            token.kind.is_keyword() && (token.span.start..=token.span.end).contains(&cursor.offset)
        });
        Refusal(keyword.map_or("there is no declared name here".to_owned(), |keyword| {
            format!("`{}` is a keyword", keyword.kind.spelling())
        }))
    })
}

/// Refuses a name that is not the user's to change.
fn refuse_fixed_name(program: &Program, span: Span) -> Result<(), Refusal> {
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
    Err(Refusal(format!("`{}` {cause}", definition.name)))
}

/// A label gets its `'`, whether or not the user has typed it.
fn checked_name(name: &str, is_label: bool) -> Result<String, Refusal> {
    let (name, kind) = match is_label {
        true => (format!("'{}", name.strip_prefix('\'').unwrap_or(name)), TokenKind::Label),
        false => (name.to_owned(), TokenKind::Name),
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
    Err(Refusal(format!("`{name}` {cause}")))
}

/// An error can hide a use of the name, which would then be left behind.
fn refuse_hidden_uses(
    Occurrences { program, names }: &Occurrences,
    name: &str,
    places: &Places,
) -> Result<(), Refusal> {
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
        program.spelling(span) == name
            && program.name_at(span.file, span.start).is_none()
            && !is_renamed(program.locate(span))
            && scopes.iter().any(|scope| scope.is_none_or(|scope| scope.contains(span)))
    });
    hidden.map_or(Ok(()), |span| {
        Err(Refusal(format!(
            "an error hides what `{name}` means at {}; fix that first",
            place(program, span)
        )))
    })
}

/// The text of a file with the new name. `None` if it does not have the old one in those places.
fn draft(
    workspace: &Workspace,
    path: &Path,
    ranges: &BTreeSet<Range>,
    [old, new]: [&str; 2],
) -> Option<String> {
    let text = workspace.text(path)?;
    let (whole, mut draft, mut copied) = (text.source.text(), String::new(), 0);
    for range in ranges {
        let start = text.offset(range.start);
        draft.extend([whole.get(copied..start).filter(|_| whole[start..].starts_with(old))?, new]);
        copied = start + old.len();
    }
    Some(draft + &whole[copied..])
}

/// How the two differ in meaning. A change of spelling alone leaves the definitions their numbers.
fn difference(before: &Program, after: &Program) -> Option<String> {
    let key = |program: &Program, error: &Diagnostic| {
        (error.code, error.span.file, program.locate(error.span).range.start.line)
    };
    let errors_before = before.analysis.diagnostics().iter().filter(|error| error.is_error());
    let known: HashSet<_> = errors_before.map(|error| key(before, error)).collect();
    let mut errors = after.analysis.diagnostics().iter().filter(|error| error.is_error());
    if let Some(error) = errors.find(|error| !known.contains(&key(after, error))) {
        return Some(format!("there would be an error at {}: {}", place(after, error.span), error.message));
    }
    let meaning = |program: &Program, index: usize| {
        program.names.get(index).map(|&(span, id)| (span.file, program.locate(span).range.start.line, id))
    };
    let count = before.names.len().max(after.names.len());
    let changed = (0..count).find(|&index| meaning(before, index) != meaning(after, index))?;
    let (program, (span, _)) =
        after.names.get(changed).map_or_else(|| (before, &before.names[changed]), |name| (after, name));
    Some(format!("the `{}` at {} would mean something else", program.spelling(*span), place(program, *span)))
}

fn place(program: &Program, span: Span) -> String {
    let Location { path, range } = program.locate(span);
    format!("{}:{}", file_name(&path), range.start.line + 1)
}
