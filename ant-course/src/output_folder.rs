//! A folder whose files are rewritten on each run, and which may also hold the user's own files.
//!
//! Each file ends with a checksum of its name and its text. A file that was edited, renamed or copied fails that
//! check, and is never replaced or removed. The folder needs no list of its files, which could be lost or published.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use ant_core::wording::counted;
use ant_sim::{label, tournament};
use ant_view::recording::TooLong;
use siphasher::sip::SipHasher24;
use unicode_normalization::UnicodeNormalization;

use crate::locations::resolve;

/// Why a site, its notes or the teams' messages cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The file system refused an operation.
    #[error("cannot {verb} {}: {cause}", path.display())]
    Io {
        /// The operation, such as "write".
        verb: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// New pages would replace files that were edited, or that are the user's own.
    #[error(
        "cannot write in {}: antsc did not write {}, or it was edited since, or it is from an earlier release; \
         move that or the whole folder away, or choose another folder",
        folder.display(),
        first_and_count(names)
    )]
    InTheWay {
        /// The site's folder.
        folder: PathBuf,
        /// The names of those files.
        names: Vec<String>,
    },
    /// A private file or folder is inside the public site.
    #[error("{} is private, and would be published with the site; choose another {flag}", path.display())]
    InsideSite {
        /// The private file or folder.
        path: PathBuf,
        /// The flag that the user should change.
        flag: &'static str,
    },
    /// A folder to write is inside a folder of hand-ins.
    #[error(
        "cannot write {}: the next run would take it for a hand-in, since it is in {}; choose another {flag}",
        path.display(),
        hand_ins_folder.display()
    )]
    AmongHandIns {
        /// The folder to write.
        path: PathBuf,
        /// The folder of hand-ins.
        hand_ins_folder: PathBuf,
        /// The flag that the user should change.
        flag: &'static str,
    },
    /// The world of a match that was to be recorded can no longer be read.
    #[error(transparent)]
    World(#[from] tournament::Error),
}

impl OutputError {
    fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| OutputError::Io { verb, path: path.to_owned(), cause }
    }
}

fn first_and_count(names: &[String]) -> String {
    match names {
        [first, others @ ..] if !others.is_empty() => format!("{first} (and {} more)", others.len()),
        _ => names.concat(),
    }
}

/// What the teacher should know about files that were written.
#[derive(Debug)]
#[non_exhaustive]
pub enum OutputWarning {
    /// A text could not have its usual file, which was edited or is about another team or site.
    WrittenBeside {
        /// The file with the usual name, which is unchanged.
        kept: PathBuf,
        /// The file with the new text.
        written: PathBuf,
    },
    /// This file is not part of the new site, but stays because it was edited or is the user's own.
    OutdatedPageKept(PathBuf),
    /// The new site has no recordings, so this many recordings of the earlier site were removed.
    RecordingsRemoved(usize),
    /// A match is too long to record.
    NotRecorded {
        /// The page that the site lacks.
        file: String,
        /// The recorder's error.
        cause: TooLong,
    },
}

impl fmt::Display for OutputWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OutputWarning::WrittenBeside { kept, written } => write!(
                f,
                "{} is kept, since it was edited or is about another team or site; the new text is in {}",
                kept.display(),
                written.display()
            ),
            OutputWarning::OutdatedPageKept(page) => write!(
                f,
                "{} is not part of the new site, but is kept, since it was edited or antsc did not write it; \
                 remove it unless it may be published",
                page.display()
            ),
            OutputWarning::RecordingsRemoved(count) => write!(
                f,
                "the new site has no recordings, so it lost the {} of the earlier one; \
                 `antsc tournament --html` records matches, unless --no-recordings is given",
                counted(*count, "recording")
            ),
            OutputWarning::NotRecorded { file, cause } => write!(f, "the site has no {file}: {cause}"),
        }
    }
}

type Result<T = ()> = std::result::Result<T, OutputError>;

pub struct OutputFolder {
    path: PathBuf,
}

/// The file that holds a site's notes, or one team's messages.
#[derive(Debug)]
#[non_exhaustive]
pub struct WrittenFile {
    /// The path of the file.
    pub path: PathBuf,
    /// A warning, if the file is new and could not have its usual name.
    pub warning: Option<OutputWarning>,
}

/// What [`OutputFolder::remove_unchanged`] did with the outdated files.
pub struct Cleanup {
    /// The names of the files that it removed.
    pub removed: Vec<String>,
    /// The files that it kept, since they were edited or are the user's own.
    pub kept: Vec<PathBuf>,
}

