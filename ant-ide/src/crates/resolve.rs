//! Follows a Rust path through the modules of some crates, which are read as they are needed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use ant_core::{Loader, Source, SourceKey};

use super::CrateGraph;
use super::items::{Import, scan};
use crate::embedded::{Embedded, Kind};

/// How many `use`s a path is followed through, and how deep `mod name;` files may lie.
const MAX_DEPTH: usize = 64;

/// One of Rust's modules, or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(usize);

struct RustModule {
    of_crate: usize,
    parent: Option<Scope>,
    /// A block sees the names around it, and a module does not.
    is_block: bool,
    file: Source,
    children: HashMap<String, Vec<Scope>>,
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
    /// Whether a path has met a name that is declared twice, as it may be under two `cfg`s.
    pub is_ambiguous: bool,
    /// Why a dependency that a path has met could not be read.
    pub unavailable: Option<String>,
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
            is_ambiguous: false,
            unavailable: None,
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
            let is_block = matches!(items.parent, Some((_, None)));
            let (parent, own_folder) = match items.parent {
                Some((outer, Some(name))) => {
                    self.add_child(Scope(first + outer), name.clone(), scope);
                    (Some(Scope(first + outer)), folders[outer].join(name))
                }
                Some((outer, None)) => (Some(Scope(first + outer)), folders[outer].clone()),
                None => (parent, folder.clone()),
            };
            self.modules.push(RustModule {
                of_crate,
                parent,
                is_block,
                file: file.clone(),
                children: HashMap::new(),
                imports: items.imports,
                macros: items.macros,
            });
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
            if let Some(child) = child {
                self.add_child(scope, name, child);
            }
        }
        Some(Scope(first))
    }

    fn add_child(&mut self, parent: Scope, name: String, child: Scope) {
        self.modules[parent.0].children.entry(name).or_default().push(child);
    }

    fn dependency(&mut self, scope: Scope, name: &str) -> Option<Scope> {
        let user = &self.graph.crates[self.modules[scope.0].of_crate];
        if let Some(cause) = user.unavailable.get(name) {
            self.unavailable = Some(cause.clone());
        }
        self.root(*user.dependencies.get(name)?)
    }

    /// The module that a scope is, or that it is a block of.
    fn enclosing_module(&self, mut scope: Scope) -> Scope {
        while let RustModule { is_block: true, parent: Some(parent), .. } = self.modules[scope.0] {
            scope = parent;
        }
        scope
    }

    /// Looks up the first name of a path, in a scope and then in the blocks and the module around it.
    fn visible(&mut self, mut scope: Scope, name: &str, wanted: Wanted) -> Option<Found> {
        loop {
            let found = self.name(scope, name, wanted);
            match self.modules[scope.0] {
                RustModule { is_block: true, parent: Some(parent), .. } if found.is_none() => scope = parent,
                _ => return found,
            }
        }
    }

    fn path(&mut self, from: Scope, path: &[String], wanted: Wanted) -> Option<Found> {
        let mut scope = from;
        for (index, name) in path.iter().enumerate() {
            let wanted = if index + 1 == path.len() { wanted } else { Wanted::Scope };
            scope = match (&**name, index) {
                ("" | "self", _) => self.enclosing_module(scope),
                ("crate", _) => self.root(self.modules[scope.0].of_crate)?,
                ("super", _) => self.enclosing_module(self.modules[self.enclosing_module(scope).0].parent?),
                (_, 1) if path[0].is_empty() => self.dependency(scope, name)?,
                (_, 0) => match self.visible(scope, name, wanted) {
                    Some(Found::Scope(inner)) => inner,
                    None if wanted == Wanted::Scope => self.dependency(scope, name)?,
                    found => return found,
                },
                _ => match self.name(scope, name, wanted)? {
                    Found::Scope(inner) => inner,
                    module => return Some(module),
                },
            };
        }
        (wanted == Wanted::Scope).then_some(Found::Scope(scope))
    }

    fn name(&mut self, scope: Scope, name: &str, wanted: Wanted) -> Option<Found> {
        let module = &self.modules[scope.0];
        let mut declared: Vec<_> = match wanted {
            Wanted::Scope => {
                module.children.get(name).into_iter().flatten().copied().map(Found::Scope).collect()
            }
            Wanted::AntModule => {
                let named =
                    module.macros.iter().filter(|found| found.kind == Kind::Module && found.name == name);
                named.take(2).map(|found| Found::AntModule(Box::new(found.source(&module.file)))).collect()
            }
        };
        self.is_ambiguous |= declared.len() > 1;
        let own = declared.pop();
        let key = (scope, name.to_owned(), wanted);
        self.lookups_left = self.lookups_left.checked_sub(1)?;
        if own.is_some() || self.open.len() > MAX_DEPTH || !self.open.insert(key.clone()) {
            return own;
        }
        let mut imports = self.modules[scope.0].imports.clone();
        imports.retain(|import| import.name.as_ref().is_none_or(|imported| imported == name));
        let (globs, named): (Vec<_>, Vec<_>) = imports.into_iter().partition(|import| import.name.is_none());
        let mut named: Vec<_> =
            named.iter().filter_map(|import| self.path(scope, &import.path, wanted)).collect();
        self.is_ambiguous |= named.len() > 1;
        let found = named.pop().or_else(|| {
            globs.into_iter().find_map(|Import { mut path, .. }| {
                path.push(name.to_owned());
                self.path(scope, &path, wanted)
            })
        });
        self.open.remove(&key);
        found
    }
}
