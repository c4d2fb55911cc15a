//! A program in the user's crate. It prints the CPU milliseconds of each job.

use std::hint::black_box;

use ant_lang::Brain;
use ant_lang::sim::stats::Ledger;
use ant_lang::sim::{Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Observer, Scenario, Step, World, play};
use cpu_time::ThreadTime;

/// The README's example, which is the crate's main program. The jobs use its colony.
#[allow(dead_code)]
mod readme {
    include!("../src/main.rs");
}

const GATHERER: Brain = readme::gatherer::BRAIN;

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
    let compile_rival = || GATHERER.with_params([("odds", 4)]).unwrap();
    let rival = compile_rival();
    let start = || Game::new(&world, &GATHERER, &rival, DEFAULT_SEED);
    time("That match", || play(&World::built_in(), &GATHERER, &rival, DEFAULT_SEED, MATCH_ROUNDS));
    time("With its own observer of steps", || {
        start().run_observed(MATCH_ROUNDS, black_box(&mut Failures(0)))
    });
    time("With a ledger", || Ledger::record(&mut start(), MATCH_ROUNDS));
    time("A scenario test", || {
        Scenario::on(&world)
            .red(GATHERER)
            .run_until(MATCH_ROUNDS, |game| game.outcome()[Colour::Red].food >= 20)
    });
    time("Compiling, in with_params", compile_rival);
}
