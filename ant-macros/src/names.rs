//! Chooses Rust identifiers for the names of the ant language.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

/// The identifiers that are taken in one of Rust's namespaces.
pub struct Namespace(HashSet<String>);

impl Namespace {
    /// Returns a namespace in which the names that the macro itself declares are taken.
    pub fn reserving(names: &[&str]) -> Self {
        Namespace(names.iter().map(ToString::to_string).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Returns a new identifier for each name, in order.
    ///
    /// A keyword becomes a raw identifier. A name that is taken, or that cannot be raw like `self`, gets a `_` at its
    /// end. The names that need no change are served first, so that none of them loses its spelling to such a `_`.
    pub fn claim(&mut self, names: impl IntoIterator<Item = (String, Span)>) -> Vec<Ident> {
        let attempts: Vec<_> =
            names.into_iter().map(|(name, span)| (self.claim_exactly(&name, span), name, span)).collect();
        let claimed = attempts
            .into_iter()
            .map(|(exact, name, span)| exact.unwrap_or_else(|| self.claim_like(&name, span)));
        claimed.collect()
    }

    fn claim_exactly(&mut self, name: &str, span: Span) -> Option<Ident> {
        let mut identifier = identifier(name)?;
        identifier.set_span(span);
        self.0.insert(name.to_owned()).then_some(identifier)
    }

    fn claim_like(&mut self, name: &str, span: Span) -> Ident {
        let mut candidate = with_identifier_characters(name);
        loop {
            if let Some(identifier) = self.claim_exactly(&candidate, span) {
                return identifier;
            }
            candidate.push('_');
        }
    }
}

/// Returns the identifier that is spelled `name`, if Rust has one.
fn identifier(name: &str) -> Option<Ident> {
    if !is_identifier(name) || matches!(name, "_" | "crate" | "self" | "Self" | "super") {
        return None;
    }
    // syn does not know that `gen` is reserved since edition 2024.
    let is_keyword = name == "gen" || syn::parse_str::<Ident>(name).is_err();
    Some(if is_keyword {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    })
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first| first == '_' || is_xid_start(first)) && name.chars().all(is_xid_continue)
}

/// Replaces each character that Rust does not allow in an identifier, such as `²`, with `_`.
fn with_identifier_characters(name: &str) -> String {
    let allowed: String = name.chars().map(|char| if is_xid_continue(char) { char } else { '_' }).collect();
    if is_identifier(&allowed) { allowed } else { format!("_{allowed}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_an_identifier_of_its_own() {
        let names = ["odds", "type", "gen", "self", "Params", "Params_", "odds", "x²", "3rd", "_", "", "é"];
        let claimed =
            Namespace::reserving(&["Params"]).claim(names.map(|name| (name.into(), Span::call_site())));
        let claimed: Vec<_> = claimed.iter().map(Ident::to_string).collect();
        let expected = [
            "odds", "r#type", "r#gen", "self_", "Params__", "Params_", "odds_", "x_", "_3rd", "__", "___",
            "é",
        ];
        assert_eq!(claimed, expected);
    }
}
