//! A confidence sequence for the gain in lead: an interval that stays valid however often it is read.
//!
//! A lead has no useful bound, so the test martingale of the share would need far too many trials. This is the
//! sequential t-test instead (Lai's, with a normal mixture over the gain in standard deviations). It is exact for normal
//! differences, and approximate for others.

/// The precision of the mixture. The test is most sensitive to gains of about a third of a standard deviation.
const MIXTURE_PRECISION: f64 = 10.0;

/// An event that has not happened in `n` trials may still have a probability of 3 in `n`.
const IMAGINED_TRIALS: f64 = 3.0;

/// The least standard deviation that is assumed for a lead, in pieces of food.
const LEAST_SPREAD: f64 = 1.0;

/// The leads of both versions, summed over trials.
#[derive(Clone, Copy, Default)]
pub(super) struct LeadSums {
    trials: f64,
    old: Moments,
    new: Moments,
    gain: Moments,
}

#[derive(Clone, Copy, Default)]
struct Moments {
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.squares += value * value;
    }

    fn variance(self, count: f64) -> f64 {
        (self.squares / count - (self.sum / count).powi(2)).max(0.0)
    }
}

impl LeadSums {
    pub(super) fn add(&mut self, old: f64, new: f64) {
        self.trials += 1.0;
        self.old.add(old);
        self.new.add(new);
        self.gain.add(new - old);
    }

    /// Returns the mean of the old leads, of the new leads, and of their difference.
    pub(super) fn means(&self) -> [f64; 3] {
        [self.old, self.new, self.gain].map(|moments| moments.sum / self.trials)
    }

    /// Returns the interval of the true gain, each end of which has the significance level `alpha`. The first few
    /// trials cannot exclude any gain, so they give `None`.
    pub(super) fn interval(&self, alpha: f64) -> Option<[f64; 2]> {
        let weight = self.trials + MIXTURE_PRECISION;
        let level = ((2.0 * alpha).powi(2) * MIXTURE_PRECISION / weight).powf(1.0 / self.trials);
        let room = level * weight - MIXTURE_PRECISION;
        let radius = (self.variance() * weight * (1.0 - level) / room).sqrt();
        let gain = self.gain.sum / self.trials;
        (room > 0.0).then_some([gain - radius, gain + radius])
    }

    /// Returns the variance of the gain, with a few imagined trials in which the versions differ as much as two worlds
    /// do. Without those trials, a change that seldom matters would seem certain to do nothing.
    fn variance(&self) -> f64 {
        let between_worlds = self.old.variance(self.trials) + self.new.variance(self.trials);
        self.gain.variance(self.trials)
            + IMAGINED_TRIALS * between_worlds.max(LEAST_SPREAD.powi(2)) / self.trials
    }
}
