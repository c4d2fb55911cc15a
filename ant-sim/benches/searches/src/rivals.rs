//! The other searches. Both have the tuner's advantages: its scales, the same worlds for all who are ranked
//! together, and a final selection that the starting values may win.

use std::cell::Cell;
use std::ops::Range;

use ant_core::Brain;
use ant_sim::tune::Values;
use cmaes::{CMAESOptions, DVector, Mode};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::problem::Problem;

/// Random search draws one guess for this many matches.
const MATCHES_FOR_A_GUESS: u32 = 24;

/// CMA-ES scores a guess on this many worlds.
const WORLDS_FOR_A_GUESS: u32 = 4;

/// The initial standard deviation, which is the same as the tuner's.
const FIRST_STEP: f64 = 0.3;

/// Draws guesses uniformly from all the ranges, and chooses among them by successive halving.
pub fn random(problem: &Problem, seed: u32) -> (Values, u64) {
    let mut random = Pcg64Mcg::seed_from_u64(seed.into());
    let mut guess = || -> Vec<f64> {
        problem.params.iter().map(|_| f64::from(random.next_u32()) / f64::from(u32::MAX)).collect()
    };
    let guesses = (0..problem.budget / MATCHES_FOR_A_GUESS).map(|_| guess()).collect();
    Budget::new(problem, seed).select_best(guesses)
}

/// Runs CMA-ES with its defaults for four fifths of the budget, and then chooses among its last means and winners.
pub fn cma_es(problem: &Problem, seed: u32) -> (Values, u64) {
    let budget = Budget::new(problem, seed);
    let first_world = Cell::new(0);
    let objective = |point: &DVector<f64>| {
        let worlds = first_world.get()..first_world.get() + WORLDS_FOR_A_GUESS;
        let brain = problem.build(&problem.values_at(point.as_slice()));
        let outside: f64 = point.iter().map(|x| (x - x.clamp(0.0, 1.0)).powi(2)).sum();
        brain.map_or(-100.0, |brain| budget.score(&brain, worlds)) - outside
    };
    let options = CMAESOptions::new(problem.start(), FIRST_STEP).mode(Mode::Maximize).seed(seed.into());
    let mut search = options.build(objective).expect("the options are valid");
    let generation = 2 * WORLDS_FOR_A_GUESS * search.parameters().lambda() as u32;
    let mut finalists = Vec::new();
    while budget.matches.get() + generation <= problem.budget - problem.budget / 5 {
        first_world.set(budget.new_worlds(WORLDS_FOR_A_GUESS).start);
        let has_ended = search.next().is_some();
        finalists.extend(search.current_best_individual().map(|best| best.point.as_slice().to_vec()));
        finalists.push(search.mean().as_slice().to_vec());
        if has_ended {
            break;
        }
    }
    budget.select_best(finalists.into_iter().rev().take(8).collect())
}

/// Counts a search's matches, and hands it new worlds.
struct Budget<'a> {
    problem: &'a Problem,
    next_world: Cell<u32>,
    matches: Cell<u32>,
}

impl<'a> Budget<'a> {
    fn new(problem: &'a Problem, seed: u32) -> Self {
        Budget { problem, next_world: Cell::new(seed << 24), matches: Cell::new(0) }
    }

    fn new_worlds(&self, count: u32) -> Range<u32> {
        let first = self.next_world.replace(self.next_world.get() + count);
        first..first + count
    }

    fn score(&self, brain: &Brain, worlds: Range<u32>) -> f64 {
        self.matches.set(self.matches.get() + 2 * worlds.len() as u32);
        worlds.map(|world| self.problem.score(brain, world)).sum()
    }

    /// Spends the rest of the budget on successive halving among the start and these points.
    fn select_best(&self, points: Vec<Vec<f64>>) -> (Values, u64) {
        let mut candidates: Vec<(f64, Values, Brain)> = Vec::new();
        for point in [self.problem.start()].into_iter().chain(points) {
            let values = self.problem.values_at(&point);
            let brain =
                self.problem.build(&values).filter(|new| candidates.iter().all(|(.., old)| old != new));
            candidates.extend(brain.map(|brain| (0.0, values, brain)));
        }
        for stages_left in (1..=candidates.len().ilog2()).rev() {
            let trials = self.problem.budget.saturating_sub(self.matches.get()) / 2 / stages_left;
            let worlds = self.new_worlds((trials / candidates.len() as u32).max(1));
            for (score, _, brain) in &mut candidates {
                *score += self.score(brain, worlds.clone());
            }
            candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        (candidates.swap_remove(0).1, self.matches.get().into())
    }
}
