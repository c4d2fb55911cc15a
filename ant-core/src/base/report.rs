//! The diagnostics of one job, as many as a person can use.

use std::fmt;

use super::diagnostic::Diagnostic;
use super::sources::Sources;
use super::wording::{counted, thousands};

/// The most errors that one run shows; the rest would scroll the first out of sight.
pub const MAX_ERRORS: usize = 100;

/// The most that a reader looks for. A text with more is not what it was taken for.
pub const MAX_DIAGNOSTICS: usize = 10_000;

/// A mistake that is made more often than this is shown once.
const FEW_REPEATS: usize = 3;
const REPEATS_NAMED: usize = 5;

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
    /// How many more there were, past [`MAX_ERRORS`].
    pub hidden: usize,
}

impl Report {
    /// Sorts the diagnostics by place, folds the repeats of one mistake, and keeps the first [`MAX_ERRORS`].
    pub fn new(sources: impl Into<Sources>, mut all: Vec<Diagnostic>) -> Self {
        let sources = sources.into();
        all.sort_by(|a, b| (&a.message, a.span).cmp(&(&b.message, b.span)));
        all.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        let mut diagnostics = Vec::new();
        for alike in
            all.chunk_by(|a, b| (a.code, a.span.file, &a.message) == (b.code, b.span.file, &b.message))
        {
            match alike {
                [first, others @ ..] if alike.len() > FEW_REPEATS => {
                    diagnostics.push(fold(first, others, &sources))
                }
                _ => diagnostics.extend_from_slice(alike),
            }
        }
        diagnostics.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.span));
        let cut = diagnostics.split_off(MAX_ERRORS.min(diagnostics.len()));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Report {
            sources,
            diagnostics,
            hidden: cut.iter().map(|diagnostic| 1 + diagnostic.repeats.len()).sum(),
        }
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The line that says how many diagnostics are hidden, if any are.
    pub fn footnote(&self) -> Option<String> {
        let shown: usize = self.diagnostics.iter().map(|diagnostic| 1 + diagnostic.repeats.len()).sum();
        let at_least = if shown + self.hidden >= MAX_DIAGNOSTICS { "at least " } else { "" };
        let verb = if self.hidden == 1 { "is" } else { "are" };
        (self.hidden > 0).then(|| format!("{at_least}{} more {verb} not shown", thousands(self.hidden)))
    }
}

fn fold(first: &Diagnostic, others: &[Diagnostic], sources: &Sources) -> Diagnostic {
    let mut folded = first.clone();
    folded.repeats = others.iter().map(|other| other.span).collect();
    let mut lines: Vec<_> =
        folded.repeats.iter().map(|span| sources[span.file].line_of(span.start)).collect();
    lines.dedup();
    let named: Vec<_> = lines.iter().take(REPEATS_NAMED).map(usize::to_string).collect();
    let (plural, rest) =
        (if lines.len() > 1 { "s" } else { "" }, if lines.len() > named.len() { ", ..." } else { "" });
    let places = counted(others.len(), "more place");
    folded.note(format!("the same in {places}, on line{plural} {}{rest}", named.join(", ")))
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}{}: {diagnostic}", self.sources.locate(diagnostic.span))?;
            for (span, label) in &diagnostic.labels {
                write!(f, "\n  {}: {label}", self.sources.locate(*span))?;
            }
            for note in &diagnostic.notes {
                write!(f, "\n  note: {note}")?;
            }
            if let Some(help) = &diagnostic.help {
                write!(f, "\n  help: {help}")?;
            }
        }
        self.footnote().map_or(Ok(()), |footnote| write!(f, "\n{footnote}"))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}
