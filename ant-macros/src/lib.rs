//! The macros that compile the ant language while Rust compiles. The caller also depends on `ant-core`;
//! the `ant-lang` crate gives both as one dependency.
//!
//! The macros parse their own input, and leave the language to `ant-core`. One invocation goes through these steps:
//!
//! | Step | Files |
//! |---|---|
//! | Parse the input | `invocation`, `input`, `path` |
//! | Turn the program's tokens back into text | `text` |
//! | Compile it, with its files and modules | `brain`, `program` or `module`, through `loader`, `folder` and `bundle` |
//! | Write the expansion | `constant`, `module_value`, `test_functions`, `diagnostics`, `docs`, `names` |

mod brain;
mod bundle;
mod constant;
mod diagnostics;
mod docs;
mod folder;
mod input;
mod invocation;
mod loader;
mod module;
mod module_value;
mod names;
mod path;
mod program;
mod test_functions;
mod text;

use proc_macro::TokenStream;

use crate::invocation::Invocation;

/// Compiles the program between its braces to a constant `ant_core::Brain`.
///
/// It may start with settings. A `use "file.ant"` is relative to the Rust file.
///
/// ```
/// use ant_core::Brain;
///
/// const WALKER: Brain = ant_macros::ant! {
///     #![params(turns = 2), max_states = 100]
///     param turns = 1 in 1..=5;
///     loop { move else { repeat turns { turn Left } } }
/// };
/// assert_eq!(WALKER.states().len(), 3);
/// ```
#[proc_macro]
pub fn ant(input: TokenStream) -> TokenStream {
    expand(input, brain::ant)
}

/// Makes a constant `ant_core::Brain` of a file: a program, or a compiled brain in either of the formats of
/// `ant_core::table`.
///
/// The path is relative to the Rust file, and may be made with `concat!` and `env!`. Settings may follow it, as in
/// `include_ant!("colony.ant", params(odds = 31), max_states = 20_000)`. Editing the file, or one that it uses,
/// rebuilds the caller.
#[proc_macro]
pub fn include_ant(input: TokenStream) -> TokenStream {
    expand(input, brain::include_ant)
}

/// Makes a Rust module of each program: its constant `BRAIN`, a struct `Params` that compiles it with other values,
/// and its enums, structs and constants.
///
/// ```
/// ant_macros::ant_program! {
///     painter { const LAST = 5; param bit = 0 in 0..=LAST; mark bit }
/// }
///
/// assert_eq!(painter::Params { bit: painter::LAST }.compile()?, ant_core::compile("mark 5")?);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[proc_macro]
pub fn ant_program(input: TokenStream) -> TokenStream {
    expand(input, program::ant_program)
}

/// Declares modules of the ant language, which any macro can `use` by their Rust paths.
///
/// ```
/// ant_macros::ant_module! {
///     pub(crate) nav { fun veer() { turn Left; move } }
/// }
///
/// const VEERER: ant_core::Brain = ant_macros::ant! { use nav; loop { nav::veer() } };
/// assert_eq!(VEERER.states().len(), 2);
/// ```
#[proc_macro]
pub fn ant_module(input: TokenStream) -> TokenStream {
    expand(input, module::ant_module)
}

/// Makes a constant `ant_core::Module` of an [`ant_module!`], for programs that are compiled at run time.
///
/// ```
/// use ant_core::{Options, Source, compile, compile_with};
///
/// ant_macros::ant_module! { nav { fun go() { move } } }
///
/// let options = Options::default().with_module("nav", ant_macros::module!(nav));
/// assert_eq!(compile_with(Source::new("main.ant", "use nav; go()"), &options)?.brain, compile("move")?);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[proc_macro]
pub fn module(input: TokenStream) -> TokenStream {
    expand(input, module_value::module)
}

/// Each item of an `ant_module!` is an alias of this macro, which answers that the requested path is an item
/// and not a module.
#[doc(hidden)]
#[proc_macro]
pub fn __module_item(input: TokenStream) -> TokenStream {
    invocation::answer_for_item(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: TokenStream, expander: fn(&Invocation) -> proc_macro2::TokenStream) -> TokenStream {
    expander(&syn::parse_macro_input!(input as Invocation)).into()
}
