//! `ant_program!`.
//!
//! A program becomes a Rust module with its brain, its `Params`, and its own types and constants.
//!
//! | File | Job |
//! |---|---|
//! | `exports` | Chooses the declarations that become Rust items, and their names |
//! | `types` | Describes the enums and structs, and writes Rust types |
//! | `values` | Writes Rust expressions |
//! | `items` | Writes the types and the constants |
//! | `params` | Writes the struct `Params` |

mod exports;
mod items;
mod params;
mod types;
mod values;

use ant_core::{analyse, compile_with};
use proc_macro2::TokenStream;
use quote::quote;

use self::exports::Exports;
use crate::brain::{self, OWN_KEY};
use crate::input::Module;
use crate::invocation::Invocation;
use crate::loader::{Inputs, Pending};
use crate::text::Text;
use crate::{docs, module, test_functions};

const MACRO: &str = "ant_program";

pub fn ant_program(invocation: &Invocation) -> TokenStream {
    module::expand_each(invocation, MACRO, Module::parse_program, expand)
}

fn expand(invocation: &Invocation, module: &Module) -> TokenStream {
    let mut inputs = Inputs::new(invocation, Text::new(module.program.clone()), OWN_KEY);
    inputs.source = inputs.source.exporting_constants();
    let analysis = analyse(inputs.source.clone(), &inputs.options());
    if let Some(Pending::Module { path, path_text }) = inputs.pending(analysis.sources()) {
        let conditions = module.conditions();
        let request = invocation.request_module(MACRO, &path, &path_text);
        return quote!(#conditions #request);
    }
    let result = compile_with(inputs.source.clone(), &inputs.options());
    let result = result.map(|compiled| (compiled.brain, compiled.warnings));
    let brain = brain::expand(invocation, MACRO, &inputs, TokenStream::new(), result);

    // A program with errors still gets the items that are known, so that the Rust code that uses them raises no more.
    let core = invocation.core();
    let exports = Exports::new(&analysis, &inputs, quote!(#core::__expansion));
    let params = params::definition(&exports);
    let types = items::types(&exports);
    let type_names = exports.types.all().map(|data| &data.name);
    let aliases = items::aliases(&exports);
    let constants = items::constants(&exports);
    let tests = test_functions::test_module(invocation, module, &analysis, &inputs);

    let Module { attributes, visibility, .. } = module;
    let name = module.generated_name();
    let documentation = docs::of_program(&analysis, &exports.left_out);
    quote! {
        #(#attributes)*
        #[doc = #documentation]
        #visibility mod #name {
            /// The program, compiled with the default value of each `param`.
            pub const BRAIN: #core::__expansion::Brain = #brain;

            // A constant in scope turns a variable of its name into a pattern, even in the code of a `derive`. So
            // all the code that has variables is in a module without the program's constants.
            mod types {
                #params
                #types
            }
            pub use self::types::{Params, #(#type_names),*};

            #aliases
            #constants
            #tests
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the expansion for a program, without its white space and without the path to the hidden items.
    fn expansion(program: &str) -> String {
        let invocation = syn::parse_str(&format!("pub painter {{ {program} }}")).unwrap();
        let tokens = ant_program(&invocation);
        syn::parse2::<syn::File>(tokens.clone()).expect("the expansion is Rust");
        let text = tokens.to_string().replace(' ', "");
        text.replace("::ant_core::__expansion::", "").replace("::core::primitive::", "")
    }

    fn assert_holds(program: &str, parts: &[&str]) {
        let expansion = expansion(program);
        for part in parts {
            assert!(expansion.contains(&part.replace(' ', "")), "{part} is not in {expansion}");
        }
    }

    #[test]
    fn each_param_is_a_field_with_its_default() {
        assert_holds(
            "#![params(bit = 3)] param bit = 0 in 0..=5; param route = [(Left, true)]; mark bit; turn route[0].0",
            &["pub bit: i64", "pub route: Vec<(Side, bool,)>", "bit: 3, route: vec![(Side::Left, true,)]"],
        );
    }

    #[test]
    fn a_type_that_contains_itself_has_a_box_unless_it_has_a_list() {
        assert_holds(
            "enum Tree { Leaf, Fork((int, Pair)), Many([Tree]) } struct Pair { left: Tree, side: Side } drop",
            &["Fork((i64, Box<Pair>,))", "Many(Vec<Tree>)", "pub left: Box<Tree>"],
        );
    }

    #[test]
    fn a_constant_is_static_only_if_its_type_needs_the_heap() {
        assert_holds(
            "struct Plan { bits: [int] } const ROWS = [[-1], []]; const PLAN = Plan([2]); drop",
            &["pub const ROWS: &[&[i64]] = &[&[-1], &[]];", "pub static PLAN: LazyLock<Plan>"],
        );
    }

    #[test]
    fn documentation_comes_before_the_declaration() {
        let expansion = expansion("\n/// The <last> bit.\nconst LAST = 5; drop");
        assert!(
            expansion.contains(r#"#[doc="The\\<last\\>bit.\n\n```ant\nconstLAST:int=5\n```"]"#),
            "{expansion}"
        );
    }

    #[test]
    fn what_rust_has_no_type_for_is_left_out_and_listed() {
        let program = "const NOTHING = []; type Wide = (int, int, int, int, int, int, int, int, int, int, int, int, int);
                       struct Holder { wide: Wide } fun go() { drop } const TASKS = [go, go]; go()";
        let expansion = expansion(program);
        assert!(expansion.contains("`NOTHING`,`Wide`,`Holder`,`TASKS`"), "{expansion}");
        assert!(
            !expansion.contains("pubstructHolder") && !expansion.contains("pubconstNOTHING"),
            "{expansion}"
        );
    }

    #[test]
    fn a_program_with_errors_keeps_its_items() {
        assert_holds(
            "enum Role { Scout } param bit = 0 in 0..=5; mark bti",
            &["compile_error", "pub bit", "enum Role"],
        );
        for broken in [
            "enum { A }",
            "enum A { B, B } enum A {}",
            "struct A { x: Nope, x: int }",
            "param = ;",
            "const A: Side = 1;",
            "param a: int = Left in 0..2",
        ] {
            assert_holds(broken, &["compile_error"]);
        }
    }

    #[test]
    fn a_used_module_is_requested_under_the_conditions_of_the_program() {
        let request = ant_program(&syn::parse_quote!(#[cfg(test)] painter { use nav; }));
        assert!(request.to_string().starts_with(&quote!(#[cfg(test)] r#nav!).to_string()), "{request}");
    }
}
