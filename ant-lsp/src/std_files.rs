//! Copies the standard library's modules to the disk, because a file is the only kind of document that every client can
//! open.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;
use ant_ide::{identify, standard_module};
use tempfile::{NamedTempFile, TempDir};

pub struct StdFiles {
    /// The folder of the copies. Its path has a hash of the library, so that two releases can share one cache.
    folder: PathBuf,
    /// The temporary folder that holds the copies if the user's cache cannot be written. Dropping it deletes them.
    _temporary: Option<TempDir>,
}

impl StdFiles {
    pub fn new() -> Self {
        let (cache, temporary) = match writable_cache() {
            Some(cache) => (cache, None),
            None => match TempDir::new() {
                Ok(temporary) => (temporary.path().to_owned(), Some(temporary)),
                // `file_of` writes nothing to a relative path.
                Err(_) => (PathBuf::new(), None),
            },
        };
        let mut hasher = DefaultHasher::new();
        STANDARD_LIBRARY.hash(&mut hasher);
        let folder = identify(&cache).join(format!("{:016x}", hasher.finish())).join("std");
        StdFiles { folder, _temporary: temporary }
    }

    /// Returns the read-only copy of a module such as `std::walk`. The copy is written if it is missing or has been
    /// changed.
    pub fn file_of(&self, module: &Path) -> Option<PathBuf> {
        let (name, text) = standard_module(module)?;
        let file = self.folder.join(format!("{name}.ant"));
        let is_there = file.has_root()
            && (fs::read(&file).is_ok_and(|old| old == text.as_bytes()) || self.write(&file, text).is_ok());
        is_there.then_some(file)
    }

    fn write(&self, file: &Path, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut copy = NamedTempFile::new_in(&self.folder)?;
        copy.write_all(text.as_bytes())?;
        let copy = copy.persist(file)?;
        let mut permissions = copy.metadata()?.permissions();
        permissions.set_readonly(true);
        copy.set_permissions(permissions)
    }

    /// Returns the module, such as `std::walk`, of which `file` is the copy.
    pub fn module_of(&self, file: &Path) -> Option<PathBuf> {
        let module = PathBuf::from(format!("std::{}", file.file_stem()?.to_str()?));
        (standard_module(&module).is_some() && identify(file.parent()?) == self.folder).then_some(module)
    }
}

fn writable_cache() -> Option<PathBuf> {
    let cache = dirs::cache_dir()?.join("antsc");
    fs::create_dir_all(&cache).ok()?;
    tempfile::tempfile_in(&cache).ok()?;
    Some(cache)
}
