//! The search: an evolution strategy in which each generation is ranked by successive halving.
//!
//! One match is mostly luck, so the search does not trust a single winner. It moves towards the average of
//! the better candidates, in which luck cancels out. A long final selection then chooses among the results of
//! the last generations.

use rayon::prelude::*;

use super::axis::Axis;
use super::distribution::SearchDistribution;
use super::fitness::Fitness;
use crate::tournament::Error;

/// The number of candidates in one generation, if the budget allows.
const POPULATION: u64 = 24;

/// The fewest trials that a full generation gets. A budget too large for [`MAX_GENERATIONS`] of these gives
/// each generation more trials.
const GENERATION_TRIALS: u64 = 56;

const MAX_GENERATIONS: u64 = 100;

/// The final selection gets the budget divided by this.
const FINAL_BUDGET_DIVISOR: u64 = 5;

/// How many of the last generations send their winner and their mean to the final selection.
const FINAL_GENERATIONS: usize = 4;

/// Builds candidates from their values, and scores them. The tests replace matches with a formula.
pub(super) trait Evaluator: Sync {
    /// What a list of values compiles to. Candidates that compile to the same thing are scored only once.
    type Built: PartialEq + Send + Sync;

    /// Compiles a list of values, or returns `None` if they do not compile.
    fn build(&self, values: &[i64]) -> Option<Self::Built>;

    /// Scores each candidate under the same conditions, which the number of the trial decides. A candidate
    /// may get several scores. Each is summed over the trials, and the candidate is as good as its lowest
    /// sum.
    fn trial(&self, number: u64, builds: &[&Self::Built]) -> Result<Vec<Vec<Fitness>>, Error>;
}

pub(super) struct Search<'a, E: Evaluator> {
    evaluator: &'a E,
    distribution: SearchDistribution,
    start: Vec<i64>,
    /// The winner and then the new mean of each generation so far.
    generation_results: Vec<Vec<i64>>,
    next_trial: u64,
    /// The budget used so far. Scoring one candidate in one trial counts as 1.
    pub spent: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
}

struct Candidate<Built> {
    values: Vec<i64>,
    built: Built,
    totals: Vec<Fitness>,
}

impl<Built> Candidate<Built> {
    fn add(&mut self, scores: &[Fitness]) {
        self.totals.resize(scores.len(), Fitness::default());
        for (total, score) in self.totals.iter_mut().zip(scores) {
            *total += *score;
        }
    }

    fn lowest(&self) -> Fitness {
        self.totals.iter().copied().min_by(Fitness::compare).unwrap_or_default()
    }
}

impl<'a, E: Evaluator> Search<'a, E> {
    /// Starts a search from the `param`s' own values, which must compile.
    pub(super) fn new(evaluator: &'a E, axes: &[Axis], seed: u32) -> Self {
        let distribution = SearchDistribution::around(axes, seed);
        let start = axes.iter().map(|axis| axis.start).collect();
        Search {
            evaluator,
            distribution,
            start,
            generation_results: Vec::new(),
            next_trial: 0,
            spent: 0,
            skipped: 0,
        }
    }

    /// Finds good values, scoring a candidate about `budget` times in all. After each generation, `report`
    /// gets the generation's number, how many there will be, and the best guess so far.
    pub(super) fn run(
        &mut self,
        budget: u64,
        mut report: impl FnMut(u64, u64, &[i64]),
    ) -> Result<Vec<i64>, Error> {
        let evolving = budget - budget / FINAL_BUDGET_DIVISOR;
        let generations = (evolving / GENERATION_TRIALS).clamp(1, MAX_GENERATIONS);
        for done in 0..generations {
            // The learning rate falls, so that the last generations average over more of their predecessors.
            let rate = 1.0 - 0.7 * done as f64 / generations as f64;
            let best = self.generation(evolving.saturating_sub(self.spent) / (generations - done), rate)?;
            report(done + 1, generations, &best);
        }
        let recent = self.generation_results.iter().rev().take(2 * FINAL_GENERATIONS).cloned();
        let finalists = [self.start.clone()].into_iter().chain(recent).collect();
        let mut population = Vec::new();
        self.add_candidates(&mut population, finalists);
        self.successive_halving(&mut population, budget.saturating_sub(self.spent))?;
        Ok(population.swap_remove(0).values)
    }

