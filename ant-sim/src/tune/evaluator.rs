//! Scores the search's candidates by real matches. A trial is one world and one seed, played in both colours.

use std::sync::Arc;

use ant_core::{Brain, Options, Source, compile_with};
use rayon::prelude::*;

use super::axis::{Axis, Point};
use super::observations::Score;
use super::search::Evaluator;
use super::settings::{Goal, Progress, Settings, Values};
use super::tuned::HoldoutTrial;
use crate::tournament::{Error, NamedWorld, kind_name};
use crate::trials::{MatchPair, Stream, TrialRng};
use crate::{DEATH_FOOD, Tile, World};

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

/// The conditions of one trial.
struct Fixture<'a> {
    world: Arc<World>,
    kind: &'static str,
    opponents: &'a [Brain],
    seed: u32,
}

impl MatchEvaluator<'_> {
    /// Returns the values of all `param`s by name: those of the `point`, and any others that the options
    /// set.
    pub(super) fn named(&self, point: &Point) -> Values {
        let searched =
            self.axes.iter().zip(point).map(|(axis, &level)| (axis.name.clone(), axis.values[level].clone()));
        self.options.params.clone().into_iter().chain(searched).collect()
    }

    /// Plays both brains in a holdout trial, which the search never uses.
    pub(super) fn unseen(&self, number: u32, before: &Brain, after: &Brain) -> Result<HoldoutTrial, Error> {
        let fixture = self.fixture(Stream::Holdout, number.into())?;
        let (before, after) = rayon::join(|| self.play(&fixture, before), || self.play(&fixture, after));
        Ok(HoldoutTrial { kind: fixture.kind, before, after })
    }

    fn fixture(&self, stream: Stream, number: u64) -> Result<Fixture<'_>, Error> {
        let Settings { goal, named_worlds, kinds, seed, .. } = self.settings;
        let mut random = TrialRng::new(*seed, stream, number);
        let cycle = if named_worlds.is_empty() { kinds.len().max(1) } else { named_worlds.len() } as u64;
        let named_world = match named_worlds.get((number % cycle) as usize) {
            Some(named_world) => named_world,
            None => &NamedWorld::nth(kinds, FIRST_WORLD | random.bits(), number % cycle),
        };
        // The opponent changes with every trial, and in time each opponent plays on every given world or kind.
        let turn = ((number / cycle + number % cycle) % self.field.len() as u64) as usize;
        let opponents = match goal {
            Goal::Mean => &self.field[turn..=turn],
            Goal::Worst => self.field,
        };
        let kind = kind_name(named_world.name());
        Ok(Fixture { world: named_world.world()?, kind, opponents, seed: random.bits() as u32 })
    }

    /// Plays a pair of matches against each of a trial's opponents.
    fn play(&self, fixture: &Fixture, brain: &Brain) -> Vec<MatchPair> {
        let pair = |opponent| {
            let pair = MatchPair::play(&fixture.world, brain, opponent, fixture.seed, self.settings.rounds);
            for _ in pair.0 {
                (self.progress)(Progress::Match);
            }
            pair
        };
        fixture.opponents.par_iter().map(pair).collect()
    }
}

impl Evaluator for MatchEvaluator<'_> {
    type Built = Brain;

    fn columns(&self) -> usize {
        self.settings.opponents_in_a_trial(self.field.len())
    }

    fn build(&self, point: &Point) -> Option<Brain> {
        let options = Options { params: self.named(point), ..self.options.clone() };
        compile_with(self.source.clone(), &options).ok().map(|compiled| compiled.brain)
    }

    fn trial(&self, number: u64, brains: &[&Brain]) -> Result<Vec<Vec<Score>>, Error> {
        let fixture = self.fixture(Stream::Search, number)?;
        let most = most_food(&fixture.world);
        let score = |pair: &MatchPair| Score {
            share: pair.share(),
            lead: pair.lead(),
            relative_lead: pair.lead() / most,
        };
        Ok(brains.par_iter().map(|brain| self.play(&fixture, brain).iter().map(score).collect()).collect())
    }
}

/// Returns the most food that a world can ever hold: what it starts with, and what its ants leave if they all die.
fn most_food(world: &World) -> f64 {
    let food = |tile: &Tile| match *tile {
        Tile::Clear { food } => f64::from(food),
        Tile::Hill(_) => f64::from(DEATH_FOOD),
        Tile::Rock => 0.0,
    };
    world.tiles().iter().map(food).sum()
}
