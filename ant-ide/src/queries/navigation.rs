//! Finds the declaration of a name, and the references to it.

use std::collections::BTreeSet;
use std::path::Path;

use ant_core::Span;
use ant_core::analysis::DefinitionId;
use ant_core::syntax::ast::{CommandKind, UseRoot};

use super::occurrences::{Aliases, occurrences};
use crate::position::{Location, Position, Range};
use crate::workspace::{AnalysedProgram, ProgramFile, Workspace};

/// Returns the declaration of the name at a position, or the file of a `use "..."`. A call leads to the override
/// that it runs, and the name of an override leads to its original.
///
/// There are several locations only if the programs that share this file each declare the name.
pub fn definition(workspace: &Workspace, path: &Path, position: Position) -> Vec<Location> {
    in_each_program(workspace, path, position, |file, offset| match file.program.name_at(file.id, offset) {
        Some((span, id)) => {
            let analysis = &file.program.analysis;
            let original = analysis.overridden(id).filter(|_| analysis.definition(id).span == Some(span));
            declaration(&file.program, original.unwrap_or(id))
        }
        None => used_file(file, offset),
    })
}

/// Returns the declaration of the enum or struct that is the type of the name at a position.
pub fn type_definition(workspace: &Workspace, path: &Path, position: Position) -> Vec<Location> {
    in_each_program(workspace, path, position, |ProgramFile { program, id: file }, offset| {
        let ty = program.analysis.type_of_definition(program.name_at(*file, offset)?.1)?;
        declaration(program, ty.declaration()?)
    })
}

fn in_each_program(
    workspace: &Workspace,
    path: &Path,
    position: Position,
    find: impl Fn(&ProgramFile, u32) -> Option<Span>,
) -> Vec<Location> {
    let Some(cursor) = workspace.cursor(path, position) else { return vec![] };
    let found = cursor.files.iter().filter_map(|file| Some(file.program.locate(find(file, cursor.offset)?)));
    BTreeSet::from_iter(found).into_iter().collect()
}

fn declaration(program: &AnalysedProgram, id: DefinitionId) -> Option<Span> {
    let module = program.analysis.module_file(id).map(|file| Span::new(file, 0..0));
    module.or(program.analysis.definition(program.analysis.original(id)).span)
}

fn used_file(ProgramFile { program, id: file }: &ProgramFile, offset: u32) -> Option<Span> {
    program.analysis.syntax(*file).block.commands.iter().find_map(|command| {
        let CommandKind::Use(import) = &command.kind else { return None };
        let UseRoot::File(_, name) = import.root else { return None };
        let used =
            program.analysis.used_file(command).filter(|_| (name.start..=name.end).contains(&offset))?;
        Some(Span::new(used, 0..0))
    })
}

/// One occurrence of a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reference {
    /// The location of the name.
    pub location: Location,
    /// Whether this occurrence is the declaration.
    pub is_declaration: bool,
}

/// Returns every reference to the definition of the name at a position, under any alias and in every known program.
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

/// Returns the occurrences in this file alone of the name at a position, where it has the same definition.
pub fn references_in_file(workspace: &Workspace, path: &Path, position: Position) -> Vec<Range> {
    let Some(cursor) = workspace.cursor(path, position) else { return vec![] };
    let ProgramFile { program, id: file } = &cursor.files[0];
    let Some((_, wanted)) = program.name_at(*file, cursor.offset) else { return vec![] };
    let names = program.names.iter().filter(|&&(span, id)| id == wanted && span.file == *file);
    names.map(|&(span, _)| program.locate(span).range).collect()
}
