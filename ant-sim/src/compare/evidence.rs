//! An interval for the gain in share that holds however often it is looked at: a confidence sequence.
//!
//! To test whether the true gain is at most `g`, bet on each trial that its gain will be more, at odds that
//! are fair if the true gain is `g`. By Ville's inequality, a fair game ever multiplies a stake by `1 / risk`
//! with probability at most `risk`. So each `g` against which the bets have won that much is ruled out.
//!
//! The trials must be independent, but the four matches within one may be correlated in any way. Opponents
//! may take turns, if the interval is read only after whole rounds of them: a product of expected returns is
//! at most the power of their mean, so a round is no better than a fair game.

use std::array;

use super::duel::Duel;

/// The chance that an interval ever misses on one given side.
pub(crate) const RISK: f64 = 0.025;

/// The best part of one's wealth to stake depends on the gain and the noise, which are unknown. So the
/// wealth is split among this many bettors, whose parts are spread evenly between 0 and 1.
const BETTORS: usize = 32;

/// From losing all of a duel's points to gaining them all.
const OUTCOMES: usize = 2 * Duel::MOST_POINTS as usize + 1;

/// How many trials had each difference in points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evidence([u32; OUTCOMES]);

impl Evidence {
    pub(crate) fn add(&mut self, old: &Duel, new: &Duel) {
        self.0[usize::from(Duel::MOST_POINTS + new.points() - old.points())] += 1;
    }

    /// The evidence with old and new exchanged.
    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The lowest and highest gain that are not ruled out, each at this risk.
    pub(crate) fn interval(&self, risk: f64) -> [f64; 2] {
        [self.least_gain(risk), -self.reversed().least_gain(risk)]
    }

    fn least_gain(&self, risk: f64) -> f64 {
        let (mut ruled_out, mut possible) = (-1.0, 1.0);
        for _ in 0..40 {
            let middle = f64::midpoint(ruled_out, possible);
            if Bets::on_more_than(middle).have_won(self, risk) {
                ruled_out = middle;
            } else {
                possible = middle;
            }
        }
        ruled_out
    }
}

/// For each bettor, the logarithm of what each outcome multiplies its wealth by.
pub(super) struct Bets([[f64; OUTCOMES]; BETTORS]);

impl Bets {
    /// Bets that are fair if the true gain is `gain`, which must be more than -1.
    pub(super) fn on_more_than(gain: f64) -> Self {
        Bets(array::from_fn(|bettor| {
            let stake = (bettor as f64 + 0.5) / BETTORS as f64;
            let payout = |outcome: usize| outcome as f64 / f64::from(Duel::MOST_POINTS) / (1.0 + gain);
            array::from_fn(|outcome| (1.0 - stake + stake * payout(outcome)).ln())
        }))
    }

    /// Whether they have won more than luck explains, at this risk.
    pub(super) fn have_won(&self, evidence: &Evidence, risk: f64) -> bool {
        let wealth = |logs: &[f64; OUTCOMES]| {
            logs.iter().zip(evidence.0).map(|(log, count)| log * f64::from(count)).sum::<f64>().exp()
        };
        self.0.iter().map(wealth).sum::<f64>() / BETTORS as f64 >= 1.0 / risk
    }
}
