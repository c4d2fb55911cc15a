//! The diagnostics of one compilation, sorted and cut down to as many as a person can use.

use std::fmt;

use super::diagnostic::Diagnostic;
use super::sources::Sources;
use super::wording::{counted, thousands};

/// The most errors that one run shows; the rest would scroll the first out of sight.
pub const MAX_ERRORS: usize = 100;

/// The most diagnostics that are collected from one input. An input with more is probably another kind of
/// file.
pub const MAX_DIAGNOSTICS: usize = 10_000;

/// A mistake that occurs more often than this in a file is combined into one diagnostic.
const MAX_SEPARATE_REPEATS: usize = 3;
/// The most line numbers that the note on a combined diagnostic lists.
const MAX_LISTED_LINES: usize = 5;

/// Diagnostics, with the files that they point into.
///
/// It displays as plain text, each diagnostic starting with `file:line:column`. `Debug` prints the same,
/// so that `?` in `main` and `unwrap` are readable.
///
/// ```
/// # use ant_core as ant_lang;
/// let report = ant_lang::compile("move;\nmark 6").unwrap_err();
/// assert!(report.has_errors());
/// assert_eq!(report.sources.locate(report.diagnostics[0].span).line, 2);
/// ```
#[non_exhaustive]
#[derive(Clone)]
pub struct Report {
    /// Every file that was read.
    pub sources: Sources,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The number of diagnostics that were left out, because a report holds at most 100.
    pub hidden: usize,
}

impl Report {
    /// Creates a report. It sorts the diagnostics into source order, combines the repeats of one mistake, and
    /// keeps at most 100, preferring errors to warnings.
    pub fn new(sources: impl Into<Sources>, mut all: Vec<Diagnostic>) -> Self {
        let sources = sources.into();
        all.sort_by(|a, b| (&a.message, a.span).cmp(&(&b.message, b.span)));
        all.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        let mut diagnostics = Vec::new();
        let is_same_mistake = |a: &Diagnostic, b: &Diagnostic| {
            (a.code, a.span.file, &a.message) == (b.code, b.span.file, &b.message)
        };
        for alike in all.chunk_by(is_same_mistake) {
            match alike {
                [first, others @ ..] if alike.len() > MAX_SEPARATE_REPEATS => {
                    diagnostics.push(combine_repeats(first, others, &sources))
                }
                _ => diagnostics.extend_from_slice(alike),
            }
        }
        diagnostics.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.span));
        let left_out = diagnostics.split_off(MAX_ERRORS.min(diagnostics.len()));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Report {
            sources,
            diagnostics,
            hidden: left_out.iter().map(|diagnostic| 1 + diagnostic.repeats.len()).sum(),
        }
    }

    /// Returns whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Returns the line that says how many diagnostics were left out, if any were.
    pub fn footnote(&self) -> Option<String> {
        let shown: usize = self.diagnostics.iter().map(|diagnostic| 1 + diagnostic.repeats.len()).sum();
        let at_least = if shown + self.hidden >= MAX_DIAGNOSTICS { "at least " } else { "" };
        let verb = if self.hidden == 1 { "is" } else { "are" };
        (self.hidden > 0).then(|| format!("{at_least}{} more {verb} not shown", thousands(self.hidden)))
    }
}

/// Returns `first` with the spans of `others` as its repeats, and a note that lists their lines.
fn combine_repeats(first: &Diagnostic, others: &[Diagnostic], sources: &Sources) -> Diagnostic {
    let mut combined = first.clone();
    combined.repeats = others.iter().map(|other| other.span).collect();
    let mut lines: Vec<_> =
        combined.repeats.iter().map(|span| sources[span.file].line_of(span.start)).collect();
    lines.dedup();
    let named: Vec<_> = lines.iter().take(MAX_LISTED_LINES).map(usize::to_string).collect();
    let plural = if lines.len() > 1 { "s" } else { "" };
    let rest = if lines.len() > named.len() { ", ..." } else { "" };
    let places = counted(thousands(others.len()), "more place");
    combined.note(format!("the same in {places}, on line{plural} {}{rest}", named.join(", ")))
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
        if let Some(footnote) = self.footnote() {
            write!(f, "\n{footnote}")?;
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
