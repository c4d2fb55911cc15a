//! Follows lines through an edit, so that breakpoints stay where they were meant.

use std::ops::Range;
use std::time::{Duration, Instant};

// The functions that take an `Algorithm` would bring all of them into the playground's WebAssembly.
use similar::algorithms::{Capture, Compact, Replace, myers, patience};
use similar::{DiffOp, diff_ratio};

use crate::wire::Edit;

/// After this the diff is rougher, and takes more lines for changed.
const DEADLINE: Duration = Duration::from_secs(1);

/// A changed line is the same line if it keeps this share of its characters.
const LIKENESS: f32 = 0.5;

/// In a rewrite of more lines than this, or in a longer line, no likeness is looked for.
const MAX_REWRITE: usize = 200;
const MAX_LINE: usize = 400;

/// Where each line is now, counted from 1, unless it is gone. Indentation makes no difference.
pub fn follow(Edit { before, after, lines }: &Edit) -> Vec<Option<usize>> {
    let [old, new] = [before, after].map(|text| text.split('\n').map(str::trim).collect::<Vec<_>>());
    // WebAssembly has no clock. There, the page gives up on a worker that takes too long.
    let deadline = (!cfg!(target_family = "wasm")).then(|| Instant::now() + DEADLINE);
    let mut diff = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = patience::diff_deadline(&mut diff, &old, 0..old.len(), &new, 0..new.len(), deadline);
    let diff = diff.into_inner().into_inner().into_ops();
    let follow = |index: usize| {
        let change = diff.iter().find(|change| change.old_range().contains(&index))?;
        match *change {
            DiffOp::Equal { old_index, new_index, .. } => Some(new_index + (index - old_index)),
            _ => moved(index, &old, &new).or_else(|| rewritten(index, &old, &new, change)),
        }
    };
    lines.iter().map(|line| Some(follow(line.checked_sub(1)?)? + 1)).collect()
}

/// To a diff, a function that was moved is gone. A line that occurs once in each text is still that line.
fn moved(index: usize, old: &[&str], new: &[&str]) -> Option<usize> {
    let only = |lines: &[&str]| {
        let first = lines.iter().position(|&line| line == old[index])?;
        (!lines[first + 1..].contains(&old[index])).then_some(first)
    };
    only(old).and(only(new))
}

/// The line that took its place, if each of the two is the other's likest.
fn rewritten(index: usize, old: &[&str], new: &[&str], change: &DiffOp) -> Option<usize> {
    let (replaced, replacing) = (change.old_range(), change.new_range());
    let found = likest(old[index], index - replaced.start, new, replacing.clone())?;
    (likest(new[found], found - replacing.start, old, replaced)? == index).then_some(found)
}

/// Of equally like lines, it takes the one nearest to `offset` lines into the range.
fn likest(wanted: &str, offset: usize, lines: &[&str], range: Range<usize>) -> Option<usize> {
    if range.len() > MAX_REWRITE || wanted.len() > MAX_LINE {
        return None;
    }
    let expected = range.start + offset;
    let candidates = range.filter(|&index| lines[index].len() <= MAX_LINE);
    let rated = candidates.map(|index| (likeness(wanted, lines[index]), index));
    let best =
        rated.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.abs_diff(expected).cmp(&a.1.abs_diff(expected))));
    best.filter(|&(likeness, _)| likeness >= LIKENESS).map(|(_, index)| index)
}

fn likeness(old: &str, new: &str) -> f32 {
    let ([old, new], mut diff) = ([old, new].map(|line| Vec::from_iter(line.chars())), Capture::new());
    let Ok(()) = myers::diff_deadline_raw(&mut diff, &old, 0..old.len(), &new, 0..new.len(), None);
    diff_ratio(diff.ops(), old.len(), new.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where each line goes, or 0. A `|` ends a line.
    fn lines(before: &str, after: &str) -> Vec<usize> {
        let lines = (1..=before.split('|').count()).collect();
        let edit = Edit { before: before.replace('|', "\n"), after: after.replace('|', "\n"), lines };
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
        let edit = Edit { before: "a".to_owned(), after: "a".to_owned(), lines: vec![0, 2, usize::MAX] };
        assert_eq!(follow(&edit), [None; 3]);
    }
}
