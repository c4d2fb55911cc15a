//! Tracks lines through an edit, so that breakpoints stay on the code that they were set on.

use std::ops::Range;
use std::time::{Duration, Instant};

// The functions that take an `Algorithm` would bring all of them into the playground's WebAssembly.
use similar::algorithms::{Capture, Compact, Replace, myers, patience};
use similar::{DiffOp, diff_ratio};

use crate::wire::FollowRequest;

/// After this time the diff becomes approximate, and reports more lines as changed.
const DEADLINE: Duration = Duration::from_secs(1);

/// A changed line still counts as the same line if it keeps this share of its characters.
const MIN_SIMILARITY: f32 = 0.5;

/// Similar lines are searched for only within these limits, because the search is quadratic.
const MAX_REWRITTEN_LINES: usize = 200;
const MAX_LINE_BYTES: usize = 400;

/// Returns the new number of each line, counted from 1, or `None` if the line is gone. Indentation is ignored.
pub fn follow(FollowRequest { before, after, lines }: &FollowRequest) -> Vec<Option<usize>> {
    let [old, new] = [before, after].map(|text| text.split('\n').map(str::trim).collect::<Vec<_>>());
    // WebAssembly has no clock. There, the page gives up on a worker that takes too long.
    let deadline = (!cfg!(target_family = "wasm")).then(|| Instant::now() + DEADLINE);
    let mut diff = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = patience::diff_deadline(&mut diff, &old, 0..old.len(), &new, 0..new.len(), deadline);
    let diff = diff.into_inner().into_inner().into_ops();
    let new_index_of = |index: usize| {
        let change = diff.iter().find(|change| change.old_range().contains(&index))?;
        match *change {
            DiffOp::Equal { old_index, new_index, .. } => Some(new_index + (index - old_index)),
            _ => moved(index, &old, &new).or_else(|| rewritten(index, &old, &new, change)),
        }
    };
    lines.iter().map(|line| Some(new_index_of(line.checked_sub(1)?)? + 1)).collect()
}

/// Finds a line that was moved, which a diff reports as deleted. The line must occur exactly once in each text.
fn moved(index: usize, old: &[&str], new: &[&str]) -> Option<usize> {
    let unique_position = |lines: &[&str]| {
        let first = lines.iter().position(|&line| line == old[index])?;
        (!lines[first + 1..].contains(&old[index])).then_some(first)
    };
    unique_position(old).and(unique_position(new))
}

/// Finds the line that replaced `old[index]`. Each of the two lines must be the other's best match in the change.
fn rewritten(index: usize, old: &[&str], new: &[&str], change: &DiffOp) -> Option<usize> {
    let replaced = change.old_range();
    let replacing = change.new_range();
    let found = most_similar(old[index], index - replaced.start, new, replacing.clone())?;
    (most_similar(new[found], found - replacing.start, old, replaced)? == index).then_some(found)
}

/// Returns the index of the line in `range` that is most similar to `wanted`, if it is similar enough. A tie goes to
/// the line that is nearest to `offset` lines into the range.
fn most_similar(wanted: &str, offset: usize, lines: &[&str], range: Range<usize>) -> Option<usize> {
    if range.len() > MAX_REWRITTEN_LINES || wanted.len() > MAX_LINE_BYTES {
        return None;
    }
    let expected = range.start + offset;
    let candidates = range.filter(|&index| lines[index].len() <= MAX_LINE_BYTES);
    let rated = candidates.map(|index| (similarity(wanted, lines[index]), index));
    let (score, index) = rated.max_by(|(a_score, a), (b_score, b)| {
        a_score.total_cmp(b_score).then(b.abs_diff(expected).cmp(&a.abs_diff(expected)))
    })?;
    (score >= MIN_SIMILARITY).then_some(index)
}

fn similarity(old: &str, new: &str) -> f32 {
    let old: Vec<char> = old.chars().collect();
    let new: Vec<char> = new.chars().collect();
    let mut diff = Capture::new();
    let Ok(()) = myers::diff_deadline_raw(&mut diff, &old, 0..old.len(), &new, 0..new.len(), None);
    diff_ratio(diff.ops(), old.len(), new.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the new number of each line, or 0 if it is gone. A `|` ends a line.
    fn lines(before: &str, after: &str) -> Vec<usize> {
        let lines = (1..=before.split('|').count()).collect();
        let edit =
            FollowRequest { before: before.replace('|', "\n"), after: after.replace('|', "\n"), lines };
        follow(&edit).into_iter().map(|line| line.unwrap_or(0)).collect()
    }

    #[test]
    fn a_line_is_not_taken_for_its_twin() {
        assert_eq!(lines("a|step|b|step", "1|2|a|step|b|step"), [3, 4, 5, 6]);
        assert_eq!(lines("a|step|b|step|c", "a|step|b|c"), [1, 2, 3, 0, 4]);
    }

    #[test]
    fn a_line_survives_indenting_moving_and_a_small_change() {
        assert_eq!(lines("move|drop", "loop {|  move|  drop|}"), [2, 3]);
        assert_eq!(lines("a|b|c|d", "c|d|a|b"), [3, 4, 1, 2]);
        assert_eq!(lines("a|turn Left|b", "a|// why|turn Right|b"), [1, 3, 4]);
    }

    #[test]
    fn a_line_that_is_gone_takes_no_other() {
        assert_eq!(lines("a|pickup|b", "a|wait 3|b"), [1, 0, 3]);
        assert_eq!(lines("mark 1|mark trail", "mark trails"), [0, 1]);
        let edit =
            FollowRequest { before: "a".to_owned(), after: "a".to_owned(), lines: vec![0, 2, usize::MAX] };
        assert_eq!(follow(&edit), [None; 3]);
    }
}
