//! Why a hand-in has nothing to play.

use std::io;

/// Why a hand-in has no entry. It names files, and quotes none.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NoEntry {
    /// It has no file at all.
    #[error("no program: the folder is empty")]
    Empty,
    /// It has these files, and no `.ant` or `.brain`.
    #[error("no program: no file is named .ant or .brain, among {}", some_of(.0))]
    NoProgram(Vec<String>),
    /// It has no program but, perhaps, in this archive.
    #[error("{0} is an archive, which must be unpacked")]
    Archive(String),
    /// These files only declare things.
    #[error("no program: there is no command outside the functions of {}", some_of(.0))]
    OnlyModules(Vec<String>),
    /// Any of these could be the entry.
    #[error("several programs, and no single main.ant: {}", some_of(.0))]
    Several(Vec<String>),
    /// It is a link to a folder that it may not read.
    #[error("the folder is a link that leads outside it")]
    Link,
    /// It is past this limit.
    #[error("it has no main.ant, and more than {0} to search")]
    TooLarge(&'static str),
    /// A folder of it cannot be listed.
    #[error("the folder cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 4;
    match names.len().checked_sub(SHOWN + 1) {
        None => names.join(", "),
        Some(more) => format!("{} and {} more", names[..SHOWN].join(", "), more + 1),
    }
}
