//! The role of each state of a brain.

use ant_core::{Brain, SourceMap, StateId};
use indexmap::IndexSet;

use super::label_roles::role_starts;

/// The name of the role of an ant that is in no function.
pub(super) const TOP_LEVEL: &str = "(top level)";

/// The name of the role of an ant whose program has ended.
pub(super) const ENDED: &str = "(ended)";

/// Divides the states of a brain into roles, which are numbered in the order of their first states.
#[derive(Clone, Debug)]
pub(crate) struct RoleMap {
    pub names: Vec<String>,
    of_state: Vec<u32>,
}

impl RoleMap {
    /// Returns the roles of a program's unmerged brain.
    pub fn of_program(source_map: &SourceMap) -> Self {
        RoleMap::by(source_map.unmerged(), |state| match source_map.role(state) {
            _ if source_map.span(state).is_none() => ENDED.to_owned(),
            role => role.unwrap_or(TOP_LEVEL).to_owned(),
        })
    }

    /// Returns the roles of a table, or `None` if it has no label that a person chose.
    pub fn of_table(brain: &Brain) -> Option<Self> {
        let starts = role_starts(brain.labels());
        let name_of = |state| {
            let above = &starts[..starts.partition_point(|(first, _)| *first <= state)];
            above.last().map_or(TOP_LEVEL, |(_, name)| name).to_owned()
        };
        (!starts.is_empty()).then(|| RoleMap::by(brain, name_of))
    }

    /// Makes one role of the states to which `name_of` gives the same name.
    pub fn by(brain: &Brain, mut name_of: impl FnMut(StateId) -> String) -> Self {
        let mut names = IndexSet::new();
        let number_of = |state| names.insert_full(name_of(state)).0 as u32;
        let of_state = (0..brain.states().len() as StateId).map(number_of).collect();
        RoleMap { names: names.into_iter().collect(), of_state }
    }

    /// Returns the number of a state's role.
    pub fn of(&self, state: StateId) -> usize {
        self.of_state[state as usize] as usize
    }

    /// Returns the name of a state's role.
    pub fn name_of(&self, state: StateId) -> &str {
        &self.names[self.of(state)]
    }
}
