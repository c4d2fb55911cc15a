//! Every place where one thing is named, in all the programs that share its files.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use ant_core::Span;
use ant_core::analysis::DefinitionId;

use crate::position::Location;
use crate::workspace::{Cursor, Program, Workspace};

/// Whether a name that `use ... as` made counts as the thing that it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aliases {
    Follow,
    Leave,
}

/// The occurrences in one program.
pub struct Occurrences {
    pub program: Arc<Program>,
    pub names: Vec<(Span, DefinitionId)>,
}

/// A shared file can call a function that each of its programs declares. So each place that is found leads to the
/// programs of its file, and to what it means in those, until nothing is added.
pub fn occurrences(workspace: &Workspace, cursor: &Cursor, aliases: Aliases) -> Vec<Occurrences> {
    let named = cursor.parts.iter().filter_map(|part| {
        part.program.name_at(part.file, cursor.offset).map(|(span, _)| part.program.locate(span))
    });
    let mut places = BTreeSet::from_iter(named);
    let (mut programs, mut searched) = (Vec::<Arc<Program>>::new(), HashSet::new());
    loop {
        let new_files = places.iter().filter(|place| searched.insert(place.path.clone()));
        for unit in new_files.flat_map(|place| workspace.units(&place.path)) {
            for part in workspace.users(&unit) {
                if !programs.iter().any(|known| Arc::ptr_eq(known, &part.program)) {
                    programs.push(part.program);
                }
            }
        }
        let found: Vec<_> = programs.iter().map(|program| within(program, &places, aliases)).collect();
        let count = places.len();
        places.extend(found.iter().flat_map(Occurrences::locations));
        if places.len() == count {
            return found;
        }
    }
}

fn within(program: &Arc<Program>, places: &BTreeSet<Location>, aliases: Aliases) -> Occurrences {
    let at_places = program.names.iter().filter(|(span, _)| places.contains(&program.locate(*span)));
    let mut meanings: HashSet<_> = at_places.map(|&(_, id)| id).collect();
    if aliases == Aliases::Follow {
        meanings = meanings.into_iter().flat_map(|id| program.analysis.synonyms(id)).collect();
    }
    let names = program.names.iter().copied().filter(|(_, id)| meanings.contains(id)).collect();
    Occurrences { program: Arc::clone(program), names }
}

impl Occurrences {
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.names.iter().map(|&(span, _)| self.program.locate(span))
    }
}
