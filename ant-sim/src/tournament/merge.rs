//! Standings from results files, such as the shards of one tournament.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::fingerprint::Fingerprint;
use super::missing::{self, TournamentId, TournamentResults};
use super::names::NameTable;
use super::ranking::{EntrantInfo, MatchKey, MatchScores, ResultSet};
use super::record::Record;
use super::results::{self, Ending};
use super::standings::Standings;

/// Merges results files into one set of standings. It counts each match once however its paths are spelled,
/// counts the missing matches, and refuses results in which one name stands for different brains or worlds.
///
/// Concatenating the files first gives the same standings as adding them one by one.
///
/// ```no_run
/// use std::fs::File;
/// use std::path::Path;
///
/// use ant_sim::tournament::Merge;
///
/// let mut merge = Merge::default();
/// for path in ["shard-1.jsonl", "shard-2.jsonl"] {
///     merge.add(Path::new(path), File::open(path)?)?;
/// }
/// let merged = merge.finish();
/// println!("{}\n{} matches are missing", merged.standings, merged.missing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Merge {
    brains: NameTable,
    worlds: NameTable,
    /// Maps the fingerprint of each table to that of the minimised table.
    minimised: HashMap<Fingerprint, Fingerprint>,
    /// The numbers of the names that at least one line does not mark as an opponent.
    ranked: HashSet<u32>,
    rounds: Option<u32>,
    /// The result of each match. The keys hold the numbers of names, which are not yet resolved to
    /// identities.
    results: HashMap<MatchKey, MatchScores>,
    found: HashMap<TournamentId, TournamentResults>,
    lines: u64,
    torn: Vec<PathBuf>,
}

/// The result of a [`Merge`].
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// Adds the results in `input`. `path` names the file in errors.
    ///
    /// # Errors
    ///
    /// Fails if `input` cannot be read, if a line is not the result of a match, or if a result contradicts an
    /// earlier one. The lines before the faulty one have then been added.
    pub fn add(&mut self, path: &Path, input: impl Read) -> Result<(), Error> {
        let ending = results::read(path, input, |line, record| {
            self.count(&record).map_err(Error::mismatch(path, line))
        })?;
        if let Ending::Truncated { .. } = ending {
            self.torn.push(path.to_owned());
        }
        Ok(())
    }

    /// Computes the standings of all the results that were added.
    pub fn finish(mut self) -> Merged {
        for (_, found) in self.found.iter().filter(|(id, _)| !id.has_labels) {
            self.brains.label_together(found.match_keys.iter().flat_map(|match_key| match_key.sides));
            self.worlds.label_together(found.match_keys.iter().map(|match_key| match_key.world));
        }
        let brains = self.brains.resolve();
        let worlds = self.worlds.resolve();
        let resolve = |match_key: &MatchKey| MatchKey {
            sides: match_key.sides.map(|side| brains.indices[side as usize]),
            world: worlds.indices[match_key.world as usize],
            seed: match_key.seed,
        };
        for found in self.found.values_mut() {
            found.match_keys = found.match_keys.iter().map(resolve).collect();
        }
        let mut result_set = ResultSet::default();
        let mut counted = HashSet::new();
        for (match_key, scores) in &self.results {
            let match_key = resolve(match_key);
            if counted.insert(match_key) {
                result_set.add(match_key, *scores);
            }
        }

        let rounds = self.rounds.unwrap_or_default();
        let ranked: HashSet<u32> = self.ranked.iter().map(|&name| brains.indices[name as usize]).collect();
        let mut entrants = Vec::new();
        for (index, identity) in brains.identities.iter().enumerate() {
            entrants.push(EntrantInfo {
                name: brains.names[index],
                label: &identity.label,
                minimised: *self.minimised.get(&identity.fingerprint).unwrap_or(&identity.fingerprint),
                is_opponent: !ranked.contains(&(index as u32)),
            });
        }
        let missing = missing::count(&self.found, &brains.identities, &worlds.identities, rounds);
        Merged {
            standings: result_set.standings(&entrants, &worlds.names, rounds, missing == 0),
            missing,
            duplicates: self.lines - counted.len() as u64,
            torn: self.torn,
        }
    }

    /// Adds one line, or returns a message that says how it contradicts the earlier ones.
    fn count(&mut self, record: &Record) -> Result<(), String> {
        let fingerprints = record.fingerprints;
        let has_labels = record.labels.is_some();
        let [red, black, world] = record.identities();
        let match_key = MatchKey {
            sides: [self.brains.number(red, has_labels)?, self.brains.number(black, has_labels)?],
            world: self.worlds.number(world, has_labels)?,
            seed: record.seed,
        };
        let rounds = *self.rounds.get_or_insert(record.rounds);
        if rounds != record.rounds {
            return Err(format!("this match has {} rounds, and earlier ones have {rounds}", record.rounds));
        }
        if *self.results.entry(match_key).or_insert(MatchScores::of(record)) != MatchScores::of(record) {
            return Err("an earlier line gives another result for this match".into());
        }
        if let Some([red, black]) = fingerprints.minimised {
            self.minimised.insert(fingerprints.red, red);
            self.minimised.insert(fingerprints.black, black);
        }
        for (side, is_opponent) in match_key.sides.into_iter().zip(record.opponents) {
            if !is_opponent {
                self.ranked.insert(side);
            }
        }
        self.lines += 1;
        let id = TournamentId { matches: record.matches, tournament: fingerprints.tournament, has_labels };
        self.found
            .entry(id)
            .or_insert_with(|| TournamentResults::from_line(self.lines))
            .add(match_key, self.lines);
        Ok(())
    }
}
