//! The path of an `include_ant!`. A macro's input is not expanded first, so `concat!` and `env!` are evaluated here.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Error, Expr, ExprGroup, ExprLit, ExprMacro, ExprParen, Lit, Token};

pub const USAGE: &str = "`include_ant!` starts with a path, as in `include_ant!(\"colony.ant\")`\n\
                         help: it can be a string literal, or be made of them with `concat!` and `env!`";

/// Returns the string that `path` makes. For each environment variable that it reads, it adds an item to `tracking`
/// that makes Cargo build again when the variable changes.
pub fn evaluate(path: &Expr, tracking: &mut TokenStream) -> syn::Result<String> {
    let misuse = || Error::new_spanned(path, USAGE);
    let call = match path {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => return Ok(text.value()),
        Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => {
            return evaluate(expr, tracking);
        }
        Expr::Macro(ExprMacro { mac, .. }) => mac,
        _ => return Err(misuse()),
    };
    let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
    match call.path.segments.last().map(|segment| segment.ident.to_string()).as_deref() {
        Some("concat") => arguments?.iter().map(|argument| evaluate(argument, tracking)).collect(),
        Some("env") => {
            let variable = evaluate(arguments?.first().ok_or_else(misuse)?, tracking)?;
            tracking.extend(quote! {
                const _: ::core::option::Option<&::core::primitive::str> = ::core::option_env!(#variable);
            });
            let unset = |_| Error::new_spanned(path, format!("the environment has no `{variable}`"));
            std::env::var(&variable).map_err(unset)
        }
        _ => Err(misuse()),
    }
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    #[test]
    fn a_path_is_made_of_literals_and_variables() {
        let mut tracking = TokenStream::new();
        let path = parse_quote!((::std::concat!(env!("CARGO_PKG_NAME"), "/", r"a.ant",)));
        assert_eq!(evaluate(&path, &mut tracking).unwrap(), "ant-macros/a.ant");
        assert!(tracking.to_string().contains(r#"option_env ! ("CARGO_PKG_NAME")"#));
    }

    #[test]
    fn any_other_expression_is_refused() {
        for path in [parse_quote!(PATH), parse_quote!(format!("a")), parse_quote!(concat!("a", PATH))] {
            assert_eq!(evaluate(&path, &mut TokenStream::new()).unwrap_err().to_string(), USAGE);
        }
    }
}
