//! The macros that compile the ant language while Rust compiles. The caller also depends on `ant-core`;
//! the `ant-lang` crate gives both as one dependency.

mod expand;
mod flatten;
mod messages;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ant_core::{Options, Source, compile_with, load};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token};

use crate::expand::Expansion;
use crate::messages::Anchor;

/// Compiles the program between its braces to a constant `ant_core::Brain`.
///
/// A `use "file.ant"` is relative to the Rust file.
///
/// ```
/// use ant_core::Brain;
///
/// const WALKER: Brain = ant_macros::ant! { loop { move else { turn Left } } };
/// assert_eq!(WALKER.states().len(), 2);
/// ```
#[proc_macro]
pub fn ant(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (core, tokens) = split_crate_path(input.into());
    let expansion = Expansion::new(core);
    let program = flatten::flatten(tokens);
    let mut source = Source::new(program.home.file(), &program.text).in_rust();
    let mut options = Options::default();
    let needs_file = Arc::new(AtomicBool::new(false));
    if let Some(path) = program.home.local_file() {
        source = source.at(path);
    } else {
        let needs_file = Arc::clone(&needs_file);
        options.loader = Some(Arc::new(move |_| {
            needs_file.store(true, Ordering::Relaxed);
            Err(io::ErrorKind::NotFound.into())
        }));
    }

    let result = compile_with(source, &options).map(|compiled| (compiled.brain, compiled.warnings));
    if needs_file.load(Ordering::Relaxed) {
        return expansion.in_unknown_file().into();
    }
    expansion.finish(result, &Anchor::Tokens(&program)).into()
}

/// Makes a constant `ant_core::Brain` of a file: a program, a numbered table or a `.brain`.
///
/// The path is a string literal, relative to the Rust file. Editing the file, or one that it uses, rebuilds
/// the caller.
#[proc_macro]
pub fn include_ant(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (core, tokens) = split_crate_path(input.into());
    let expansion = Expansion::new(core);
    let Ok(literal) = path_literal.parse2(tokens.clone()) else {
        let message = "`include_ant!` takes one string literal, as in `include_ant!(\"colony.ant\")`";
        return expansion.fail(&syn::Error::new_spanned(tokens, message)).into();
    };
    let name = literal.value();
    let path = match literal.span().local_file() {
        Some(rust_file) => rust_file.parent().unwrap_or(&rust_file).join(name),
        None if Path::new(&name).is_absolute() => name.into(),
        None => return expansion.in_unknown_file().into(),
    };
    match Source::read(&path) {
        Ok(source) => {
            let result = load(source, &Options::default()).map(|loaded| (loaded.brain, loaded.warnings));
            expansion.finish(result, &Anchor::Path(literal.span())).into()
        }
        Err(cause) => {
            let message = format!("cannot read {}: {cause}", path.display());
            expansion.fail(&syn::Error::new(literal.span(), message)).into()
        }
    }
}

fn path_literal(input: ParseStream<'_>) -> syn::Result<LitStr> {
    let literal = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(literal)
}

/// The facade starts the input with `@[$crate]`, since its user may not depend on `ant_core` by that name.
fn split_crate_path(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut rest = input.clone().into_iter();
    match (rest.next(), rest.next()) {
        (Some(TokenTree::Punct(at)), Some(TokenTree::Group(path))) if at.as_char() == '@' => {
            (path.stream(), rest.collect())
        }
        _ => (quote!(::ant_core), input),
    }
}
