//! Turns what Cargo says about some packages into a graph of crates.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, Metadata, Package, Target};

use super::metadata;
use crate::crates::{Crate, CrateGraph};
use crate::paths::canonical_path;

/// The most workspaces to which `path` dependencies are followed. Each costs a run of Cargo.
const MAX_WORKSPACES: usize = 100;

/// Each dependency of a package by its name in Rust, with the folder of its package or the reason why it has none.
type Dependencies = Vec<(String, Result<PathBuf, String>)>;

/// Returns the crates that a manifest leads to. If Cargo cannot resolve them all as things stand, the graph still has
/// those that are reached by `path`.
pub fn around(manifest: &Path) -> Result<CrateGraph, String> {
    match metadata::resolved(manifest) {
        Ok(metadata) => Ok(from_resolved(&metadata)),
        Err(cause) => from_path_dependencies(
            manifest,
            &format!("{cause}; if you trust the crate, run `cargo fetch` in it"),
        ),
    }
}

fn from_resolved(metadata: &Metadata) -> CrateGraph {
    let folders: HashMap<_, _> =
        metadata.packages.iter().map(|package| (&package.id, folder_of(package))).collect();
    let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    let nodes: HashMap<_, _> = nodes.map(|node| (&node.id, node)).collect();
    build_graph(&metadata.packages, |package| {
        let used = nodes.get(&package.id).into_iter().flat_map(|node| &node.deps);
        used.filter_map(|used| Some((used.name.clone(), Ok(folders.get(&used.pkg)?.clone())))).collect()
    })
}

/// Builds the graph by following only `path` dependencies. Every other dependency is marked as unavailable, with
/// `unresolved` as the reason.
fn from_path_dependencies(manifest: &Path, unresolved: &str) -> Result<CrateGraph, String> {
    let mut packages = metadata::workspace(manifest)?.packages;
    let mut known: HashSet<_> = packages.iter().map(folder_of).collect();
    let mut failures = HashMap::new();
    for _ in 1..MAX_WORKSPACES {
        let mut paths = packages.iter().flat_map(|package| &package.dependencies).filter_map(path_of);
        let Some(folder) = paths.find(|folder| known.insert(folder.clone())) else { break };
        match metadata::workspace(&folder.join("Cargo.toml")) {
            Ok(more) => {
                // The package in `folder` is among the new ones, so it must not count as known yet.
                known.remove(&folder);
                packages.extend(more.packages.into_iter().filter(|package| known.insert(folder_of(package))));
                known.insert(folder);
            }
            Err(cause) => {
                failures.insert(folder, cause);
            }
        }
    }
    let libraries = packages.iter().filter_map(|package| Some((folder_of(package), library_of(package)?)));
    let libraries: HashMap<_, _> = libraries.collect();
    let locate = |used: &Dependency| {
        let folder = path_of(used);
        let library = folder.as_ref().and_then(|folder| libraries.get(folder)).map(|library| &library.name);
        let name = used.rename.as_ref().or(library).unwrap_or(&used.name).replace('-', "_");
        let Some(folder) = folder else { return (name, Err(unresolved.to_owned())) };
        match failures.get(&folder) {
            Some(cause) => (name, Err(cause.clone())),
            None => (name, Ok(folder)),
        }
    };
    Ok(build_graph(&packages, |package| package.dependencies.iter().map(locate).collect()))
}

/// Makes a crate of each target. A target can name its own package's library, and the libraries of that package's
/// dependencies.
fn build_graph(packages: &[Package], dependencies_of: impl Fn(&Package) -> Dependencies) -> CrateGraph {
    // The index in the graph of each package's library, by the package's folder.
    let mut library_in = HashMap::new();
    let mut first_target = 0;
    for package in packages {
        if let Some(library) = package.targets.iter().position(is_library) {
            library_in.insert(folder_of(package), first_target + library);
        }
        first_target += package.targets.len();
    }
    let mut crates = Vec::new();
    for package in packages {
        let folder = folder_of(package);
        let own = library_of(package).map(|library| (library.name.replace('-', "_"), Ok(folder.clone())));
        let mut dependencies = HashMap::new();
        let mut unavailable = HashMap::new();
        for (name, used) in own.into_iter().chain(dependencies_of(package)) {
            match used {
                Ok(folder) => {
                    if let Some(&library) = library_in.get(&folder) {
                        dependencies.insert(name, library);
                    }
                }
                Err(cause) => {
                    unavailable.insert(name, cause);
                }
            }
        }
        crates.extend(package.targets.iter().map(|target| Crate {
            root: target.src_path.clone().into(),
            package: folder.clone(),
            dependencies: dependencies.clone(),
            unavailable: unavailable.clone(),
        }));
    }
    CrateGraph { crates }
}

fn folder_of(package: &Package) -> PathBuf {
    canonical_path(package.manifest_path.with_file_name("").as_std_path())
}

fn path_of(dependency: &Dependency) -> Option<PathBuf> {
    dependency.path.as_ref().map(|path| canonical_path(path.as_std_path()))
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib()
}
