//! Parses the hidden header of a macro invocation, and implements the callback protocol that fetches a module's
//! source.
//!
//! A procedural macro cannot read another item, so `ant! { use routes::nav; }` gets the module in three steps:
//!
//! 1. `ant_module!` has defined `routes::nav` as a `macro_rules!` macro that contains the module's source.
//! 2. `ant!` finds that it lacks the module, and expands to a *request*: an invocation of `routes::nav!` that names
//!    `ant!` as the callback.
//! 3. `routes::nav!` expands to a new invocation of `ant!`, with its *answer* added to the header.
//!
//! Steps 2 and 3 repeat until `ant!` has every module. The header comes before the tokens that the user wrote:
//!
//! ```text
//! ant! { @[path of ant_lang] @{ "routes::nav" => module [...] ... } the user's tokens }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{LitStr, Token, braced, bracketed, token};

use crate::bundle::{Bundle, BundledSource};

mod keyword {
    syn::custom_keyword!(module);
    syn::custom_keyword!(item);
}

/// The input of one invocation of any of the macros.
pub struct Invocation {
    /// The path of `ant_lang`, if the macro was invoked through that crate. The expansion then uses its
    /// re-exports, because the user's crate might not depend on `ant_core` directly.
    facade: Option<TokenStream>,
    /// Each Rust path that has been requested so far, with its answer.
    pub answers: Vec<(String, Answer)>,
    /// The tokens of `answers`, to pass on with the next request.
    answer_tokens: TokenStream,
    /// The tokens that the user wrote.
    pub body: TokenStream,
}

/// What a Rust path in a `use` resolves to.
pub enum Answer {
    Module(Bundle),
    /// A module with errors, which its declaration has reported.
    BrokenModule,
    /// An item of a module, such as a function.
    Item,
}

impl Answer {
    /// Returns the sources of a module and of its dependencies. The other answers have none.
    fn sources(&self) -> &[BundledSource] {
        match self {
            Answer::Module(Bundle(sources)) => sources,
            Answer::BrokenModule | Answer::Item => &[],
        }
    }
}

impl Invocation {
    /// Returns the sources in the bundles of all the modules that have answered.
    pub fn bundled_sources(&self) -> impl Iterator<Item = &BundledSource> {
        self.answers.iter().flat_map(|(_, answer)| answer.sources())
    }

    /// The path of `ant_core`, or of a crate that exports the same items.
    pub fn core(&self) -> TokenStream {
        self.facade.clone().unwrap_or_else(|| quote!(::ant_core))
    }

    /// The path of `ant_sim`.
    pub fn simulator(&self) -> TokenStream {
        self.facade.as_ref().map_or_else(|| quote!(::ant_sim), |facade| quote!(#facade::sim))
    }

    /// Wraps items that use the [simulator](Self::simulator). If the facade is built without it, the facade replaces
    /// them with one error that says so.
    pub fn needing_simulator(&self, items: TokenStream) -> TokenStream {
        match &self.facade {
            Some(facade) => quote!(#facade::__with_simulator! { #items }),
            None => items,
        }
    }

    /// The path of one of this crate's macros.
    pub fn macro_path(&self, name: &str) -> TokenStream {
        let name = format_ident!("{name}");
        match &self.facade {
            Some(facade) => quote!(#facade::__macros::#name),
            None => quote!(::ant_macros::#name),
        }
    }

    fn header(&self) -> Option<TokenStream> {
        self.facade.as_ref().map(|facade| quote!(@[#facade]))
    }

    /// Returns an invocation of the macro `name` on `body`, without the answers collected so far.
    pub fn new_invocation(&self, name: &str, body: &TokenStream) -> TokenStream {
        let macro_path = self.macro_path(name);
        let header = self.header();
        quote!(#macro_path! { #header #body })
    }

    /// Returns a request: an invocation of the macro at `path`, which then invokes the macro `callback` with its
    /// answer. `path_text` is the path as a string, under which the answer is recorded.
    pub fn request_module(&self, callback: &str, path: &TokenStream, path_text: &str) -> TokenStream {
        let Invocation { answer_tokens, body, .. } = self;
        let callback = self.macro_path(callback);
        let header = self.header();
        // The macro at `path` appends its answer after the `=>`.
        quote!(#path! { [#callback] [#header] { #answer_tokens #path_text => } #body })
    }
}

/// Returns the definition of a module's macro, which answers [`Invocation::request_module`].
pub fn answering_macro(name: &Ident, answer: &Answer) -> TokenStream {
    quote! {
        macro_rules! #name {
            ([$($callback:tt)*] [$($header:tt)*] { $($answers:tt)* } $($body:tt)*) => {
                $($callback)*! { $($header)* @{ $($answers)* #answer } $($body)* }
            };
        }
    }
}

/// Answers [`Invocation::request_module`] for an item of a module, such as a function.
///
/// This is the body of the procedural macro `__module_item`. Every item gives the same answer, so each is an alias
/// of that one macro and needs no [`answering_macro`] of its own.
pub fn answer_for_item(request: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream| {
        let (callback, header, answers);
        bracketed!(callback in input);
        bracketed!(header in input);
        braced!(answers in input);
        let callback: TokenStream = callback.parse()?;
        let header: TokenStream = header.parse()?;
        let answers: TokenStream = answers.parse()?;
        let body: TokenStream = input.parse()?;
        let answer = Answer::Item;
        Ok(quote!(#callback! { #header @{ #answers #answer } #body }))
    };
    parser.parse2(request)
}

impl Parse for Invocation {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut facade = None;
        if input.peek(Token![@]) && input.peek2(token::Bracket) {
            input.parse::<Token![@]>()?;
            let path;
            bracketed!(path in input);
            facade = Some(path.parse()?);
        }
        let mut answers = Vec::new();
        let mut answer_tokens = TokenStream::new();
        if input.peek(Token![@]) && input.peek2(token::Brace) {
            input.parse::<Token![@]>()?;
            let content;
            braced!(content in input);
            answer_tokens = content.cursor().token_stream();
            while !content.is_empty() {
                let path: LitStr = content.parse()?;
                content.parse::<Token![=>]>()?;
                answers.push((path.value(), content.parse()?));
            }
        }
        Ok(Invocation { facade, answers, answer_tokens, body: input.parse()? })
    }
}

impl Parse for Answer {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.parse::<Option<keyword::item>>()?.is_some() {
            return Ok(Answer::Item);
        }
        input.parse::<keyword::module>()?;
        if input.peek(token::Bracket) { input.parse().map(Answer::Module) } else { Ok(Answer::BrokenModule) }
    }
}

impl ToTokens for Answer {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Answer::Module(bundle) => quote!(module #bundle),
            Answer::BrokenModule => quote!(module),
            Answer::Item => quote!(item),
        });
    }
}
