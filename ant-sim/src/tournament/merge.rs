//! Standings from results files, such as the shards of one tournament.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::fingerprint::Fingerprint;
use super::gaps::{self, Found, Plan};
use super::record::Record;
use super::results::{self, Ending};
use super::spellings::Spellings;
use super::standings::Standings;
use super::tally::{Contestant, Fixture, Scores, Tally};

/// Gathers results files. It counts each match once however its paths are spelled, notices missing ones, and
/// refuses to mix results in which one name stands for different brains or worlds.
///
/// Files that are joined into one give the same as they do apart.
#[derive(Debug, Default)]
pub struct Merge {
    brains: Spellings,
    worlds: Spellings,
    /// The fingerprint of each table after minimising, by its own.
    minimised: HashMap<Fingerprint, Fingerprint>,
    /// The spellings that some line does not call an opponent.
    ranked: HashSet<u32>,
    rounds: Option<u32>,
    /// Here a fixture holds the numbers of spellings.
    results: HashMap<Fixture, Scores>,
    found: HashMap<Plan, Found>,
    lines: u64,
    torn: Vec<PathBuf>,
}

/// What some results files add up to.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The standings, with each match counted once.
    pub standings: Standings,
    /// How many matches of their tournaments are in none of the files.
    pub missing: u64,
    /// How many lines repeat an earlier match.
    pub duplicates: u64,
    /// The files whose last line was cut short.
    pub torn: Vec<PathBuf>,
}

impl Merge {
    /// Adds the results in `input`, which messages call `path`.
    pub fn add(&mut self, path: &Path, input: impl Read) -> Result<(), Error> {
        let ending = results::read(path, input, |line, record| {
            self.count(&record).map_err(Error::mismatch(path, line))
        })?;
        if let Ending::Torn(_) = ending {
            self.torn.push(path.to_owned());
        }
        Ok(())
    }

    /// Adds everything up.
    pub fn finish(mut self) -> Merged {
        for (_, found) in self.found.iter().filter(|(plan, _)| !plan.has_labels) {
            self.brains.label_together(found.fixtures.iter().flat_map(|fixture| fixture.sides));
            self.worlds.label_together(found.fixtures.iter().map(|fixture| fixture.world));
        }
        let (brains, worlds) = (self.brains.resolve(), self.worlds.resolve());
        let resolve = |fixture: &Fixture| Fixture {
            sides: fixture.sides.map(|side| brains.places[side as usize]),
            world: worlds.places[fixture.world as usize],
            seed: fixture.seed,
        };
        for found in self.found.values_mut() {
            found.fixtures = found.fixtures.iter().map(resolve).collect();
        }
        let (mut tally, mut counted) = (Tally::default(), HashSet::new());
        for (fixture, scores) in self.results.iter().filter(|(fixture, _)| counted.insert(resolve(fixture))) {
            tally.add(resolve(fixture), *scores);
        }

        let rounds = self.rounds.unwrap_or_default();
        let ranked =
            HashSet::<_>::from_iter(self.ranked.iter().map(|&spelling| brains.places[spelling as usize]));
        let entrants =
            brains.names.iter().zip(&brains.identities).zip(0..).map(|((name, identity), place)| {
                Contestant {
                    name,
                    label: &identity.label,
                    minimised: *self.minimised.get(&identity.fingerprint).unwrap_or(&identity.fingerprint),
                    is_opponent: !ranked.contains(&place),
                }
            });
        let missing = gaps::missing(&self.found, &brains.identities, &worlds.identities, rounds);
        Merged {
            standings: tally.standings(&Vec::from_iter(entrants), &worlds.names, rounds, missing == 0),
            missing,
            duplicates: self.lines - counted.len() as u64,
            torn: self.torn,
        }
    }

    fn count(&mut self, record: &Record) -> Result<(), String> {
        let (prints, has_labels) = (record.fingerprints, record.labels.is_some());
        let [red, black, world] = record.identities();
        let fixture = Fixture {
            sides: [self.brains.number(red, has_labels)?, self.brains.number(black, has_labels)?],
            world: self.worlds.number(world, has_labels)?,
            seed: record.seed,
        };
        let rounds = *self.rounds.get_or_insert(record.rounds);
        if rounds != record.rounds {
            return Err(format!("this match has {} rounds, and earlier ones have {rounds}", record.rounds));
        }
        if *self.results.entry(fixture).or_insert(Scores::of(record)) != Scores::of(record) {
            return Err("an earlier line gives another result for this match".into());
        }
        self.minimised
            .extend([prints.red, prints.black].into_iter().zip(prints.minimised.into_iter().flatten()));
        for (side, is_opponent) in fixture.sides.into_iter().zip(record.opponents) {
            if !is_opponent {
                self.ranked.insert(side);
            }
        }
        self.lines += 1;
        let plan = Plan { matches: record.matches, tournament: prints.tournament, has_labels };
        self.found.entry(plan).or_insert_with(|| Found::from_line(self.lines)).add(fixture, self.lines);
        Ok(())
    }
}
