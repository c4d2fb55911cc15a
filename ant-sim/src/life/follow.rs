//! Playing a match, and describing what one ant does in it.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use ant_core::{Frame, Loaded, Op, Span, StateId};

use super::entry::{Action, Assignment, End, Entry, Key, SourceLine};
use super::fold::Folded;
use crate::debug::Listing;
use crate::{Ant, AntId, Colour, Death, Game, Observer, Step, World};

/// The most of a line that is quoted. A generated program may be one line.
const QUOTED_BYTES: usize = 200;

/// An [`Action`] for each instruction that an ant runs, and then its [`End`].
///
/// The match is played as the entries are taken, so a life of any length needs little memory.
#[derive(Debug)]
pub struct Life<'a> {
    game: Game,
    listing: Listing<'a>,
    witness: Witness,
    rounds: RangeInclusive<u32>,
    ended: bool,
    /// The names of the functions that are not the standard library's.
    own_functions: HashSet<&'a str>,
    lines: HashMap<Span, SourceLine>,
}

/// A world has no ant of this number.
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
        let witness = Witness { ant, wants_steps: false, step: None, death: None };
        Ok(Life { game, listing, own_functions, witness, rounds, ended: false, lines: HashMap::new() })
    }

    /// The ant's colour.
    pub fn colour(&self) -> Colour {
        self.ant().colour
    }

    /// The same life, with each run of repeated instructions as one entry.
    pub fn folded(self) -> Folded<Self> {
        Folded::new(self)
    }

    fn ant(&self) -> Ant {
        self.game.ant(self.witness.ant)
    }

    fn play(&mut self, rounds: u32, wants_steps: bool) -> Option<Step> {
        self.witness.wants_steps = wants_steps;
        self.game.run_observed(rounds, &mut self.witness);
        self.witness.step.take()
    }

    fn action(&mut self, before: Ant, Step { round, state, success, .. }: Step) -> Action {
        let listing = self.listing;
        let instruction = listing.brain().states()[state as usize];
        let (op, span, frames) = (instruction.op, listing.span(state), self.frames(state));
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
            key: Key { op, success, span, shown_span },
        }
    }

    fn frames(&self, state: StateId) -> Vec<Frame> {
        self.listing.source_map().map_or(vec![], |map| map.frames(state))
    }
}

impl Iterator for Life<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (first, last) = (*self.rounds.start(), *self.rounds.end());
        while self.witness.death.is_none() && self.game.round() < last {
            let (before, played) = (self.ant(), self.game.round());
            let idle = before.resting.max(first.saturating_sub(played + 1));
            if idle > 0 {
                self.play(idle.min(last - played), false);
            } else if let Some(step) = self.play(1, true) {
                return Some(Entry::Action(self.action(before, step)));
            }
        }
        let round = self.witness.death.unwrap_or(last);
        let end = End { round, pose: self.ant().into(), alive: self.ant().alive };
        (!std::mem::replace(&mut self.ended, true)).then_some(Entry::End(end))
    }
}

fn quote(listing: Listing<'_>, span: Span) -> SourceLine {
    let source = &listing.sources()[span.file];
    let (before, rest) = source.text().split_at(span.start as usize);
    let (before, rest) = (before.rsplit('\n').next().unwrap_or(""), rest.split('\n').next().unwrap_or(""));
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

/// Both stacks are innermost first. Every variable of a call that was not under way before is new.
fn changes(before: &[Frame], after: &[Frame]) -> Vec<Assignment> {
    let (mut old_frames, mut same_calls, mut changes) = (before.iter().rev(), true, vec![]);
    for frame in after.iter().rev() {
        let old = old_frames
            .next()
            .filter(|old| same_calls && (&old.function, old.site) == (&frame.function, frame.site));
        same_calls = old.is_some();
        for variable in &frame.variables {
            if !variable.constant && !old.is_some_and(|old| old.variables.contains(variable)) {
                let (name, value) = (variable.name.clone(), variable.value.clone());
                changes.push(Assignment { function: frame.function.clone(), name, value });
            }
        }
    }
    changes
}

#[derive(Debug)]
struct Witness {
    ant: AntId,
    wants_steps: bool,
    step: Option<Step>,
    /// The round in which the ant died.
    death: Option<u32>,
}

impl Observer for Witness {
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
