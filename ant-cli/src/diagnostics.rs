//! Errors and warnings as they appear on standard error.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use ant_core::{Diagnostic, Report, Sources, Span};

/// How many characters of a line are quoted before a span, of the span, and after it.
const CONTEXT: usize = 80;

/// Prints each diagnostic with the lines that it points at.
pub fn show(report: &Report) {
    for diagnostic in &report.diagnostics {
        print(&format!("{}\n", render(&report.sources, diagnostic)));
    }
}

/// Prints an error that has no place in a file.
pub fn error(message: impl Display) {
    headline(Level::ERROR, message);
}

/// Prints a warning that has no place in a file.
pub fn warn(message: impl Display) {
    headline(Level::WARNING, message);
}

/// Prints a line about how the job is going.
pub fn status(message: impl Display) {
    print(&printable(&message.to_string()));
}

/// Replaces control characters, so that a file's name or text cannot drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\t', "\u{fffd}")
}

fn headline(level: Level, message: impl Display) {
    let title = level.primary_title(printable(&message.to_string()));
    print(&Renderer::styled().render(&[Group::with_title(title)]));
}

fn print(text: &str) {
    // There is nowhere to report that standard error is closed, and it is no reason to stop the job.
    let _ = writeln!(anstream::stderr(), "{text}");
}

fn render(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let labels = diagnostic.labels.iter().flat_map(|(span, text)| quote(sources, *span, Some(text)));
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(printable_lines(note)));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable_lines(help)));
    let group = level
        .primary_title(printable(&diagnostic.message))
        .elements(quote(sources, diagnostic.span, None))
        .elements(labels)
        .elements(notes.chain(help));
    Renderer::styled().term_width(4 * CONTEXT).render(&[group])
}

fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A place and its line. Every place gets its own `file:line:column`, for editors to follow.
fn quote(sources: &Sources, span: Span, label: Option<&str>) -> [Element<'static>; 2] {
    let at = sources.locate(span);
    let (line, marked) = excerpt(sources[span.file].text(), span.range());
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let annotation = kind.span(marked).label(label.map(printable));
    [
        Origin::path(printable(at.file)).line(at.line).char_column(at.column).into(),
        Snippet::source(line).line_start(at.line).annotation(annotation).into(),
    ]
}

/// The line on which `span` starts, cut to a readable length, and where the span is in that.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let before = text[..span.start].rsplit('\n').next().unwrap_or_default();
    let rest = text[span.start..].split('\n').next().unwrap_or_default();
    let (marked, after) = rest.split_at(span.len().min(rest.len()));

    let mut line = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", printable(&before[cut..])),
        None => printable(before),
    };
    let start = line.len();
    line += &shortened(marked);
    let end = line.len();
    (line + &shortened(after), start..end)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text),
    }
}
