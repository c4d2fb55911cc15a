//! Turns the compiler's diagnostics into rustc's.

use std::fmt::Write;

use ant_core::loader::LoadError;
use ant_core::{Code, Diagnostic, Report, Source, Sources};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::loader::Inputs;

/// Returns statements that make rustc print the diagnostics, and build again when a file that was read has changed.
pub fn statements(report: &Report, inputs: &Inputs) -> TokenStream {
    let mut statements = TokenStream::new();
    for (index, diagnostic) in report.diagnostics.iter().enumerate() {
        if is_shown(diagnostic, &report.sources, inputs) {
            let footnote = report.footnote().filter(|_| index + 1 == report.diagnostics.len());
            let message = message(diagnostic, footnote, &report.sources, inputs);
            let (first, last) = anchor(diagnostic, &report.sources, inputs);
            let statement =
                if diagnostic.is_error() { error(first, last, &message) } else { warning(first, &message) };
            statements.extend(statement);
        }
    }
    // Cargo rebuilds only for the files that rustc itself has read.
    let files = report.sources.files().iter().filter(|source| !source.is_in_rust());
    for path in files.filter_map(Source::path).flat_map(std::path::absolute) {
        let path = path.to_string_lossy();
        statements.extend(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
        ));
    }
    statements
}

/// Returns a statement that stops a build, for a macro whose Rust file is unknown. An editor does not evaluate it, and
/// so shows no error in code that may well be right.
pub fn unknown_folder() -> TokenStream {
    quote!(
        const _: () = ::core::panic!("a path is relative to a Rust file that the macro cannot find");
    )
}

fn is_shown(diagnostic: &Diagnostic, sources: &Sources, inputs: &Inputs) -> bool {
    let is_pending = sources
        .failures()
        .iter()
        .any(|failure| failure.span == diagnostic.span && matches!(failure.error, LoadError::Pending));
    // The declaration of a module has reported the module's unused names.
    let source = &sources[diagnostic.span.file];
    let is_repeat = diagnostic.code == Code::UnusedName && source.is_in_rust() && !inputs.is_own(source);
    !is_pending && !is_repeat
}

/// Returns a diagnostic's text, which starts with its location unless that is in the invocation's own tokens.
fn message(diagnostic: &Diagnostic, footnote: Option<String>, sources: &Sources, inputs: &Inputs) -> String {
    // Under rust-analyzer, tokens have no file name, and their lines are not those of the file.
    let location_prefix = |span| match sources.locate(span) {
        location if location.file.is_empty() => String::new(),
        location => format!("{location}: "),
    };
    let is_own = inputs.is_own(&sources[diagnostic.span.file]);
    let mut message = if is_own { String::new() } else { location_prefix(diagnostic.span) };
    message += &diagnostic.message;
    let labels = diagnostic.labels.iter().map(|(span, label)| format!("{}{label}", location_prefix(*span)));
    let notes = diagnostic.notes.iter().chain(&footnote).map(|note| format!("note: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    for line in labels.chain(notes).chain(help) {
        write!(message, "\n{line}").expect("a string takes any text");
    }
    message
}

/// Chooses the first and the last token that rustc underlines.
fn anchor(diagnostic: &Diagnostic, sources: &Sources, inputs: &Inputs) -> (Span, Span) {
    let is_own = |span: &ant_core::Span| inputs.is_own(&sources[span.file]);
    let tokens_of = |span: ant_core::Span| inputs.spans_of(&sources[span.file])?.ends_of(span.range());
    // rustc hides a warning whose tokens are in another crate, so only an error may point into a module.
    let itself = Some(diagnostic.span).filter(|span| diagnostic.is_error() || is_own(span));
    let own_label = diagnostic.labels.iter().map(|(span, _)| *span).find(is_own);
    let origin = inputs.text.origin;
    itself.and_then(tokens_of).or_else(|| own_label.and_then(tokens_of)).unwrap_or((origin, origin))
}

fn error(first: Span, last: Span, message: &str) -> TokenStream {
    // Stable Rust cannot join spans, but syn makes an error cover the tokens that it is given.
    let ends = [first, last].map(|span| Ident::new("_", span));
    syn::Error::new_spanned(quote!(#(#ends)*), message).into_compile_error()
}

/// Stable Rust has no warnings for macros, so this calls a deprecated function.
fn warning(span: Span, message: &str) -> TokenStream {
    let function = Ident::new("ant_warning", span);
    quote! {{
        #[deprecated(note = #message)]
        const fn ant_warning() {}
        #function();
    }}
}
