//! Playing a tournament on every core, and keeping its results.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;
use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::error::Error;
use super::record::Record;
use super::results::{self, Appender};
use super::schedule::Tournament;
use super::standings::Standings;
use super::tally::{Fixture, Scores, Tally};

/// One of several equal parts of a tournament, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: u64,
    count: u64,
}

impl Shard {
    /// The whole tournament.
    pub const WHOLE: Shard = Shard { first: 0, count: 1 };

    /// Part `number` of `count`, if `number` is from 1 to `count`.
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
    /// Plays every match, on all cores. [`Run`] can also keep the results, resume, and play a shard.
    pub fn play(&self) -> Result<Standings, Error> {
        Run::new(self, Shard::WHOLE).play(|_| {})
    }
}

/// What [`Run::reuse`] found in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reused {
    /// How many matches it took.
    pub kept: u64,
    /// How many have a brain, world or setting that has changed or gone.
    pub outdated: u64,
}

/// A tournament, or a shard of one, that is being played.
pub struct Run<'a> {
    tournament: &'a Tournament,
    shard: Shard,
    known: HashSet<u64>,
    tally: Tally,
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
    /// A run that keeps no results file.
    pub fn new(tournament: &'a Tournament, shard: Shard) -> Self {
        Run { tournament, shard, known: HashSet::new(), tally: Tally::default(), file: None }
    }

    /// A run that adds each result to a file, and skips the matches that the file holds already.
    ///
    /// It fails, and leaves the file as it was, if any line is not a match of this tournament with the same
    /// brains and world, or if another run has the file open.
    pub fn resume(tournament: &'a Tournament, shard: Shard, path: &Path) -> Result<Self, Error> {
        let mut run = Run::new(tournament, shard);
        let file = Appender::open(path, |line, record| {
            let index = tournament.find(&record).map_err(Error::mismatch(path, line))?;
            if run.known.insert(index) {
                run.tally.add(tournament.fixture(index), Scores::of(&record));
            }
            Ok(())
        })?;
        Ok(Run { file: Some(file), ..run })
    }

    /// Takes from another results file the matches that would be played just the same now.
    pub fn reuse(&mut self, path: &Path) -> Result<Reused, Error> {
        let (file, mut reused) = (File::open(path).map_err(Error::file(path))?, Reused::default());
        results::read(path, file, |_, record| {
            match self.tournament.find(&record) {
                Ok(index) if index % self.shard.count == self.shard.first && self.known.insert(index) => {
                    let fixture = self.tournament.fixture(index);
                    keep(fixture, &self.tournament.adopt(fixture, &record), &mut self.file, &mut self.tally)?;
                    reused.kept += 1;
                }
                Ok(_) => {}
                Err(_) => reused.outdated += 1,
            }
            Ok(())
        })?;
        Ok(reused)
    }

    /// How many results it has without playing.
    pub fn known(&self) -> u64 {
        self.known.len() as u64
    }

    /// How many matches are left to play.
    pub fn remaining(&self) -> u64 {
        let Shard { first, count } = self.shard;
        let known = self.known.iter().filter(|&index| index % count == first).count();
        self.tournament.matches().saturating_sub(first).div_ceil(count) - known as u64
    }

    /// Plays the remaining matches on rayon's current pool, and passes each to `finished` as it ends.
    pub fn play(self, finished: impl FnMut(&Record) + Send) -> Result<Standings, Error> {
        let Run { tournament, shard, known, tally, file } = self;
        let shared = Mutex::new((file, tally, finished));
        // Matches are handed out in order, so each thread needs only the world that it last used.
        let pending = shard.matches(tournament).filter(|index| !known.contains(index));
        pending.par_bridge().try_for_each_init(Default::default, |last_world, index| {
            let fixture = tournament.fixture(index);
            let record = tournament.play_match(fixture, last_world)?;
            let (file, tally, finished) = &mut *shared.lock().expect("no other match has panicked");
            keep(fixture, &record, file, tally).map(|()| finished(&record))
        })?;
        let (_, tally, _) = shared.into_inner().expect("no match has panicked");
        let (entrants, worlds) = tournament.cast();
        let is_complete = tally.matches() == tournament.matches();
        Ok(tally.standings(&entrants, &worlds, tournament.rounds, is_complete))
    }
}

fn keep(
    fixture: Fixture,
    record: &Record,
    file: &mut Option<Appender>,
    tally: &mut Tally,
) -> Result<(), Error> {
    tally.add(fixture, Scores::of(record));
    file.as_mut().map_or(Ok(()), |file| file.append(record))
}
