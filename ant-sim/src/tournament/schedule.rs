//! Who plays whom, and where. Matches are numbered, so that the schedule is never written out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use ant_core::Brain;

use super::error::Error;
use super::fingerprint::Fingerprint;
use super::record::{FORMAT, Fingerprints, Record};
use super::run::{Run, Shard};
use super::standings::Standings;
use super::venue::Venue;
use crate::{DEFAULT_SEED, MATCH_ROUNDS, World, play};

/// A brain with a name.
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    brain: Brain,
    fingerprint: Fingerprint,
}

impl Entrant {
    /// Enters `brain` as `name`.
    pub fn new(name: impl Into<String>, brain: Brain) -> Self {
        Entrant { name: name.into(), fingerprint: Fingerprint::of_brain(&brain), brain }
    }
}

/// Where, how often and how long each pair plays: twice, once in each colour, on each world with each seed.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// The worlds.
    pub venues: Vec<Venue>,
    /// The seeds of the matches' random numbers.
    pub seeds: RangeInclusive<u32>,
    /// The length of a match.
    pub rounds: u32,
}

impl Conditions {
    /// Full matches on these worlds, with the default seed.
    pub fn on(venues: impl IntoIterator<Item = Venue>) -> Self {
        let venues = venues.into_iter().collect();
        Conditions { venues, seeds: DEFAULT_SEED..=DEFAULT_SEED, rounds: MATCH_ROUNDS }
    }
}

/// All the matches of a tournament. The order in which entrants and worlds are given makes no difference.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// Sorted by name, as are the venues.
    entrants: Vec<Entrant>,
    /// Red and black, sorted.
    pairs: Vec<[usize; 2]>,
    conditions: Conditions,
    fingerprint: Fingerprint,
}

/// The world that a thread last played on, and its index.
pub(super) type LastWorld = Option<(usize, Arc<World>)>;

impl Tournament {
    /// Everyone meets everyone else.
    pub fn round_robin(entrants: Vec<Entrant>, conditions: Conditions) -> Result<Self, Error> {
        Tournament::against(entrants.clone(), entrants, conditions)
    }

    /// Each entrant meets each member of the field but itself.
    pub fn against(
        entrants: Vec<Entrant>,
        field: Vec<Entrant>,
        conditions: Conditions,
    ) -> Result<Self, Error> {
        let all = by_name(entrants.iter().chain(&field).cloned(), |it| (&it.name, it.fingerprint))?;
        let venues = by_name(conditions.venues, |it| (it.name(), it.fingerprint))?;
        let conditions = Conditions { venues, ..conditions };

        let [ours, theirs] = [entrants, field].map(|side| {
            side.iter().map(|it| all.partition_point(|other| other.name < it.name)).collect::<Vec<_>>()
        });
        let meetings = ours.iter().flat_map(|&a| theirs.iter().flat_map(move |&b| [[a, b], [b, a]]));
        let pairs = Vec::from_iter(meetings.filter(|[a, b]| a != b).collect::<BTreeSet<_>>());
        if pairs.is_empty() {
            return Err(Error::Setup("a tournament needs at least two entrants".into()));
        }
        let size = [conditions.venues.len() as u64, seed_count(&conditions)];
        match size.into_iter().try_fold(pairs.len() as u64, u64::checked_mul) {
            Some(0) => Err(Error::Setup("a tournament needs at least one world and one seed".into())),
            None => Err(Error::Setup("the tournament has too many matches to count".into())),
            Some(_) => {
                let fingerprint = fingerprint(&all, &pairs, &conditions);
                Ok(Tournament { entrants: all, pairs, conditions, fingerprint })
            }
        }
    }

    /// How many matches it has.
    pub fn matches(&self) -> u64 {
        self.conditions.venues.len() as u64 * seed_count(&self.conditions) * self.pairs.len() as u64
    }

    /// Plays every match, on all cores. [`Run`] can also keep the results, resume, and play a shard.
    pub fn play(&self) -> Result<Standings, Error> {
        Run::new(self, Shard::WHOLE).play(|_| {})
    }

