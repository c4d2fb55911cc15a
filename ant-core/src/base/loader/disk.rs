//! Reading the file system.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::{LoadError, Loader};
use crate::base::source::{Source, without_dots};

impl Source {
    /// Reads a file. A `use "..."` in it finds files beside it.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is larger than 16 MiB.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Source::from_reader(path.display().to_string(), File::open(path)?)?.at(path))
    }

    /// Says which file the text comes from, so that a `use "..."` in it finds files beside that one.
    pub fn at(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let identity = path.canonicalize().ok();
        self.placed(path, identity)
    }
}

/// The loader that reads any file on the disk.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        Ok(Source::read(path)?)
    }
}

/// A loader that lays texts, such as an editor's unsaved documents, over the files of another loader.
pub struct Overlay {
    texts: HashMap<PathBuf, Arc<str>>,
    base: Arc<dyn Loader>,
}

impl Overlay {
    /// Lays each of `texts` over the file at its path.
    pub fn new(texts: impl IntoIterator<Item = (PathBuf, Arc<str>)>, base: Arc<dyn Loader>) -> Self {
        let texts = texts.into_iter().map(|(path, text)| (identify(&path), text)).collect();
        Overlay { texts, base }
    }
}

impl Loader for Overlay {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        let identity = identify(path);
        match self.texts.get(&identity) {
            Some(text) => Ok(Source::new(path.display().to_string(), text).placed(path, Some(identity))),
            None => self.base.read(path),
        }
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").field("texts", &self.texts.keys()).finish_non_exhaustive()
    }
}

fn identify(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| without_dots(path))
}
