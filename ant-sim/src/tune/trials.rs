//! The search's trials as real matches: one world, one opponent and one seed, in both colours.

use ant_core::{Brain, Options, Param, Source, compile_with};
use rayon::prelude::*;

use super::search::Arena;
use super::{Progress, Settings, Values};
use crate::play;
use crate::tournament::{Error, Venue, points};

/// Trials from this number up are kept for the last comparison. No budget lets the search get here.
const FIRST_UNSEEN: u64 = 1 << 32;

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

/// Own food and the opponent's, as red and as black.
pub(super) struct Duel([(u32, u32); 2]);

impl Duel {
    pub(super) fn share(&self) -> f64 {
        self.mean(|own, other| points(own as u32, other as u32) as f64 / 2.0)
    }

    pub(super) fn lead(&self) -> f64 {
        self.mean(|own, other| own - other)
    }

    pub(super) fn food(&self) -> f64 {
        self.mean(|own, _| own)
    }

    /// What the search maximises. Points alone say nothing once every match is won, or lost; the lead alone
    /// would trade close wins for routs. Its square root moves most where a match changes hands.
    fn score(&self) -> f64 {
        self.mean(|own, other| (own - other).abs().sqrt().copysign(own - other))
    }

    fn mean(&self, figure: impl Fn(f64, f64) -> f64) -> f64 {
        self.0.iter().map(|&(own, other)| figure(own.into(), other.into())).sum::<f64>() / 2.0
    }
}

impl Trials<'_> {
    /// The options' values, with the searched ones laid over them.
    pub(super) fn named(&self, values: &[i64]) -> Values {
        let searched = self.params.iter().zip(values).map(|(param, value)| (param.name.clone(), *value));
        self.options.params.clone().into_iter().chain(searched).collect()
    }

    /// A trial that the search never plays.
    pub(super) fn unseen(&self, number: u32, brains: &[&Brain]) -> Result<Vec<Duel>, Error> {
        self.duels(FIRST_UNSEEN + u64::from(number), brains)
    }

    fn duels(&self, number: u64, brains: &[&Brain]) -> Result<Vec<Duel>, Error> {
        let Settings { venues, seed, rounds, .. } = self.settings;
        let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed((*seed).into()).u64(..) ^ number);
        let cycle = venues.len().max(1) as u64;
        let world = match venues.get((number % cycle) as usize) {
            Some(venue) => venue.world()?,
            None => Venue::generated(random.u64(FIRST_WORLD..)).world()?,
        };
        // The opponent changes with every trial, and in time meets every given world.
        let opponent = &self.field[((number / cycle + number % cycle) % self.field.len() as u64) as usize];
        let seed = random.u32(..);
        let game = |red: &Brain, black: &Brain| {
            let outcome = play(&world, red, black, seed, *rounds);
            (self.progress)(Progress::Match);
            (outcome.red.food, outcome.black.food)
        };
        let duel = |brain: &&Brain| {
            let (as_red, (other, own)) = rayon::join(|| game(brain, opponent), || game(opponent, brain));
            Duel([as_red, (own, other)])
        };
        Ok(brains.par_iter().map(duel).collect())
    }
}

impl Arena for Trials<'_> {
    type Entry = Brain;

    fn build(&self, values: &[i64]) -> Option<Brain> {
        let options = Options { params: self.named(values), ..self.options.clone() };
        compile_with(self.source.clone(), &options).ok().map(|compiled| compiled.brain)
    }

    fn trial(&self, number: u64, brains: &[&Brain]) -> Result<Vec<f64>, Error> {
        Ok(self.duels(number, brains)?.iter().map(Duel::score).collect())
    }
}
