//! Loaders for programs that are not trusted, which could otherwise have any file quoted in an error.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these loaders read the disk")]

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{Disk, MAX_LINKS, canonicalize};
use super::interface::{LoadError, Loader, Request};
use crate::base::source::Source;
use crate::base::wording::path_name;

/// Returns a loader that reads only the regular files within `folders`, after links are resolved.
///
/// ```
/// use ant_core::loader::confined;
/// use ant_core::{Options, Source, compile_with};
///
/// let options = Options { loader: Some(confined::within(["src"])?), ..Options::default() };
/// let errors = compile_with(Source::new("spy.ant", r#"use "src/../Cargo.toml""#), &options).unwrap_err();
/// assert!(errors.to_string().contains("outside"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// Fails if one of the folders does not exist or cannot be reached.
pub fn within(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Arc<dyn Loader>> {
    let folders: Vec<PathBuf> = folders.into_iter().map(canonicalize).collect::<io::Result<_>>()?;
    Ok(by(move |real| {
        if folders.iter().any(|folder| real.starts_with(folder)) {
            Ok(())
        } else {
            Err("it is outside the folders that this program may read")
        }
    }))
}

/// Returns a loader that reads only the regular files that `rule` allows. The rule gets a path with every
/// link resolved. To forbid the file it returns a reason, which becomes a [`LoadError::Forbidden`].
///
/// The error for a forbidden file does not reveal whether the file exists.
pub fn by(rule: impl Fn(&Path) -> Result<(), &'static str> + Send + Sync + 'static) -> Arc<dyn Loader> {
    Arc::new(Confined(rule))
}

struct Confined<Rule>(Rule);

impl<Rule: Fn(&Path) -> Result<(), &'static str> + Send + Sync> Loader for Confined<Rule> {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        let Confined(rule) = self;
        let real = canonicalize(path);
        let verdict = match &real {
            Ok(real) => rule(real),
            Err(_) => rule(&first_missing_part(path)),
        };
        verdict.map_err(LoadError::Forbidden)?;
        let real = real?;
        // Opening a pipe would wait for its writer.
        if !real.is_file() {
            return Err(LoadError::Forbidden("it is not a regular file"));
        }
        Ok(Source::from_reader(path_name(path), File::open(&real)?)?.with_path(path, Some(real)))
    }

    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        match request {
            Request::File(name) if is_network_path(name) => Err(LoadError::Forbidden(ON_THE_NETWORK)),
            Request::File(name) => self.read(&importer.path_of_use(name)),
            Request::Module(_) => Err(LoadError::NoSuchModule),
        }
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        let Confined(rule) = self;
        if is_network_path(folder) {
            return Vec::new();
        }
        let Ok(real) = canonicalize(Path::new(".").join(importer.path_of_use(folder))) else {
            return Vec::new();
        };
        let mut names = Disk::names_in(&real);
        names.retain(|name| rule(&real.join(name)).is_ok());
        names
    }
}

/// The reason why a name is forbidden if it [is a network path](is_network_path).
pub(crate) const ON_THE_NETWORK: &str = "it is outside this computer";

/// Returns whether Windows would take a name for a file on a server, or for a device. Even resolving such a name
/// connects to that server and offers it the user's credentials, so it is refused before the rule is asked.
pub(crate) fn is_network_path(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/' | b'\\', b'/' | b'\\' | b'?', ..])
}

/// Follows the path of a missing file as the system would, and returns the resolved path of its first part
/// that does not exist.
fn first_missing_part(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let mut reached = PathBuf::new();
        for part in path.components() {
            reached.push(part);
            let Ok(real) = canonicalize(&reached) else { break };
            reached = real;
        }
        let Ok(link) = reached.read_link() else { return reached };
        path = reached.with_file_name(link);
    }
    path
}
