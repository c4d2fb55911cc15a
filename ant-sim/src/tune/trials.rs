//! The search's trials as real matches: one world and one seed, in both colours.

use ant_core::{Brain, Options, Param, Source, compile_with};
use rayon::prelude::*;

use super::score::Score;
use super::search::Arena;
use super::settings::{Goal, Progress, Settings, Values};
use super::tuned::Unseen;
use crate::compare::duel::Duel;
use crate::compare::random::{Random, Stream};
use crate::tournament::{Error, Venue};

/// Generated worlds from this seed up are in no tournament's series, so a tournament is a fair test too.
const FIRST_WORLD: u64 = 1 << 63;

pub(super) struct Trials<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub params: &'a [Param],
    pub field: &'a [Brain],
    pub settings: &'a Settings,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Trials<'_> {
    /// The options' values, with the searched ones laid over them.
    pub(super) fn named(&self, values: &[i64]) -> Values {
        let searched = self.params.iter().zip(values).map(|(param, value)| (param.name.clone(), *value));
        self.options.params.clone().into_iter().chain(searched).collect()
    }

    /// A trial that the search never plays.
    pub(super) fn unseen(&self, number: u32, before: &Brain, after: &Brain) -> Result<Unseen, Error> {
        let mut duels = self.duels(Stream::Holdout, number.into(), &[before, after])?;
        Ok(Unseen { before: duels.remove(0), after: duels.remove(0) })
    }

    /// For each brain, its duel with each of the trial's opponents.
    fn duels(&self, stream: Stream, number: u64, brains: &[&Brain]) -> Result<Vec<Vec<Duel>>, Error> {
        let Settings { goal, venues, seed, rounds, .. } = self.settings;
        let mut random = Random::new(*seed, stream, number);
        let cycle = venues.len().max(1) as u64;
        let world = match venues.get((number % cycle) as usize) {
            Some(venue) => venue.world()?,
            None => Venue::generated(FIRST_WORLD | random.bits()).world()?,
        };
        // The turn changes with every trial, and in time each opponent meets every given world.
        let turn = ((number / cycle + number % cycle) % self.field.len() as u64) as usize;
        let opponents = match goal {
            Goal::Mean => &self.field[turn..=turn],
            Goal::Worst => self.field,
        };
        let seed = random.bits() as u32;
        let duel = |brain, opponent| {
            let duel = Duel::play(&world, brain, opponent, seed, *rounds);
            duel.0.iter().for_each(|_| (self.progress)(Progress::Match));
            duel
        };
        let duels = |brain| opponents.par_iter().map(|opponent| duel(brain, opponent)).collect();
        Ok(brains.par_iter().copied().map(duels).collect())
    }
}

impl Arena for Trials<'_> {
    type Entry = Brain;

    fn build(&self, values: &[i64]) -> Option<Brain> {
        let options = Options { params: self.named(values), ..self.options.clone() };
        compile_with(self.source.clone(), &options).ok().map(|compiled| compiled.brain)
    }

    fn trial(&self, number: u64, brains: &[&Brain]) -> Result<Vec<Vec<Score>>, Error> {
        let duels = self.duels(Stream::Search, number, brains)?;
        Ok(duels.iter().map(|duels| duels.iter().map(Score::of).collect()).collect())
    }
}
