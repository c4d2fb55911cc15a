//! Scores the search's candidates by real matches. A trial is one world and one seed, played in both colours.

use ant_core::{Brain, Options, Source, compile_with};
use rayon::prelude::*;

use super::axis::Axis;
use super::fitness::Fitness;
use super::search::Evaluator;
use super::settings::{Goal, Progress, Settings, Values};
use super::tuned::HoldoutTrial;
use crate::tournament::{Error, NamedWorld};
use crate::trials::{MatchPair, Stream, TrialRng};

/// The lowest seed of the generated worlds that tuning uses. No tournament's series reaches it, so a
/// tournament is a fair test of the result.
const FIRST_WORLD: u64 = 1 << 63;

pub(super) struct MatchEvaluator<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub axes: &'a [Axis],
    pub field: &'a [Brain],
    pub settings: &'a Settings,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl MatchEvaluator<'_> {
    /// Returns the values of all `param`s by name: the searched `values`, and any others that the options
    /// set.
    pub(super) fn named(&self, values: &[i64]) -> Values {
        let searched =
            self.axes.iter().zip(values).map(|(axis, &number)| (axis.name.clone(), axis.value(number)));
        self.options.params.clone().into_iter().chain(searched).collect()
    }

    /// Plays both brains in a holdout trial, which the search never uses.
    pub(super) fn unseen(&self, number: u32, before: &Brain, after: &Brain) -> Result<HoldoutTrial, Error> {
        let mut match_pairs = self.match_pairs(Stream::Holdout, number.into(), &[before, after])?;
        Ok(HoldoutTrial { before: match_pairs.remove(0), after: match_pairs.remove(0) })
    }

    /// Plays, for each brain, a pair of matches against each of the trial's opponents.
    fn match_pairs(
        &self,
        stream: Stream,
        number: u64,
        brains: &[&Brain],
    ) -> Result<Vec<Vec<MatchPair>>, Error> {
        let Settings { goal, named_worlds, seed, rounds, .. } = self.settings;
        let mut random = TrialRng::new(*seed, stream, number);
        let cycle = named_worlds.len().max(1) as u64;
        let world = match named_worlds.get((number % cycle) as usize) {
            Some(named_world) => named_world.world()?,
            None => NamedWorld::generated(FIRST_WORLD | random.bits()).world()?,
        };
        // The opponent changes with every trial, and in time each opponent plays on every given world.
        let turn = ((number / cycle + number % cycle) % self.field.len() as u64) as usize;
        let opponents = match goal {
            Goal::Mean => &self.field[turn..=turn],
            Goal::Worst => self.field,
        };
        let seed = random.bits() as u32;
        let pair = |brain, opponent| {
            let pair = MatchPair::play(&world, brain, opponent, seed, *rounds);
            for _ in pair.0 {
                (self.progress)(Progress::Match);
            }
            pair
        };
        let match_pairs = |brain| opponents.par_iter().map(|opponent| pair(brain, opponent)).collect();
        Ok(brains.par_iter().copied().map(match_pairs).collect())
    }
}

impl Evaluator for MatchEvaluator<'_> {
    type Built = Brain;

    fn build(&self, values: &[i64]) -> Option<Brain> {
        let options = Options { params: self.named(values), ..self.options.clone() };
        compile_with(self.source.clone(), &options).ok().map(|compiled| compiled.brain)
    }

    fn trial(&self, number: u64, brains: &[&Brain]) -> Result<Vec<Vec<Fitness>>, Error> {
        let match_pairs = self.match_pairs(Stream::Search, number, brains)?;
        Ok(match_pairs.iter().map(|match_pairs| match_pairs.iter().map(Fitness::of).collect()).collect())
    }
}
