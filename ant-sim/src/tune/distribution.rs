//! The search distribution, from which candidates are drawn: an independent normal distribution for each
//! `param`.

use std::ops::RangeInclusive;

use ant_core::Param;

use crate::trials::{Stream, TrialRng};

/// The initial standard deviation, which is also the largest, as a fraction of the range.
const MAX_STD_DEV: f64 = 0.3;

/// The learning rate of the standard deviations.
const STD_DEV_RATE: f64 = 0.6;

/// The fraction that is ignored of the change that all standard deviations have in common. Small steps win
/// more often, so otherwise one sensitive `param` would freeze all the others.
const COMMON_CHANGE_IGNORED: f64 = 0.8;

/// The widest range that is always searched on a linear scale. A wider one with no negative values gets a
/// logarithmic scale, because odds of 2 and 4 differ as much as odds of 200 and 400.
const WIDEST_LINEAR: u64 = 50;

pub(super) struct SearchDistribution {
    axes: Vec<ParamDistribution>,
    random: TrialRng,
}

/// The distribution of one `param`. `mean` and `std_dev` are on its scale, which is linear or logarithmic.
struct ParamDistribution {
    range: RangeInclusive<i64>,
    mean: f64,
    std_dev: f64,
}

impl SearchDistribution {
    pub(super) fn around(params: &[Param], seed: u32) -> Self {
        SearchDistribution {
            axes: params.iter().map(ParamDistribution::around).collect(),
            random: TrialRng::new(seed, Stream::Guesses, 0),
        }
    }

    pub(super) fn mean(&self) -> Vec<i64> {
        self.axes.iter().map(|axis| axis.value_at(axis.mean)).collect()
    }

    /// Draws two candidates on opposite sides of the mean (mirrored sampling).
    ///
    /// Some pairs change every `param`, which gives information about all of them at once. Others change only
    /// a few, which still makes progress when most changes ruin the colony.
    pub(super) fn sample_pair(&mut self) -> [Vec<i64>; 2] {
        let count = self.axes.len();
        let surely_changed = self.random.below(count);
        let odds = 1 << self.random.below(3);
        let mut step = |index| {
            let changes = index == surely_changed || self.random.below(odds) == 0;
            if changes { self.random.normal() } else { 0.0 }
        };
        let steps: Vec<f64> = (0..count).map(&mut step).collect();
        [1.0, -1.0].map(|side| {
            self.axes
                .iter()
                .zip(&steps)
                .map(|(axis, step)| axis.value_at(axis.mean + side * step * axis.std_dev))
                .collect()
        })
    }

    /// Moves the distribution towards the best third of `ranked`, which is best first. `rate` says how far
    /// the mean moves, from 0 to 1.
    pub(super) fn update(&mut self, ranked: &[&[i64]], rate: f64) {
        let elite = ranked.len().div_ceil(3);
        let weights: Vec<f64> = (1..=elite).map(|place| ((elite as f64 + 0.5) / place as f64).ln()).collect();
        let update = |(index, axis): (usize, &mut ParamDistribution)| {
            let steps: Vec<f64> =
                ranked.iter().map(|values| axis.position_of(values[index]) - axis.mean).collect();
            axis.mean += rate * weighted_mean(&steps, &weights);
            excess_distance(&steps, &weights)
        };
        let excesses: Vec<f64> = self.axes.iter_mut().enumerate().map(update).collect();
        let common = COMMON_CHANGE_IGNORED * excesses.iter().sum::<f64>() / excesses.len() as f64;
        for (axis, own) in self.axes.iter_mut().zip(excesses) {
            axis.set_std_dev(axis.std_dev * (STD_DEV_RATE * (own - common)).exp());
        }
    }
}

/// Returns the weighted mean of as many of the first values as there are weights.
fn weighted_mean(values: &[f64], weights: &[f64]) -> f64 {
    values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>()
        / weights.iter().sum::<f64>()
}

/// Returns how much further from the mean the best candidates were than the average one, from -1 to 1.
fn excess_distance(steps: &[f64], weights: &[f64]) -> f64 {
    let distances: Vec<f64> = steps.iter().map(|step| step.abs()).collect();
    let usual = distances.iter().sum::<f64>() / distances.len() as f64;
    if usual > 0.0 { (weighted_mean(&distances, weights) / usual - 1.0).min(1.0) } else { 0.0 }
}

impl ParamDistribution {
    fn around(param: &Param) -> Self {
        let mut axis = ParamDistribution { range: param.range.clone(), mean: 0.0, std_dev: 0.0 };
        axis.mean = axis.position_of(param.value);
        axis.set_std_dev(f64::INFINITY);
        axis
    }

    fn set_std_dev(&mut self, std_dev: f64) {
        self.std_dev = std_dev.min(MAX_STD_DEV * self.length()).max(self.min_std_dev());
    }

    /// Returns the smallest standard deviation, at which the neighbouring whole numbers are still drawn.
    fn min_std_dev(&self) -> f64 {
        let value = self.value_at(self.mean);
        0.4 * (self.position_of(value.saturating_add(1)) - self.position_of(value))
    }

    fn length(&self) -> f64 {
        self.position_of(*self.range.end()) - self.position_of(*self.range.start())
    }

    fn is_logarithmic(&self) -> bool {
        *self.range.start() >= 0 && self.range.end().abs_diff(*self.range.start()) > WIDEST_LINEAR
    }

    fn position_of(&self, value: i64) -> f64 {
        if self.is_logarithmic() { (value as f64).ln_1p() } else { value as f64 }
    }

    fn value_at(&self, position: f64) -> i64 {
        let value = if self.is_logarithmic() { position.exp_m1() } else { position };
        (value.round() as i64).clamp(*self.range.start(), *self.range.end())
    }
}
