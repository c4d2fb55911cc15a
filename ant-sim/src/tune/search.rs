//! The search: an evolution strategy in which each generation is ranked by a race.
//!
//! One match is mostly luck. So the search does not trust a winner: it moves towards the average of the
//! better candidates, in which luck cancels out, and ends with a long race between its last conclusions.

use ant_core::Param;
use rayon::prelude::*;

use super::belief::Belief;
use super::score::Score;
use crate::tournament::Error;

/// The candidates of one generation, if the budget allows.
const POPULATION: u64 = 24;

/// The fewest trials in which a full generation is raced. A budget too large for [`MAX_GENERATIONS`] of these
/// makes the races longer.
const RACE_TRIALS: u64 = 56;

const MAX_GENERATIONS: u64 = 100;

/// The final race gets one part in this many of the budget.
const FINAL_PART: u64 = 5;

/// How many of the last generations send their winner and their centre to the final race.
const FINAL_GENERATIONS: usize = 4;

/// Where candidates are built and compared.
pub(super) trait Arena: Sync {
    /// What values build. Values that build the same thing are raced once.
    type Entry: PartialEq + Send + Sync;

    /// `None` if the values do not compile.
    fn build(&self, values: &[i64]) -> Option<Self::Entry>;

    /// The scores of each entry in the same circumstances, which the number of the trial decides. Each of an
    /// entry's scores is summed over the trials, and the entry is as good as the lowest sum.
    fn trial(&self, number: u64, entries: &[&Self::Entry]) -> Result<Vec<Vec<Score>>, Error>;
}

pub(super) struct Search<'a, A: Arena> {
    arena: &'a A,
    belief: Belief,
    start: Vec<i64>,
    /// The winner and then the new centre of each generation.
    conclusions: Vec<Vec<i64>>,
    next_trial: u64,
    /// How many entries have been scored in a trial, in all.
    pub spent: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
}

struct Candidate<Entry> {
    values: Vec<i64>,
    entry: Entry,
    totals: Vec<Score>,
}

impl<Entry> Candidate<Entry> {
    fn add(&mut self, scores: &[Score]) {
        self.totals.resize(scores.len(), Score::default());
        self.totals.iter_mut().zip(scores).for_each(|(total, score)| *total += *score);
    }

    fn lowest(&self) -> Score {
        self.totals.iter().copied().min_by(Score::compare).unwrap_or_default()
    }
}

impl<'a, A: Arena> Search<'a, A> {
    /// The `param`s' own values must build.
    pub(super) fn new(arena: &'a A, params: &[Param], seed: u32) -> Self {
        let (belief, start) =
            (Belief::around(params, seed), params.iter().map(|param| param.value).collect());
        Search { arena, belief, start, conclusions: Vec::new(), next_trial: 0, spent: 0, skipped: 0 }
    }

    /// Finds good values in about `budget` trials of one entry. After each generation, `report` gets the
    /// generation's number, how many there will be, and the best guess so far.
    pub(super) fn run(
        &mut self,
        budget: u64,
        mut report: impl FnMut(u64, u64, &[i64]),
    ) -> Result<Vec<i64>, Error> {
        let evolving = budget - budget / FINAL_PART;
        let generations = (evolving / RACE_TRIALS).clamp(1, MAX_GENERATIONS);
        for done in 0..generations {
            // Long strides first, and short ones at the end, which average over more generations.
            let rate = 1.0 - 0.7 * done as f64 / generations as f64;
            let best = self.generation(evolving.saturating_sub(self.spent) / (generations - done), rate)?;
            report(done + 1, generations, &best);
        }
        let recent = self.conclusions.iter().rev().take(2 * FINAL_GENERATIONS).cloned();
        let finalists = [self.start.clone()].into_iter().chain(recent).collect();
        let mut field = Vec::new();
        self.enter(&mut field, finalists);
        self.race(&mut field, budget.saturating_sub(self.spent))?;
        Ok(field.swap_remove(0).values)
    }

