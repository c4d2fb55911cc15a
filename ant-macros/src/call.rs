//! What comes before the user's tokens in a call of a macro, and how a call asks for a module.
//!
//! A macro cannot read another item. But `ant_module!` makes a `macro_rules!` that hands the module's text to any
//! callback. So a call that lacks a module expands to a call of that macro, and is called again with the answer added:
//!
//! ```text
//! ant! { @[path of the facade] @{ "routes::nav" => module [...] ... } the user's tokens }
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

pub struct Call {
    /// The facade gives its own path, since its user may not depend on `ant_core` by that name.
    facade: Option<TokenStream>,
    /// Each Rust path that has been asked about, with its answer.
    pub answers: Vec<(String, Answer)>,
    /// The tokens of `answers`, to pass on with the next request.
    answer_tokens: TokenStream,
    /// The tokens that the user wrote.
    pub body: TokenStream,
}

/// What a Rust path in a `use` has turned out to be.
pub enum Answer {
    Module(Bundle),
    /// A module with errors, which its declaration has reported.
    BrokenModule,
    /// An item of a module, such as a function.
    Item,
}

impl Answer {
    /// The texts that the answer has brought.
    pub fn sources(&self) -> &[BundledSource] {
        match self {
            Answer::Module(Bundle(sources)) => sources,
            Answer::BrokenModule | Answer::Item => &[],
        }
    }
}

impl Call {
    /// The path of `ant_core`, or of a crate that exports the same items.
    pub fn core(&self) -> TokenStream {
        self.facade.clone().unwrap_or_else(|| quote!(::ant_core))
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

    /// Returns a fresh call of the macro `name` on other tokens.
    pub fn with_body(&self, name: &str, body: &TokenStream) -> TokenStream {
        let callback = self.macro_path(name);
        let header = self.header();
        quote!(#callback! { #header #body })
    }

    /// Returns a call of the macro at `path`, which will call the macro `name` again with its answer.
    pub fn ask(&self, name: &str, path: &TokenStream, spelling: &str) -> TokenStream {
        let Call { answer_tokens, body, .. } = self;
        let callback = self.macro_path(name);
        let header = self.header();
        quote!(#path! { [#callback] [#header] { #answer_tokens #spelling => } #body })
    }
}

/// Returns the definition of a module's macro, which answers [`Call::ask`].
pub fn answering_macro(name: &Ident, answer: &Answer) -> TokenStream {
    quote! {
        macro_rules! #name {
            ([$($callback:tt)*] [$($header:tt)*] { $($answers:tt)* } $($body:tt)*) => {
                $($callback)*! { $($header)* @{ $($answers)* #answer } $($body)* }
            };
        }
    }
}

/// Answers [`Call::ask`] for an item of a module.
pub fn answer_for_item(request: TokenStream) -> syn::Result<TokenStream> {
    let answer = |input: ParseStream| {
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
    answer.parse2(request)
}

impl Parse for Call {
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
        Ok(Call { facade, answers, answer_tokens, body: input.parse()? })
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