    /// Runs one generation. Returns the new mean, or the winner if the mean does not compile.
    fn generation(&mut self, budget: u64, rate: f64) -> Result<Vec<i64>, Error> {
        let size = (budget / 2).clamp(3, POPULATION) as usize;
        let last_winner = self.generation_results.iter().nth_back(1).unwrap_or(&self.start).clone();
        let mut population = Vec::new();
        self.add_candidates(&mut population, vec![self.distribution.mean(), last_winner]);
        // The attempts are limited, because guesses may repeat or fail to compile, and there may be fewer
        // possible brains than the population has room for.
        for _ in 0..4 {
            let pairs = size.saturating_sub(population.len()).div_ceil(2);
            let guesses = (0..pairs).flat_map(|_| self.distribution.sample_pair()).collect();
            self.add_candidates(&mut population, guesses);
        }
        self.successive_halving(&mut population, budget)?;
        let ranked: Vec<&[i64]> = population.iter().map(|candidate| &*candidate.values).collect();
        self.distribution.update(&ranked, rate);

        let winner = population.swap_remove(0).values;
        let mut mean = self.distribution.mean();
        if self.evaluator.build(&mean).is_none() {
            mean = winner.clone();
        }
        self.generation_results.extend([winner, mean.clone()]);
        Ok(mean)
    }

    /// Compiles the guesses, and adds those that are new to the population.
    fn add_candidates(&mut self, population: &mut Vec<Candidate<E::Built>>, mut guesses: Vec<Vec<i64>>) {
        guesses.retain(|values| population.iter().all(|present| present.values != *values));
        let evaluator = self.evaluator;
        let builds: Vec<_> = guesses.par_iter().map(|values| evaluator.build(values)).collect();
        for (values, built) in guesses.into_iter().zip(builds) {
            match built {
                None => self.skipped += 1,
                Some(built) if population.iter().any(|present| present.built == built) => {}
                Some(built) => population.push(Candidate { values, built, totals: Vec::new() }),
            }
        }
    }

    /// Sorts the population, best first. In each stage the remaining candidates play the same trials, and the
    /// worse half is dropped.
    fn successive_halving(
        &mut self,
        population: &mut [Candidate<E::Built>],
        budget: u64,
    ) -> Result<(), Error> {
        let end = self.spent + budget;
        let mut left = population.len();
        // The last stage has two to four candidates, and a population of one needs no stage.
        for stages_left in (1..=population.len().ilog2()).rev() {
            let trials = (end.saturating_sub(self.spent) / u64::from(stages_left) / left as u64).max(1);
            self.run_stage(&mut population[..left], trials)?;
            left = left.div_ceil(2);
        }
        Ok(())
    }

