//! The standard library as files, since those are all that every client can open.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;
use ant_ide::{identify, standard_module};
use tempfile::{NamedTempFile, TempDir};

pub struct Library {
    /// It is named for its content, so that two releases can share a cache.
    folder: PathBuf,
    /// Holds the folder, if the user has no cache that can be written.
    _stand_in: Option<TempDir>,
}

impl Library {
    pub fn new() -> Self {
        let mut hasher = DefaultHasher::new();
        STANDARD_LIBRARY.hash(&mut hasher);
        let cache = dirs::cache_dir().map(|cache| cache.join("antsc"));
        let cache = cache
            .filter(|cache| fs::create_dir_all(cache).and_then(|()| tempfile::tempfile_in(cache)).is_ok());
        let stand_in = cache.is_none().then(|| TempDir::new().ok()).flatten();
        let cache = cache.or(stand_in.as_ref().map(|folder| folder.path().to_owned())).unwrap_or_default();
        Library {
            folder: identify(&cache).join(format!("{:016x}", hasher.finish())).join("std"),
            _stand_in: stand_in,
        }
    }

    /// The read-only copy of a module such as `std::walk`, which is written if it is missing or has been changed.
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

    /// The module that a file is the copy of.
    pub fn module_of(&self, file: &Path) -> Option<PathBuf> {
        let module = PathBuf::from(format!("std::{}", file.file_stem()?.to_str()?));
        (standard_module(&module).is_some() && identify(file.parent()?) == self.folder).then_some(module)
    }
}
