//! The tuner's search beside CMA-ES, at equal budgets.
//! `docs/architecture.md#the-tuners-search` has the method.
//!
//! `cargo run --release --manifest-path ant-sim/benches/searches/Cargo.toml [BUDGET [ROUNDS]]`

mod cma_es;
mod problem;

use std::error::Error;

use ant_sim::tune::{Settings, Values, tune};

use crate::problem::Problem;

const SEEDS: u32 = 8;

/// Gives the best values that it found with a seed, and how many matches it played.
type Search = fn(&Problem, u32) -> (Values, u64);

const SEARCHES: [(&str, Search); 2] = [("ours", ours), ("CMA-ES", cma_es::search)];

fn ours(problem: &Problem, seed: u32) -> (Values, u64) {
    let Problem { source, options, opponent, budget, rounds, .. } = problem;
    let settings = Settings { budget: *budget, rounds: *rounds, seed, holdout: 1, ..Settings::default() };
    let tuned = tune(source, options, std::slice::from_ref(opponent), &settings, |_| {});
    tuned.map(|tuned| (tuned.found, tuned.matches)).expect("the program has params")
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let budget = argument(1, 400)?;
    let rounds = argument(2, 10_000)?;
    let programs: [(&str, &[(&str, i64)]); 3] = [
        ("examples/forager.ant", &[("straightness", 1), ("patience", 1)]),
        ("ant-sim/benches/searches/habits.ant", &[]),
        ("tests/fixtures/release/champion/main.ant", &[]),
    ];
    for (path, start) in programs {
        let problem = Problem::new(path, start, budget, rounds)?;
        let start = problem.judge(&problem.options.params);
        println!("{path}: {} params, {start:.1}% at the start", problem.params.len());
        for (name, search) in SEARCHES {
            let run = |seed| {
                let (values, matches) = search(&problem, seed);
                let share = problem.judge(&values);
                eprintln!("    {name}, seed {seed}: {share:.1}% after {matches} matches, with {values:?}");
                share
            };
            let shares: Vec<f64> = (1..=SEEDS).map(run).collect();
            let count = f64::from(SEEDS);
            let mean = shares.iter().sum::<f64>() / count;
            let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
            println!("  {name:<8}{mean:.1}% ± {:.1}  {shares:.1?}", (variance / count).sqrt());
        }
    }
    Ok(())
}