    /// Plays match number `index`. Matches are numbered by world, then by seed, then by pair.
    pub(super) fn play_match(&self, index: u64, last_world: &mut LastWorld) -> Result<Record, Error> {
        let (pairs, seeds) = (self.pairs.len() as u64, seed_count(&self.conditions));
        let [red, black] = self.pairs[(index % pairs) as usize].map(|it| &self.entrants[it]);
        let seed = self.conditions.seeds.start() + (index / pairs % seeds) as u32;
        let at = (index / pairs / seeds) as usize;
        let (venue, rounds) = (&self.conditions.venues[at], self.conditions.rounds);
        let (_, world) = match last_world {
            Some(last) if last.0 == at => last,
            _ => last_world.insert((at, venue.world()?)),
        };
        let outcome = play(world, &red.brain, &black.brain, seed, rounds);
        Ok(Record {
            format: FORMAT,
            red: red.name.clone(),
            black: black.name.clone(),
            world: venue.name().to_owned(),
            seed,
            rounds,
            red_food: outcome.red.food,
            black_food: outcome.black.food,
            red_alive: outcome.red.alive,
            black_alive: outcome.black.alive,
            red_kills: outcome.red.kills,
            black_kills: outcome.black.kills,
            matches: self.matches(),
            fingerprints: Fingerprints {
                red: red.fingerprint,
                black: black.fingerprint,
                world: venue.fingerprint,
                tournament: self.fingerprint,
            },
        })
    }

    /// The number of the match that has this result, or why there is none.
    pub(super) fn find(&self, record: &Record) -> Result<u64, String> {
        let Conditions { venues, seeds, rounds } = &self.conditions;
        let entrant = |name, print| position(&self.entrants, |it| (&it.name, it.fingerprint), name, print);
        let red = entrant(&record.red, record.fingerprints.red)?;
        let black = entrant(&record.black, record.fingerprints.black)?;
        if !seeds.contains(&record.seed) {
            return Err(format!("this match has seed {}, which the tournament does not use", record.seed));
        }
        if record.rounds != *rounds {
            return Err(format!("this match has {} rounds, and the tournament has {rounds}", record.rounds));
        }
        let venue =
            position(venues, |it| (it.name(), it.fingerprint), &record.world, record.fingerprints.world)?;
        let pair = self.pairs.binary_search(&[red, black]);
        let pair =
            pair.map_err(|_| format!("{} does not meet {} in this tournament", record.red, record.black))?;
        let round = venue as u64 * seed_count(&self.conditions) + u64::from(record.seed - seeds.start());
        Ok(round * self.pairs.len() as u64 + pair as u64)
    }

    /// Makes another tournament's result one of this one's.
    pub(super) fn adopt(&self, record: Record) -> Record {
        let fingerprints = Fingerprints { tournament: self.fingerprint, ..record.fingerprints };
        Record { format: FORMAT, matches: self.matches(), fingerprints, ..record }
    }
}

/// The name and the fingerprint of an entrant or a venue.
type Identify<T> = fn(&T) -> (&str, Fingerprint);

/// Sorts by name, and drops what is given twice.
fn by_name<T>(items: impl IntoIterator<Item = T>, identify: Identify<T>) -> Result<Vec<T>, Error> {
    let mut sorted = BTreeMap::new();
    for item in items {
        let (name, fingerprint) = identify(&item);
        let name = name.to_owned();
        if sorted.insert(name.clone(), item).is_some_and(|twin| identify(&twin).1 != fingerprint) {
            return Err(Error::Setup(format!("two different files are both called {name}")));
        }
    }
    Ok(sorted.into_values().collect())
}

fn position<T>(sorted: &[T], identify: Identify<T>, name: &str, then: Fingerprint) -> Result<usize, String> {
    match sorted.binary_search_by_key(&name, |it| identify(it).0) {
        Ok(at) if identify(&sorted[at]).1 == then => Ok(at),
        Ok(_) => Err(format!("{name} has changed since this match was played")),
        Err(_) => Err(format!("this match has {name}, which is not in the tournament")),
    }
}

fn seed_count(conditions: &Conditions) -> u64 {
    (u64::from(*conditions.seeds.end()) + 1).saturating_sub(u64::from(*conditions.seeds.start()))
}

fn fingerprint(entrants: &[Entrant], pairs: &[[usize; 2]], conditions: &Conditions) -> Fingerprint {
    let Conditions { venues, seeds, rounds } = conditions;
    Fingerprint::of_lines([
        Fingerprint::of_lines(entrants.iter().map(|it| format!("{} {}", it.fingerprint, it.name))),
        Fingerprint::of_lines(pairs.iter().map(|[red, black]| format!("{red} {black}"))),
        Fingerprint::of_lines(venues.iter().map(|it| format!("{} {}", it.fingerprint, it.name()))),
        Fingerprint::of_lines([seeds.start(), seeds.end(), rounds]),
    ])
}
