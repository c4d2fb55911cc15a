//! From the compiler's diagnostics to rustc's.

use ant_core::{Diagnostic, Sources};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::flatten::Program;

/// The tokens that a message can point at.
pub enum Anchor<'a> {
    /// File 0 is the macro's own input.
    Tokens(&'a Program),
    /// Every file is elsewhere, and this is the path of the first.
    Path(Span),
}

impl Anchor<'_> {
    fn tokens_under(&self, span: ant_core::Span) -> Option<(Span, Span)> {
        match self {
            Anchor::Tokens(program) if span.file == 0 => Some(program.tokens_under(span.range())),
            _ => None,
        }
    }

    fn home(&self) -> Span {
        match self {
            Anchor::Tokens(program) => program.home,
            Anchor::Path(literal) => *literal,
        }
    }
}

/// A statement that makes rustc print `diagnostic`.
///
/// One in another file starts with its own place, and points at the call that led there, if there is one.
pub fn message(diagnostic: &Diagnostic, sources: &Sources, anchor: &Anchor<'_>) -> TokenStream {
    let own_tokens = anchor.tokens_under(diagnostic.span);
    let mut text = match own_tokens {
        Some(_) => diagnostic.message.clone(),
        None => format!("{}: {}", sources.locate(diagnostic.span), diagnostic.message),
    };
    text.extend(
        diagnostic.labels.iter().map(|(span, label)| format!("\n{}: {label}", sources.locate(*span))),
    );
    text.extend(diagnostic.notes.iter().map(|note| format!("\nnote: {note}")));
    text.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));

    let (first, last) = own_tokens
        .or_else(|| diagnostic.labels.iter().find_map(|(span, _)| anchor.tokens_under(*span)))
        .unwrap_or((anchor.home(), anchor.home()));
    if diagnostic.is_error() {
        // Stable Rust cannot join spans, but an error covers its first token to its last.
        let ends = [Ident::new("first", first), Ident::new("last", last)];
        syn::Error::new_spanned(quote!(#(#ends)*), text).to_compile_error()
    } else {
        // Nor can a macro warn there, but it can use something deprecated.
        let used = Ident::new("ant_warning", first);
        quote!({
            #[deprecated(note = #text)]
            const fn ant_warning() {}
            #used();
        })
    }
}
