//! The errors of tournaments, comparisons and tuning.

use std::io;
use std::path::{Path, PathBuf};

use ant_core::Report;

use crate::{Colour, WorldWarning};

/// Why a tournament cannot be played, or its results cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entrants, worlds or settings do not make a tournament.
    #[error("{0}")]
    Setup(String),
    /// One colour has no hill in a world.
    #[error("{world} {}", WorldWarning::NoHill { colour: *colour })]
    NoHill {
        /// The name of the world.
        world: String,
        /// The colour that cannot play.
        colour: Colour,
    },
    /// A world or a source has errors.
    #[error(transparent)]
    Invalid(#[from] Report),
    /// A file cannot be read or written.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// A line of a results file is not the result of a match.
    #[error("{}:{line}:{column}: {cause}", path.display())]
    Malformed {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong with the line.
        cause: String,
    },
    /// A result comes from other brains, worlds or settings.
    #[error("{}:{line}: {cause}", path.display())]
    Mismatch {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What differs.
        cause: String,
    },
}

impl Error {
    pub(super) fn file(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }

    pub(super) fn mismatch(path: &Path, line: usize) -> impl Fn(String) -> Error {
        move |cause| Error::Mismatch { path: path.to_owned(), line, cause }
    }
}
