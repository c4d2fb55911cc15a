//! The page has its own syntax highlighter, so this test compares its keywords with the lexer's.

use std::collections::BTreeSet;

use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, TokenKind};

const SCRIPT: &str = include_str!("../web/page/debugger/highlight.js");

/// The Rust keywords that the page highlights, because it also shows the code around a macro.
const RUST: &[&str] = &["fn"];

/// The words of a `test` block, which are names anywhere else. The page has a pattern of its own for `expect`.
const TEST_WORDS: &[&str] = &["test", "world", "red", "black", "seed", "run", "within"];

#[test]
fn the_page_knows_the_lexers_keywords_and_no_others() {
    let lists = SCRIPT.split("anyOf(").skip(1).map(|call| call.split_once(')').unwrap().0);
    let words = lists.flat_map(|list| list.split(|char: char| !char.is_alphabetic()));
    // The instructions of a table start with capitals.
    let coloured: BTreeSet<_> = words.filter(|word| word.starts_with(char::is_lowercase)).collect();
    let keywords = TokenKind::KEYWORDS.iter().map(|keyword| keyword.spelling());
    assert_eq!(coloured, keywords.chain([CONTEXTUAL_KEYWORDS, TEST_WORDS, RUST].concat()).collect());
}
