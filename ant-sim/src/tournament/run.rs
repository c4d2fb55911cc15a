//! Plays a tournament on every core, and saves its results.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;
use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::appender::Appender;
use super::error::Error;
use super::ranking::{MatchKey, MatchScores, ResultSet};
use super::record::Record;
use super::results;
use super::schedule::Tournament;
use super::standings::Standings;

/// One of several equal parts of a tournament, written `I/N` with `I` from 1.
///
/// ```
/// use ant_sim::tournament::Shard;
///
/// assert_eq!("2/8".parse().ok(), Shard::new(2, 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: u64,
    count: u64,
}

impl Shard {
    /// The whole tournament.
    pub const WHOLE: Shard = Shard { first: 0, count: 1 };

    /// Returns part `number` of `count`, or `None` unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then(|| Shard { first: u64::from(number - 1), count: count.into() })
    }

    fn matches(self, tournament: &Tournament) -> impl Iterator<Item = u64> + use<> {
        (self.first..tournament.matches()).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| Shard::new(number.parse().ok()?, count.parse().ok()?))
            .ok_or("a shard is I/N with I from 1 to N, such as 2/8")
    }
}

impl Tournament {
    /// Plays every match, on all cores. [`Run`] can also save the results, resume, and play a shard.
    ///
    /// # Errors
    ///
    /// Fails if a world's file has changed or can no longer be read.
    pub fn play(&self) -> Result<Standings, Error> {
        Run::new(self, Shard::WHOLE).play(|_| {})
    }
}

/// What [`Run::reuse`] found in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reused {
    /// How many matches were reused.
    pub kept: u64,
    /// How many matches have a brain, world or setting that has changed or gone.
    pub outdated: u64,
}

/// A tournament, or a shard of one, that is being played.
///
/// ```
/// use ant_sim::tournament::{Conditions, Run, Shard, Tournament, NamedWorld};
///
/// let entrants = vec![ant_core::compile("loop { wait }")?, ant_core::compile("loop { move }")?];
/// let conditions = Conditions { rounds: 100, ..Conditions::on(NamedWorld::series(1, 2)) };
/// let tournament = Tournament::round_robin(entrants, conditions)?;
///
/// let folder = tempfile::tempdir()?;
/// let results = folder.path().join("results.jsonl");
/// Run::resume(&tournament, "1/2".parse()?, &results)?.play(|_| {})?;
/// assert_eq!(Run::resume(&tournament, Shard::WHOLE, &results)?.remaining(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Run<'a> {
    tournament: &'a Tournament,
    shard: Shard,
    /// The numbers of the matches whose results were read from a file.
    known: HashSet<u64>,
    result_set: ResultSet,
    file: Option<Appender>,
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("shard", &self.shard)
            .field("known", &self.known())
            .finish_non_exhaustive()
    }
}

impl<'a> Run<'a> {
    /// Creates a run that keeps no results file.
    pub fn new(tournament: &'a Tournament, shard: Shard) -> Self {
        Run { tournament, shard, known: HashSet::new(), result_set: ResultSet::default(), file: None }
    }

    /// Creates a run that appends each result to a file, and skips the matches that the file already holds.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be opened, if another run has it open, or if any line is not a match of this
    /// tournament with the same brains and world. The file is then left as it was.
    pub fn resume(tournament: &'a Tournament, shard: Shard, path: &Path) -> Result<Self, Error> {
        let mut run = Run::new(tournament, shard);
        let file = Appender::open(path, |line, record| {
            let index = tournament.find(&record).map_err(Error::mismatch(path, line))?;
            if run.known.insert(index) {
                run.result_set.add(tournament.match_key(index), MatchScores::of(&record));
            }
            Ok(())
        })?;
        Ok(Run { file: Some(file), ..run })
    }

    /// Takes from another results file the matches that would have exactly the same result now.
    ///
    /// # Errors
    ///
    /// Fails if that file cannot be read or has a line that is not a result, or if this run's own file cannot
    /// be written.
    pub fn reuse(&mut self, path: &Path) -> Result<Reused, Error> {
        let file = File::open(path).map_err(Error::file(path))?;
        let mut reused = Reused::default();
        results::read(path, file, |_, record| {
            match self.tournament.find(&record) {
                Ok(index) if index % self.shard.count == self.shard.first && self.known.insert(index) => {
                    let match_key = self.tournament.match_key(index);
                    save_result(
                        match_key,
                        &self.tournament.import_record(match_key, &record),
                        &mut self.file,
                        &mut self.result_set,
                    )?;
                    reused.kept += 1;
                }
                Ok(_) => {}
                Err(_) => reused.outdated += 1,
            }
            Ok(())
        })?;
        Ok(reused)
    }

    /// Returns how many results were read from files, and so need not be played.
    pub fn known(&self) -> u64 {
        self.known.len() as u64
    }

    /// Returns how many matches are left to play.
    pub fn remaining(&self) -> u64 {
        let Shard { first, count } = self.shard;
        let known = self.known.iter().filter(|&index| index % count == first).count();
        self.tournament.matches().saturating_sub(first).div_ceil(count) - known as u64
    }

    /// Plays the remaining matches on rayon's current pool, and passes each to `finished` as it ends.
    ///
    /// # Errors
    ///
    /// Fails if a world's file has changed or can no longer be read, or if the results file cannot be
    /// written.
    ///
    /// # Panics
    ///
    /// Panics if `finished` does.
    pub fn play(self, finished: impl FnMut(&Record) + Send) -> Result<Standings, Error> {
        let Run { tournament, shard, known, result_set, file } = self;
        let shared = Mutex::new((file, result_set, finished));
        // Matches are handed out in order, so each thread needs only the world that it last used.
        let pending = shard.matches(tournament).filter(|index| !known.contains(index));
        pending.par_bridge().try_for_each_init(Default::default, |last_world, index| {
            let match_key = tournament.match_key(index);
            let record = tournament.play_match(match_key, last_world)?;
            let (file, result_set, finished) = &mut *shared.lock().expect("no other match has panicked");
            save_result(match_key, &record, file, result_set).map(|()| finished(&record))
        })?;
        let (_, result_set, _) = shared.into_inner().expect("no match has panicked");
        let (entrants, worlds) = tournament.participants();
        let is_complete = result_set.matches() == tournament.matches();
        Ok(result_set.standings(&entrants, &worlds, tournament.rounds, is_complete))
    }
}

/// Counts a result, and appends it to the results file if there is one.
fn save_result(
    match_key: MatchKey,
    record: &Record,
    file: &mut Option<Appender>,
    result_set: &mut ResultSet,
) -> Result<(), Error> {
    result_set.add(match_key, MatchScores::of(record));
    file.as_mut().map_or(Ok(()), |file| file.append(record))
}
