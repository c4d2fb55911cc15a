//! The table of global names: which are visible from each module, and which takes precedence when two are equal.
//!
//! A module's own declaration takes precedence over a name that is imported individually, which takes precedence
//! over a name from a glob import. All of those take precedence over the standard library. So adding a name to a
//! library never breaks a program that has the name already.

use super::{ImportKind, ParsedProgram};
use crate::base::{Budget, FileId, Map};

/// A kind of name. Equal names in different namespaces do not conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    /// Functions, variables, constants and constructors.
    Value,
    Type,
    Def,
    Module,
}

impl Namespace {
    pub const ALL: [Namespace; 4] = [Namespace::Value, Namespace::Type, Namespace::Def, Namespace::Module];
}

/// Where a name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LookupScope {
    /// In the code of this module.
    Inside(FileId),
    /// After a path that leads to this file, as in `nav::name`.
    Outside(FileId),
}

/// One declaration or import of a global name.
#[derive(Clone, Copy, Debug)]
pub struct NameEntry<T> {
    pub target: T,
    /// The file that declares or imports the name. A built-in has none.
    pub file: Option<FileId>,
    /// Whether a `use` added the name.
    pub is_imported: bool,
    /// Whether the declaration or the `use` is marked `pub`.
    pub is_public: bool,
}

/// How the names of one file are visible from a [`LookupScope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Visibility {
    /// How many module boundaries lie between the scope and the file.
    distance: usize,
    access: Access,
}

/// Which of a file's names are visible. Each variant includes the names of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    /// The names that are marked `pub`.
    Public,
    /// All that the file declares.
    Declarations,
    /// All that the file declares or imports.
    Everything,
}

impl Access {
    /// Returns the access of code that imports `file` as a module.
    fn of_importer(program: &ParsedProgram, file: FileId) -> Access {
        if program.file(file).has_pub { Access::Public } else { Access::Declarations }
    }

    fn needed_for<T>(entry: &NameEntry<T>) -> Access {
        match entry {
            NameEntry { is_public: true, .. } => Access::Public,
            NameEntry { is_imported: false, .. } => Access::Declarations,
            _ => Access::Everything,
        }
    }
}

/// The precedence of a visible name. The fields are compared in order, and the least value wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence {
    is_standard: bool,
    distance: usize,
    is_imported: bool,
}

/// Every global name of a program, each with a target of type `T`.
#[derive(Debug)]
pub struct Namespaces<T> {
    /// The entries of each name, indexed by [`Namespace`].
    entries: [Map<String, Vec<NameEntry<T>>>; 4],
    /// The files that are visible from each scope.
    visible_files: Map<LookupScope, Map<FileId, Visibility>>,
}

impl<T: Copy> Namespaces<T> {
    pub fn new(program: &ParsedProgram, budget: &Budget) -> Self {
        let mut visible_files = Map::default();
        visible_files
            .insert(LookupScope::Outside(0), find_visible_files(program, LookupScope::Outside(0), budget));
        for parsed_file in program.order.iter().map(|&file| program.file(file)) {
            let imported = parsed_file.uses.iter().filter(|used| used.kind != ImportKind::Include);
            let outside = imported.map(|used| LookupScope::Outside(used.file));
            for lookup_scope in outside.chain([LookupScope::Inside(parsed_file.module)]) {
                visible_files
                    .entry(lookup_scope)
                    .or_insert_with(|| find_visible_files(program, lookup_scope, budget));
            }
        }
        Namespaces { entries: Default::default(), visible_files }
    }

    pub fn add(&mut self, namespace: Namespace, name: &str, entry: NameEntry<T>) {
        self.entries[namespace as usize].entry(name.to_owned()).or_default().push(entry);
    }

    /// Returns every entry with this name, whether or not it is visible from any given scope.
    pub fn all(&self, namespace: Namespace, name: &str) -> &[NameEntry<T>] {
        self.entries[namespace as usize].get(name).map_or(&[], Vec::as_slice)
    }

    /// Marks as `pub` each declaration of this name whose target is `wanted`.
    pub fn export(&mut self, namespace: Namespace, name: &str, wanted: impl Fn(T) -> bool) {
        for entry in self.entries[namespace as usize].get_mut(name).into_iter().flatten() {
            entry.is_public |= !entry.is_imported && wanted(entry.target);
        }
    }

    /// Returns the target of each declaration that is marked `pub`.
    pub fn exported(&self) -> impl Iterator<Item = T> {
        let entries = self.entries.iter().flat_map(|by_name| by_name.values().flatten());
        entries.filter(|entry| entry.is_public && !entry.is_imported).map(|entry| entry.target)
    }

