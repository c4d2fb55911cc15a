//! The random numbers behind a seed.
//!
//! PCG's raw stream is promised never to change, and libraries' distributions are not, so these are ours.

use std::f64::consts::TAU;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// What numbers are for. With a stream for each, a comparison never replays what tuning has seen.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Guesses = 0,
    Search = 1,
    Holdout = 2,
    Comparison = 3,
}

pub(crate) struct Random(Pcg64Mcg);

impl Random {
    /// Each `number` has numbers of its own, so trials can be drawn in any order and on any thread.
    pub(crate) fn new(seed: u32, stream: Stream, number: u64) -> Self {
        let key = Pcg64Mcg::seed_from_u64((stream as u64) << 32 | u64::from(seed)).next_u64();
        Random(Pcg64Mcg::seed_from_u64(key ^ number))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// From 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// From the standard normal distribution, by the Box-Muller transform.
    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.fraction()).ln()).sqrt() * (TAU * self.fraction()).cos()
    }
}
