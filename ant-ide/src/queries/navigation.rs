//! From a name to its declaration, and back.

use std::collections::BTreeSet;
use std::path::Path;

use ant_core::Span;
use ant_core::analysis::DefinitionId;
use ant_core::syntax::ast::{CommandKind, UseRoot};

use super::occurrences::{Aliases, occurrences};
use crate::position::{Location, Position, Range};
use crate::workspace::{Part, Program, Workspace};

/// Where the name at a position is declared, or the file of a `use "..."`.
///
/// There are several places only if the programs that share this file each declare it.
pub fn definition(workspace: &Workspace, path: &Path, position: Position) -> Vec<Location> {
    in_each_program(workspace, path, position, |part, offset| match part.program.name_at(part.file, offset) {
        Some((_, id)) => declaration(&part.program, id),
        None => used_file(part, offset),
    })
}

/// Where the enum or the struct of the name at a position is declared.
pub fn type_definition(workspace: &Workspace, path: &Path, position: Position) -> Vec<Location> {
    in_each_program(workspace, path, position, |Part { program, file }, offset| {
        let ty = program.analysis.type_of_definition(program.name_at(*file, offset)?.1)?;
        declaration(program, ty.declaration()?)
    })
}

fn in_each_program(
    workspace: &Workspace,
    path: &Path,
    position: Position,
    find: impl Fn(&Part, u32) -> Option<Span>,
) -> Vec<Location> {
    let Some(cursor) = workspace.cursor(path, position) else { return vec![] };
    let found = cursor.parts.iter().filter_map(|part| Some(part.program.locate(find(part, cursor.offset)?)));
    BTreeSet::from_iter(found).into_iter().collect()
}

fn declaration(program: &Program, id: DefinitionId) -> Option<Span> {
    let module = program.analysis.module_file(id).map(|file| Span::new(file, 0..0));
    module.or(program.analysis.definition(program.analysis.original(id)).span)
}

fn used_file(Part { program, file }: &Part, offset: u32) -> Option<Span> {
    program.analysis.syntax(*file).block.commands.iter().find_map(|command| {
        let CommandKind::Use(import) = &command.kind else { return None };
        let UseRoot::File(_, name) = import.root else { return None };
        let used =
            program.analysis.used_file(command).filter(|_| (name.start..=name.end).contains(&offset))?;
        Some(Span::new(used, 0..0))
    })
}

/// One place where a thing is named.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub location: Location,
    /// Whether the thing is declared here.
    pub is_declaration: bool,
}

/// Every place that names what the name at a position does, under any alias and in every known program.
pub fn references(workspace: &Workspace, path: &Path, position: Position) -> Vec<Reference> {
    let Some(cursor) = workspace.cursor(path, position) else { return vec![] };
    let mut references = Vec::new();
    for found in occurrences(workspace, &cursor, Aliases::Follow) {
        references.extend(found.names.iter().map(|&(span, id)| Reference {
            location: found.program.locate(span),
            is_declaration: found.program.analysis.definition(id).span == Some(span),
        }));
    }
    references.sort();
    references.dedup_by(|later, first| later.location == first.location);
    references
}

/// The places in this file alone that have the name at a position, with the same meaning.
pub fn same_names(workspace: &Workspace, path: &Path, position: Position) -> Vec<Range> {
    let places = workspace.cursor(path, position).and_then(|cursor| {
        let Part { program, file } = &cursor.parts[0];
        let (_, wanted) = program.name_at(*file, cursor.offset)?;
        let names = program.names.iter().filter(|&&(span, id)| id == wanted && span.file == *file);
        Some(names.map(|&(span, _)| program.locate(span).range).collect())
    });
    places.unwrap_or_default()
}
