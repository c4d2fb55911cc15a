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
    let right = nearest(wrong, &mut candidates.into_iter(), &can_spare)?;
    Some(Fix::new(format!("did you mean `{right}`?"), span, right).guessed())
}

fn nearest<'a>(
    wrong: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
    can_spare: &dyn Fn(usize) -> bool,
) -> Option<&'a str> {
    if wrong.len() > 2 * LONGEST {
        return None;
    }
    let lowercase = |word: &str| word.to_lowercase().chars().collect::<Vec<_>>();
    let typed = lowercase(wrong);
    let allowed = (typed.len() + 1) / 4 + usize::from(typed.len() > 5);
    let mut near = Vec::new();
    for word in candidates {
        let is_alike = word != wrong && word.len() <= LONGEST && word.len().abs_diff(wrong.len()) <= allowed;
        // Half a search would give an answer that depends on the order of the candidates.
        if !can_spare(if is_alike { 10 + word.len() * wrong.len() } else { 1 }) {
            return None;
        }
        near.extend(
            is_alike.then(|| (distance(&typed, &lowercase(word)), word)).filter(|near| near.0 <= allowed),
        );
    }
    near.into_iter().min().map(|(_, word)| word)
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut edits = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            edits[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let replaced = edits[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                replaced.min(edits[i - 1][j] + 1).min(edits[i][j - 1] + 1)
            };
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                edits[i][j] = edits[i][j].min(edits[i - 2][j - 2] + 1);
            }
        }
    }
    edits[a.len()][b.len()]
}

/// Returns `wanted`, with a number after it if it is taken.
pub fn unused_name(wanted: String, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut candidates = std::iter::once(wanted.clone()).chain(numbered);
    candidates.find(|candidate| !is_taken(candidate)).expect("a program has finitely many names")
}