impl OutputFolder {
    /// Creates the folder, unless it exists.
    pub fn create(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).map_err(OutputError::io("make the folder", path))?;
        Ok(OutputFolder { path: path.to_owned() })
    }

    /// Creates the folder so that only the current user can read it, unless it exists.
    pub fn create_private(path: &Path) -> Result<Self> {
        ant_ide::disk::private::create_folder(path).map_err(OutputError::io("make the folder", path))?;
        Ok(OutputFolder { path: path.to_owned() })
    }

    /// Returns the `owner` for a text about the file or folder at the absolute path `subject`.
    ///
    /// The owner omits the folders that `subject` shares with this one, so it stays the same when a whole course is moved.
    pub fn owner(&self, subject: &Path) -> String {
        let location = resolve(&self.path);
        let shared = subject.iter().zip(&location).take_while(|(a, b)| a == b).count();
        label::name_of(&subject.iter().skip(shared).collect::<PathBuf>()).nfc().collect()
    }

    /// Fails if a file that must be kept has one of these names.
    pub fn check_replaceable(&self, names: &[String]) -> Result {
        let in_the_way =
            names.iter().filter(|name| self.contains(name) && !self.is_unchanged(name, NO_OWNER));
        let names: Vec<String> = in_the_way.cloned().collect();
        if names.is_empty() {
            Ok(())
        } else {
            Err(OutputError::InTheWay { folder: self.path.clone(), names })
        }
    }

    /// Writes a page under exactly this name, or fails.
    pub fn write_page(&self, name: &str, text: &str) -> Result {
        self.check_replaceable(&[name.to_owned()])?;
        self.replace(name, NO_OWNER, text).map(drop)
    }

    /// Writes `STEM.txt` or, if that file must be kept, `STEM (2).txt` and so on.
    ///
    /// `owner` says which team or site the text is about. A file that was written for another owner is kept.
    pub fn write_text(&self, stem: &str, owner: &str, text: &str) -> Result<WrittenFile> {
        let name = |number: usize| {
            if number == 1 { format!("{stem}.txt") } else { format!("{stem} ({number}).txt") }
        };
        let taken: Vec<String> = (1..).map(name).take_while(|name| self.contains(name)).collect();
        if let Some(unchanged) = taken.iter().find(|name| self.is_unchanged(name, owner)) {
            return Ok(WrittenFile { path: self.replace(unchanged, owner, text)?, warning: None });
        }
        // A file that still holds this text's checksum is an edited copy of it, so a second copy would add nothing.
        let is_edited_copy = |name: &&String| {
            let line = checksum_line(name, owner, text);
            self.read(name).is_some_and(|old| old.contains(line.trim_end()))
        };
        if let Some(edited) = taken.iter().find(is_edited_copy) {
            return Ok(WrittenFile { path: self.path.join(edited), warning: None });
        }
        let path = self.replace(&name(taken.len() + 1), owner, text)?;
        let warning = taken
            .first()
            .map(|usual| OutputWarning::WrittenBeside { kept: self.path.join(usual), written: path.clone() });
        Ok(WrittenFile { path, warning })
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

    fn replace(&self, name: &str, owner: &str, text: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        let content = format!("{text}\n{}", checksum_line(name, owner, text));
        ant_ide::disk::replace(&path, content.as_bytes()).map_err(OutputError::io("write", &path))?;
        Ok(path)
    }

    fn contains(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    /// Reads a regular file. A link gives `None`, since only the user can have made it.
    fn read(&self, name: &str) -> Option<String> {
        let path = self.path.join(name);
        if path.symlink_metadata().ok()?.is_file() { fs::read_to_string(path).ok() } else { None }
    }

    /// Returns whether a file is exactly as it was written for `owner`, under this name.
    fn is_unchanged(&self, name: &str, owner: &str) -> bool {
        let Some(content) = self.read(name) else { return false };
        let Some((text, _)) = content.trim_end().rsplit_once('\n') else { return false };
        content[text.len() + 1..] == checksum_line(name, owner, text)
    }
}

/// The owner of a page, which belongs to the whole site.
const NO_OWNER: &str = "";

/// Returns the last line of a file. Files from earlier runs are checked against it, so its format must never change.
fn checksum_line(name: &str, owner: &str, text: &str) -> String {
    let mut hasher = SipHasher24::new();
    for part in [name, owner, text] {
        hasher.write(part.as_bytes());
        hasher.write(b"\0");
    }
    let line =
        format!("Written by antsc, which replaces it only while it is unchanged: {:016x}", hasher.finish());
    if name.ends_with(".html") { format!("<!-- {line} -->\n") } else { format!("({line})\n") }
}
