//! Writes a `#[test]` function for each `test` block of an `ant_module!` or `ant_program!`.

use ant_core::Analysis;
use ant_core::analysis::Kind;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use unicode_ident::is_xid_continue;

use crate::input::Module;
use crate::invocation::Invocation;
use crate::loader::Inputs;
use crate::names::Namespace;
use crate::{module, module_value};

/// Returns a module `tests` that exists only under `cfg(test)`, or nothing if there are no tests to run.
pub fn test_module(
    invocation: &Invocation,
    module: &Module,
    analysis: &Analysis,
    inputs: &Inputs,
) -> TokenStream {
    let blocks: Vec<_> = analysis.test_blocks().map(|(_, block)| block).collect();
    if blocks.is_empty() || analysis.has_errors() {
        return TokenStream::new();
    }
    // A test in a file has no token, so the module's name stands for it.
    let titles: Vec<_> = blocks
        .iter()
        .map(|block| inputs.own_token(analysis.sources(), block.title_span).unwrap_or(module.name.span()))
        .collect();
    let names = blocks
        .iter()
        .zip(&titles)
        .map(|(block, &title)| (function_name(&block.title), Span::call_site().located_at(title)));
    let names = Namespace::reserving(&[]).claim(names);
    let functions = names.iter().zip(titles).enumerate().map(|(index, (name, title))| {
        let index = Literal::usize_unsuffixed(index);
        // A failure panics at this call, and Rust reports the call's own line only if it has the user's span.
        let call = quote_spanned!(title=> run(#index));
        quote! {
            #[::core::prelude::v1::test]
            fn #name() {
                SUITE.#call;
            }
        }
    });

    let simulator = invocation.simulator();
    let source = module_value::value(&invocation.core(), &module::bundle(analysis, inputs));
    let items = invocation.needing_simulator(quote! {
        static SUITE: #simulator::testing::MacroSuite = #simulator::testing::MacroSuite::new(#source);
        #(#functions)*
    });
    let name = module_name(analysis);
    quote! {
        #[cfg(test)]
        mod #name { #items }
    }
}

/// Returns `tests`, unless a type has that name.
fn module_name(analysis: &Analysis) -> proc_macro2::Ident {
    let types = analysis
        .definitions()
        .filter(|&(id, _)| matches!(analysis.kind(id), Kind::Enum | Kind::Struct | Kind::Type));
    let taken: Vec<_> = types.map(|(_, definition)| definition.name.as_str()).collect();
    Namespace::reserving(&taken).claim([("tests".to_owned(), Span::call_site())]).remove(0)
}

/// Converts `A scout doesn't stop` to `a_scout_doesnt_stop`.
fn function_name(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = title.split(|char| !is_xid_continue(char)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "test".to_owned() } else { words.join("_") }
}

#[cfg(test)]
mod tests {
    use crate::module::ant_module;

    fn expansion(body: &str) -> String {
        ant_module(&syn::parse_str(&format!("nav {{ {body} }}")).unwrap()).to_string()
    }

    #[test]
    fn each_title_becomes_a_name_of_its_own() {
        let titles = ["A scout doesn't stop!", "a scout: doesnt  stop", "3 ants", "loop", "?", "Été"];
        let expansion = expansion(&titles.map(|title| format!("test {title:?} {{ expect true }}")).concat());
        let names: Vec<_> =
            expansion.split("test] fn ").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect();
        assert_eq!(
            names,
            ["a_scout_doesnt_stop", "a_scout_doesnt_stop_", "_3_ants", "r#loop", "test", "été"]
        );
    }

    #[test]
    fn only_a_test_build_gets_the_tests() {
        assert!(expansion(r#"test "a" { expect true }"#).contains("# [cfg (test)] mod tests {"));
        assert!(
            expansion(r#"enum tests { A } test "a" { expect true }"#).contains("# [cfg (test)] mod tests_ {")
        );
        assert!(!expansion("fun go() { move }").contains("cfg (test)"));
    }
}
