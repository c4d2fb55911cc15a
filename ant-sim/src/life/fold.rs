//! Folding the repeats in a life, as it is played.

use std::collections::VecDeque;

use super::entry::{Assignment, Entry, Key, Repeat};

/// The most instructions in a cycle that is folded.
pub const LONGEST_REPEAT: usize = 256;

/// How many entries are looked at to choose among cycles.
const LOOKAHEAD: usize = 4 * LONGEST_REPEAT;

/// A fold that hides fewer instructions is harder to read than they are.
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

    fn keys(&self, from: usize) -> impl Iterator<Item = Key> {
        self.ahead.range(from..).map_while(|entry| match entry {
            Entry::Action(action) => Some(action.key),
            _ => None,
        })
    }

    /// The length of the cycle that starts here, runs three times or more, and goes on furthest. Of equals, the shortest.
    fn period(&self) -> Option<usize> {
        let reach = |period: usize| {
            let matching =
                self.keys(0).zip(self.keys(period)).take_while(|(first, later)| first == later).count();
            (matching >= FEWEST_HIDDEN.max(2 * period)).then_some((period + matching, period))
        };
        let periods = (1..=LONGEST_REPEAT.min(self.ahead.len() / 3)).rev();
        periods.filter_map(reach).max_by_key(|&(reach, _)| reach).map(|(_, period)| period)
    }

    fn fold(&mut self, period: usize) {
        let cycle: Vec<Key> = self.keys(0).take(period).collect();
        let first_time: Vec<Entry> = self.ahead.drain(..period).collect();
        self.ready.extend(Folded::new(first_time.into_iter()));

        let mut repeat = Repeat { instructions: period, times: 0, from: u32::MAX, to: 0, changes: vec![] };
        while self.keys(0).take(period).eq(cycle.iter().copied()) {
            repeat.times += 1;
            for entry in self.ahead.drain(..period) {
                let Entry::Action(action) = entry else { unreachable!("only an action has a key") };
                (repeat.from, repeat.to) = (repeat.from.min(action.round), action.round);
                action.changes.into_iter().for_each(|change| update(&mut repeat.changes, change));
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
