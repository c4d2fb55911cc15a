//! Standings from results files, such as the shards of one tournament.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::fingerprint::Fingerprint;
use super::record::Record;
use super::results::{self, Ending};
use super::standings::{Names, Standings, Tally};

/// Red, black and the world as numbered names, and the seed.
type MatchKey = [u32; 4];

/// Gathers results files. It counts each match once, notices missing ones, and refuses to mix results in
/// which one name stands for different brains or worlds.
#[derive(Default)]
pub struct Merge {
    tally: Tally,
    names: Names,
    brains: HashMap<String, Fingerprint>,
    worlds: HashMap<String, Fingerprint>,
    rounds: Option<u32>,
    results: HashMap<MatchKey, [u32; 4]>,
    found: BTreeMap<Plan, HashSet<MatchKey>>,
    duplicates: u64,
    torn: Vec<PathBuf>,
}

/// A tournament that some results belong to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Plan {
    matches: u64,
    tournament: Fingerprint,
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
        let mut lines = Vec::new();
        let ending = results::read(path, input, |line, record| {
            let key = self.count(&record).map_err(Error::mismatch(path, line))?;
            lines.push((Plan { matches: record.matches, tournament: record.fingerprints.tournament }, key));
            Ok(())
        })?;
        if let Ending::Torn(_) = ending {
            self.torn.push(path.to_owned());
        }
        // A tournament that gained entrants or worlds took over the earlier results in its file.
        if let Some(largest) = lines.iter().map(|(plan, _)| *plan).max() {
            for (plan, key) in lines {
                let plan = if plan.matches < largest.matches { largest } else { plan };
                self.found.entry(plan).or_default().insert(key);
            }
        }
        Ok(())
    }

    /// Adds everything up.
    pub fn finish(self) -> Merged {
        let gaps = self.found.iter().map(|(plan, found)| plan.matches.saturating_sub(found.len() as u64));
        let missing = gaps.fold(0, u64::saturating_add);
        Merged { standings: self.tally.standings(), missing, duplicates: self.duplicates, torn: self.torn }
    }

    fn count(&mut self, record: &Record) -> Result<MatchKey, String> {
        same_as_before(&mut self.brains, &record.red, record.fingerprints.red)?;
        same_as_before(&mut self.brains, &record.black, record.fingerprints.black)?;
        same_as_before(&mut self.worlds, &record.world, record.fingerprints.world)?;
        let rounds = *self.rounds.get_or_insert(record.rounds);
        if rounds != record.rounds {
            return Err(format!("this match has {} rounds, and earlier ones have {rounds}", record.rounds));
        }
        let [red, black, world] = [&record.red, &record.black, &record.world].map(|it| self.names.number(it));
        let key = [red, black, world, record.seed];
        let result = [record.red_food, record.black_food, record.red_kills, record.black_kills];
        match self.results.entry(key) {
            Entry::Occupied(earlier) if *earlier.get() == result => self.duplicates += 1,
            Entry::Occupied(_) => return Err("an earlier line gives another result for this match".into()),
            Entry::Vacant(slot) => {
                slot.insert(result);
                self.tally.add(record);
            }
        }
        Ok(key)
    }
}

fn same_as_before(
    known: &mut HashMap<String, Fingerprint>,
    name: &str,
    now: Fingerprint,
) -> Result<(), String> {
    if *known.entry(name.to_owned()).or_insert(now) == now {
        Ok(())
    } else {
        Err(format!("{name} changed between an earlier result and this one"))
    }
}
