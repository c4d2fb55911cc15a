//! `ant!` and `include_ant!`.

use ant_core::loader::Loader;
use ant_core::{Brain, Report, compile_with, load};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;
use syn::spanned::Spanned;

use crate::input::{Colony, Include};
use crate::invocation::Invocation;
use crate::loader::{Inputs, Pending};
use crate::text::Text;
use crate::{constant, diagnostics, path};

/// The key of a colony's own text. Those of modules and files are hashes.
pub const OWN_KEY: u64 = 0;

/// The most states of a table that rust-analyzer is given. It needs only the type, and would parse and check a large table
/// again at each edit.
const MAX_ANALYSED_STATES: usize = 500;

pub fn ant(invocation: &Invocation) -> TokenStream {
    compile_colony(invocation)
        .unwrap_or_else(|error| constant::placeholder(&invocation.core(), &error.into_compile_error()))
}

pub fn include_ant(invocation: &Invocation) -> TokenStream {
    compile_file(invocation)
        .unwrap_or_else(|error| constant::placeholder(&invocation.core(), &error.into_compile_error()))
}

fn compile_colony(invocation: &Invocation) -> syn::Result<TokenStream> {
    let Colony { tokens } = syn::parse2(invocation.body.clone())?;
    let inputs = Inputs::new(invocation, Text::new(tokens), OWN_KEY);
    let result = compile_with(inputs.source.clone(), &inputs.options());
    let result = result.map(|compiled| (compiled.brain, compiled.warnings));
    Ok(expand(invocation, "ant", &inputs, TokenStream::new(), result))
}

fn compile_file(invocation: &Invocation) -> syn::Result<TokenStream> {
    let Include { path, settings } = syn::parse2(invocation.body.clone())?;
    let mut statements = TokenStream::new();
    let name = path::evaluate(&path, &mut statements)?;
    let mut text = Text::new(settings.0);
    text.origin = path.span();
    let inputs = Inputs::new(invocation, text, OWN_KEY);

    let Some(file) = inputs.loader.folder.resolve(&name) else {
        return Ok(constant::placeholder(&invocation.core(), &diagnostics::unknown_folder()));
    };
    let unreadable = |cause| Error::new_spanned(&path, format!("cannot read {}: {cause}", file.display()));
    let source = inputs.loader.read(&file).map_err(unreadable)?;
    let result = load(source.with_settings(inputs.source.clone()), &inputs.options());
    let result = result.map(|loaded| (loaded.brain, loaded.warnings));
    Ok(expand(invocation, "include_ant", &inputs, statements, result))
}

/// Writes the expansion of the macro `name`. The `result` is a brain and its warnings, or the errors.
pub fn expand(
    invocation: &Invocation,
    name: &str,
    inputs: &Inputs,
    mut statements: TokenStream,
    result: Result<(Brain, Report), Report>,
) -> TokenStream {
    let (Ok((_, report)) | Err(report)) = &result;
    match inputs.pending(&report.sources) {
        Some(Pending::Module { path, path_text }) => {
            return invocation.request_module(name, &path, &path_text);
        }
        Some(Pending::Folder) => statements.extend(diagnostics::unknown_folder()),
        Some(Pending::BrokenModule) | None => {}
    }
    statements.extend(diagnostics::statements(report, inputs));
    match &result {
        Ok((brain, _))
            if inputs.loader.folder.is_for_rust_analyzer() && brain.states().len() > MAX_ANALYSED_STATES =>
        {
            // The error ensures that a real build could never get the placeholder.
            statements.extend(quote! {
                #[cfg(not(rust_analyzer))]
                ::core::compile_error! { "the macro took this compiler for rust-analyzer, because its tokens have no file" }
            });
            constant::placeholder(&invocation.core(), &statements)
        }
        Ok((brain, _)) => constant::block(&invocation.core(), &statements, brain),
        Err(_) => constant::placeholder(&invocation.core(), &statements),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expansion(invocation: TokenStream) -> String {
        ant(&syn::parse2(invocation).unwrap()).to_string()
    }

    fn assert_holds(expansion: &str, part: &TokenStream) {
        assert!(expansion.contains(&part.to_string()), "{part} is not in {expansion}");
    }

    #[test]
    fn a_program_becomes_its_table() {
        let rows = quote! { state(Sense(Ahead, Marker(2)), 1, 0), state(Turn(Left), 0, 0), };
        assert_holds(&expansion(quote!(loop { if sense Ahead Marker 2 { turn Left } })), &rows);
    }

    #[test]
    fn a_mistake_becomes_a_compile_error() {
        let message = "`mark` takes a marker from 0 to 5, but this is 9";
        assert_holds(&expansion(quote!(mark 9)), &quote!(::core::compile_error! { #message }));
    }

    #[test]
    fn an_item_leads_to_a_request_for_its_module() {
        let first = quote! { r#lib::r#a::r#f! { [::ant_macros::ant] [] { "lib::a::f" => } use lib::a::f; } };
        assert_eq!(expansion(quote! { use lib::a::f; }), first.to_string());
        let second = expansion(quote! { @{ "lib::a::f" => item } use lib::a::f; });
        assert!(second.starts_with(&quote! { r#lib::r#a! }.to_string()), "{second}");
    }

    #[test]
    fn a_module_with_errors_raises_none_in_its_importers() {
        let expansion = expansion(quote!(@{ "nav" => module } use nav; go()));
        assert!(!expansion.contains("compile_error"), "{expansion}");
    }
}
