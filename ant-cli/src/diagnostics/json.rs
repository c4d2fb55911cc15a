//! `--message-format json`: a line on standard output for each error and warning.

use std::fmt::Display;

use ant_core::{Diagnostic, Edit, Fix, Label, Report, Severity, Sources, Span};
use ant_sim::WorldSummary;
use serde_json::{Value, json};

use crate::files;

/// Prints each diagnostic of a report, and then the note about those that were left out.
pub fn show(report: &Report) {
    report.diagnostics.iter().for_each(|found| print(&diagnostic(found, &report.sources)));
    if let Some(footnote) = report.footnote() {
        print(
            &json!({ "severity": "note", "code": null, "message": footnote, "span": null, "hidden": report.hidden }),
        );
    }
}

/// Prints an error or a warning that has no place in a file.
pub fn without_span(severity: Severity, message: impl Display) {
    print(
        &json!({ "severity": severity.to_string(), "code": null, "message": message.to_string(), "span": null }),
    );
}

/// Prints the description of a world.
pub fn world(name: &str, summary: &WorldSummary) {
    let message = format!("{name}: {summary}");
    print(
        &json!({ "severity": "note", "code": null, "message": message, "span": null, "file": name, "world": summary }),
    );
}

fn print(line: &Value) {
    // The exit status still tells of the errors, if nobody reads them.
    let _ = files::print_json(line);
}

fn diagnostic(found: &Diagnostic, sources: &Sources) -> Value {
    let label = |(span, label): &(Span, Label)| {
        let (kind, name) = match label {
            Label::Call(name) => ("call", Some(name)),
            Label::Declaration(name) => ("declaration", Some(name)),
            _ => ("text", None),
        };
        json!({ "kind": kind, "name": name, "message": label.to_string(), "span": location(*span, sources) })
    };
    let edit = |edit: &Edit| json!({ "span": location(edit.span, sources), "text": edit.text });
    let fix = |fix: &Fix| json!({ "title": fix.title, "certain": fix.is_certain, "edits": fix.edits.iter().map(edit).collect::<Value>() });
    json!({
        "severity": found.severity.to_string(),
        "code": found.code.name(),
        "message": found.message,
        "span": location(found.span, sources),
        "labels": found.labels.iter().map(label).collect::<Value>(),
        "notes": found.notes,
        "help": found.help,
        "fixes": found.fixes.iter().map(fix).collect::<Value>(),
        "repeats": found.repeats.iter().map(|span| location(*span, sources)).collect::<Value>(),
    })
}

/// Lines and columns, unlike bytes, are the same whatever the file's encoding and line ends.
pub fn location(span: Span, sources: &Sources) -> Value {
    let (start, end) = (sources.locate(span), sources.locate(span.after()));
    json!({ "file": start.file, "line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column })
}
