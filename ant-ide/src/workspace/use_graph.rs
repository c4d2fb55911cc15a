//! Records which units use which, in order to find the programs that a file is part of.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::units::{Dependency, SourceUnit, UnitKind};

#[derive(Debug, Default)]
pub struct UseGraph {
    /// The units of every known file, by its canonical path.
    files: BTreeMap<PathBuf, Vec<SourceUnit>>,
    /// For each dependency, the files that have a unit that uses it.
    importers: HashMap<Dependency, BTreeSet<PathBuf>>,
}

impl UseGraph {
    /// Replaces the units of a file. An empty list removes the file.
    pub fn set(&mut self, path: PathBuf, units: Vec<SourceUnit>) {
        for used in self.files.remove(&path).into_iter().flatten().flat_map(|unit| unit.uses) {
            let Some(importers) = self.importers.get_mut(&used) else { continue };
            importers.remove(&path);
            if importers.is_empty() {
                self.importers.remove(&used);
            }
        }
        for used in units.iter().flat_map(|unit| &unit.uses) {
            self.importers.entry(used.clone()).or_default().insert(path.clone());
        }
        if !units.is_empty() {
            self.files.insert(path, units);
        }
    }

    fn importers_of(&self, unit: &SourceUnit) -> Vec<&SourceUnit> {
        let used = match (&unit.kind, &unit.body) {
            (UnitKind::RustModule, _) => Dependency::RustModule,
            (_, None) => Dependency::File(unit.path.clone()),
            _ => return vec![],
        };
        let units = self.importers.get(&used).into_iter().flatten().flat_map(|path| &self.files[path]);
        units.filter(|importer| importer.uses.contains(&used)).collect()
    }

    pub fn units_in(&self, path: &Path) -> Option<&[SourceUnit]> {
        self.files.get(path).map(Vec::as_slice)
    }

    pub fn units(&self) -> impl Iterator<Item = &SourceUnit> {
        self.files.values().flatten()
    }

    /// Returns the root unit of each program that may contain `unit`, nearest first.
    ///
    /// Any `use routes::nav` is assumed to lead to every `ant_module!`, so some of the programs may not contain it.
    pub fn roots<'a>(&'a self, unit: &'a SourceUnit) -> Vec<&'a SourceUnit> {
        let ancestors = self.ancestors(unit);
        // In a cycle of `use`s every file has an importer. The files with commands are then taken as the roots.
        let is_cycle = !ancestors.iter().any(|&(_, is_root)| is_root);
        let roots = ancestors
            .into_iter()
            .filter(|(unit, is_root)| *is_root || (is_cycle && unit.kind == UnitKind::Program));
        roots.map(|(root, _)| root).collect()
    }

    /// Returns `unit` and its direct and indirect importers in breadth-first order, each with whether it is a root.
    fn ancestors<'a>(&'a self, unit: &'a SourceUnit) -> Vec<(&'a SourceUnit, bool)> {
        let mut found = vec![(unit, false)];
        let mut seen = HashSet::from([unit.key()]);
        let mut next = 0;
        while let Some(&(unit, _)) = found.get(next) {
            let importers = self.importers_of(unit);
            found[next].1 = starts_program(unit, &importers);
            found.extend(
                importers
                    .into_iter()
                    .filter(|importer| seen.insert(importer.key()))
                    .map(|importer| (importer, false)),
            );
            next += 1;
        }
        found
    }
}

/// Returns whether a program starts at `unit`, given the units that use it.
///
/// An `include_ant!` without settings is the same program as its file, so only the file is a root. If every
/// `include_ant!` of a file sets `max_states`, the file may not compile without that limit, so the file is no root.
/// A program that only its variants and its tests use is still a program of its own.
fn starts_program(unit: &SourceUnit, importers: &[&SourceUnit]) -> bool {
    let is_include = |importer: &&SourceUnit| matches!(importer.kind, UnitKind::Include { .. });
    match unit.kind {
        UnitKind::Include { has_settings, .. } => has_settings,
        UnitKind::RustModule => true,
        _ if importers.iter().any(is_include) => importers
            .iter()
            .any(|importer| matches!(importer.kind, UnitKind::Include { sets_limit: false, .. })),
        UnitKind::Program => {
            importers.iter().all(|importer| importer.kind == UnitKind::Variant || importer.is_test_file)
        }
        _ => importers.is_empty(),
    }
}
