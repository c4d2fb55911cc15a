//! Which files use which, and so where the programs that a file is part of start.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::units::{Role, Unit};

/// The units of every known file, by its identity.
#[derive(Debug, Default)]
pub struct Index(BTreeMap<PathBuf, Vec<Unit>>);

impl Index {
    pub fn set(&mut self, path: PathBuf, units: Vec<Unit>) {
        match units.is_empty() {
            true => self.0.remove(&path),
            false => self.0.insert(path, units),
        };
    }

    pub fn of(&self, path: &Path) -> Option<&[Unit]> {
        self.0.get(path).map(Vec::as_slice)
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.0.values().flatten()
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
        let mut users: HashMap<&Path, Vec<&Unit>> = HashMap::new();
        for user in self.units() {
            user.uses.iter().for_each(|used| users.entry(used).or_default().push(user));
        }
        let module_users: Vec<_> = self.units().filter(|user| user.uses_rust_modules).collect();
        let (mut found, mut seen) = (vec![(unit, false)], HashSet::from([unit.key()]));
        let mut next = 0;
        while let Some(&(unit, _)) = found.get(next) {
            let direct = match (&unit.role, &unit.body) {
                (Role::RustModule, _) => &module_users[..],
                (_, None) => users.get(&*unit.path).map_or(&[][..], Vec::as_slice),
                _ => &[],
            };
            found[next].1 = starts_program(unit, direct);
            found.extend(direct.iter().filter(|user| seen.insert(user.key())).map(|&user| (user, false)));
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
