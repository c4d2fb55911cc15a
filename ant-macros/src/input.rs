//! The grammar of what users write in each macro, around the program itself.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Meta, Path, Token, Visibility, braced, bracketed, token};

use crate::path;

/// `params(odds = 31), max_states = 20_000`
///
/// Only the list's shape is checked here. The compiler checks its names and values, as it does when `antsc` or an
/// editor reads the same Rust file.
pub struct Settings(pub TokenStream);

impl Parse for Settings {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let tokens = input.cursor().token_stream();
        Punctuated::<Meta, Token![,]>::parse_terminated(input).map_err(|error| {
            let help = "help: the settings are `params(name = value, ...)` and `max_states = N`";
            Error::new(error.span(), format!("{error}\n{help}"))
        })?;
        Ok(Settings(tokens))
    }
}

/// `ant! { #![settings] program }`
pub struct Colony {
    /// The settings and the program, which the compiler reads as one text.
    pub tokens: TokenStream,
}

impl Parse for Colony {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let tokens = input.cursor().token_stream();
        // A `//!` comment arrives as an attribute too, and has the shape of a setting.
        while input.peek(Token![#]) && input.peek2(Token![!]) && input.peek3(token::Bracket) {
            input.parse::<Token![#]>()?;
            input.parse::<Token![!]>()?;
            let settings;
            bracketed!(settings in input);
            settings.parse::<Settings>()?;
        }
        input.parse::<TokenStream>()?;
        Ok(Colony { tokens })
    }
}

/// `include_ant!(path, settings)`
pub struct Include {
    pub path: Expr,
    pub settings: Settings,
}

impl Parse for Include {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let path = input.parse().map_err(|error| Error::new(error.span(), path::USAGE))?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        Ok(Include { path, settings: input.parse()? })
    }
}

/// `module!(routes::nav)`
pub struct ModulePath(pub Path);

impl Parse for ModulePath {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        const USAGE: &str =
            "`module!` takes the Rust path of one `ant_module!`, as in `module!(routes::nav)`";
        let path = input.call(Path::parse_mod_style).map_err(|error| Error::new(error.span(), USAGE))?;
        input.parse::<Option<Token![,]>>()?;
        if !input.is_empty() {
            return Err(Error::new_spanned(input.parse::<TokenStream>()?, USAGE));
        }
        Ok(ModulePath(path))
    }
}

/// `#[attribute] pub name { program }`, in `ant_module!` or `ant_program!`
pub struct Module {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub program: TokenStream,
}

impl Module {
    /// The attributes that decide whether the module exists. Every item of its expansion needs them.
    pub fn conditions(&self) -> TokenStream {
        let is_condition = |attribute: &&Attribute| {
            attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr")
        };
        self.attributes.iter().filter(is_condition).map(ToTokens::to_token_stream).collect()
    }

    /// The name for the generated Rust module. Lints pass over what a macro has generated, so the name takes only its
    /// location from the user's token.
    pub fn generated_name(&self) -> Ident {
        let mut name = self.name.clone();
        name.set_span(Span::call_site().located_at(name.span()));
        name
    }

    /// Parses one program of an `ant_program!`.
    pub fn parse_program(input: ParseStream) -> syn::Result<Self> {
        Self::parse_or(
            input,
            "expected a named program, as in `ant_program! { pub walker { loop { move } } }`",
        )
    }

    fn parse_or(input: ParseStream, usage: &str) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        if !input.peek(syn::Ident) || !input.peek2(token::Brace) {
            let is_body = |tree: &TokenTree| matches!(tree, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace);
            let rest: Vec<_> = input.cursor().token_stream().into_iter().collect();
            let item = rest.split_inclusive(is_body).next().unwrap_or_default();
            return Err(Error::new_spanned(quote!(#visibility #(#item)*), usage));
        }
        let name = input.parse()?;
        let program;
        braced!(program in input);
        Ok(Module { attributes, visibility, name, program: program.parse()? })
    }
}

impl Parse for Module {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Self::parse_or(input, "expected a module, as in `ant_module! { pub nav { fun go() { move } } }`")
    }
}

impl ToTokens for Module {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Module { attributes, visibility, name, program } = self;
        tokens.extend(quote!(#(#attributes)* #visibility #name { #program }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_of<T: Parse>(text: &str) -> (usize, String) {
        let error = syn::parse_str::<T>(text).err().expect("it parsed");
        (error.span().start().column, error.to_string().lines().next().unwrap().to_owned())
    }

    #[test]
    fn settings_of_the_wrong_shape_are_refused_at_their_token() {
        assert_eq!(error_of::<Colony>("#![params(a = 1) max_states = 3] drop"), (17, "expected `,`".into()));
        assert_eq!(error_of::<Include>(r#""a.ant" max_states = 3"#), (8, "expected `,`".into()));
    }

    #[test]
    fn a_module_has_attributes_a_visibility_and_any_program() {
        let module: Module =
            syn::parse_str("#[cfg(test)] #[allow(x)] pub(crate) nav { # not Rust # }").unwrap();
        assert_eq!(module.conditions().to_string(), "# [cfg (test)]");
        assert_eq!(
            (module.name.to_string(), module.program.to_string()),
            ("nav".into(), "# not Rust #".into())
        );
        assert!(error_of::<Module>("pub mod nav { }").1.starts_with("expected a module"));
    }
}
