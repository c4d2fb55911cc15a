//! Why a hand-in has nothing to play.

use std::io;

/// Why a hand-in has no entry. The message may name files, but never quotes their contents.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NoEntry {
    /// The folder has no file at all.
    #[error("no program: the folder is empty")]
    Empty,
    /// The folder has these files, and none is named `.ant` or `.brain`.
    #[error("no program: no file is named .ant or .brain, among {}", first_few(.0))]
    NoProgram(Vec<String>),
    /// The hand-in has no program, but has this archive, which may hold one.
    #[error("{0} is an archive, which must be unpacked")]
    Archive(String),
    /// These files only declare things.
    #[error("no program: there is no command outside the functions of {}", first_few(.0))]
    OnlyModules(Vec<String>),
    /// Any of these programs could be the entry.
    #[error("several programs, and no single main.ant or main.brain: {}", first_few(.0))]
    Several(Vec<String>),
    /// No file matches any of these [patterns](super::Pick).
    #[error("no file matches {}", .0.join(" or "))]
    NoMatch(Vec<String>),
    /// All these files match the [pattern](super::Pick).
    #[error("several files match {pattern}: {}", first_few(files))]
    SeveralMatch {
        /// The first pattern that matches a file.
        pattern: String,
        /// The files that it matches.
        files: Vec<String>,
    },
    /// The hand-in is a link to a folder that it may not read.
    #[error("the folder is a link that leads outside it")]
    Link,
    /// The folder must be searched for its entry, and that would pass this limit.
    #[error("it has more than {0} to search for the entry")]
    TooLarge(&'static str),
    /// The folder, or a folder inside it, cannot be listed.
    #[error("the folder cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

/// Lists the first few names, and counts the rest.
fn first_few(names: &[String]) -> String {
    const SHOWN: usize = 4;
    if names.len() <= SHOWN {
        names.join(", ")
    } else {
        format!("{} and {} more", names[..SHOWN].join(", "), names.len() - SHOWN)
    }
}
