//! Pairs the phrases of two versions of some code.
//!
//! A plain diff reports moved code as deleted. So, as in Heckel's algorithm, the phrases that occur once in each version
//! are paired first, wherever they are. The pairs then grow over equal neighbours, and a diff fills the gaps.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::DiffOp;
// The functions that take an `Algorithm` would bring all of them into the playground's WebAssembly.
use similar::algorithms::{Capture, patience};

use super::phrases::Phrase;

/// After this time the diffs become approximate, and find fewer pairs.
const DEADLINE: Duration = Duration::from_secs(1);

/// Rewritten phrases are searched for only within these limits, because the search is quadratic.
const MAX_REWRITTEN_PHRASES: usize = 200;
const MAX_REWRITTEN_WORDS: usize = 200;

/// Stands before the first phrase and after the last, so that every gap has a pair on each side.
static BOUNDARY: Phrase = Phrase { words: vec![], lines: vec![], function: None };

pub struct Alignment<'a> {
    old: Version<'a>,
    new: Version<'a>,
}

struct Version<'a> {
    phrases: Vec<&'a Phrase>,
    /// The index of each phrase's equal in the other version.
    partners: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
}

impl<'a> Alignment<'a> {
    pub fn new(old: impl IntoIterator<Item = &'a Phrase>, new: impl IntoIterator<Item = &'a Phrase>) -> Self {
        let mut alignment = Alignment { old: Version::new(old), new: Version::new(new) };
        alignment.pair(0, 0);
        alignment.pair(alignment.old.last(), alignment.new.last());
        alignment.pair_unique_phrases();
        alignment.grow_pairs();
        // WebAssembly has no clock. There, the page gives up on a worker that takes too long.
        let deadline = (!cfg!(target_family = "wasm")).then(|| Instant::now() + DEADLINE);
        alignment.diff_gaps(Direction::Down, deadline);
        alignment.diff_gaps(Direction::Up, deadline);
        alignment
    }

    /// Returns how many phrases the two versions have in common.
    pub fn pairs(&self) -> usize {
        self.old.partners.iter().flatten().count()
    }

    /// Returns the new line of each word of an old line that is still there, in order.
    pub fn new_lines(&self, line: usize) -> Vec<usize> {
        let mut lines = Vec::new();
        for (index, old) in self.old.phrases.iter().enumerate().filter(|(_, old)| old.lines.contains(&line)) {
            let Some(partner) = self.old.partners[index].or_else(|| self.rewritten(index)) else { continue };
            let new = self.new.phrases[partner];
            let words = equal_items(&old.words, &new.words, None).into_iter();
            lines.extend(
                words
                    .filter(|&(word, _)| old.lines[word] == line)
                    .filter_map(|(_, word)| new.lines.get(word)),
            );
        }
        lines
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.old.partners[old] = Some(new);
        self.new.partners[new] = Some(old);
    }

    fn pair_unique_phrases(&mut self) {
        let in_new = self.new.unique_phrases();
        for (words, old) in self.old.unique_phrases() {
            if let Some(&new) = in_new.get(words) {
                self.pair(old, new);
            }
        }
    }

    fn grow_pairs(&mut self) {
        for old in 1..self.old.last() {
            self.pair_if_equal(old, self.old.partners[old - 1].map(|new| new + 1));
        }
        for old in (1..self.old.last()).rev() {
            self.pair_if_equal(old, self.old.partners[old + 1].map(|new| new - 1));
        }
    }

    fn pair_if_equal(&mut self, old: usize, new: Option<usize>) {
        if let Some(new) = new
            && self.old.partners[old].is_none()
            && self.new.partners[new].is_none()
            && self.old.phrases[old].words == self.new.phrases[new].words
        {
            self.pair(old, new);
        }
    }

    fn diff_gaps(&mut self, direction: Direction, deadline: Option<Instant>) {
        let mut start = 1;
        while start < self.old.last() {
            let old_gap = self.old.gap_from(start);
            let new_gap = self.opposite_gap(&old_gap, direction);
            for (old, new) in equal_items(&self.old.words(&old_gap), &self.new.words(&new_gap), deadline) {
                self.pair(old_gap.start + old, new_gap.start + new);
            }
            start = old_gap.end + 1;
        }
    }

