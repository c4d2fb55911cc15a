//! Folds the repeated instructions of a life, while the match is being played.

use std::collections::VecDeque;

use super::entry::{Assignment, Entry, Repeat, RepeatKey};

/// The most instructions in a cycle that is folded.
pub const LONGEST_REPEAT: usize = 256;

/// How many entries are looked at to choose among cycles.
const LOOKAHEAD: usize = 4 * LONGEST_REPEAT;

/// The fewest instructions that a fold hides. A shorter fold is harder to read than the instructions are.
const FEWEST_HIDDEN: usize = 3;

/// A life in which a cycle of instructions that runs three times or more appears once, and then a [`Repeat`].
#[derive(Debug)]
pub struct Folded<I> {
    entries: I,
    ahead: VecDeque<Entry>,
    ready: VecDeque<Entry>,
}

impl<I: Iterator<Item = Entry>> Folded<I> {
    pub(super) fn new(entries: I) -> Self {
        Folded { entries, ahead: VecDeque::new(), ready: VecDeque::new() }
    }

    fn look_ahead(&mut self) {
        self.ahead.extend(self.entries.by_ref().take(LOOKAHEAD - self.ahead.len()));
    }

    /// Returns the keys of the buffered actions, starting at index `from`.
    fn keys(&self, from: usize) -> impl Iterator<Item = RepeatKey> {
        self.ahead.range(from..).map_while(|entry| match entry {
            Entry::Action(action) => Some(action.key),
            _ => None,
        })
    }

    /// Returns the length of the cycle that starts at the next entry, runs three times or more, and reaches
    /// furthest. If several reach equally far, it takes the shortest.
    fn period(&self) -> Option<usize> {
        let reach = |period: usize| {
            let matching =
                self.keys(0).zip(self.keys(period)).take_while(|(first, later)| first == later).count();
            (matching >= FEWEST_HIDDEN.max(2 * period)).then_some((period + matching, period))
        };
        let periods = (1..=LONGEST_REPEAT.min(self.ahead.len() / 3)).rev();
        periods.filter_map(reach).max_by_key(|&(reach, _)| reach).map(|(_, period)| period)
    }

    /// Emits the first pass of a cycle, which may have folds of its own, and one `Repeat` for the other
    /// passes.
    fn fold(&mut self, period: usize) {
        let cycle: Vec<RepeatKey> = self.keys(0).take(period).collect();
        let first_time: Vec<Entry> = self.ahead.drain(..period).collect();
        self.ready.extend(Folded::new(first_time.into_iter()));

        let mut repeat = Repeat { instructions: period, times: 0, from: u32::MAX, to: 0, changes: vec![] };
        while self.keys(0).take(period).eq(cycle.iter().copied()) {
            repeat.times += 1;
            for entry in self.ahead.drain(..period) {
                let Entry::Action(action) = entry else { unreachable!("only an action has a key") };
                repeat.from = repeat.from.min(action.round);
                repeat.to = action.round;
                for change in action.changes {
                    update(&mut repeat.changes, change);
                }
            }
            self.look_ahead();
        }
        self.ready.push_back(Entry::Repeat(repeat));
    }
}

fn update(changes: &mut Vec<Assignment>, new: Assignment) {
    match changes.iter_mut().find(|old| old.function == new.function && old.name == new.name) {
        Some(old) => *old = new,
        None => changes.push(new),
    }
}

impl<I: Iterator<Item = Entry>> Iterator for Folded<I> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.ready.is_empty() {
            self.look_ahead();
            match self.period() {
                Some(period) => self.fold(period),
                None => return self.ahead.pop_front(),
            }
        }
        self.ready.pop_front()
    }
}
