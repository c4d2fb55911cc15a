//! The search, which is Thompson sampling from a Bayesian model of the share.
//!
//! Each candidate is the best point of one surface that the matches so far make plausible. So the candidates spread
//! over the values of a `param` while its effect is unknown, and gather where it is known to be good. Every match
//! informs the model of every `param`, and no result is thrown away.

use nalgebra::DVector;
use rayon::prelude::*;

use super::axis::{Axis, Point, moved};
use super::features::Features;
use super::model::{Objective, ShareModel, standard_gain};
use super::observations::{Observation, Observations, Score};
use super::regression::Priors;
use crate::tournament::Error;
use crate::trials::{Stream, TrialRng};

/// How many candidates play on the same worlds. Comparing them with their mean costs one of them, and larger blocks see
/// fewer worlds.
const BLOCK_SIZE: u64 = 10;

/// The most blocks that are compiled and played at once.
const BLOCKS_AT_ONCE: u64 = 8;

/// How many times the model is fitted, if the budget allows.
const GENERATIONS: u64 = 16;

/// Up to this budget, a candidate plays one trial. Beyond it, the candidates and the trials of each both grow with the
/// square root, because a compile costs about as much as a match.
const SINGLE_TRIAL_BUDGET: f64 = 500.0;

/// The factor by which the draws are wider than the posterior. Only the final values count, so exploring is cheap.
const EXPLORATION: f64 = 1.4;

/// The fraction of the candidates in which one `param` has a random value. They correct a model that is sure but wrong.
const MUTATION_RATE: f64 = 0.25;

/// The fraction of the generations in which some candidates change only a few `param`s. Those candidates still teach the
/// model something if most changes ruin the colony.
const CAUTIOUS_FRACTION: f64 = 0.25;

/// A `param` keeps its starting value unless a change is expected to gain this many standard errors.
const LEAST_GAIN: f64 = 0.2;

/// The share overrules the lead about a `param` if it shows a gain of this many standard errors.
const CLEAR_GAIN: f64 = 4.0;

/// How many times a guess is altered if it repeats another, or if it does not compile.
const RETRIES: usize = 4;

/// Builds candidates from their values, and scores them. The tests replace matches with a formula.
pub(super) trait Evaluator: Sync {
    /// What a point compiles to. Candidates that compile to the same thing are scored only once.
    type Built: PartialEq + Send + Sync;

    /// Returns how many scores a candidate gets in a trial. It is as good as the lowest of their means.
    fn columns(&self) -> usize;

    /// Compiles a point, or returns `None` if it does not compile.
    fn build(&self, point: &Point) -> Option<Self::Built>;

    /// Scores each candidate under the same conditions, which the number of the trial decides.
    fn trial(&self, number: u64, builds: &[&Self::Built]) -> Result<Vec<Vec<Score>>, Error>;
}

pub(super) struct Search<'a, E: Evaluator> {
    evaluator: &'a E,
    pub axes: &'a [Axis],
    random: TrialRng,
    models: Vec<ShareModel>,
    /// The best point so far, which always compiles.
    best: Point,
    next_trial: u64,
    pub observations: Observations,
    /// The budget used so far. Scoring one candidate in one trial counts as 1.
    pub spent: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
}

/// A point to play, and then the points to fall back on if it does not compile.
type Guess = Vec<Point>;

struct Candidate<Built> {
    point: Point,
    built: Built,
}

impl<'a, E: Evaluator> Search<'a, E> {
    /// Starts a search from the `param`s' own values, which must compile.
    pub(super) fn new(evaluator: &'a E, axes: &'a [Axis], seed: u32) -> Self {
        let observations = Observations::new(Features::new(axes));
        Search {
            evaluator,
            axes,
            random: TrialRng::new(seed, Stream::Guesses, 0),
            models: (0..evaluator.columns()).map(|column| ShareModel::new(&observations, column)).collect(),
            best: axes.iter().map(|axis| axis.start).collect(),
            next_trial: 0,
            observations,
            spent: 0,
            skipped: 0,
        }
    }