    /// Returns the new gap that lies in `direction` from the same pair as an old gap does. The two directions give
    /// different gaps at the edges of moved code.
    fn opposite_gap(&self, old_gap: &Range<usize>, direction: Direction) -> Range<usize> {
        let partner = |old: usize| self.old.partners[old].expect("a gap lies between two pairs");
        match direction {
            Direction::Down => self.new.gap_from(partner(old_gap.start - 1) + 1),
            Direction::Up => self.new.gap_until(partner(old_gap.end)),
        }
    }

    /// Finds the phrase that replaced an old one. Each of the two must be the other's best match in their gaps.
    fn rewritten(&self, old: usize) -> Option<usize> {
        let old_gap = self.old.gap_until(old).start..self.old.gap_from(old).end;
        [Direction::Down, Direction::Up].into_iter().find_map(|direction| {
            let new_gap = self.opposite_gap(&old_gap, direction);
            let new = best_match(&new_gap, old - old_gap.start, |new| self.similarity(old, new))?;
            let rival = best_match(&old_gap, new - new_gap.start, |old| self.similarity(old, new))?;
            (rival == old).then_some(new)
        })
    }

    /// Returns the share of their words that two phrases have in common, if the new one keeps half the old words.
    fn similarity(&self, old: usize, new: usize) -> Option<f32> {
        let old = &self.old.phrases[old].words;
        let new = &self.new.phrases[new].words;
        if old.len().max(new.len()) > MAX_REWRITTEN_WORDS {
            return None;
        }
        let common = equal_items(old, new, None).len();
        (2 * common >= old.len()).then(|| (2 * common) as f32 / (old.len() + new.len()) as f32)
    }
}

impl<'a> Version<'a> {
    fn new(phrases: impl IntoIterator<Item = &'a Phrase>) -> Self {
        let phrases: Vec<_> = [&BOUNDARY].into_iter().chain(phrases).chain([&BOUNDARY]).collect();
        Version { partners: vec![None; phrases.len()], phrases }
    }

    fn last(&self) -> usize {
        self.phrases.len() - 1
    }

    fn words(&self, range: &Range<usize>) -> Vec<&'a [String]> {
        self.phrases[range.clone()].iter().map(|phrase| &phrase.words[..]).collect()
    }

    /// Returns the index of each phrase that occurs once, by its words. A landmark such as `}` is too weak a sign.
    fn unique_phrases(&self) -> HashMap<&'a [String], usize> {
        let mut indices = HashMap::new();
        for (index, phrase) in self.phrases.iter().enumerate() {
            let is_weak = matches!(&phrase.words[..], [word] if word == "}" || word == "else");
            indices
                .entry(&phrase.words[..])
                .and_modify(|only| *only = None)
                .or_insert((!is_weak).then_some(index));
        }
        indices.into_iter().filter_map(|(words, only)| Some((words, only?))).collect()
    }

    /// Returns the run of unpaired phrases that starts at `start`. It may be empty.
    fn gap_from(&self, start: usize) -> Range<usize> {
        start..start + self.partners[start..].iter().take_while(|partner| partner.is_none()).count()
    }

    /// Returns the run of unpaired phrases that ends before `end`. It may be empty.
    fn gap_until(&self, end: usize) -> Range<usize> {
        end - self.partners[..end].iter().rev().take_while(|partner| partner.is_none()).count()..end
    }
}

/// Returns the index in `gap` with the highest score. A tie goes to the one that is nearest to `offset` into the gap.
fn best_match(gap: &Range<usize>, offset: usize, score: impl Fn(usize) -> Option<f32>) -> Option<usize> {
    if gap.len() > MAX_REWRITTEN_PHRASES {
        return None;
    }
    let distance = |index: usize| index.abs_diff(gap.start + offset);
    let scored = gap.clone().filter_map(|index| Some((score(index)?, index)));
    let best = scored.max_by(|(a_score, a), (b_score, b)| {
        a_score.total_cmp(b_score).then(distance(*b).cmp(&distance(*a)))
    });
    best.map(|(_, index)| index)
}

/// Returns the indices in `old` and in `new` of each item that a diff keeps.
fn equal_items<T: std::hash::Hash + Eq>(
    old: &[T],
    new: &[T],
    deadline: Option<Instant>,
) -> Vec<(usize, usize)> {
    if old.is_empty() || new.is_empty() {
        return vec![];
    }
    let mut diff = Capture::new();
    let Ok(()) = patience::diff_deadline(&mut diff, old, 0..old.len(), new, 0..new.len(), deadline);
    let equal = diff.into_ops().into_iter().filter(|change| matches!(change, DiffOp::Equal { .. }));
    equal.flat_map(|change| change.old_range().zip(change.new_range())).collect()
}
