//! Counts the matches that are missing from merged results.
//!
//! Each line of a results file says which tournament wrote it, and how many matches that tournament has. A
//! tournament that is resumed with more entrants, worlds or seeds does not play the earlier matches again. So
//! the lines of these *predecessors* count for it too, while the lines of an unrelated tournament must not.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::fingerprint::Fingerprint;
use super::identity::{self, Accents, Identity};
use super::ranking::MatchKey;

/// How many earlier tournaments are considered as predecessors of each. The limit keeps the work linear.
const MAX_PREDECESSORS: usize = 64;

/// Identifies the tournament that wrote a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TournamentId {
    pub matches: u64,
    pub tournament: Fingerprint,
    /// Whether the lines have labels. Format 1 has none, so its fingerprint is of the paths and cannot be
    /// checked.
    pub has_labels: bool,
}

/// The results that one tournament wrote.
#[derive(Debug)]
pub(super) struct TournamentResults {
    pub match_keys: HashSet<MatchKey>,
    first_line: u64,
    last_line: u64,
}

impl TournamentResults {
    pub fn from_line(line: u64) -> Self {
        TournamentResults { match_keys: HashSet::new(), first_line: line, last_line: line }
    }

    pub fn add(&mut self, match_key: MatchKey, line: u64) {
        self.match_keys.insert(match_key);
        self.last_line = line;
    }
}

/// Returns how many matches of the tournaments are in none of the results. `entrants` and `worlds` are the
/// lists that a [`MatchKey`] indexes.
pub(super) fn count(
    found: &HashMap<TournamentId, TournamentResults>,
    entrants: &[Identity],
    worlds: &[Identity],
    rounds: u32,
) -> u64 {
    // This order puts every predecessor before the tournament that continues it.
    let mut tournaments: Vec<_> = found.iter().map(|(id, found)| (id, found, Extent::of(found))).collect();
    tournaments.sort_by_key(|(id, found, _)| (id.matches, id.has_labels, found.first_line));
    let mut missing = 0_u64;
    let mut continued = HashSet::<TournamentId>::new();
    for (at, (id, own, own_extent)) in tournaments.iter().enumerate().rev() {
        if continued.contains(*id) {
            continue;
        }
        let mut extent = own_extent.clone();
        let mut predecessors = Vec::new();
        for (other, found, other_extent) in tournaments[..at].iter().rev().take(MAX_PREDECESSORS) {
            let could_lead_here = found.first_line < own.last_line || other.matches == id.matches;
            let joined = extent.join(other_extent);
            if could_lead_here && joined.matches() <= id.matches {
                extent = joined;
                predecessors.push((*other, found));
            }
        }
        let inherited = predecessors.iter().flat_map(|(_, found)| &found.match_keys);
        let mut present = inherited.chain(&own.match_keys).collect::<HashSet<_>>().len() as u64;
        // If the predecessors seem to complete the tournament, its fingerprint can confirm that they are its own.
        let is_checked = present == id.matches && id.has_labels && !predecessors.is_empty();
        let is_confirmed = |accents| extent.fingerprint(entrants, worlds, rounds, accents) == id.tournament;
        if is_checked && !is_confirmed(Accents::Composed) && !is_confirmed(Accents::AsSpelled) {
            present = own.match_keys.len() as u64;
        } else {
            continued.extend(predecessors.iter().map(|(other, _)| *other));
        }
        missing = missing.saturating_add(id.matches.saturating_sub(present));
    }
    missing
}

/// The pairs, worlds and range of seeds of the smallest tournament that contains some matches.
#[derive(Clone)]
struct Extent {
    pairs: BTreeSet<[u32; 2]>,
    worlds: BTreeSet<u32>,
    seeds: [u32; 2],
}

impl Extent {
    fn of(found: &TournamentResults) -> Self {
        let keys = || found.match_keys.iter();
        let seeds = || keys().map(|key| key.seed);
        Extent {
            pairs: keys().flat_map(|&MatchKey { sides: [a, b], .. }| [[a, b], [b, a]]).collect(),
            worlds: keys().map(|key| key.world).collect(),
            seeds: [seeds().min(), seeds().max()].map(Option::unwrap_or_default),
        }
    }

    fn join(&self, other: &Extent) -> Extent {
        Extent {
            pairs: &self.pairs | &other.pairs,
            worlds: &self.worlds | &other.worlds,
            seeds: [self.seeds[0].min(other.seeds[0]), self.seeds[1].max(other.seeds[1])],
        }
    }

    fn matches(&self) -> u64 {
        let seeds = u64::from(self.seeds[1] - self.seeds[0]) + 1;
        seeds.saturating_mul(self.pairs.len() as u64).saturating_mul(self.worlds.len() as u64)
    }

    fn fingerprint(
        &self,
        entrants: &[Identity],
        worlds: &[Identity],
        rounds: u32,
        accents: Accents,
    ) -> Fingerprint {
        let sorted = |members: &BTreeSet<u32>, all: &[Identity]| {
            let mut members = Vec::from_iter(members.iter().copied());
            members.sort_by(|&a, &b| all[a as usize].cmp_with(&all[b as usize], accents));
            members
        };
        let present = sorted(&self.pairs.iter().map(|[red, _]| *red).collect(), entrants);
        let places: HashMap<u32, usize> = present.iter().copied().zip(0..).collect();
        let pairs: BTreeSet<_> = self.pairs.iter().map(|pair| pair.map(|side| places[&side])).collect();
        identity::of_tournament(
            present.iter().map(|&entrant| &entrants[entrant as usize]),
            pairs.into_iter(),
            sorted(&self.worlds, worlds).iter().map(|&world| &worlds[world as usize]),
            &(self.seeds[0]..=self.seeds[1]),
            rounds,
            accents,
        )
    }
}
