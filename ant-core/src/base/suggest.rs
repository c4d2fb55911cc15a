//! "Did you mean".

use super::diagnostic::Fix;
use super::span::Span;

/// Names longer than this are not typed by hand, and comparing them is quadratic.
const LONGEST: usize = 64;

/// A fix that puts the candidate nearest to `wrong` in its place, if one is near enough to be a slip.
///
/// It gives up once `can_spare` refuses the steps of a comparison.
pub fn respelling<'a>(
    wrong: &str,
    span: Span,
    candidates: impl IntoIterator<Item = &'a str>,
    can_spare: impl Fn(usize) -> bool,
) -> Option<Fix> {
    let right = nearest(wrong, candidates, can_spare)?;
    Some(Fix::new(format!("did you mean `{right}`?"), span, right).guessed())
}

fn nearest<'a>(
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    can_spare: impl Fn(usize) -> bool,
) -> Option<&'a str> {
    if wrong.len() > 2 * LONGEST {
        return None;
    }
    let typed = wrong.to_lowercase();
    let length = typed.chars().count();
    let allowed = (length + 1) / 4 + usize::from(length > 5);
    let mut near = Vec::new();
    for word in candidates {
        let is_alike = word != wrong && word.len() <= LONGEST && word.len().abs_diff(wrong.len()) <= allowed;
        // Half a search would give an answer that depends on the order of the candidates.
        if !can_spare(if is_alike { 10 + word.len() * wrong.len() } else { 1 }) {
            return None;
        }
        if is_alike {
            near.push((strsim::osa_distance(&typed, &word.to_lowercase()), word));
        }
    }
    near.into_iter().filter(|&(distance, _)| distance <= allowed).min().map(|(_, word)| word)
}

/// Returns `wanted`, with a number after it if it is taken.
pub fn unused_name(wanted: String, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut candidates = std::iter::once(wanted.clone()).chain(numbered);
    candidates.find(|candidate| !is_taken(candidate)).expect("a program has finitely many names")
}