    /// Returns the new centre, or the winner if the centre does not compile.
    fn generation(&mut self, budget: u64, rate: f64) -> Result<Vec<i64>, Error> {
        let size = (budget / 2).clamp(3, POPULATION) as usize;
        let last_winner = self.conclusions.iter().nth_back(1).unwrap_or(&self.start).clone();
        let mut field = Vec::new();
        self.enter(&mut field, vec![self.belief.centre(), last_winner]);
        // Guesses may repeat or fail to compile, and there may be fewer possible brains than places.
        for _ in 0..4 {
            let pairs = size.saturating_sub(field.len()).div_ceil(2);
            let guesses = (0..pairs).flat_map(|_| self.belief.guess_pair()).collect();
            self.enter(&mut field, guesses);
        }
        self.race(&mut field, budget)?;
        self.belief.learn(&field.iter().map(|candidate| &*candidate.values).collect::<Vec<_>>(), rate);

        let winner = field.swap_remove(0).values;
        let centre = Some(self.belief.centre())
            .filter(|centre| self.arena.build(centre).is_some())
            .unwrap_or(winner.clone());
        self.conclusions.extend([winner, centre.clone()]);
        Ok(centre)
    }

    fn enter(&mut self, field: &mut Vec<Candidate<A::Entry>>, mut guesses: Vec<Vec<i64>>) {
        guesses.retain(|values| field.iter().all(|entered| entered.values != *values));
        let arena = self.arena;
        let entries: Vec<_> = guesses.par_iter().map(|values| arena.build(values)).collect();
        for (values, entry) in guesses.into_iter().zip(entries) {
            match entry {
                None => self.skipped += 1,
                Some(entry) if field.iter().any(|entered| entered.entry == entry) => {}
                Some(entry) => field.push(Candidate { values, entry, totals: Vec::new() }),
            }
        }
    }

    /// Sorts the field, best first. All who are left play the same trials, and each lap drops the worse half.
    fn race(&mut self, field: &mut [Candidate<A::Entry>], budget: u64) -> Result<(), Error> {
        let (end, mut left) = (self.spent + budget, field.len());
        // The last lap has two to four runners, and a field of one needs none.
        for laps_left in (1..=field.len().ilog2()).rev() {
            let trials = (end.saturating_sub(self.spent) / u64::from(laps_left) / left as u64).max(1);
            self.lap(&mut field[..left], trials)?;
            left = left.div_ceil(2);
        }
        Ok(())
    }

    fn lap(&mut self, runners: &mut [Candidate<A::Entry>], trials: u64) -> Result<(), Error> {
        let (arena, entries) = (self.arena, runners.iter().map(|runner| &runner.entry).collect::<Vec<_>>());
        let numbers = (self.next_trial..self.next_trial + trials).into_par_iter();
        let scores = numbers.map(|number| arena.trial(number, &entries)).collect::<Result<Vec<_>, _>>()?;
        for (index, runner) in runners.iter_mut().enumerate() {
            scores.iter().for_each(|trial| runner.add(&trial[index]));
        }
        runners.sort_by(|a, b| b.lowest().compare(&a.lowest()));
        self.next_trial += trials;
        self.spent += trials * runners.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::random::{Random, Stream};

    /// Scores values by a formula, plus luck of up to `noise` either way.
    struct Formula {
        worth: fn(&[i64]) -> Option<f64>,
        noise: f64,
    }

    impl Arena for Formula {
        type Entry = Vec<i64>;

        fn build(&self, values: &[i64]) -> Option<Vec<i64>> {
            (self.worth)(values).map(|_| values.to_vec())
        }

        fn trial(&self, number: u64, entries: &[&Vec<i64>]) -> Result<Vec<Vec<Score>>, Error> {
            let mut random = Random::new(0, Stream::Search, number);
            let mut share =
                |values| (self.worth)(values).unwrap() + self.noise * (2.0 * random.fraction() - 1.0);
            Ok(entries.iter().map(|values| vec![Score { share: share(values), lead: 0.0 }]).collect())
        }
    }

    fn params(count: usize, value: i64, range: std::ops::RangeInclusive<i64>) -> Vec<Param> {
        vec![
            Param { name: "p".into(), value, range, is_bool: false, span: Default::default(), setting: None };
            count
        ]
    }

    fn bowl(values: &[i64]) -> Option<f64> {
        Some(-values.iter().map(|&it| ((it - 28) as f64 / 20.0).powi(2)).sum::<f64>())
    }

    /// The mean worth of what the search finds, over several seeds.
    fn found(formula: Formula, params: &[Param], budget: u64) -> f64 {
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
