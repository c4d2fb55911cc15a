//! Where the search thinks that good values lie: a bell curve for each `param`.

use std::ops::RangeInclusive;

use ant_core::Param;

use crate::compare::random::{Random, Stream};

/// The first spread, and the widest, as a part of the range.
const FULL_SPREAD: f64 = 0.3;

/// How fast a spread follows the evidence.
const SPREAD_RATE: f64 = 0.6;

/// How much is ignored of the change that all spreads have in common. Timid guesses win more races, so
/// otherwise one touchy `param` would freeze all the others.
const COMMON_CHANGE_IGNORED: f64 = 0.8;

/// A range wider than this that has no negative values is searched by ratio: odds of 2 and 4 differ as much
/// as odds of 200 and 400.
const WIDEST_LINEAR: u64 = 50;

pub(super) struct Belief {
    axes: Vec<Axis>,
    random: Random,
}

/// The curve of one `param`. `centre` and `spread` are on its scale, which is linear or logarithmic.
struct Axis {
    range: RangeInclusive<i64>,
    centre: f64,
    spread: f64,
}

impl Belief {
    pub(super) fn around(params: &[Param], seed: u32) -> Self {
        Belief {
            axes: params.iter().map(Axis::around).collect(),
            random: Random::new(seed, Stream::Guesses, 0),
        }
    }

    pub(super) fn centre(&self) -> Vec<i64> {
        self.axes.iter().map(|axis| axis.value_at(axis.centre)).collect()
    }

    /// Two guesses on opposite sides of the centre.
    ///
    /// Some pairs change every `param`, which learns about all of them at once. Others change a few, which
    /// still gets somewhere when most changes wreck the colony.
    pub(super) fn guess_pair(&mut self) -> [Vec<i64>; 2] {
        let count = self.axes.len();
        let (surely_changed, odds) = (self.random.below(count), 1 << self.random.below(3));
        let mut step = |index| {
            let changes = index == surely_changed || self.random.below(odds) == 0;
            if changes { self.random.normal() } else { 0.0 }
        };
        let steps: Vec<f64> = (0..count).map(&mut step).collect();
        [1.0, -1.0].map(|side| {
            self.axes
                .iter()
                .zip(&steps)
                .map(|(axis, step)| axis.value_at(axis.centre + side * step * axis.spread))
                .collect()
        })
    }

    /// Moves towards the best of `ranked`, which is best first. `rate` is how far, from 0 to 1.
    pub(super) fn learn(&mut self, ranked: &[&[i64]], rate: f64) {
        let elite = ranked.len().div_ceil(3);
        let weights: Vec<f64> = (1..=elite).map(|place| ((elite as f64 + 0.5) / place as f64).ln()).collect();
        let learn = |(index, axis): (usize, &mut Axis)| {
            let steps: Vec<f64> =
                ranked.iter().map(|values| axis.position_of(values[index]) - axis.centre).collect();
            axis.centre += rate * weighted_mean(&steps, &weights);
            excess_distance(&steps, &weights)
        };
        let excesses: Vec<f64> = self.axes.iter_mut().enumerate().map(learn).collect();
        let common = COMMON_CHANGE_IGNORED * excesses.iter().sum::<f64>() / excesses.len() as f64;
        for (axis, own) in self.axes.iter_mut().zip(excesses) {
            axis.set_spread(axis.spread * (SPREAD_RATE * (own - common)).exp());
        }
    }
}

/// Of as many of the first values as there are weights.
fn weighted_mean(values: &[f64], weights: &[f64]) -> f64 {
    values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>()
        / weights.iter().sum::<f64>()
}

/// How much further the best guesses strayed than the average one, from -1 to 1.
fn excess_distance(steps: &[f64], weights: &[f64]) -> f64 {
    let distances: Vec<f64> = steps.iter().map(|step| step.abs()).collect();
    let usual = distances.iter().sum::<f64>() / distances.len() as f64;
    if usual > 0.0 { (weighted_mean(&distances, weights) / usual - 1.0).min(1.0) } else { 0.0 }
}

impl Axis {
    fn around(param: &Param) -> Self {
        let mut axis = Axis { range: param.range.clone(), centre: 0.0, spread: 0.0 };
        axis.centre = axis.position_of(param.value);
        axis.set_spread(f64::INFINITY);
        axis
    }

    fn set_spread(&mut self, spread: f64) {
        self.spread = spread.min(FULL_SPREAD * self.length()).max(self.least_spread());
    }

    /// Enough that the neighbouring whole numbers still come up.
    fn least_spread(&self) -> f64 {
        let value = self.value_at(self.centre);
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
