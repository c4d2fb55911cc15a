//! The random numbers behind a seed.
//!
//! A seed must give the same result for ever. PCG's raw stream is promised never to change, but libraries'
//! distributions are not, so the distributions are written out here.

use std::f64::consts::TAU;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The purpose of some random numbers. Each purpose has its own stream, so a comparison never replays the
/// matches that tuning has seen.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Guesses = 0,
    Search = 1,
    Holdout = 2,
    Comparison = 3,
}

pub(crate) struct TrialRng(Pcg64Mcg);

impl TrialRng {
    /// Creates the generator of one trial. Each `number` has its own sequence, so trials can be drawn in any
    /// order and on any thread.
    pub(crate) fn new(seed: u32, stream: Stream, number: u64) -> Self {
        let key = Pcg64Mcg::seed_from_u64((stream as u64) << 32 | u64::from(seed)).next_u64();
        TrialRng(Pcg64Mcg::seed_from_u64(key ^ number))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// Returns a number from 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Returns a number from the standard normal distribution, by the Box-Muller transform.
    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.fraction()).ln()).sqrt() * (TAU * self.fraction()).cos()
    }
}
