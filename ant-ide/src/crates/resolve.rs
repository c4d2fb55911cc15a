//! Resolves a Rust path through the modules of a graph of crates. A crate's files are read when they are first needed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::{Loader, Source, SourceKey};

use super::graph::CrateGraph;
use super::items::{Import, ScanCache, ScopeItems};
use crate::embedded::Kind;

/// The most `use`s through which a path is followed. It also bounds the nesting of `mod name;` files.
const MAX_DEPTH: usize = 64;

/// The most names that are looked up for one path. Cycles of glob imports can be followed in very many ways.
const MAX_LOOKUPS: usize = 100_000;

/// A Rust module or block, as an index into the resolver's list of scopes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(usize);

struct ScopeData {
    crate_index: usize,
    parent: Option<Scope>,
    /// A block sees the names around it, and a module does not.
    is_block: bool,
    file: Source,
    children: HashMap<String, Vec<Scope>>,
    items: Arc<ScopeItems>,
}

/// What a name is looked up as. Rust has separate namespaces for modules and macros, and `ant_module!` defines a macro.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Scope,
    AntModule,
}

enum Resolution {
    Scope(Scope),
    AntModule(Box<Source>),
}

pub struct Resolver<'a> {
    graph: &'a CrateGraph,
    files: &'a dyn Loader,
    scans: &'a ScanCache,
    scopes: Vec<ScopeData>,
    /// The root scope of each crate that has been read, or `None` if reading it failed.
    roots: HashMap<usize, Option<Scope>>,
    /// The lookups that have started and not finished. This detects cycles of `use`s.
    in_progress: HashSet<(Scope, String, Namespace)>,
    /// How much of [`MAX_LOOKUPS`] is left for the current path.
    lookups_left: usize,
    /// Whether a path has met a name that is declared twice, as it may be under two `cfg`s.
    pub is_ambiguous: bool,
    /// Why a dependency that a path has met could not be read.
    pub unavailable: Option<String>,
}

impl<'a> Resolver<'a> {
    pub fn new(graph: &'a CrateGraph, files: &'a dyn Loader, scans: &'a ScanCache) -> Self {
        Resolver {
            graph,
            files,
            scans,
            scopes: vec![],
            roots: HashMap::new(),
            in_progress: HashSet::new(),
            lookups_left: 0,
            is_ambiguous: false,
            unavailable: None,
        }
    }

    /// Returns the scopes in which the paths in `importer` may be resolved. For a macro, that is the scope of its
    /// invocation. For an `.ant` file, it is every crate root of the file's package, and every scope there that has an
    /// ant macro.
    pub fn scopes_of(&mut self, importer: &Source) -> Vec<Scope> {
        let file = importer.identity().or(importer.path()).unwrap_or(Path::new(""));
        let packages =
            self.graph.crates.iter().map(|each| &each.package).filter(|package| file.starts_with(package));
        let package = packages.max_by_key(|package| package.as_os_str().len());
        for (index, member) in self.graph.crates.iter().enumerate() {
            if Some(&member.package) == package {
                self.crate_root(index);
            }
        }
        let key = importer.key();
        let is_candidate = |module: &ScopeData| match &key {
            SourceKey::Macro { offset, .. } => {
                module.file.identity() == importer.identity()
                    && module.items.macros.iter().any(|found| found.body.start == *offset)
            }
            _ => module.parent.is_none() || !module.items.macros.is_empty(),
        };
        (0..self.scopes.len()).filter(|&index| is_candidate(&self.scopes[index])).map(Scope).collect()
    }

    /// Returns the ant module that `path` names in `scope`.
    pub fn module(&mut self, scope: Scope, path: &str) -> Option<Source> {
        self.lookups_left = MAX_LOOKUPS;
        let names: Vec<_> = path.split("::").map(str::to_owned).collect();
        match self.resolve_path(scope, &names, Namespace::AntModule)? {
            Resolution::AntModule(source) => Some(*source),
            Resolution::Scope(_) => None,
        }
    }

    /// Returns the root scope of a crate, and reads the crate's files if that has not been done.
    fn crate_root(&mut self, crate_index: usize) -> Option<Scope> {
        if !self.roots.contains_key(&crate_index) {
            let root = &self.graph.crates[crate_index].root;
            let scope = self.add_file(root, root.with_file_name(""), crate_index, None, &mut HashSet::new());
            self.roots.insert(crate_index, scope);
        }
        self.roots[&crate_index]
    }

