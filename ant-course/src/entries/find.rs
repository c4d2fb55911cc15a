//! Finds the submissions in the files and folders that the user names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use ant_core::wording::path_name;
use ant_sim::hand_ins::{Class, ClassOptions};

use super::{EntryPath, Submission, Submissions};

/// Why the submissions cannot be listed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// A folder that the hand-ins may use cannot be read.
    #[error("cannot include {}: {cause}", path_name(folder))]
    Include {
        /// The included folder.
        folder: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// A folder of hand-ins cannot be read.
    #[error("cannot read {}: {cause}", path_name(folder))]
    Read {
        /// The folder of hand-ins.
        folder: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// A folder is a Rust crate, whose `src` is not a team.
    #[error(
        "{} is a Rust crate, not a folder of hand-ins; name the file that holds the ant!, such as {}",
        path_name(folder),
        path_name(main_file)
    )]
    RustCrate {
        /// The crate's folder.
        folder: PathBuf,
        /// The crate's `main.rs` or `lib.rs`.
        main_file: PathBuf,
    },
}

/// Something in a folder of hand-ins that does not play, although its owner may have meant it to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandInWarning {
    /// A hand-in has other programs beside its `main.ant` or `main.brain`.
    OtherPrograms {
        /// The `main.ant` or `main.brain`, which is the entry.
        entry: PathBuf,
        /// The programs that do not play.
        others: Vec<PathBuf>,
    },
    /// A loose file is not named `.ant` or `.brain`.
    StrayFile(PathBuf),
    /// A loose program or table does not match the pattern that other loose files do.
    NotPicked(PathBuf),
    /// A student typed text into Moodle, and uploaded no file.
    OnlyOnlineText(PathBuf),
}

impl fmt::Display for HandInWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            HandInWarning::OtherPrograms { entry, others } => {
                write!(f, "{} is the entry, but the hand-in has another program", path_name(entry))?;
                if let Some(first) = others.first() {
                    write!(f, ", {}", path_name(first))?;
                }
                if others.len() > 1 {
                    write!(f, " (and {} more)", others.len() - 1)?;
                }
                write!(f, "; check which the team meant")
            }
            HandInWarning::StrayFile(path) => {
                write!(f, "{} does not play: it is not named .ant or .brain", path_name(path))
            }
            HandInWarning::NotPicked(path) => {
                write!(f, "{} does not play: it does not match --pick", path_name(path))
            }
            HandInWarning::OnlyOnlineText(path) => {
                write!(f, "{} does not play: it is online text, with no file", path_name(path))
            }
        }
    }
}

impl Submissions {
    /// Lists the submissions, each once. A file is one submission, and a folder holds one for each hand-in.
    ///
    /// # Errors
    ///
    /// If a folder cannot be read, or is a Rust crate.
    pub fn find(paths: &[EntryPath], options: &ClassOptions) -> Result<Self, FindError> {
        for folder in &options.included {
            fs::read_dir(folder).map_err(|cause| FindError::Include { folder: folder.clone(), cause })?;
        }
        let mut submissions = Vec::new();
        let mut warnings = Vec::new();
        for named in paths {
            if named.path.is_dir() {
                let class = read_class(&named.path, options)?;
                warnings.extend(warnings_about(&class));
                submissions
                    .extend(class.hand_ins.into_iter().map(|hand_in| Submission::of_hand_in(named, hand_in)));
            } else {
                submissions.push(Submission::of_file(named));
            }
        }
        let mut seen = HashSet::new();
        submissions.retain(|submission| seen.insert(submission.absolute_path.clone()));
        Ok(Submissions { submissions, warnings })
    }
}

fn read_class(folder: &Path, options: &ClassOptions) -> Result<Class, FindError> {
    let class = Class::read_with(folder, options)
        .map_err(|cause| FindError::Read { folder: folder.to_owned(), cause })?;
    match crate_main_file(folder, &class) {
        Some(main_file) => Err(FindError::RustCrate { folder: folder.to_owned(), main_file }),
        None => Ok(class),
    }
}

/// Returns the main source file of `folder`, if that is a Rust crate and holds no hand-in beside Cargo's own folders.
fn crate_main_file(folder: &Path, class: &Class) -> Option<PathBuf> {
    const CARGO_FOLDERS: [&str; 5] = ["benches", "examples", "src", "target", "tests"];
    let mut playable = class.hand_ins.iter().filter(|hand_in| hand_in.entry.is_ok());
    let has_hand_ins = playable.any(|hand_in| !CARGO_FOLDERS.contains(&hand_in.label.as_str()));
    if has_hand_ins || !folder.join("Cargo.toml").is_file() {
        return None;
    }
    ["main.rs", "lib.rs"].into_iter().map(|file| folder.join("src").join(file)).find(|path| path.is_file())
}

fn warnings_about(class: &Class) -> Vec<HandInWarning> {
    let mut warnings = Vec::new();
    for hand_in in &class.hand_ins {
        if let Ok(entry) = &hand_in.entry
            && !hand_in.other_programs.is_empty()
        {
            warnings.push(HandInWarning::OtherPrograms {
                entry: entry.clone(),
                others: hand_in.other_programs.clone(),
            });
        }
    }
    warnings.extend(class.strays.iter().cloned().map(HandInWarning::StrayFile));
    warnings.extend(class.not_picked.iter().cloned().map(HandInWarning::NotPicked));
    warnings.extend(class.only_online_text.iter().cloned().map(HandInWarning::OnlyOnlineText));
    warnings
}