    /// Returns a declaration of this name that would be visible from the scope if it were marked `pub`.
    pub fn find_private(&self, from: LookupScope, namespace: Namespace, name: &str) -> Option<T> {
        let visible_files = self.visible_files.get(&from)?;
        let is_private = |entry: &&NameEntry<T>| {
            let visibility = entry.file.and_then(|file| visible_files.get(&file));
            Access::needed_for(entry) == Access::Declarations
                && visibility.is_some_and(|visibility| visibility.access == Access::Public)
        };
        self.all(namespace, name).iter().find(is_private).map(|entry| entry.target)
    }

    /// Looks up a name. Returns the best precedence among its visible entries, and the target of each entry that
    /// has that precedence.
    pub fn find(
        &self,
        program: &ParsedProgram,
        from: LookupScope,
        namespace: Namespace,
        name: &str,
    ) -> Option<(Precedence, Vec<T>)> {
        let mut best: Option<(Precedence, Vec<T>)> = None;
        for entry in self.all(namespace, name) {
            match (self.precedence(program, from, entry), &mut best) {
                (Some(precedence), Some((least, targets))) if precedence == *least => {
                    targets.push(entry.target)
                }
                (Some(precedence), Some((least, _))) if precedence > *least => {}
                (Some(precedence), _) => best = Some((precedence, vec![entry.target])),
                (None, _) => {}
            }
        }
        best
    }

    /// Returns each visible name, with the target that takes precedence.
    pub fn visible<'a>(
        &'a self,
        program: &'a ParsedProgram,
        from: LookupScope,
        namespace: Namespace,
    ) -> impl Iterator<Item = (&'a str, T)> {
        let names = self.entries[namespace as usize].iter();
        names.filter_map(move |(name, _)| Some((&**name, self.find(program, from, namespace, name)?.1[0])))
    }

    pub fn count(&self, namespace: Namespace) -> usize {
        self.entries[namespace as usize].len()
    }

    /// Returns the precedence of `entry`, or `None` if it is not visible from the scope.
    fn precedence(
        &self,
        program: &ParsedProgram,
        from: LookupScope,
        entry: &NameEntry<T>,
    ) -> Option<Precedence> {
        let Some(file) = entry.file else {
            let built_in = Precedence { is_standard: false, distance: 0, is_imported: false };
            return matches!(from, LookupScope::Inside(_)).then_some(built_in);
        };
        let visibility = self.visible_files.get(&from)?.get(&file)?;
        if visibility.access < Access::needed_for(entry) {
            return None;
        }
        Some(Precedence {
            is_standard: program.file(file).is_standard,
            distance: visibility.distance,
            is_imported: entry.is_imported,
        })
    }
}

/// Finds the files that are visible from a scope, by following includes and glob imports. A file is visited again
/// whenever a shorter or more permissive route to it is found.
fn find_visible_files(
    program: &ParsedProgram,
    lookup_scope: LookupScope,
    budget: &Budget,
) -> Map<FileId, Visibility> {
    let (start, access) = match lookup_scope {
        LookupScope::Inside(module) => (module, Access::Everything),
        LookupScope::Outside(file) => (file, Access::of_importer(program, file)),
    };
    let mut seen = Map::<FileId, Visibility>::default();
    let mut pending = vec![(start, Visibility { distance: 0, access })];
    while let Some((file, mut visibility)) = pending.pop()
        && !budget.is_spent()
    {
        if let Some(&known) = seen.get(&file) {
            visibility = Visibility {
                distance: visibility.distance.min(known.distance),
                access: visibility.access.max(known.access),
            };
            if visibility == known {
                continue;
            }
        }
        seen.insert(file, visibility);
        let parsed_file = program.file(file);
        budget.keep(size_of::<(FileId, Visibility)>());
        budget.spend(10 * parsed_file.uses.len());
        for used in &parsed_file.uses {
            // A file that another module included first belongs to that module.
            let distance =
                visibility.distance + usize::from(program.file(used.file).module != parsed_file.module);
            match used.kind {
                ImportKind::Include => pending.push((used.file, Visibility { distance, ..visibility })),
                ImportKind::Glob if used.is_public || visibility.access == Access::Everything => {
                    let access = Access::of_importer(program, used.file);
                    pending.push((used.file, Visibility { distance, access }));
                }
                _ => {}
            }
        }
    }
    seen
}
