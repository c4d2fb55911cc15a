//! Which files use which, and so where the programs that a file is part of start.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::units::{Role, Unit, Used};

#[derive(Debug, Default)]
pub struct Index {
    /// The units of every known file, by its identity.
    files: BTreeMap<PathBuf, Vec<Unit>>,
    /// The files that have a unit which uses each thing.
    users: HashMap<Used, BTreeSet<PathBuf>>,
}

impl Index {
    pub fn set(&mut self, path: PathBuf, units: Vec<Unit>) {
        for used in self.files.remove(&path).into_iter().flatten().flat_map(|unit| unit.uses) {
            if self.users.get_mut(&used).is_some_and(|users| users.remove(&path) && users.is_empty()) {
                self.users.remove(&used);
            }
        }
        for used in units.iter().flat_map(|unit| &unit.uses) {
            self.users.entry(used.clone()).or_default().insert(path.clone());
        }
        if !units.is_empty() {
            self.files.insert(path, units);
        }
    }

    fn users_of(&self, unit: &Unit) -> Vec<&Unit> {
        let used = match (&unit.role, &unit.body) {
            (Role::RustModule, _) => Used::RustModule,
            (_, None) => Used::File(unit.path.clone()),
            _ => return vec![],
        };
        let units = self.users.get(&used).into_iter().flatten().flat_map(|path| &self.files[path]);
        units.filter(|user| user.uses.contains(&used)).collect()
    }

    pub fn of(&self, path: &Path) -> Option<&[Unit]> {
        self.files.get(path).map(Vec::as_slice)
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.files.values().flatten()
    }

    /// The first units of the programs that may hold this one, nearest first.
    ///
    /// Any `use routes::nav` is taken to lead to every `ant_module!`, so only an analysis can be sure.
    pub fn roots<'a>(&'a self, unit: &'a Unit) -> Vec<&'a Unit> {
        let ancestors = self.ancestors(unit);
        // In a cycle of `use`s every file has a user, and the commands show where the program was meant to start.
        let is_cycle = !ancestors.iter().any(|&(_, starts)| starts);
        let roots =
            ancestors.into_iter().filter(|(unit, starts)| *starts || is_cycle && unit.role == Role::Program);
        roots.map(|(root, _)| root).collect()
    }

    /// The unit, and all that lead to it by `use`, each with whether a program starts there.
    fn ancestors<'a>(&'a self, unit: &'a Unit) -> Vec<(&'a Unit, bool)> {
        let (mut found, mut seen) = (vec![(unit, false)], HashSet::from([unit.key()]));
        let mut next = 0;
        while let Some(&(unit, _)) = found.get(next) {
            let users = self.users_of(unit);
            found[next].1 = starts_program(unit, &users);
            found.extend(users.into_iter().filter(|user| seen.insert(user.key())).map(|user| (user, false)));
            next += 1;
        }
        found
    }
}

/// A plain `include_ant!` is the same program as its file. One that sets a limit is the only way to compile that.
fn starts_program(unit: &Unit, users: &[&Unit]) -> bool {
    let limits = users.iter().filter_map(|user| match user.role {
        Role::Include { sets_limit, .. } => Some(sets_limit),
        _ => None,
    });
    match (&unit.role, limits.min()) {
        (Role::Include { has_settings, .. }, _) => *has_settings,
        (Role::RustModule, _) => true,
        (_, Some(all_set_limits)) => !all_set_limits,
        (_, None) => users.is_empty(),
    }
}
