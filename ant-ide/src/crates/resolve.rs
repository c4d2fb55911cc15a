//! Follows a Rust path through the modules of some crates, which are read as they are needed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use ant_core::{Loader, Source, SourceKey};

use super::CrateGraph;
use super::items::{Import, scan};
use crate::embedded::{Embedded, Kind};

/// How many `use`s a path is followed through, and how deep `mod name;` files may lie.
const MAX_DEPTH: usize = 64;

/// One of Rust's modules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(usize);

struct RustModule {
    of_crate: usize,
    parent: Option<Scope>,
    file: Source,
    children: HashMap<String, Scope>,
    imports: Vec<Import>,
    macros: Vec<Embedded>,
}

/// Rust keeps modules and macros apart, and an `ant_module!` makes a macro.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    Scope,
    AntModule,
}

enum Found {
    Scope(Scope),
    AntModule(Box<Source>),
}

pub struct Resolver<'a> {
    graph: &'a CrateGraph,
    files: &'a dyn Loader,
    modules: Vec<RustModule>,
    roots: HashMap<usize, Option<Scope>>,
    /// The names that are being looked for, since `use`s can lead in a circle.
    open: HashSet<(Scope, String, Wanted)>,
    /// What one path may still cost. Circles of `*` have very many ways round.
    lookups_left: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(graph: &'a CrateGraph, files: &'a dyn Loader) -> Self {
        Resolver {
            graph,
            files,
            modules: vec![],
            roots: HashMap::new(),
            open: HashSet::new(),
            lookups_left: 0,
        }
    }

    /// The scopes that the paths in `user` may start from: that of its macro, or for a file, that of any macro in its package.
    pub fn scopes_of(&mut self, user: &Source) -> Vec<Scope> {
        let file = user.identity().or(user.path()).unwrap_or(Path::new(""));
        let packages =
            self.graph.crates.iter().map(|each| &each.package).filter(|package| file.starts_with(package));
        let package = packages.max_by_key(|package| package.as_os_str().len());
        for index in
            (0..self.graph.crates.len()).filter(|&index| Some(&self.graph.crates[index].package) == package)
        {
            self.root(index);
        }
        let key = user.key();
        let is_candidate = |module: &RustModule| match &key {
            SourceKey::Macro { offset, .. } => {
                module.file.identity() == user.identity()
                    && module.macros.iter().any(|found| found.body.start == *offset)
            }
            _ => module.parent.is_none() || !module.macros.is_empty(),
        };
        (0..self.modules.len()).filter(|&index| is_candidate(&self.modules[index])).map(Scope).collect()
    }

    pub fn module(&mut self, scope: Scope, path: &str) -> Option<Source> {
        self.lookups_left = 100_000;
        match self.path(scope, &path.split("::").map(str::to_owned).collect::<Vec<_>>(), Wanted::AntModule)? {
            Found::AntModule(source) => Some(*source),
            Found::Scope(_) => None,
        }
    }

    fn root(&mut self, of_crate: usize) -> Option<Scope> {
        if !self.roots.contains_key(&of_crate) {
            let root = &self.graph.crates[of_crate].root;
            let scope = self.read(root, root.with_file_name(""), of_crate, None, &mut HashSet::new());
            self.roots.insert(of_crate, scope);
        }
        self.roots[&of_crate]
    }

    /// Adds the modules of a file, and those of the files that it names, which lie in `folder`.
    fn read(
        &mut self,
        path: &Path,
        folder: PathBuf,
        of_crate: usize,
        parent: Option<Scope>,
        seen: &mut HashSet<PathBuf>,
    ) -> Option<Scope> {
        let file = self.files.read(path).ok()?;
        if !seen.insert(file.identity().unwrap_or(path).to_owned())
            || folder.components().count() > 4 * MAX_DEPTH
        {
            return None;
        }
        let (first, mut folders, mut named) = (self.modules.len(), Vec::<PathBuf>::new(), Vec::new());
        for items in scan(&file) {
            let scope = Scope(self.modules.len());
            let (parent, own_folder) = match items.parent {
                Some((outer, name)) => {
                    self.modules[first + outer].children.insert(name.clone(), scope);
                    (Some(Scope(first + outer)), folders[outer].join(name))
                }
                None => (parent, folder.clone()),
            };
            let (file, children, imports, macros) =
                (file.clone(), HashMap::new(), items.imports, items.macros);
            self.modules.push(RustModule { of_crate, parent, file, children, imports, macros });
            named.extend(items.files.into_iter().map(|(name, attribute)| (scope, name, attribute)));
            folders.push(own_folder);
        }
        for (scope, name, attribute) in named {
            let folder = &folders[scope.0 - first];
            let child = match attribute
                .map(|file| if scope.0 == first { path.with_file_name(file) } else { folder.join(file) })
            {
                Some(file) => self.read(&file, file.with_file_name(""), of_crate, Some(scope), seen),
                None => [format!("{name}.rs"), format!("{name}/mod.rs")].into_iter().find_map(|file| {
                    self.read(&folder.join(file), folder.join(&name), of_crate, Some(scope), seen)
                }),
            };
            self.modules[scope.0].children.extend(child.map(|child| (name, child)));
        }
        Some(Scope(first))
    }

    fn dependency(&mut self, scope: Scope, name: &str) -> Option<Scope> {
        self.root(*self.graph.crates[self.modules[scope.0].of_crate].dependencies.get(name)?)
    }

    fn path(&mut self, from: Scope, path: &[String], wanted: Wanted) -> Option<Found> {
        let mut scope = from;
        for (index, name) in path.iter().enumerate() {
            let wanted = if index + 1 == path.len() { wanted } else { Wanted::Scope };
            scope = match (&**name, index) {
                ("" | "self", _) => scope,
                ("crate", _) => self.root(self.modules[scope.0].of_crate)?,
                ("super", _) => self.modules[scope.0].parent?,
                (_, 1) if path[0].is_empty() => self.dependency(scope, name)?,
                _ => match self.name(scope, name, wanted) {
                    Some(Found::Scope(inner)) => inner,
                    None if index == 0 && wanted == Wanted::Scope => self.dependency(scope, name)?,
                    found => return found,
                },
            };
        }
        (wanted == Wanted::Scope).then_some(Found::Scope(scope))
    }

    fn name(&mut self, scope: Scope, name: &str, wanted: Wanted) -> Option<Found> {
        let (module, key) = (&self.modules[scope.0], (scope, name.to_owned(), wanted));
        let own = match wanted {
            Wanted::Scope => module.children.get(name).copied().map(Found::Scope),
            Wanted::AntModule => {
                let found =
                    module.macros.iter().find(|found| found.kind == Kind::Module && found.name == name);
                found.map(|found| Found::AntModule(Box::new(found.source(&module.file))))
            }
        };
        self.lookups_left = self.lookups_left.checked_sub(1)?;
        if own.is_some() || self.open.len() > MAX_DEPTH || !self.open.insert(key.clone()) {
            return own;
        }
        let mut imports = self.modules[scope.0].imports.clone();
        imports.retain(|import| import.name.as_ref().is_none_or(|imported| imported == name));
        imports.sort_by_key(|import| import.name.is_none());
        let found = imports.into_iter().find_map(|Import { name: imported, mut path }| {
            path.extend(imported.is_none().then(|| name.to_owned()));
            self.path(scope, &path, wanted)
        });
        self.open.remove(&key);
        found
    }
}
