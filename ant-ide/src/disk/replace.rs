//! Replaces the content of a file. A failure loses nothing, and the file keeps its permissions, owner and links.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use ant_core::loader::canonicalize;
use tempfile::NamedTempFile;

/// Gives the file at `path` a new content, or creates it. See [`Replacement`].
///
/// # Errors
///
/// Fails if the file is read-only, or its folder cannot take a new file.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    Replacement::stage(path, content)?.commit()
}

/// A file's new content, which is written beside the file and waits to take its place.
///
/// The file keeps its permissions, its owner and its links, both hard and symbolic. Where a rename can keep those, it
/// is replaced in one step. Otherwise it is overwritten, and the new content stays beside it until that has succeeded.
#[derive(Debug)]
pub struct Replacement {
    path: PathBuf,
    staged: NamedTempFile,
    can_rename: bool,
}

impl Replacement {
    /// Writes `content` to a temporary file beside `path`.
    ///
    /// # Errors
    ///
    /// Fails if the file is read-only, or its folder cannot take a new file.
    pub fn stage(path: &Path, content: &[u8]) -> io::Result<Self> {
        let path = canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&path).ok();
        if let Some(old) = &old {
            // A rename needs only the right to write to the folder, and would get round the file's own permissions.
            if old.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            File::options().write(true).open(&path)?;
        }
        // A file that is new gets the usual permissions, and not the private ones of a temporary file.
        let folder = path.parent().unwrap_or(&path);
        let mut staged = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let mut can_rename = true;
        if let Some(old) = &old {
            can_rename = prepare_for_rename(staged.as_file(), old);
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.write_all(content)?;
        Ok(Replacement { path, staged, can_rename })
    }

    /// Puts the new content in the file.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written. After a partial write, the message names a file with the new content.
    pub fn commit(mut self) -> io::Result<()> {
        if self.can_rename {
            self.staged.persist(&self.path)?;
            return Ok(());
        }
        let mut file = File::options().write(true).open(&self.path)?;
        self.staged.rewind()?;
        let written = io::copy(&mut self.staged, &mut file).and_then(|length| file.set_len(length));
        if let Err(cause) = written {
            let (_, kept) = self.staged.keep()?;
            return Err(io::Error::new(
                cause.kind(),
                format!("{cause}; its new content is in {}", kept.display()),
            ));
        }
        Ok(())
    }
}

/// Gives `new` the owner of the `old` file. Returns whether a rename would then keep that file's owner and links.
#[cfg(unix)]
fn prepare_for_rename(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Returns false, because stable Rust cannot count a file's links or copy its owner on this platform.
#[cfg(not(unix))]
fn prepare_for_rename(_new: &File, _old: &Metadata) -> bool {
    false
}
