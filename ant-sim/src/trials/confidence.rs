//! A confidence sequence for the gain in share: an interval that stays valid however often it is read.
//!
//! The hypothesis that the true gain is at most `g` is tested with a test martingale. This is the wealth of a
//! gambler who bets on each trial that its gain will be more, at odds that are fair if the true gain is `g`.
//! By Ville's inequality, the wealth ever grows by a factor of `1 / alpha` with probability at most `alpha`. So
//! each `g` whose martingale has reached that level is rejected.
//!
//! The trials must be independent, but the four matches within one may be correlated in any way. Opponents
//! may take turns, if the interval is read only after each has had as many. A product of expected returns is
//! at most the power of their mean, so a whole cycle of opponents is no better than a fair bet.

use std::array;

use super::match_pair::MatchPair;

/// The significance level: the chance that an interval ever misses the true gain on one given side.
pub(crate) const ALPHA: f64 = 0.025;

/// How many betting fractions the martingale mixes, spread evenly between 0 and 1. The best fraction depends
/// on the gain and the noise, which are unknown.
const FRACTIONS: usize = 32;

/// The number of possible differences in points, from losing all those of a pair of matches to gaining them
/// all.
const OUTCOMES: usize = 2 * MatchPair::MAX_POINTS as usize + 1;

/// A histogram of the trials, by the new version's points minus the old version's.
#[derive(Clone, Copy, Default)]
pub(crate) struct GainHistogram([u32; OUTCOMES]);

impl GainHistogram {
    pub(crate) fn add(&mut self, old: &MatchPair, new: &MatchPair) {
        self.0[usize::from(MatchPair::MAX_POINTS + new.points() - old.points())] += 1;
    }

    /// Returns the histogram with the old and new versions exchanged.
    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Returns the lowest and highest gains that are not rejected, each at the significance level `alpha`.
    pub(crate) fn interval(&self, alpha: f64) -> [f64; 2] {
        [self.least_gain(alpha), -self.reversed().least_gain(alpha)]
    }

    /// Finds the lower end of the interval by bisection.
    fn least_gain(&self, alpha: f64) -> f64 {
        let mut rejected = -1.0;
        let mut possible = 1.0;
        for _ in 0..40 {
            let middle = f64::midpoint(rejected, possible);
            if TestMartingale::for_gain_at_most(middle).rejects(self, alpha) {
                rejected = middle;
            } else {
                possible = middle;
            }
        }
        rejected
    }
}

/// A test martingale. For each betting fraction, it holds the logarithm of the factor by which each outcome
/// multiplies the wealth.
pub(crate) struct TestMartingale([[f64; OUTCOMES]; FRACTIONS]);

impl TestMartingale {
    /// Creates the test of the hypothesis that the true gain is at most `gain`, which must be more than -1.
    pub(crate) fn for_gain_at_most(gain: f64) -> Self {
        TestMartingale(array::from_fn(|index| {
            let stake = (index as f64 + 0.5) / FRACTIONS as f64;
            let payout = |outcome: usize| outcome as f64 / f64::from(MatchPair::MAX_POINTS) / (1.0 + gain);
            array::from_fn(|outcome| (1.0 - stake + stake * payout(outcome)).ln())
        }))
    }

    /// Returns whether the trials reject the hypothesis, at the significance level `alpha`.
    pub(crate) fn rejects(&self, histogram: &GainHistogram, alpha: f64) -> bool {
        let wealth = |logs: &[f64; OUTCOMES]| {
            logs.iter().zip(histogram.0).map(|(log, count)| log * f64::from(count)).sum::<f64>().exp()
        };
        self.0.iter().map(wealth).sum::<f64>() / FRACTIONS as f64 >= 1.0 / alpha
    }
}
