//! Which global names can be seen from where, and which of two equal ones wins.
//!
//! A module's own declaration wins over a chosen name, that over a name from a whole module, and any of those over
//! one from the standard library. So adding to a library never breaks a program that has the name already.

use super::{Bond, Program};
use crate::base::{Budget, FileId, Map};

/// Names in different spaces never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Functions, variables, constants and constructors.
    Value,
    Type,
    Def,
    Module,
}

impl Space {
    pub const ALL: [Space; 4] = [Space::Value, Space::Type, Space::Def, Space::Module];
}

/// Where a name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewpoint {
    /// In the code of this module.
    Inside(FileId),
    /// After a path that leads to this file.
    Outside(FileId),
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<T> {
    pub meaning: T,
    /// A built-in has none.
    pub file: Option<FileId>,
    /// Whether a `use` put it there.
    pub is_imported: bool,
}

/// How a file is seen from a viewpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sight {
    /// How many modules away it is.
    distance: usize,
    /// Whether what it imports is seen too. Only the standard library passes that on to its users.
    with_imports: bool,
}

/// The lowest wins.
pub type Rank = (bool, usize, bool);

#[derive(Debug)]
pub struct Namespaces<T> {
    entries: [Map<String, Vec<Entry<T>>>; 4],
    views: Map<Viewpoint, Map<FileId, Sight>>,
}

impl<T: Copy> Namespaces<T> {
    pub fn new(program: &Program, budget: &Budget) -> Self {
        let mut views = Map::default();
        views.insert(Viewpoint::Outside(0), view(program, Viewpoint::Outside(0), budget));
        for unit in program.order.iter().map(|&file| program.unit(file)) {
            let named = unit.uses.iter().filter(|(_, bond)| *bond != Bond::Part);
            for viewpoint in
                named.map(|&(file, _)| Viewpoint::Outside(file)).chain([Viewpoint::Inside(unit.module)])
            {
                views.entry(viewpoint).or_insert_with(|| view(program, viewpoint, budget));
            }
        }
        Namespaces { entries: Default::default(), views }
    }

    pub fn add(&mut self, space: Space, name: &str, entry: Entry<T>) {
        self.entries[space as usize].entry(name.to_owned()).or_default().push(entry);
    }

    /// Everything of this name, whoever can see it.
    pub fn all(&self, space: Space, name: &str) -> &[Entry<T>] {
        self.entries[space as usize].get(name).map_or(&[], Vec::as_slice)
    }

    /// The rank of what wins under this name, and everything that has that rank.
    pub fn find(
        &self,
        program: &Program,
        from: Viewpoint,
        space: Space,
        name: &str,
    ) -> Option<(Rank, Vec<T>)> {
        let mut best: Option<(Rank, Vec<T>)> = None;
        for entry in self.all(space, name) {
            match (self.rank(program, from, entry), &mut best) {
                (Some(rank), Some((least, meanings))) if rank == *least => meanings.push(entry.meaning),
                (Some(rank), Some((least, _))) if rank > *least => {}
                (Some(rank), _) => best = Some((rank, vec![entry.meaning])),
                (None, _) => {}
            }
        }
        best
    }

    /// Each name that can be seen, with what wins under it.
    pub fn visible<'a>(
        &'a self,
        program: &'a Program,
        from: Viewpoint,
        space: Space,
    ) -> impl Iterator<Item = (&'a str, T)> {
        let names = self.entries[space as usize].iter();
        names.filter_map(move |(name, _)| Some((&**name, self.find(program, from, space, name)?.1[0])))
    }

    pub fn count(&self, space: Space) -> usize {
        self.entries[space as usize].len()
    }

    fn rank(&self, program: &Program, from: Viewpoint, entry: &Entry<T>) -> Option<Rank> {
        let Some(file) = entry.file else {
            return matches!(from, Viewpoint::Inside(_)).then_some((false, 0, false));
        };
        let sight =
            self.views.get(&from)?.get(&file).filter(|sight| sight.with_imports || !entry.is_imported)?;
        Some((program.unit(file).is_standard, sight.distance, entry.is_imported))
    }
}

fn view(program: &Program, viewpoint: Viewpoint, budget: &Budget) -> Map<FileId, Sight> {
    let (start, with_imports) = match viewpoint {
        Viewpoint::Inside(module) => (module, true),
        Viewpoint::Outside(file) => (file, program.unit(file).is_standard),
    };
    let (mut seen, mut pending) =
        (Map::<FileId, Sight>::default(), vec![(start, Sight { distance: 0, with_imports })]);
    while let Some((file, mut sight)) = pending.pop().filter(|_| !budget.is_spent()) {
        if let Some(&known) = seen.get(&file) {
            sight = Sight {
                distance: sight.distance.min(known.distance),
                with_imports: sight.with_imports | known.with_imports,
            };
            if sight == known {
                continue;
            }
        }
        seen.insert(file, sight);
        let unit = program.unit(file);
        budget.keep(size_of::<(FileId, Sight)>());
        budget.spend(10 * unit.uses.len());
        for &(used, bond) in &unit.uses {
            // A file that another module took in first stays that module's.
            let distance = sight.distance + usize::from(program.unit(used).module != unit.module);
            match bond {
                Bond::Part => pending.push((used, Sight { distance, ..sight })),
                Bond::Glob if sight.with_imports => {
                    pending.push((used, Sight { distance, with_imports: program.unit(used).is_standard }));
                }
                _ => {}
            }
        }
    }
    seen
}
