//! Asks Cargo where the crates are that a `use routes::nav` can reach.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ant_core::Source;
use ant_core::loader::{LoadError, Loader, Request};
use ant_ide::crates::{Crate, CrateGraph};
use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Target};

use crate::files::identity;

/// A loader that finds files as `files` does, and the `ant_module!`s of Rust crates too. It reads their text
/// through `files`, and runs Cargo only when a program uses such a module.
pub fn with_modules(files: Arc<dyn Loader>) -> Arc<dyn Loader> {
    Arc::new(WithModules(files))
}

struct WithModules(Arc<dyn Loader>);

impl Loader for WithModules {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        self.0.read(path)
    }

    fn load(&self, user: &Source, request: &Request) -> Result<Source, LoadError> {
        match (request, user.path()) {
            (Request::Module(path), Some(file)) => graph_around(file, &*self.0)?.module(user, path, &*self.0),
            _ => self.0.load(user, request),
        }
    }
}

/// What Cargo said of one manifest.
struct Answer {
    manifest: PathBuf,
    /// The manifest's text then.
    text: String,
    graph: Result<Arc<CrateGraph>, String>,
    given: Instant,
}

static ANSWERS: Mutex<Vec<Answer>> = Mutex::new(Vec::new());

/// A failure may pass, but an editor must not run Cargo at every key.
const RETRY_AFTER: Duration = Duration::from_secs(30);

fn graph_around(file: &Path, files: &dyn Loader) -> Result<Arc<CrateGraph>, LoadError> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let mut manifests = file.ancestors().map(|folder| folder.join("Cargo.toml"));
    let manifest = manifests.find(|manifest| manifest.is_file()).ok_or(LoadError::NoSuchModule)?;
    // Whoever watches the files that a program reads then watches this one too.
    let text = files.read(&manifest)?.text().to_owned();
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    answers.retain(|answer| {
        (answer.manifest != manifest || answer.text == text)
            && (answer.graph.is_ok() || answer.given.elapsed() < RETRY_AFTER)
    });
    if let Some(answer) = answers.iter().find(|answer| answer.manifest == manifest) {
        return Ok(answer.graph.clone().map_err(io::Error::other)?);
    }
    // A module may be in a crate that a feature brings in.
    let metadata = MetadataCommand::new().manifest_path(&manifest).features(CargoOpt::AllFeatures).exec();
    let graph = metadata
        .map(|metadata| Arc::new(graph_of(&metadata)))
        .map_err(|error| first_line(&error.to_string()));
    answers.push(Answer { manifest, text, graph: graph.clone(), given: Instant::now() });
    Ok(graph.map_err(io::Error::other)?)
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib()
}

fn graph_of(metadata: &Metadata) -> CrateGraph {
    let packages = metadata.packages.iter();
    let targets: Vec<_> =
        packages.flat_map(|package| package.targets.iter().map(move |target| (package, target))).collect();
    let libraries = targets.iter().enumerate().filter(|(_, (_, target))| is_library(target));
    let libraries: HashMap<_, _> =
        libraries.map(|(index, (package, target))| (&package.id, (&target.name, index))).collect();
    let nodes: HashMap<_, _> =
        metadata.resolve.iter().flat_map(|resolve| &resolve.nodes).map(|node| (&node.id, node)).collect();

    let crates = targets.iter().map(|(package, target)| {
        let used = nodes.get(&package.id).into_iter().flat_map(|node| &node.deps);
        let used =
            used.filter_map(|dependency| Some((dependency.name.clone(), libraries.get(&dependency.pkg)?.1)));
        let own = libraries.get(&package.id).map(|&(name, index)| (name.replace('-', "_"), index));
        Crate {
            root: target.src_path.clone().into(),
            package: identity(package.manifest_path.with_file_name("").as_std_path()),
            dependencies: own.into_iter().chain(used).collect(),
        }
    });
    CrateGraph { crates: crates.collect() }
}
