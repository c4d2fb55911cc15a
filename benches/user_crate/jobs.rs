//! The user's program. It prints the CPU milliseconds of each job.

use std::hint::black_box;

use ant_lang::sim::stats::Ledger;
use ant_lang::sim::{Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Observer, Scenario, Step, World, play};
use ant_lang::{Brain, include_ant};
use cpu_time::ThreadTime;

const FORAGER: Brain = include_ant!("forager.ant");

struct Failures(u64);

impl Observer for Failures {
    fn stepped(&mut self, step: Step) {
        self.0 += u64::from(!step.success);
    }
}

fn time<T>(name: &str, job: impl FnOnce() -> T) {
    let clock = ThreadTime::now();
    black_box(job());
    println!("{name}={}", clock.elapsed().as_secs_f64() * 1000.0);
}

fn main() {
    let world = World::built_in();
    let start = || Game::new(&world, &FORAGER, &FORAGER, DEFAULT_SEED);
    time("A match", || play(&world, &FORAGER, &FORAGER, DEFAULT_SEED, MATCH_ROUNDS));
    time("With its own observer of steps", || {
        start().run_observed(MATCH_ROUNDS, black_box(&mut Failures(0)))
    });
    time("With a ledger", || Ledger::record(&mut start(), MATCH_ROUNDS));
    time("A scenario test of a constant", || {
        Scenario::on(&world)
            .red(FORAGER)
            .run_until(MATCH_ROUNDS, |game| game.outcome()[Colour::Red].food >= 20)
    });
    time("A scenario test of a text", || {
        Scenario::new("+r0 . . 3").red(include_str!("forager.ant")).run(5_000).assert_score(Colour::Red, 3)
    });
}
