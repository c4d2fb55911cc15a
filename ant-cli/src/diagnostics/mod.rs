//! Errors and warnings as text for people, or as JSON for tools.

mod json;

pub use json::{location, world as show_world_as_json};

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use ant_core::{Diagnostic, Report, Severity, Sources, Span};
use ant_sim::text::printable;

/// The most characters that are quoted. The limit applies separately to a span and to the text after it on its line.
const MAX_EXCERPT_CHARS: usize = 100;

/// Beyond this column only `file:line:column` is printed, because rendering a very long line is slow.
const MAX_QUOTED_COLUMN: usize = 5000;

/// How errors and warnings are printed. Only `antsc check` offers a choice.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum MessageFormat {
    /// Prints each with the source lines that it points at, on standard error
    Human,
    /// Prints each as a line of JSON with its code and fixes, on standard output
    Json,
}

impl MessageFormat {
    /// Prints the diagnostics of a report.
    pub fn show(self, report: &Report) {
        match self {
            MessageFormat::Human => show(report),
            MessageFormat::Json => json::show(report),
        }
    }

    /// Prints an error that has no source location.
    pub fn error(self, message: impl Display) {
        match self {
            MessageFormat::Human => headline(Level::ERROR, message),
            MessageFormat::Json => json::without_span(Severity::Error, message),
        }
    }

    /// Prints a warning that has no source location.
    pub fn warn(self, message: impl Display) {
        match self {
            MessageFormat::Human => warn(message),
            MessageFormat::Json => json::without_span(Severity::Warning, message),
        }
    }
}

/// Prints each diagnostic with the lines that it points at.
pub fn show(report: &Report) {
    for diagnostic in &report.diagnostics {
        print(&format!("{}\n", render(&report.sources, diagnostic)));
    }
    if let Some(footnote) = report.footnote() {
        headline(Level::NOTE, footnote);
    }
}

/// Returns the diagnostics as [`show`] renders them, but without colours, and then the report's footnote as a plain
/// sentence. The footnote is only a count, so it needs no escaping.
pub fn plain(report: &Report) -> String {
    let rendered: Vec<_> =
        report.diagnostics.iter().map(|it| render(&report.sources, it)).chain(report.footnote()).collect();
    anstream::adapter::strip_str(&rendered.join("\n\n")).to_string()
}

/// Prints a warning that has no source location.
pub fn warn(message: impl Display) {
    headline(Level::WARNING, message);
}

/// Prints a line about how the job is going. It is text on standard error in every [`MessageFormat`], so it does not
/// mix with the JSON on standard output.
pub fn status(message: impl Display) {
    print(&printable(&message.to_string()));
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
    let labels =
        diagnostic.labels.iter().flat_map(|(span, label)| quote(sources, *span, Some(&label.to_string())));
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(printable_lines(note)));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable_lines(help)));
    let group = level
        .primary_title(printable(&diagnostic.message))
        .elements(quote(sources, diagnostic.span, None))
        .elements(labels)
        .elements(notes.chain(help));
    Renderer::styled().render(&[group])
}

/// Replaces the control characters in each line of a text, and drops a final line end.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Quotes the line of a span. Every location gets its own `file:line:column`, for editors to follow.
fn quote(sources: &Sources, span: Span, label: Option<&str>) -> Vec<Element<'static>> {
    let at = sources.locate(span);
    let file = printable(at.file);
    let label = label.map(printable);
    if at.column > MAX_QUOTED_COLUMN {
        let origin = Origin::path(file).line(at.line).char_column(at.column).into();
        return [origin].into_iter().chain(label.map(|text| Level::NOTE.message(text).into())).collect();
    }
    let (line, marked) = excerpt(sources[span.file].text(), span.range());
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    vec![
        Snippet::source(line)
            .path(file)
            .line_start(at.line)
            .annotation(kind.span(marked).label(label))
            .into(),
    ]
}

/// Returns the line on which `span` starts, shortened if it is long, and the span's range in the returned text.
///
/// Lines end in LF alone, because a `Source` converts the other line ends.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let before = printable(text[..span.start].rsplit('\n').next().unwrap_or_default());
    let rest = text[span.start..].split('\n').next().unwrap_or_default();
    let (marked, after) = rest.split_at(span.len().min(rest.len()));
    let marked = shortened(marked);
    (format!("{before}{marked}{}", shortened(after)), before.len()..before.len() + marked.len())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text),
    }
}
