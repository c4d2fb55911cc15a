//! A folder of files that we write again and again, perhaps among the user's own.
//!
//! Each file ends with a checksum of its name and its text. A file that was edited, renamed or copied fails that
//! check, and is never replaced or removed. The folder needs no list of its files, which could be lost or published.

use std::fs;
use std::hash::Hasher;
use std::io;
use std::path::{Path, PathBuf};

use siphasher::sip::SipHasher24;
use unicode_normalization::UnicodeNormalization;

use crate::failure::Failure;

/// Why a folder cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("cannot {verb} {}: {cause}", path.display())]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error(
        "cannot write in {}: antsc did not write {}, or it was edited since, or it is from an earlier release; \
         move that or the whole folder away, or choose another folder",
        folder.display(),
        first_of(names)
    )]
    InTheWay { folder: PathBuf, names: Vec<String> },
    #[error("{} is private, and would be published with the site; choose another {flag}", path.display())]
    InsideSite { path: PathBuf, flag: &'static str },
    #[error(
        "cannot write {}: the next run would take it for a hand-in, since it is in {}; choose another {flag}",
        path.display(),
        class.display()
    )]
    InsideClass { path: PathBuf, class: PathBuf, flag: &'static str },
}

impl OutputError {
    fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| OutputError::Io { verb, path: path.to_owned(), cause }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Failure::new(error)
    }
}

fn first_of(names: &[String]) -> String {
    match names {
        [only] => only.clone(),
        _ => format!("{} (and {} more)", names[0], names.len() - 1),
    }
}

type Result<T = ()> = std::result::Result<T, OutputError>;

pub struct OutputFolder {
    path: PathBuf,
}

/// Where [`OutputFolder::write_text`] put a text.
pub struct Written {
    pub path: PathBuf,
    /// The file with the usual name, if it had to be kept and so a new file was made.
    pub kept: Option<PathBuf>,
}

/// What [`OutputFolder::remove_unchanged`] did with the outdated files.
pub struct Cleanup {
    /// The names of the files that it removed.
    pub removed: Vec<String>,
    /// The files that it kept, since they were edited or are the user's own.
    pub kept: Vec<PathBuf>,
}

impl OutputFolder {
    /// Makes the folder, if it is new.
    pub fn create(path: &Path) -> Result<Self> {
        Self::create_with(&mut fs::DirBuilder::new(), path)
    }

    /// Makes the folder, if it is new, so that only its owner can read it.
    pub fn create_private(path: &Path) -> Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        Self::create_with(&mut builder, path)
    }

    fn create_with(builder: &mut fs::DirBuilder, path: &Path) -> Result<Self> {
        builder.recursive(true).create(path).map_err(OutputError::io("make the folder", path))?;
        Ok(OutputFolder { path: path.to_owned() })
    }

    /// Returns the `owner` for a text about the file or folder at the absolute path `subject`.
    ///
    /// The owner omits the folders that `subject` shares with this one, so it stays the same when a whole course is moved.
    pub fn owner(&self, subject: &Path) -> String {
        let location = crate::locations::resolve(&self.path);
        let shared = subject.iter().zip(&location).take_while(|(a, b)| a == b).count();
        ant_sim::label::name_of(&subject.iter().skip(shared).collect::<PathBuf>())
    }

    /// Fails if a file that must be kept has one of these names.
    pub fn check(&self, names: &[String]) -> Result {
        let in_the_way = names.iter().filter(|name| self.has(name) && !self.is_unchanged(name, NO_OWNER));
        let names = Vec::from_iter(in_the_way.cloned());
        if names.is_empty() {
            Ok(())
        } else {
            Err(OutputError::InTheWay { folder: self.path.clone(), names })
        }
    }

    /// Writes a page under exactly this name, or fails.
    pub fn write_page(&self, name: &str, text: &str) -> Result {
        self.check(&[name.to_owned()])?;
        self.replace(name, NO_OWNER, text).map(drop)
    }

    /// Writes `STEM.txt` or, if that file must be kept, `STEM (2).txt` and so on. A file that was written for another
    /// `owner` is kept too.
    pub fn write_text(&self, stem: &str, owner: &[u8], text: &str) -> Result<Written> {
        let name = |number: usize| {
            if number == 1 { format!("{stem}.txt") } else { format!("{stem} ({number}).txt") }
        };
        let taken = Vec::from_iter((1..).map(name).take_while(|name| self.has(name)));
        if let Some(own) = taken.iter().find(|name| self.is_unchanged(name, owner)) {
            return Ok(Written { path: self.replace(own, owner, text)?, kept: None });
        }
        // The user has edited this very text, so there is nothing new to tell.
        let is_edited_copy = |name: &&String| {
            let line = checksum_line(name, owner, text);
            self.read(name).is_some_and(|old| old.contains(line.trim_end()))
        };
        if let Some(edited) = taken.iter().find(is_edited_copy) {
            return Ok(Written { path: self.path.join(edited), kept: None });
        }
        let path = self.replace(&name(taken.len() + 1), owner, text)?;
        Ok(Written { path, kept: taken.first().map(|name| self.path.join(name)) })
    }

    /// Removes the unchanged files among those that `is_outdated` picks by name.
    pub fn remove_unchanged(&self, is_outdated: impl Fn(&str) -> bool) -> Result<Cleanup> {
        let listing = fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut kept = Vec::new();
        let mut removed = Vec::new();
        for file in listing.map_err(OutputError::io("read", &self.path))? {
            let name: String = file.file_name().to_string_lossy().nfc().collect();
            if !is_outdated(&name) {
                continue;
            }
            if self.is_unchanged(&name, NO_OWNER) {
                let path = self.path.join(&name);
                fs::remove_file(&path).map_err(OutputError::io("remove", &path))?;
                removed.push(name);
            } else {
                kept.push(file.path());
            }
        }
        kept.sort();
        Ok(Cleanup { removed, kept })
    }

    fn replace(&self, name: &str, owner: &[u8], text: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        let content = format!("{text}\n{}", checksum_line(name, owner, text));
        ant_ide::disk::replace(&path, content.as_bytes()).map_err(OutputError::io("write", &path))?;
        Ok(path)
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    /// Reads a regular file. A link is the user's, wherever it leads.
    fn read(&self, name: &str) -> Option<String> {
        let path = self.path.join(name);
        if path.symlink_metadata().ok()?.is_file() { fs::read_to_string(path).ok() } else { None }
    }

    fn is_unchanged(&self, name: &str, owner: &[u8]) -> bool {
        let Some(content) = self.read(name) else { return false };
        let Some((text, _)) = content.trim_end().rsplit_once('\n') else { return false };
        content[text.len() + 1..] == checksum_line(name, owner, text)
    }
}

/// The owner of a page, which belongs to the whole site.
const NO_OWNER: &[u8] = b"";

/// The last line of a file. Stored files are checked against it, so it must never change.
fn checksum_line(name: &str, owner: &[u8], text: &str) -> String {
    let mut hasher = SipHasher24::new();
    for part in [name.as_bytes(), owner, text.as_bytes()] {
        hasher.write(part);
        hasher.write(b"\0");
    }
    let line =
        format!("Written by antsc, which replaces it only while it is unchanged: {:016x}", hasher.finish());
    if name.ends_with(".html") { format!("<!-- {line} -->\n") } else { format!("({line})\n") }
}