    /// Scores the candidates in `trials` new trials, and sorts them, best first.
    fn run_stage(&mut self, candidates: &mut [Candidate<E::Built>], trials: u64) -> Result<(), Error> {
        let evaluator = self.evaluator;
        let builds: Vec<_> = candidates.iter().map(|candidate| &candidate.built).collect();
        let numbers = (self.next_trial..self.next_trial + trials).into_par_iter();
        let scores = numbers.map(|number| evaluator.trial(number, &builds)).collect::<Result<Vec<_>, _>>()?;
        for (index, candidate) in candidates.iter_mut().enumerate() {
            for trial in &scores {
                candidate.add(&trial[index]);
            }
        }
        candidates.sort_by(|a, b| b.lowest().compare(&a.lowest()));
        self.next_trial += trials;
        self.spent += trials * candidates.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trials::{Stream, TrialRng};

    /// Scores values by a formula, plus luck of up to `noise` either way.
    struct Formula {
        worth: fn(&[i64]) -> Option<f64>,
        noise: f64,
    }

    impl Evaluator for Formula {
        type Built = Vec<i64>;

        fn build(&self, values: &[i64]) -> Option<Vec<i64>> {
            (self.worth)(values).map(|_| values.to_vec())
        }

        fn trial(&self, number: u64, builds: &[&Vec<i64>]) -> Result<Vec<Vec<Fitness>>, Error> {
            let mut random = TrialRng::new(0, Stream::Search, number);
            let mut share =
                |values| (self.worth)(values).unwrap() + self.noise * (2.0 * random.fraction() - 1.0);
            Ok(builds.iter().map(|values| vec![Fitness { share: share(values), lead: 0.0 }]).collect())
        }
    }

    fn params(count: usize, value: i64, range: std::ops::RangeInclusive<i64>) -> Vec<Axis> {
        vec![Axis::of_range("p", value, range); count]
    }

    fn bowl(values: &[i64]) -> Option<f64> {
        Some(-values.iter().map(|&value| ((value - 28) as f64 / 20.0).powi(2)).sum::<f64>())
    }

    /// Returns the mean worth of what the search finds, over several seeds.
    fn found(formula: Formula, params: &[Axis], budget: u64) -> f64 {
        let search = |seed| Search::new(&formula, params, seed).run(budget, |_, _, _| {}).unwrap();
        (0..8).map(|seed| (formula.worth)(&search(seed)).unwrap()).sum::<f64>() / 8.0
    }

    #[test]
    fn it_climbs_with_fifteen_params_when_luck_outweighs_any_one_of_them() {
        let worth = found(Formula { worth: bowl, noise: 3.0 }, &params(15, 8, 0..=40), 2000);
        assert!(worth > -1.5, "from -15 it reached only {worth}");
    }

    #[test]
    fn it_improves_some_params_when_any_change_to_the_others_is_ruin() {
        let worth =
            |values: &[i64]| Some(bowl(&values[4..])? - if values[..4] == [8; 4] { 0.0 } else { 30.0 });
        let worth = found(Formula { worth, noise: 2.0 }, &params(12, 8, 0..=40), 2000);
        assert!(worth > -4.0, "from -8 it reached only {worth}");
    }

    #[test]
    fn it_finds_a_small_value_in_a_wide_range() {
        let worth = |values: &[i64]| Some(-(values[0] as f64 / 6.0).ln().abs());
        let worth = found(Formula { worth, noise: 0.5 }, &params(1, 9000, 1..=16384), 1000);
        assert!(worth > -0.2, "{worth}");
    }

    #[test]
    fn it_sets_switches() {
        let worth =
            |values: &[i64]| Some((values[..4].iter().sum::<i64>() - values[4..].iter().sum::<i64>()) as f64);
        let worth = found(Formula { worth, noise: 2.0 }, &params(8, 0, 0..=1), 1000);
        assert!(worth > 3.7, "from 0 it reached only {worth} of 4");
    }

    #[test]
    fn it_finds_the_one_good_choice_among_unrelated_ones() {
        let worth =
            |values: &[i64]| Some(values.iter().zip([11, 3, 7, 5]).filter(|(a, b)| *a == b).count() as f64);
        let mut choices = params(4, 0, 0..=11);
        choices.iter_mut().for_each(|axis| axis.is_ordered = false);
        let worth = found(Formula { worth, noise: 1.0 }, &choices, 1000);
        assert!(worth > 3.5, "from 0 it reached only {worth} of 4");
    }

    #[test]
    fn it_skips_what_does_not_compile_and_keeps_to_its_budget() {
        let formula = Formula { worth: |values| (values[0] <= 20).then(|| values[0] as f64), noise: 0.0 };
        let mut search = Search::new(&formula, &params(1, 0, 0..=40), 1);
        assert_eq!(search.run(500, |_, _, _| {}).unwrap(), [20]);
        assert!(search.skipped > 0 && search.spent <= 500);
    }

    #[test]
    fn it_keeps_the_start_when_nothing_is_better() {
        let formula = Formula { worth: |_| Some(0.0), noise: 0.0 };
        let widest = params(2, 7, i64::MIN..=i64::MAX);
        assert_eq!(Search::new(&formula, &widest, 1).run(300, |_, _, _| {}).unwrap(), [7, 7]);
    }
}
