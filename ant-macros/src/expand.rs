//! The Rust that a macro call becomes.

use std::fmt::Write;

use ant_core::{Brain, Instruction, Op, Report};
use proc_macro2::TokenStream;
use quote::quote;

use crate::messages::{Anchor, message};

/// A block that ends in a brain. After an error it ends in a stub, so that no other error follows.
pub struct Expansion {
    /// The path of `ant_core`, or of a crate that exports the same.
    core: TokenStream,
    statements: TokenStream,
}

impl Expansion {
    pub fn new(core: TokenStream) -> Self {
        Expansion { core, statements: TokenStream::new() }
    }

    pub fn error(&mut self, error: &syn::Error) {
        self.statements.extend(error.to_compile_error());
    }

    pub fn fail(mut self, error: &syn::Error) -> TokenStream {
        self.error(error);
        self.ending_in(None)
    }

    /// For a relative path when the Rust file is not known, as in rust-analyzer. An editor does not evaluate
    /// the constant, and so stays quiet; a real build does, and so cannot take the stub for the colony.
    pub fn in_unknown_file(mut self) -> TokenStream {
        let message = "the path is relative to a Rust file that the macro cannot find";
        self.statements.extend(quote!(
            const _: () = ::core::panic!(#message);
        ));
        self.ending_in(None)
    }

    /// `result` is a brain and its warnings, or the errors.
    pub fn finish(mut self, result: Result<(Brain, Report), Report>, anchor: &Anchor<'_>) -> TokenStream {
        let (Ok((_, report)) | Err(report)) = &result;
        for diagnostic in &report.diagnostics {
            self.statements.extend(message(diagnostic, &report.sources, anchor));
        }
        // Cargo rebuilds only for the files that rustc itself has read.
        let rust_file = usize::from(matches!(anchor, Anchor::Tokens(_)));
        for source in &report.sources.files()[rust_file..] {
            if let Some(Ok(path)) = source.path().map(std::path::absolute) {
                let path = path.to_string_lossy();
                self.statements.extend(quote!(
                    const _: &[u8] = ::core::include_bytes!(#path);
                ));
            }
        }
        self.ending_in(result.as_ref().ok().map(|(brain, _)| brain))
    }

    fn ending_in(self, brain: Option<&Brain>) -> TokenStream {
        let Expansion { core, statements } = self;
        let states = states(brain.map_or(&[Instruction::then(Op::WAIT, 0)], Brain::states));
        let comments = brain.iter().flat_map(|brain| brain.comments());
        let comments = comments.map(|(state, text)| quote!((#state, ::std::borrow::Cow::Borrowed(#text))));
        quote!({
            #statements
            use #core::{Cond::*, Op::*, Place::*, Side::*, Instruction};
            const COMMENTS: &[#core::Comment] = &[#(#comments),*];
            const BRAIN: #core::Brain = #core::Brain::from_static(&[#states], COMMENTS);
            BRAIN
        })
    }
}

/// Macros are built unoptimised, so rustc lexes a large table far faster than `quote!` would build it.
fn states(states: &[Instruction]) -> TokenStream {
    let mut text = String::new();
    for Instruction { op, yes, no } in states {
        write!(text, "Instruction {{ op: {op:?}, yes: {yes}, no: {no} }},").expect("a string takes any text");
    }
    text.parse::<proc_macro::TokenStream>().expect("an op prints as Rust").into()
}