    /// Adds the scopes of a file and returns its top-level scope. It recurses into each `mod name;`, whose file lies in
    /// `folder`.
    fn add_file(
        &mut self,
        path: &Path,
        folder: PathBuf,
        crate_index: usize,
        parent: Option<Scope>,
        seen: &mut HashSet<PathBuf>,
    ) -> Option<Scope> {
        let file = self.files.read(path).ok()?;
        if !seen.insert(file.identity().unwrap_or(path).to_owned())
            || folder.components().count() > 4 * MAX_DEPTH
        {
            return None;
        }
        let first = self.scopes.len();
        // For each scope of this file, the folder that holds the files of its `mod name;` items.
        let mut folders = Vec::<PathBuf>::new();
        let mut file_modules = Vec::new();
        for items in self.scans.scan(path, &file) {
            let scope = Scope(self.scopes.len());
            let is_block = matches!(items.parent, Some((_, None)));
            let (parent, own_folder) = match items.parent.clone() {
                Some((outer, Some(name))) => {
                    self.add_child(Scope(first + outer), name.clone(), scope);
                    (Some(Scope(first + outer)), folders[outer].join(name))
                }
                Some((outer, None)) => (Some(Scope(first + outer)), folders[outer].clone()),
                None => (parent, folder.clone()),
            };
            self.scopes.push(ScopeData {
                crate_index,
                parent,
                is_block,
                file: file.clone(),
                children: HashMap::new(),
                items: Arc::clone(&items),
            });
            file_modules
                .extend(items.files.iter().cloned().map(|(name, attribute)| (scope, name, attribute)));
            folders.push(own_folder);
        }
        for (scope, name, attribute) in file_modules {
            let folder = &folders[scope.0 - first];
            // At the top level of a file, a `#[path]` is relative to that file's own folder.
            let explicit_path = attribute
                .map(|file| if scope.0 == first { path.with_file_name(file) } else { folder.join(file) });
            let child = match explicit_path {
                Some(file) => self.add_file(&file, file.with_file_name(""), crate_index, Some(scope), seen),
                None => [format!("{name}.rs"), format!("{name}/mod.rs")].into_iter().find_map(|file| {
                    self.add_file(&folder.join(file), folder.join(&name), crate_index, Some(scope), seen)
                }),
            };
            if let Some(child) = child {
                self.add_child(scope, name, child);
            }
        }
        Some(Scope(first))
    }

    fn add_child(&mut self, parent: Scope, name: String, child: Scope) {
        self.scopes[parent.0].children.entry(name).or_default().push(child);
    }

    fn dependency(&mut self, scope: Scope, name: &str) -> Option<Scope> {
        let dependent = &self.graph.crates[self.scopes[scope.0].crate_index];
        if let Some(cause) = dependent.unavailable.get(name) {
            self.unavailable = Some(cause.clone());
        }
        self.crate_root(*dependent.dependencies.get(name)?)
    }

    /// Returns the innermost module that is or contains `scope`.
    fn enclosing_module(&self, mut scope: Scope) -> Scope {
        while let ScopeData { is_block: true, parent: Some(parent), .. } = self.scopes[scope.0] {
            scope = parent;
        }
        scope
    }

    /// Looks up the first name of a path, in a scope and then in the blocks and the module around it.
    fn look_up_lexically(
        &mut self,
        mut scope: Scope,
        name: &str,
        namespace: Namespace,
    ) -> Option<Resolution> {
        loop {
            let found = self.look_up(scope, name, namespace);
            match self.scopes[scope.0] {
                ScopeData { is_block: true, parent: Some(parent), .. } if found.is_none() => scope = parent,
                _ => return found,
            }
        }
    }

    fn resolve_path(&mut self, from: Scope, path: &[String], namespace: Namespace) -> Option<Resolution> {
        let mut scope = from;
        for (index, name) in path.iter().enumerate() {
            let namespace = if index + 1 == path.len() { namespace } else { Namespace::Scope };
            scope = match (&**name, index) {
                ("" | "self", _) => self.enclosing_module(scope),
                ("crate", _) => self.crate_root(self.scopes[scope.0].crate_index)?,
                ("super", _) => self.enclosing_module(self.scopes[self.enclosing_module(scope).0].parent?),
                (_, 1) if path[0].is_empty() => self.dependency(scope, name)?,
                (_, 0) => match self.look_up_lexically(scope, name, namespace) {
                    Some(Resolution::Scope(inner)) => inner,
                    None if namespace == Namespace::Scope => self.dependency(scope, name)?,
                    found => return found,
                },
                _ => match self.look_up(scope, name, namespace)? {
                    Resolution::Scope(inner) => inner,
                    module => return Some(module),
                },
            };
        }
        (namespace == Namespace::Scope).then_some(Resolution::Scope(scope))
    }

    /// Looks up a name in one scope: first among its declarations, then its named imports, then its glob imports.
    fn look_up(&mut self, scope: Scope, name: &str, namespace: Namespace) -> Option<Resolution> {
        let module = &self.scopes[scope.0];
        let mut declared: Vec<_> = match namespace {
            Namespace::Scope => {
                module.children.get(name).into_iter().flatten().copied().map(Resolution::Scope).collect()
            }
            Namespace::AntModule => {
                let named = module
                    .items
                    .macros
                    .iter()
                    .filter(|found| found.kind == Kind::Module && found.name == name);
                named
                    .take(2)
                    .map(|found| Resolution::AntModule(Box::new(found.source(&module.file))))
                    .collect()
            }
        };
        self.is_ambiguous |= declared.len() > 1;
        let own = declared.pop();
        let key = (scope, name.to_owned(), namespace);
        self.lookups_left = self.lookups_left.checked_sub(1)?;
        if own.is_some() || self.in_progress.len() > MAX_DEPTH || !self.in_progress.insert(key.clone()) {
            return own;
        }
        let mut imports = self.scopes[scope.0].items.imports.clone();
        imports.retain(|import| import.name.as_ref().is_none_or(|imported| imported == name));
        let (globs, named): (Vec<_>, Vec<_>) = imports.into_iter().partition(|import| import.name.is_none());
        let mut named: Vec<_> =
            named.iter().filter_map(|import| self.resolve_path(scope, &import.path, namespace)).collect();
        self.is_ambiguous |= named.len() > 1;
        let found = named.pop().or_else(|| {
            globs.into_iter().find_map(|Import { mut path, .. }| {
                path.push(name.to_owned());
                self.resolve_path(scope, &path, namespace)
            })
        });
        self.in_progress.remove(&key);
        found
    }
}
