//! VS Code's grammar must know the lexer's keywords, and no others.

use std::collections::BTreeSet;

use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, TokenKind};
use serde_json::Value;

/// The words of every `(this|that)` in some rules.
fn words<'a>(grammar: &'a Value, rules: &str) -> BTreeSet<&'a str> {
    let rules = grammar["repository"][rules]["patterns"].as_array().unwrap();
    let groups = rules.iter().flat_map(|rule| rule["match"].as_str().unwrap().split('('));
    let words = groups.filter_map(|rest| Some(rest.split_once(')')?.0)).flat_map(|group| group.split('|'));
    words.filter(|word| word.chars().all(|letter| letter.is_ascii_lowercase())).collect()
}

#[test]
fn the_grammar_has_the_lexers_keywords() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../editors/vscode/syntaxes/antlang.json");
    let grammar = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let keywords: BTreeSet<_> = TokenKind::KEYWORDS.iter().map(|keyword| keyword.spelling()).collect();
    assert_eq!(words(&grammar, "keywords"), keywords);
    assert_eq!(&words(&grammar, "declarations") - &keywords, CONTEXTUAL_KEYWORDS.iter().copied().collect());
}
