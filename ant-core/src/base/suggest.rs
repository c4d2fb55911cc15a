//! "Did you mean".

/// Names longer than this are not typed by hand, and comparing them is quadratic.
const LONGEST: usize = 64;

/// A help line that offers the candidate nearest to `wrong`, if one is near enough to be a slip.
pub fn did_you_mean<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lowercase = |word: &str| word.to_lowercase().chars().collect::<Vec<_>>();
    let typed = lowercase(wrong);
    let allowed = (typed.len() + 1) / 4 + usize::from(typed.len() > 5);
    let (_, nearest) = candidates
        .into_iter()
        .filter(|it| *it != wrong && it.len() <= LONGEST && it.len().abs_diff(wrong.len()) <= allowed)
        .map(|it| (distance(&typed, &lowercase(it)), it))
        .filter(|(edits, _)| *edits <= allowed)
        .min()?;
    Some(format!("did you mean `{nearest}`?"))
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
