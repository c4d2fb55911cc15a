//! How many matches some results lack.
//!
//! Each line says which tournament wrote it, and how many matches that has. A tournament that gained
//! entrants, worlds or seeds did not play the earlier matches again, so those count for it too. The lines of an
//! unrelated tournament must not.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::fingerprint::Fingerprint;
use super::identity::{self, Identity};
use super::tally::Fixture;

/// How many other tournaments one may have grown from. It keeps the work linear.
const MAX_FORERUNNERS: usize = 64;

/// A tournament that some results belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub matches: u64,
    pub tournament: Fingerprint,
    /// Without labels, as in format 1, the fingerprint is of the paths and cannot be checked.
    pub has_labels: bool,
}

/// The results that one tournament wrote.
#[derive(Debug)]
pub(super) struct Found {
    pub fixtures: HashSet<Fixture>,
    first_line: u64,
    last_line: u64,
}

impl Found {
    pub fn from_line(line: u64) -> Self {
        Found { fixtures: HashSet::new(), first_line: line, last_line: line }
    }

    pub fn add(&mut self, fixture: Fixture, line: u64) {
        self.fixtures.insert(fixture);
        self.last_line = line;
    }
}

/// `entrants` and `worlds` are what the fixtures' numbers stand for.
pub(super) fn missing(
    found: &HashMap<Plan, Found>,
    entrants: &[Identity],
    worlds: &[Identity],
    rounds: u32,
) -> u64 {
    // Whatever a tournament grew from comes before it.
    let mut plans: Vec<_> = found.iter().map(|(plan, found)| (plan, found, Shape::of(found))).collect();
    plans.sort_by_key(|(plan, found, _)| (plan.matches, plan.has_labels, found.first_line));
    let (mut missing, mut continued) = (0_u64, HashSet::<Plan>::new());
    for (at, (plan, own, own_shape)) in plans.iter().enumerate().rev() {
        if continued.contains(*plan) {
            continue;
        }
        let (mut shape, mut forerunners) = (own_shape.clone(), Vec::new());
        for (other, found, other_shape) in plans[..at].iter().rev().take(MAX_FORERUNNERS) {
            let could_lead_here = found.first_line < own.last_line || other.matches == plan.matches;
            let joined = shape.join(other_shape);
            if could_lead_here && joined.matches() <= plan.matches {
                shape = joined;
                forerunners.push((*other, found));
            }
        }
        let inherited = forerunners.iter().flat_map(|(_, found)| &found.fixtures);
        let mut present = HashSet::<_>::from_iter(inherited.chain(&own.fixtures)).len() as u64;
        let is_checked = present == plan.matches && plan.has_labels && !forerunners.is_empty();
        if is_checked && shape.fingerprint(entrants, worlds, rounds) != plan.tournament {
            present = own.fixtures.len() as u64;
        } else {
            continued.extend(forerunners.iter().map(|(other, _)| *other));
        }
        missing = missing.saturating_add(plan.matches.saturating_sub(present));
    }
    missing
}

/// The smallest tournament that has some matches.
#[derive(Clone)]
struct Shape {
    pairs: BTreeSet<[u32; 2]>,
    worlds: BTreeSet<u32>,
    seeds: [u32; 2],
}

impl Shape {
    fn of(found: &Found) -> Self {
        let each = || found.fixtures.iter();
        let seeds = || each().map(|fixture| fixture.seed);
        Shape {
            pairs: each().flat_map(|&Fixture { sides: [a, b], .. }| [[a, b], [b, a]]).collect(),
            worlds: each().map(|fixture| fixture.world).collect(),
            seeds: [seeds().min(), seeds().max()].map(Option::unwrap_or_default),
        }
    }

    fn join(&self, other: &Shape) -> Shape {
        Shape {
            pairs: &self.pairs | &other.pairs,
            worlds: &self.worlds | &other.worlds,
            seeds: [self.seeds[0].min(other.seeds[0]), self.seeds[1].max(other.seeds[1])],
        }
    }

    fn matches(&self) -> u64 {
        let seeds = u64::from(self.seeds[1] - self.seeds[0]) + 1;
        seeds.saturating_mul(self.pairs.len() as u64).saturating_mul(self.worlds.len() as u64)
    }

    fn fingerprint(&self, entrants: &[Identity], worlds: &[Identity], rounds: u32) -> Fingerprint {
        let mut present = Vec::from_iter(self.pairs.iter().map(|[red, _]| *red));
        present.dedup();
        identity::of_tournament(
            present.iter().map(|&entrant| &entrants[entrant as usize]),
            self.pairs.iter().map(|pair| pair.map(|side| present.partition_point(|&other| other < side))),
            self.worlds.iter().map(|&world| &worlds[world as usize]),
            &(self.seeds[0]..=self.seeds[1]),
            rounds,
        )
    }
}
