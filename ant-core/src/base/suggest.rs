//! Suggests names: corrections of misspelt ones, and new ones that are not taken.

use super::diagnostic::Fix;
use super::span::Span;

/// Names longer than this are not typed by hand, and comparing them is quadratic.
const MAX_NAME_LENGTH: usize = 64;

/// Returns a fix that replaces `wrong` with the nearest candidate, if one is near enough to suggest a typing
/// error.
///
/// `try_spend` charges the steps of each comparison to a budget. Once it returns false, there is no suggestion.
pub fn spelling_fix<'a>(
    wrong: &str,
    span: Span,
    candidates: impl IntoIterator<Item = &'a str>,
    try_spend: impl Fn(usize) -> bool,
) -> Option<Fix> {
    let right = nearest(wrong, candidates, try_spend)?;
    Some(Fix::new(format!("did you mean `{right}`?"), span, right).guessed())
}

fn nearest<'a>(
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    try_spend: impl Fn(usize) -> bool,
) -> Option<&'a str> {
    if wrong.len() > 2 * MAX_NAME_LENGTH {
        return None;
    }
    let typed = wrong.to_lowercase();
    let length = typed.chars().count();
    let max_distance = (length + 1) / 4 + usize::from(length > 5);
    let mut near = Vec::new();
    for word in candidates {
        let is_worth_comparing = word != wrong
            && word.len() <= MAX_NAME_LENGTH
            && word.len().abs_diff(wrong.len()) <= max_distance;
        // The result of a partial search would depend on the order of the candidates, so it is discarded.
        if !try_spend(if is_worth_comparing { 10 + word.len() * wrong.len() } else { 1 }) {
            return None;
        }
        if is_worth_comparing {
            near.push((strsim::osa_distance(&typed, &word.to_lowercase()), word));
        }
    }
    near.into_iter().filter(|&(distance, _)| distance <= max_distance).min().map(|(_, word)| word)
}

/// Returns `wanted`, with a number after it if it is taken.
pub fn unused_name(wanted: String, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut candidates = std::iter::once(wanted.clone()).chain(numbered);
    candidates.find(|candidate| !is_taken(candidate)).expect("a program has finitely many names")
}
