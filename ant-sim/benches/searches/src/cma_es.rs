//! CMA-ES with the tuner's advantages: its scales, the lead as the score, and the same worlds for a whole generation.

use std::cell::Cell;

use ant_sim::tune::Values;
use cmaes::{CMAESOptions, DVector, Mode};

use crate::problem::Problem;

/// A guess is scored on one more world for each this many matches of the budget.
const BUDGET_FOR_A_WORLD: u32 = 800;

/// The initial standard deviation, as a fraction of each range.
const FIRST_STEP: f64 = 0.3;

/// The score that a guess loses for lying a whole range outside the ranges, or for not compiling.
const PENALTY: f64 = 100.0;

/// Runs CMA-ES with its defaults. The result is the average of its last few means, in which some luck cancels out.
pub fn search(problem: &Problem, seed: u32) -> (Values, u64) {
    let worlds = problem.budget.div_ceil(BUDGET_FOR_A_WORLD);
    let first_world = Cell::new(seed << 24);
    let objective = |point: &DVector<f64>| {
        let worlds = first_world.get()..first_world.get() + worlds;
        let outside: f64 = point.iter().map(|x| (x - x.clamp(0.0, 1.0)).powi(2)).sum();
        let brain = problem.build(&problem.values_at(point.as_slice()));
        brain.map_or(-10.0 * PENALTY, |brain| problem.mean_lead(&brain, worlds)) - PENALTY * outside
    };
    let options = CMAESOptions::new(problem.start(), FIRST_STEP).mode(Mode::Maximize).seed(seed.into());
    let mut search = options.build(objective).expect("the options are valid");
    let matches = 2 * worlds * search.parameters().lambda() as u32;
    let mut means = Vec::new();
    for _ in 0..problem.budget / matches {
        first_world.set(first_world.get() + worlds);
        let has_ended = search.next().is_some();
        means.push(search.mean().clone());
        if has_ended {
            break;
        }
    }
    let last = &means[means.len() * 3 / 4..];
    let average = last.iter().sum::<DVector<f64>>() / last.len() as f64;
    (problem.values_at(average.as_slice()), u64::from(matches) * means.len() as u64)
}
