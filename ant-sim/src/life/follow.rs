//! Plays a match, and describes what one ant does in it.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use ant_core::{Frame, Loaded, Op, Span, StateId};

use super::entry::{Action, Assignment, End, Entry, RepeatKey, SourceLine};
use super::fold::Folded;
use crate::debug::Listing;
use crate::{Ant, AntId, Colour, Death, Game, Observer, Step, World};

/// The most bytes of a line that are quoted. A generated program may be one very long line.
const QUOTED_BYTES: usize = 200;

/// An iterator that yields an [`Action`] for each instruction that an ant runs, and then its [`End`].
///
/// The match is played as the entries are taken, so a life of any length needs little memory. The [module's
/// documentation](super) has an example.
#[derive(Debug)]
pub struct Life<'a> {
    game: Game,
    listing: Listing<'a>,
    watcher: AntWatcher,
    rounds: RangeInclusive<u32>,
    ended: bool,
    /// The names of the functions that are not the standard library's.
    own_functions: HashSet<&'a str>,
    lines: HashMap<Span, SourceLine>,
}

/// The error for an ant's number that the world does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no ant {ant}: the world has {count}, numbered from 0 in reading order")]
#[non_exhaustive]
pub struct NoSuchAnt {
    /// The number that was asked for.
    pub ant: AntId,
    /// How many ants there are.
    pub count: usize,
}

impl<'a> Life<'a> {
    /// Follows an ant through some rounds of a match.
    ///
    /// # Errors
    ///
    /// Fails if the world has no ant with this number.
    pub fn new(
        world: &World,
        red: &'a Loaded,
        black: &'a Loaded,
        seed: u32,
        ant: AntId,
        rounds: RangeInclusive<u32>,
    ) -> Result<Self, NoSuchAnt> {
        let listings = [Listing(red), Listing(black)];
        let game = Game::new(world, listings[0].brain(), listings[1].brain(), seed);
        let colour = game.ants().nth(ant).ok_or(NoSuchAnt { ant, count: game.ants().len() })?.colour;
        let listing = listings[colour as usize];
        let functions = listing.source_map().into_iter().flat_map(|map| map.functions());
        let own_functions = functions
            .filter(|function| listing.is_own(function.span.file))
            .map(|function| &*function.name)
            .collect();
        let watcher = AntWatcher { ant, wants_steps: false, step: None, death: None };
        Ok(Life { game, listing, own_functions, watcher, rounds, ended: false, lines: HashMap::new() })
    }

    /// Returns the ant's colour.
    pub fn colour(&self) -> Colour {
        self.ant().colour
    }

    /// Replaces each run of repeated instructions with one entry.
    pub fn folded(self) -> Folded<Self> {
        Folded::new(self)
    }

    fn ant(&self) -> Ant {
        self.game.ant(self.watcher.ant)
    }

    /// Plays more rounds, and returns the last step that the ant was seen to take in them.
    fn play(&mut self, rounds: u32, wants_steps: bool) -> Option<Step> {
        self.watcher.wants_steps = wants_steps;
        self.game.run_observed(rounds, &mut self.watcher);
        self.watcher.step.take()
    }

    fn action(&mut self, before: Ant, Step { round, state, success, .. }: Step) -> Action {
        let listing = self.listing;
        let instruction = listing.brain().states()[state as usize];
        let op = instruction.op;
        let span = listing.span(state);
        let frames = self.frames(state);
        let mut places = span.into_iter().chain(frames.iter().filter_map(|frame| frame.site));
        let shown_span = places.find(|place| listing.is_own(place.file)).or(span);
        let waits = op == Op::WAIT && instruction.yes == instruction.no && !listing.is_table();
        let mut changes = changes(&frames, &self.frames(self.ant().state));
        changes
            .retain(|change| change.function.as_deref().is_none_or(|name| self.own_functions.contains(name)));
        Action {
            round,
            pose: before.into(),
            state: listing.merged(state),
            instruction: if waits { "wait".to_owned() } else { op.to_string() },
            success: (op.is_test() && !waits).then_some(success),
            source: shown_span
                .map(|span| self.lines.entry(span).or_insert_with(|| quote(listing, span)).clone()),
            changes,
            calls: frames.into_iter().filter_map(|frame| frame.function).collect(),
            label: listing.label(state).map(str::to_owned),
            key: RepeatKey { op, success, span: listing.table_span(state).or(span), shown_span },
        }
    }

    fn frames(&self, state: StateId) -> Vec<Frame> {
        self.listing.source_map().map_or(vec![], |map| map.frames(state))
    }
}

impl Iterator for Life<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let first = *self.rounds.start();
        let last = *self.rounds.end();
        while self.watcher.death.is_none() && self.game.round() < last {
            let before = self.ant();
            let played = self.game.round();
            // Skip the ant's rest, and any rounds before the first that was asked for.
            let idle = before.resting.max(first.saturating_sub(played + 1));
            if idle > 0 {
                self.play(idle.min(last - played), false);
            } else if let Some(step) = self.play(1, true) {
                return Some(Entry::Action(self.action(before, step)));
            }
        }
        if self.ended {
            return None;
        }
        self.ended = true;
        let round = self.watcher.death.unwrap_or(last);
        Some(Entry::End(End { round, pose: self.ant().into(), alive: self.ant().alive }))
    }
}

fn quote(listing: Listing<'_>, span: Span) -> SourceLine {
    let source = &listing.sources()[span.file];
    let (before, rest) = source.text().split_at(span.start as usize);
    let before = before.rsplit('\n').next().unwrap_or("");
    let rest = rest.split('\n').next().unwrap_or("");
    let text = if before.len() + rest.len() <= QUOTED_BYTES {
        format!("{before}{rest}")
    } else {
        rest.char_indices()
            .take_while(|(at, letter)| at + letter.len_utf8() <= QUOTED_BYTES)
            .map(|(_, letter)| letter)
            .collect()
    };
    SourceLine {
        file: source.name().to_owned(),
        line: source.line_of(span.start),
        text: text.trim().to_owned(),
    }
}

/// Returns the variables that are new or different in the stack `after`. Both stacks are innermost first.
/// Every variable of a call that has only just begun is new.
fn changes(before: &[Frame], after: &[Frame]) -> Vec<Assignment> {
    let mut old_frames = before.iter().rev();
    let mut same_calls = true;
    let mut changes = vec![];
    for frame in after.iter().rev() {
        let old = old_frames
            .next()
            .filter(|old| same_calls && (&old.function, old.site) == (&frame.function, frame.site));
        same_calls = old.is_some();
        for variable in &frame.variables {
            if !variable.constant && !old.is_some_and(|old| old.variables.contains(variable)) {
                changes.push(Assignment {
                    function: frame.function.clone(),
                    name: variable.name.clone(),
                    value: variable.value.clone(),
                });
            }
        }
    }
    changes
}

/// Records the latest step of one ant, and its death.
#[derive(Debug)]
struct AntWatcher {
    ant: AntId,
    wants_steps: bool,
    step: Option<Step>,
    /// The round in which the ant died.
    death: Option<u32>,
}

impl Observer for AntWatcher {
    fn stepped(&mut self, step: Step) {
        if step.ant == self.ant {
            self.step = Some(step);
        }
    }

    fn died(&mut self, death: Death) {
        if death.ant == self.ant {
            self.death = Some(death.round);
        }
    }

    fn wants_steps(&self) -> bool {
        self.wants_steps
    }
}
