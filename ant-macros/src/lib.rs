//! The macros that compile the ant language while Rust compiles. The caller also depends on `ant-core`;
//! the `ant-lang` crate gives both as one dependency.
//!
//! They turn tokens into text for the compiler, and its answers back into tokens. They never parse the language.

mod answers;
mod brain;
mod call;
mod expand;
mod files;
mod flatten;
mod messages;
mod module;

mod path;
mod tokens;

use proc_macro::TokenStream;

use crate::call::Call;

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
    brain::written(&Call::new("ant", input))
}

/// Makes a constant `ant_core::Brain` of a file: a program, a numbered table or a `.brain`.
///
/// The path is relative to the Rust file, and may be made with `concat!` and `env!`. Settings may follow it, as in
/// `include_ant!("colony.ant", params(odds = 31), max_states = 20_000)`. Editing the file, or one that it uses,
/// rebuilds the caller.
#[proc_macro]
pub fn include_ant(input: TokenStream) -> TokenStream {
    brain::included(&Call::new("include_ant", input))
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
    module::declared(&Call::new("ant_module", input))
}
