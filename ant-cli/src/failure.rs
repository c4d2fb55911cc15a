//! Why a command did not succeed.

use std::fmt::Display;
use std::path::Path;

use ant_core::Report;
use ant_core::wording::path_name;
use ant_ide::disk::RewriteError;
use ant_sim::tournament;

use crate::diagnostics::MessageFormat;

/// The result of a command, or of a step of one.
pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Bad input. It gives exit status 1.
#[derive(Debug)]
pub enum Failure {
    /// Errors at places in files.
    Report(Report),
    /// An error with no such place.
    Message(String),
    /// Several failures, in the order in which they are shown.
    Several(Vec<Failure>),
    /// The errors have been shown already.
    Shown,
}

impl Failure {
    /// Returns an error that has no place in a file.
    pub fn new(message: impl Display) -> Self {
        Failure::Message(message.to_string())
    }

    /// Returns the error "cannot `verb` `path`: `cause`".
    pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Self {
        Failure::Message(format!("cannot {verb} {}: {cause}", path_name(path)))
    }

    /// Prints the errors on standard error.
    pub fn show(&self) {
        self.show_as(MessageFormat::Human);
    }

    /// Prints the errors in the given format.
    pub fn show_as(&self, format: MessageFormat) {
        match self {
            Failure::Report(report) => format.show(report),
            Failure::Message(message) => format.error(message),
            Failure::Several(failures) => failures.iter().for_each(|failure| failure.show_as(format)),
            Failure::Shown => {}
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Failure::Report(report)
    }
}

impl From<tournament::Error> for Failure {
    fn from(error: tournament::Error) -> Self {
        match error {
            tournament::Error::Invalid(report) => Failure::Report(report),
            other => Failure::new(other),
        }
    }
}

impl From<RewriteError> for Failure {
    fn from(error: RewriteError) -> Self {
        match error {
            RewriteError::Compile(report) => Failure::Report(report),
            other => Failure::new(other),
        }
    }
}
