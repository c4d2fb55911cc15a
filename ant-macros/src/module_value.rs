//! `module!`, which writes the [bundle](crate::bundle) of an `ant_module!` as a Rust value.

use ant_core::Source;
use ant_core::analysis::stored_name;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;

use crate::bundle::{Bundle, BundledSource};
use crate::constant;
use crate::input::ModulePath;
use crate::invocation::{Answer, Invocation};
use crate::text::SpanMap;

pub fn module(invocation: &Invocation) -> TokenStream {
    expand(invocation).unwrap_or_else(|error| placeholder(invocation, &error.into_compile_error()))
}

fn expand(invocation: &Invocation) -> syn::Result<TokenStream> {
    let ModulePath(path) = syn::parse2(invocation.body.clone())?;
    match invocation.answers.first() {
        // There is only one request, so its answer needs no name.
        None => Ok(invocation.request_module("module", &quote!(#path), "")),
        Some((_, Answer::Module(bundle))) => Ok(value(&invocation.core(), bundle)),
        // The module's declaration has reported its errors.
        Some((_, Answer::BrokenModule)) => Ok(placeholder(invocation, &TokenStream::new())),
        Some((_, Answer::Item)) => {
            let message = "this is an item of a module, and `module!` takes a whole module\n\
                           help: end the path at the module's name";
            Err(Error::new_spanned(path, message))
        }
    }
}

/// Returns a constant expression whose value is an `ant_core::Module`.
pub fn value(core: &TokenStream, bundle: &Bundle) -> TokenStream {
    let expansion_path = quote!(#core::__expansion);
    let files = bundle.0.iter().map(|BundledSource { key, source, uses, .. }| {
        let name = stored_name(source, &bundle.root().source);
        let text = source.text();
        let in_rust = source.is_in_rust();
        let uses = uses.iter().map(|(request, used)| {
            let request = constant::request(&expansion_path, request);
            quote!((#request, #used))
        });
        quote! {
            #expansion_path::BundledFile {
                key: #key,
                name: #name,
                text: #text,
                in_rust: #in_rust,
                uses: &[#(#uses),*],
            }
        }
    });
    quote!(#expansion_path::Module::from_bundle(const { &[#(#files),*] }))
}

/// Returns a block that has `errors` and an empty module, so that the code around it raises no further error.
fn placeholder(invocation: &Invocation, errors: &TokenStream) -> TokenStream {
    let empty =
        BundledSource { key: 0, source: Source::new("", ""), uses: Vec::new(), spans: SpanMap::default() };
    let value = value(&invocation.core(), &Bundle(vec![empty]));
    quote!({ #errors #value })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expansion(invocation: TokenStream) -> String {
        module(&syn::parse2(invocation).unwrap()).to_string()
    }

    #[test]
    fn the_module_is_requested_and_its_answer_becomes_the_value() {
        let request = quote! { routes::nav! { [::ant_macros::module] [] { "" => } routes::nav } };
        assert_eq!(expansion(quote!(routes::nav)), request.to_string());

        let value = expansion(quote! {
            @{ "" => module [{ 7 "/checkout/lib.rs" "use \"a.ant\"" true [true "a.ant" 8] [] } { 8 "/checkout/a.ant" "drop" false [] [] }] }
            routes::nav
        });
        let used_file = quote!(key: 8u64, name: "a.ant", text: "drop", in_rust: false, uses: &[],);
        assert!(value.contains(&used_file.to_string()), "{value}");
    }

    #[test]
    fn a_module_with_errors_raises_no_more() {
        assert!(!expansion(quote!(@{ "" => module } nav)).contains("compile_error"));
        assert!(expansion(quote!(@{ "" => item } nav::go)).contains("compile_error"));
    }
}
