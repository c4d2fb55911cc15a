//! From the compiler's diagnostics to rustc's.

use ant_core::{Code, Diagnostic, Report, Sources};
use proc_macro::{Delimiter, Span, TokenStream};

use crate::files::{Files, Text};
use crate::tokens::{Misuse, at, code, enclosed, string};

/// Statements that make rustc print the diagnostics, and build again when a file that was read has changed.
///
/// What is in no text of the call points at `home`.
pub fn statements(report: &Report, files: &Files, home: Span) -> TokenStream {
    let mut statements = TokenStream::new();
    for (index, diagnostic) in report.diagnostics.iter().enumerate() {
        let footnote = report.footnote().filter(|_| index + 1 == report.diagnostics.len());
        statements.extend(message(diagnostic, footnote, &report.sources, files, home));
    }
    // Cargo rebuilds only for the files that rustc itself has read.
    for source in report.sources.files().iter().filter(|source| !source.is_in_rust()) {
        if let Some(Ok(path)) = source.path().map(std::path::absolute) {
            statements.extend(code(
                "const _: &[u8] = ::core::include_bytes!(__0);",
                &[&string(&path.to_string_lossy())],
            ));
        }
    }
    statements
}

/// One that is not in the call's own tokens starts with its place.
fn message(
    diagnostic: &Diagnostic,
    footnote: Option<String>,
    sources: &Sources,
    files: &Files,
    home: Span,
) -> Option<TokenStream> {
    let text_at = |span: ant_core::Span| files.text_of(&sources[span.file]).map(|text| (text, span));
    let is_own = |(text, _): &(&Text, _)| !text.is_module;
    let (found, call) = (
        text_at(diagnostic.span),
        diagnostic.labels.iter().filter_map(|(span, _)| text_at(*span)).find(is_own),
    );
    // The declaration of a module has had its warnings.
    if diagnostic.code == Code::UnusedName && found.is_some_and(|(text, _)| text.is_module) {
        return None;
    }
    let mut words = match found.filter(is_own) {
        Some(_) => diagnostic.message.clone(),
        None => format!("{}: {}", sources.locate(diagnostic.span), diagnostic.message),
    };
    words.extend(
        diagnostic.labels.iter().map(|(span, label)| format!("\n{}: {label}", sources.locate(*span))),
    );
    words.extend(diagnostic.notes.iter().chain(&footnote).map(|note| format!("\nnote: {note}")));
    words.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));

    let anchor = if diagnostic.is_error() { found.or(call) } else { found.filter(is_own).or(call) };
    let ends = anchor.map_or((home, home), |(text, span)| text.flattened.tokens_under(span.range()));
    Some(if diagnostic.is_error() {
        error(&Misuse { ends, message: words })
    } else {
        warning(ends.0, &words)
    })
}

/// Stable Rust cannot join spans, but an error covers its first token to its last.
pub fn error(Misuse { ends: (first, last), message }: &Misuse) -> TokenStream {
    let message = enclosed(Delimiter::Brace, at(*last, string(message)));
    [at(*first, code("::core::compile_error!", &[])), at(*last, message)].into_iter().collect()
}

/// Nor can a macro warn there, but it can use something deprecated.
fn warning(span: Span, words: &str) -> TokenStream {
    let used = at(span, code("ant_warning", &[]));
    code("{ #[deprecated(note = __0)] const fn ant_warning() {} __1(); }", &[&string(words), &used])
}