    /// Finds a good point, scoring a candidate at most `budget` times in all. After each generation, `report` gets the
    /// generation's number, how many there will be, and the best point so far.
    pub(super) fn run(
        &mut self,
        budget: u64,
        mut report: impl FnMut(u64, u64, &Point),
    ) -> Result<Point, Error> {
        let trials = (budget as f64 / SINGLE_TRIAL_BUDGET).sqrt().ceil().max(1.0) as u64;
        let generations = (budget / trials / BLOCK_SIZE).clamp(1, GENERATIONS);
        for done in 0..generations {
            let caution = 1.0 - done as f64 / generations as f64 / CAUTIOUS_FRACTION;
            let end = budget * (done + 1) / generations;
            while self.spent < end {
                let blocks = (end - self.spent).div_ceil(trials * BLOCK_SIZE).min(BLOCKS_AT_ONCE);
                let candidates = (blocks * BLOCK_SIZE).min((budget - self.spent) / trials);
                let guesses = self.guess_blocks(candidates, caution);
                let blocks = self.compile(&guesses);
                if blocks.is_empty() {
                    break;
                }
                self.play(blocks, trials)?;
            }
            self.models.par_iter_mut().for_each(|model| model.refit(&self.observations));
            self.update_best();
            if done + 1 == generations {
                self.undo_idle_changes();
                self.follow_clear_gains_in_share();
            }
            report(done + 1, generations, &self.best);
        }
        Ok(self.best.clone())
    }

    /// Returns the priors that the search has learned, against its first opponent if it tells them apart.
    pub(super) fn priors(&self) -> &Priors {
        &self.models[0].priors
    }

    /// Returns whether two points compile to the same thing.
    pub(super) fn builds_alike(&self, one: &Point, other: &Point) -> bool {
        one == other
            || self.evaluator.build(one).is_some_and(|built| Some(built) == self.evaluator.build(other))
    }

    /// Draws `count` guesses, in blocks. `caution` is the chance that a guess changes only a few `param`s.
    fn guess_blocks(&mut self, count: u64, caution: f64) -> Vec<Vec<Guess>> {
        let mut blocks = Vec::new();
        for first in (0..count).step_by(BLOCK_SIZE as usize) {
            // A few changes can be judged only beside the point that they change.
            let mut points = if caution > 0.0 { vec![self.best.clone()] } else { vec![] };
            for _ in points.len() as u64..BLOCK_SIZE.min(count - first) {
                let mut point = self.draw(caution);
                for _ in 0..RETRIES {
                    if points.contains(&point) {
                        self.mutate(&mut point);
                    }
                }
                if !points.contains(&point) {
                    points.push(point);
                }
            }
            blocks.push(points.into_iter().map(|point| self.with_fallbacks(point)).collect());
        }
        blocks
    }

    /// Returns the best point of a plausible surface.
    fn draw(&mut self, caution: f64) -> Point {
        let features = &self.observations.features;
        let normals = DVector::from_fn(features.count(), |_, _| EXPLORATION * self.random.normal());
        let surfaces =
            self.models.iter().map(|model| model.plausible(&self.observations, &normals)).collect();
        let starts = vec![self.best.clone(), random_point(self.axes, &mut self.random)];
        let mut point = Objective { features, surfaces }.maximise(starts);
        if self.random.fraction() < MUTATION_RATE {
            self.mutate(&mut point);
        }
        if self.random.fraction() < caution {
            let odds_of_change = 2 << self.random.below(2);
            for (level, &best) in point.iter_mut().zip(&self.best) {
                if self.random.below(odds_of_change) != 0 {
                    *level = best;
                }
            }
        }
        point
    }

    fn mutate(&mut self, point: &mut Point) {
        let axis = self.random.below(point.len());
        point[axis] = self.random.below(self.axes[axis].values.len());
    }

    /// Follows a point with others, in each of which about half the `param`s have moved back towards the best point.
    fn with_fallbacks(&mut self, mut point: Point) -> Guess {
        let mut guess = vec![point.clone()];
        for _ in 0..RETRIES {
            for ((level, &best), axis) in point.iter_mut().zip(&self.best).zip(self.axes) {
                if *level != best && self.random.below(2) == 0 {
                    let distance =
                        if axis.positions.is_some() { self.random.below(level.abs_diff(best)) } else { 0 };
                    *level = if *level > best { best + distance } else { best - distance };
                }
            }
            guess.push(point.clone());
        }
        guess.dedup();
        guess
    }

    /// Compiles the guesses, and returns the blocks that have at least two different candidates.
    fn compile(&mut self, guesses: &[Vec<Guess>]) -> Vec<Vec<Candidate<E::Built>>> {
        let evaluator = self.evaluator;
        let first_that_compiles = |guess: &Guess| {
            (0..guess.len()).find_map(|failures| Some((failures, evaluator.build(&guess[failures])?)))
        };
        let builds: Vec<Vec<_>> =
            guesses.par_iter().map(|block| block.par_iter().map(first_that_compiles).collect()).collect();
        let mut blocks = Vec::new();
        for (guesses, builds) in guesses.iter().zip(builds) {
            let mut block: Vec<Candidate<E::Built>> = Vec::new();
            for (guess, build) in guesses.iter().zip(builds) {
                self.skipped += build.as_ref().map_or(guess.len(), |(failures, _)| *failures) as u64;
                if let Some((failures, built)) = build
                    && block.iter().all(|present| present.built != built)
                {
                    block.push(Candidate { point: guess[failures].clone(), built });
                }
            }
            blocks.push(block);
        }
        blocks.retain(|block| block.len() > 1);
        blocks
    }

