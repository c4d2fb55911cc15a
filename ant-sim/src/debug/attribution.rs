//! Charges each state's usage to its line, its functions and its role.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ant_core::{SourceMap, StateId};

use super::listing::{Line, Listing};
use super::report::{CallPath, FileLine, FunctionUse, LineUse, RoleChange};
use super::step_counter::Usage;
use crate::stats::RoleMap;

/// How many characters of a line a [`FileLine`] keeps.
const QUOTED_CHARACTERS: usize = 200;

/// A line, and the names of the calls that led to it.
type Site = (Option<Line>, Vec<String>);

/// A colony's source, with the usage of each of its states.
pub(crate) struct Attribution<'a> {
    listing: Listing<'a>,
    /// The lines of each file.
    texts: Vec<Vec<&'a str>>,
    usage: &'a [Usage],
    /// How many calls were made on each of the user's lines.
    calls: BTreeMap<Line, u64>,
}

impl<'a> Attribution<'a> {
    /// `starts` is the number of ants that began the program.
    pub fn new(listing: Listing<'a>, usage: &'a [Usage], starts: u64) -> Self {
        let texts = listing.sources().files().iter().map(|file| file.text().split('\n').collect()).collect();
        let mut calls = BTreeMap::new();
        for call in listing.source_map().map(SourceMap::calls_made).unwrap_or_default() {
            let count =
                call.after.map_or(starts, |(state, success)| usage[state as usize].with_outcome(success));
            if count > 0 && listing.is_own(call.site.file) {
                *calls.entry(listing.line(call.site)).or_default() += count;
            }
        }
        Attribution { listing, texts, usage, calls }
    }

    /// Returns the rounds that the ants lived, added up.
    pub fn rounds(&self) -> u64 {
        self.usage.iter().map(|usage| usage.rounds).sum()
    }

    /// Returns the lines on which ants ran an instruction or made a call, in falling order of rounds.
    pub fn lines(&self) -> Vec<LineUse> {
        let mut sums: BTreeMap<_, Usage> =
            self.calls.keys().map(|&line| (Some(line), Usage::default())).collect();
        for (state, &usage) in self.listing.states().zip(self.usage).filter(|(_, usage)| usage.rounds > 0) {
            *sums.entry(self.listing.own_line(state)).or_default() += usage;
        }
        let lines = sums.into_iter().map(|(line, Usage { rounds, runs, failures, .. })| LineUse {
            place: line.map(|line| self.place(line)),
            rounds,
            runs,
            failures,
            calls: line.and_then(|line| self.calls.get(&line).copied()).unwrap_or(0),
        });
        largest_first(lines, |line| line.rounds)
    }

    /// Returns how often ants passed from one role to another, the commonest change first.
    pub fn role_changes(&self, roles: &RoleMap) -> Vec<RoleChange> {
        let mut counts = BTreeMap::<_, u64>::new();
        for ((state, instruction), usage) in (0..).zip(self.listing.brain().states()).zip(self.usage) {
            for (success, next) in [(true, instruction.yes), (false, instruction.no)] {
                if usage.with_outcome(success) > 0 && roles.of(state) != roles.of(next) {
                    *counts.entry((roles.name_of(state), roles.name_of(next))).or_default() +=
                        usage.with_outcome(success);
                }
            }
        }
        let changes = counts.into_iter().map(|((from, to), count)| RoleChange {
            from: from.into(),
            to: to.into(),
            count,
        });
        largest_first(changes, |change| change.count)
    }

    /// Returns the user's lines that hold an instruction or a call, none of which ran.
    pub fn unreached(&self) -> Vec<FileLine> {
        let listing = self.listing;
        let written = listing.instructions().iter().map(|&span| listing.line(span));
        let mut lines: BTreeSet<Line> =
            written.chain(listing.states().flat_map(|state| listing.lines_of(state))).collect();
        let ran = listing.states().filter(|&state| self.usage[state as usize].rounds > 0);
        for line in ran.flat_map(|state| listing.lines_of(state)).chain(self.calls.keys().copied()) {
            lines.remove(&line);
        }
        lines.into_iter().filter(|&(file, _)| listing.is_own(file)).map(|line| self.place(line)).collect()
    }

    /// Returns the line of a state and the functions that it is inside, outermost first, without those that the library
    /// calls. For a table, the label stands for the functions. An ant that has run no instruction has no state.
    pub fn site(&self, state: Option<StateId>) -> Site {
        let Some(state) = state else { return Site::default() };
        let calls = self.listing.calls(state).into_iter().rev();
        let calls = calls
            .filter(|call| call.site.is_none_or(|site| self.listing.is_own(site.file)))
            .map(|call| call.function)
            .chain(self.listing.label(state).map(str::to_owned));
        (self.listing.own_line(state), calls.collect())
    }

    pub fn call_path(&self, (line, calls): Site) -> CallPath {
        CallPath { place: line.map(|line| self.place(line)), calls }
    }

    fn place(&self, (file, line): Line) -> FileLine {
        let text = self.texts[file as usize][line - 1].trim_start().chars().take(QUOTED_CHARACTERS).collect();
        FileLine { file: self.listing.sources()[file].name().to_owned(), line, text }
    }

    /// Returns what each function of a program costs. A table has none.
    pub fn functions(&self) -> Vec<FunctionUse> {
        if self.listing.is_table() {
            return vec![];
        }
        let mut sums = BTreeMap::<Option<String>, (FunctionUse, [BTreeSet<StateId>; 2])>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            let calls: Vec<_> =
                self.listing.calls(state).into_iter().map(|call| Some(call.function)).chain([None]).collect();
            // A recursive function is on the stack several times, but counts once.
            for name in BTreeSet::from_iter(&calls) {
                let (sum, [states, own_states]) = sums.entry(name.clone()).or_default();
                sum.rounds += usage.rounds;
                states.insert(self.listing.merged(state));
                if *name == calls[0] {
                    sum.own_rounds += usage.rounds;
                    own_states.insert(self.listing.merged(state));
                }
            }
        }
        let functions = sums.into_iter().map(|(name, (sum, [states, own_states]))| FunctionUse {
            name,
            states: states.len(),
            own_states: own_states.len(),
            ..sum
        });
        largest_first(functions, |function| function.rounds)
    }

    pub fn labels(&self) -> Vec<FunctionUse> {
        let mut sums = BTreeMap::<&str, (u64, usize)>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            if let Some(label) = self.listing.label(state) {
                let (rounds, states) = sums.entry(label).or_default();
                *rounds += usage.rounds;
                *states += 1;
            }
        }
        let labels = sums.into_iter().map(|(label, (rounds, states))| FunctionUse {
            name: Some(label.to_owned()),
            rounds,
            own_rounds: rounds,
            states,
            own_states: states,
        });
        largest_first(labels, |label| label.rounds)
    }
}

pub(super) fn largest_first<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> u64) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_by_key(|item| Reverse(size(item)));
    items
}
