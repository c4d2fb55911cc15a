//! The one way in which the compiler gets at files.
//!
//! A [`Loader`] goes in [`Options::loader`](crate::Options::loader). Besides those here,
//! [`Sources::snapshot`](crate::Sources::snapshot) makes one of the files that an earlier job read.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::source::Source;

/// Finds the file of a `use "..."`, given its path from the folder of the file that uses it.
///
/// It is also asked for the module of a `use routes::nav` inside Rust; [`rust_module`] tells those apart.
pub type Loader = Arc<dyn Fn(&Path) -> io::Result<Source> + Send + Sync>;

/// Reads the disk.
pub fn disk() -> Loader {
    Arc::new(|path| {
        if rust_module(path).is_some() { Err(io::ErrorKind::NotFound.into()) } else { Source::read(path) }
    })
}

/// Lays texts, such as an editor's unsaved ones, over the files of `base`. They are keyed by absolute paths.
pub fn overlay(texts: HashMap<PathBuf, Arc<str>>, base: Loader) -> Loader {
    let identify = |path: &Path| path.canonicalize().unwrap_or_else(|_| without_dots(path));
    let texts: HashMap<_, _> = texts.into_iter().map(|(path, text)| (identify(&path), text)).collect();
    Arc::new(move |path| match texts.get_key_value(&identify(path)) {
        Some((identity, text)) => {
            Ok(Source::new(path.display().to_string(), text).placed(path, Some(identity.clone())))
        }
        None => base(path),
    })
}

/// The path that a loader is asked for, when `user` has `use "name"`.
///
/// On a disk, a link can make `folder/..` any place, so there `..` is left for the system to follow.
pub(crate) fn file_request(user: &Source, name: &str) -> PathBuf {
    let path = user.path().and_then(Path::parent).unwrap_or(Path::new("")).join(name);
    if user.identity().is_some() { path } else { without_dots(&path) }
}

/// The path that a loader is asked for, when `user` has `use routes::nav`: `src/main.rs/use routes::nav`.
pub(crate) fn module_request<'a>(user: &Source, names: impl Iterator<Item = &'a str>) -> PathBuf {
    user.path().unwrap_or(Path::new("")).join(format!("use {}", names.collect::<Vec<_>>().join("::")))
}

/// If a loader is being asked for an `ant_module!`, the path of the source that uses it, and the Rust path there.
pub fn rust_module(request: &Path) -> Option<(&Path, &str)> {
    let module =
        request.file_name()?.to_str()?.strip_prefix("use ").filter(|module| !module.contains('.'))?;
    Some((request.parent()?, module))
}

pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}
