//! Errors and warnings as data. The macro and the command line each render them in their own way.

use std::fmt;

use crate::source::{Sources, Span};

/// The most errors that one run reports; the rest would scroll the first out of sight.
pub const MAX_ERRORS: usize = 100;

/// Whether a diagnostic stops the job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// There is no result.
    Error,
    /// There is a result, which may not be what the author meant.
    Warning,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// The tokens at fault.
    pub span: Span,
    /// Other places that explain it, such as the calls that led here, innermost first.
    pub labels: Vec<(Span, String)>,
    /// Facts that have no place of their own.
    pub notes: Vec<String>,
    /// The fix, where there is an obvious one.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Diagnostic { severity: Severity::Error, message, span, labels: vec![], notes: vec![], help: None }
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    /// Adds another place.
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    /// Adds a note.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Sets the fix.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Whether it stops the job.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Diagnostics, with the files that they point into.
///
/// It displays as plain text, each diagnostic starting with `file:line:column`. `Debug` prints the same,
/// so that `?` in `main` and `unwrap` are readable.
#[derive(Clone)]
pub struct Report {
    /// Every file that was read.
    pub sources: Sources,
    /// The errors and warnings, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Sorts the diagnostics by place, and keeps the first [`MAX_ERRORS`] different ones.
    pub fn new(sources: impl Into<Sources>, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|it| (!it.is_error(), it.span));
        diagnostics.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        diagnostics.truncate(MAX_ERRORS);
        diagnostics.sort_by_key(|it| it.span);
        Report { sources: sources.into(), diagnostics }
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, it) in self.diagnostics.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            let severity = if it.is_error() { "error" } else { "warning" };
            write!(f, "{gap}{}: {severity}: {}", self.sources.locate(it.span), it.message)?;
            for (span, text) in &it.labels {
                write!(f, "\n  {}: {text}", self.sources.locate(*span))?;
            }
            for note in &it.notes {
                write!(f, "\n  note: {note}")?;
            }
            if let Some(help) = &it.help {
                write!(f, "\n  help: {help}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}
