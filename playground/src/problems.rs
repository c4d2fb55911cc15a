//! Converts the compiler's reports to the problems that the editor underlines and lists.

use ant_core::{Diagnostic, Report, Source, Sources, Span};

use crate::protocol::{Location, Position, Problem, Range};

/// Returns a problem for each location of each of a report's diagnostics.
pub fn from_report(report: &Report) -> Vec<Problem> {
    let mut problems = vec![];
    for diagnostic in &report.diagnostics {
        let spans = [&diagnostic.span].into_iter().chain(&diagnostic.repeats);
        problems.extend(spans.map(|&span| from_diagnostic(&report.sources, diagnostic, span)));
    }
    problems
}

/// Returns the problem at one of a diagnostic's spans.
pub fn from_diagnostic(sources: &Sources, diagnostic: &Diagnostic, span: Span) -> Problem {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {note}"));
    let labels = diagnostic.labels.iter().map(|(span, label)| (locate(sources, *span), label.to_string()));
    Problem {
        location: locate(sources, span),
        is_error: diagnostic.is_error(),
        message: [diagnostic.message.clone()].into_iter().chain(notes).collect(),
        related: labels.collect(),
        fixes: vec![],
        details: None,
    }
}

/// Returns the location of a span as the editor counts it.
pub fn locate(sources: &Sources, span: Span) -> Location {
    let source = &sources[span.file];
    let file = source.identity().map_or_else(|| source.name().to_owned(), |path| path.display().to_string());
    Location { file, range: Range { start: position(source, span.start), end: position(source, span.end) } }
}

fn position(source: &Source, offset: u32) -> Position {
    let line_prefix = &source.text()[source.line_start(offset) as usize..offset as usize];
    Position { line: source.line_of(offset) as u32 - 1, column: line_prefix.encode_utf16().count() as u32 }
}
