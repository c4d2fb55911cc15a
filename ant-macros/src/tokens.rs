//! Reading and writing Rust's tokens. `syn` and `quote` would add a quarter to a user's first build.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

/// The tokens of `template`, with `__0`, `__1` and so on replaced by `parts`.
pub fn code(template: &str, parts: &[&TokenStream]) -> TokenStream {
    fill(template.parse().expect("a template is Rust"), parts)
}

fn fill(template: TokenStream, parts: &[&TokenStream]) -> TokenStream {
    let filled = |tree: TokenTree| match &tree {
        TokenTree::Group(group) => enclosed(group.delimiter(), fill(group.stream(), parts)),
        TokenTree::Ident(name) => {
            match name.to_string().strip_prefix("__").and_then(|index| index.parse::<usize>().ok()) {
                Some(index) => parts[index].clone(),
                None => tree.into(),
            }
        }
        _ => tree.into(),
    };
    template.into_iter().map(filled).collect()
}

pub fn enclosed(delimiter: Delimiter, inside: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(delimiter, inside)).into()
}

/// The same tokens, as if they were written at `span`.
pub fn at(span: Span, tokens: TokenStream) -> TokenStream {
    let moved = |mut tree: TokenTree| {
        tree.set_span(span);
        tree
    };
    tokens.into_iter().map(moved).collect()
}

pub fn string(text: &str) -> TokenStream {
    TokenTree::from(Literal::string(text)).into()
}

/// The content of a string literal.
pub fn unquoted(tree: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = tree else { return None };
    Some(litrs::StringLit::parse(literal.to_string()).ok()?.value().to_owned())
}

pub fn is_punct(tree: &TokenTree, wanted: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// What is inside the token, if it has these delimiters.
pub fn inside(tree: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    if let TokenTree::Group(group) = tree {
        (group.delimiter() == delimiter).then(|| group.stream())
    } else {
        None
    }
}

/// The tokens at the top level, with those of another macro's fragments among them.
pub fn trees(tokens: TokenStream) -> Vec<TokenTree> {
    tokens
        .into_iter()
        .flat_map(|tree| inside(&tree, Delimiter::None).map_or_else(|| vec![tree], trees))
        .collect()
}

/// A mistake in the call of a macro, outside any program.
pub struct Misuse {
    pub ends: (Span, Span),
    pub message: String,
}

impl Misuse {
    pub fn new(tokens: &[TokenTree], message: impl Into<String>) -> Self {
        let span = |tree: Option<&TokenTree>| tree.map_or_else(Span::call_site, TokenTree::span);
        Misuse { ends: (span(tokens.first()), span(tokens.last())), message: message.into() }
    }
}
