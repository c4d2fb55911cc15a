//! Copies the standard library's modules to the disk, because a file is the only kind of document that every client can
//! open.
//!
//! The workspace knows such a module by a virtual path such as `std::walk`, which names no file.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ant_core::analysis::STANDARD_LIBRARY;
use ant_ide::{canonical_path, standard_module};
use tempfile::{NamedTempFile, TempDir};

pub struct StdFiles {
    /// The folder of the copies. Its path has a hash of the library, so that two releases can share one cache.
    /// It is `None` if no folder can be written, and then there are no copies.
    folder: Option<PathBuf>,
    /// The temporary folder that holds the copies if the user's cache cannot be written. Dropping it deletes them.
    _temporary: Option<TempDir>,
}

impl StdFiles {
    pub fn new() -> Self {
        if let Some(cache) = writable_cache() {
            return StdFiles { folder: Some(folder_in(&cache)), _temporary: None };
        }
        let temporary = TempDir::new().ok();
        let folder = temporary.as_ref().map(|temporary| folder_in(temporary.path()));
        StdFiles { folder, _temporary: temporary }
    }

    /// Returns the read-only copy of the module with this virtual path. The copy is written if it is missing or has
    /// been changed.
    pub fn ensure_file(&self, module: &Path) -> Option<PathBuf> {
        let (name, text) = standard_module(module)?;
        let folder = self.folder.as_ref()?;
        let file = folder.join(format!("{name}.ant"));
        let is_up_to_date = fs::read(&file).is_ok_and(|old| old == text.as_bytes());
        if !is_up_to_date {
            write_read_only(folder, &file, text).ok()?;
        }
        Some(file)
    }

    /// Returns the virtual path of the module of which `file` is the copy.
    pub fn module_of(&self, file: &Path) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let module = PathBuf::from(format!("std::{}", file.file_stem()?.to_str()?));
        (standard_module(&module).is_some() && canonical_path(file.parent()?) == *folder).then_some(module)
    }
}

/// Returns the folder under `cache` for the copies of this version of the library.
fn folder_in(cache: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    STANDARD_LIBRARY.hash(&mut hasher);
    canonical_path(cache).join(format!("{:016x}", hasher.finish())).join("std")
}

/// Creates or replaces `file`, which is in `folder`. Windows may refuse to replace a read-only file, but a copy is only
/// replaced after a change, for which someone had to make it writable.
fn write_read_only(folder: &Path, file: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut copy = NamedTempFile::new_in(folder)?;
    copy.write_all(text.as_bytes())?;
    let copy = copy.persist(file)?;
    let mut permissions = copy.metadata()?.permissions();
    permissions.set_readonly(true);
    copy.set_permissions(permissions)
}

fn writable_cache() -> Option<PathBuf> {
    let cache = dirs::cache_dir()?.join("antsc");
    fs::create_dir_all(&cache).ok()?;
    tempfile::tempfile_in(&cache).ok()?;
    Some(cache)
}
