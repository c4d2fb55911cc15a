//! Times `equiv`, with its path, on pairs of brains of three sizes. The baseline is one match of a small forager.
//!
//! Run it with `cargo bench -p ant-sim --bench equiv`.

#[path = "../tests/equiv/large_pairs.rs"]
mod large_pairs;

use std::fmt;

use ant_core::{Brain, StateId};
use ant_sim::equiv::{EquivVerdict, equiv};
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use divan::{Bencher, Divan};
use large_pairs::{MakePair, PAIRS};

fn main() {
    Divan::default().sample_count(50).config_with_args().main();
}

#[divan::bench]
fn baseline_match(bencher: Bencher) {
    let forager: Brain = include_str!("forager.brain").parse().unwrap();
    let world = World::built_in();
    bencher.bench(|| play(&world, &forager, &forager, DEFAULT_SEED, MATCH_ROUNDS));
}

struct Case {
    name: &'static str,
    verdict: EquivVerdict,
    make: MakePair,
    states: StateId,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.verdict, self.name, self.states)
    }
}

fn cases() -> impl Iterator<Item = Case> {
    let in_each_size =
        |(name, verdict, make)| [1_000, 10_000, 100_000].map(|states| Case { name, verdict, make, states });
    PAIRS.into_iter().flat_map(in_each_size)
}

#[divan::bench(args = cases())]
fn decide(bencher: Bencher, case: &Case) {
    // The processor would learn every branch of one small pair, so the sizes, and with them the random brains, vary.
    let mut sizes = (case.states - 9..=case.states).cycle();
    bencher
        .with_inputs(|| (case.make)(sizes.next().unwrap()))
        .bench_local_refs(|[a, b]| assert_eq!(equiv(a, b).verdict(), case.verdict));
}
