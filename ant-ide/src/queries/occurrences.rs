//! Finds every occurrence of one definition's name, in all the programs that share its files.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use ant_core::Span;
use ant_core::analysis::DefinitionId;

use crate::position::Location;
use crate::workspace::{AnalysedProgram, Cursor, Workspace};

/// Whether an alias from `use ... as` counts as an occurrence of the definition that it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aliases {
    Follow,
    Ignore,
}

/// The occurrences in one program.
pub struct Occurrences {
    pub program: Arc<AnalysedProgram>,
    pub names: Vec<(Span, DefinitionId)>,
}

/// Returns the occurrences of the name at the cursor, grouped by program.
///
/// A shared file can call a function that each of its programs declares separately. So the search repeats until it
/// finds nothing new: each occurrence leads to the programs that contain its file, and to its definition in each of
/// them.
pub fn occurrences(workspace: &Workspace, cursor: &Cursor, aliases: Aliases) -> Vec<Occurrences> {
    let named = cursor.files.iter().filter_map(|file| {
        file.program.name_at(file.id, cursor.offset).map(|(span, _)| file.program.locate(span))
    });
    let mut places = BTreeSet::from_iter(named);
    let mut programs = Vec::<Arc<AnalysedProgram>>::new();
    let mut searched = HashSet::new();
    loop {
        let new_files = places.iter().filter(|place| searched.insert(place.path.clone()));
        for unit in new_files.flat_map(|place| workspace.units(&place.path)) {
            for file in workspace.in_all_programs(&unit) {
                if !programs.iter().any(|known| Arc::ptr_eq(known, &file.program)) {
                    programs.push(file.program);
                }
            }
        }
        let found: Vec<_> =
            programs.iter().map(|program| occurrences_in(program, &places, aliases)).collect();
        let count = places.len();
        places.extend(found.iter().flat_map(Occurrences::locations));
        if places.len() == count {
            return found;
        }
    }
}

/// Returns the names in one program that have the same definition as a name at one of `places`. An override and
/// its original count as one definition.
fn occurrences_in(
    program: &Arc<AnalysedProgram>,
    places: &BTreeSet<Location>,
    aliases: Aliases,
) -> Occurrences {
    let at_places = program.names.iter().filter(|(span, _)| places.contains(&program.locate(*span)));
    let mut definitions: HashSet<_> = at_places.map(|&(_, id)| id).collect();
    let analysis = &program.analysis;
    if aliases == Aliases::Follow {
        definitions = definitions.into_iter().map(|id| analysis.original(id)).collect();
    }
    for id in definitions.clone() {
        definitions.extend(analysis.overridden(id));
        definitions.extend(analysis.override_of(id));
    }
    if aliases == Aliases::Follow {
        definitions = definitions.into_iter().flat_map(|id| analysis.synonyms(id)).collect();
    }
    let names = program.names.iter().copied().filter(|(_, id)| definitions.contains(id)).collect();
    Occurrences { program: Arc::clone(program), names }
}

impl Occurrences {
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.names.iter().map(|&(span, _)| self.program.locate(span))
    }
}