    /// Plays each block in `trials` new trials, and records the mean scores.
    fn play(&mut self, blocks: Vec<Vec<Candidate<E::Built>>>, trials: u64) -> Result<(), Error> {
        let play_block = |(index, block): (usize, &Vec<Candidate<E::Built>>)| {
            let builds: Vec<_> = block.iter().map(|candidate| &candidate.built).collect();
            let first = self.next_trial + index as u64 * trials;
            (first..first + trials)
                .into_par_iter()
                .map(|number| self.evaluator.trial(number, &builds))
                .collect()
        };
        let results: Vec<Vec<_>> =
            blocks.par_iter().enumerate().map(play_block).collect::<Result<_, Error>>()?;
        for (block, results) in blocks.into_iter().zip(results) {
            self.next_trial += trials;
            self.spent += trials * block.len() as u64;
            let observe = |(index, candidate): (usize, Candidate<E::Built>)| {
                let mean = |column: usize| Score::mean(results.iter().map(|trial| trial[index][column]));
                Observation { point: candidate.point, scores: (0..self.models.len()).map(mean).collect() }
            };
            let block = block.into_iter().enumerate().map(observe).collect();
            self.observations.add_block(block);
        }
        Ok(())
    }

    /// Moves the best point to the top of the expected surface, or as near to it as still compiles.
    fn update_best(&mut self) {
        let mut starts = vec![self.best.clone(), self.axes.iter().map(|axis| axis.start).collect()];
        starts.extend((0..BLOCK_SIZE).map(|_| random_point(self.axes, &mut self.random)));
        let objective = Objective::expected(&self.models, &self.observations.features);
        let top = objective.maximise(starts);
        if top == self.best || self.evaluator.build(&top).is_some() {
            self.best = top;
            return;
        }
        let mut best = self.best.clone();
        for (axis, &level) in top.iter().enumerate() {
            let nearer = self.approach(&best, axis, level);
            if objective.at(&nearer) > objective.at(&best) {
                best = nearer;
            }
        }
        self.best = best;
    }

    /// Moves a point along one axis to `level`, or by bisection to the nearest level that compiles.
    fn approach(&self, from: &Point, axis: usize, level: usize) -> Point {
        let mut good = from[axis];
        let mut bad = level;
        let mut tried = level;
        while tried != good {
            if self.evaluator.build(&moved(from, axis, tried)).is_some() {
                good = tried;
            } else {
                bad = tried;
            }
            let can_bisect = self.axes[axis].positions.is_some() && good.abs_diff(bad) > 1;
            tried = if can_bisect { good.midpoint(bad) } else { good };
        }
        moved(from, axis, good)
    }

    /// Gives its starting value back to each `param` whose change gains next to nothing, or does not alter the table.
    fn undo_idle_changes(&mut self) {
        let mut built = self.evaluator.build(&self.best);
        for (index, axis) in self.axes.iter().enumerate() {
            let undone = moved(&self.best, index, axis.start);
            if undone == self.best {
                continue;
            }
            let gain = standard_gain(&self.models, &self.observations.features, &undone, &self.best);
            let without = self.evaluator.build(&undone);
            if without.is_some() && (gain < LEAST_GAIN || without == built) {
                self.best = undone;
                built = without;
            }
        }
    }

    /// Changes each `param` about which the share clearly disagrees with the lead, as when a gambler has rare but huge wins.
    fn follow_clear_gains_in_share(&mut self) {
        for (index, axis) in self.axes.iter().enumerate() {
            let levels = self.observations.shares_by_level(index, axis.values.len());
            let (share, count) = levels[self.best[index]];
            // No share has a standard deviation above a half.
            let is_clear = |&(_, &(other, other_count)): &(usize, &(f64, f64))| {
                other - share > CLEAR_GAIN * 0.5 * (1.0 / count + 1.0 / other_count).sqrt()
            };
            let best = levels
                .iter()
                .enumerate()
                .filter(is_clear)
                .max_by(|(_, one), (_, other)| one.0.total_cmp(&other.0));
            let changed = best.map(|(level, _)| moved(&self.best, index, level));
            if let Some(changed) = changed.filter(|changed| self.evaluator.build(changed).is_some()) {
                self.best = changed;
            }
        }
    }
}

fn random_point(axes: &[Axis], random: &mut TrialRng) -> Point {
    axes.iter().map(|axis| random.below(axis.values.len())).collect()
}
