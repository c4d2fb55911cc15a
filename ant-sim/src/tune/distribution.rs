//! The search distribution, from which candidates are drawn. Each `param` has its own: a normal distribution if its
//! values are ordered, and otherwise a categorical one.

use std::ops::RangeInclusive;

use super::axis::Axis;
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

/// The learning rate of the probabilities of choices, as a fraction of that of the means.
const CHOICE_RATE: f64 = 0.5;

/// How often a choice is drawn evenly, whatever has been learned, so that an unlucky one gets another chance.
const EVEN_DRAWS: f64 = 0.3;

pub(super) struct SearchDistribution {
    axes: Vec<ParamDistribution>,
    random: TrialRng,
}

enum ParamDistribution {
    Normal(Normal),
    Categorical(Categorical),
}

/// The probability of each of a `param`'s unordered choices.
struct Categorical(Vec<f64>);

/// The distribution of an ordered `param`. `mean` and `std_dev` are on its scale, which is linear or logarithmic.
struct Normal {
    range: RangeInclusive<i64>,
    mean: f64,
    std_dev: f64,
}

impl SearchDistribution {
    pub(super) fn around(axes: &[Axis], seed: u32) -> Self {
        SearchDistribution {
            axes: axes.iter().map(ParamDistribution::around).collect(),
            random: TrialRng::new(seed, Stream::Guesses, 0),
        }
    }

    pub(super) fn mean(&self) -> Vec<i64> {
        self.axes.iter().map(ParamDistribution::centre).collect()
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
            let draw = |(axis, step): (&ParamDistribution, &f64)| match axis {
                ParamDistribution::Normal(normal) => {
                    normal.value_at(normal.mean + side * step * normal.std_dev)
                }
                ParamDistribution::Categorical(choices) if *step == 0.0 => choices.mode(),
                ParamDistribution::Categorical(choices) => choices.draw(&mut self.random),
            };
            self.axes.iter().zip(&steps).map(draw).collect()
        })
    }

    /// Moves the distribution towards the best third of `ranked`, which is best first. `rate` says how far
    /// the mean moves, from 0 to 1.
    pub(super) fn update(&mut self, ranked: &[&[i64]], rate: f64) {
        let elite = ranked.len().div_ceil(3);
        let weights: Vec<f64> = (1..=elite).map(|place| ((elite as f64 + 0.5) / place as f64).ln()).collect();
        let mut excesses = Vec::new();
        for (index, axis) in self.axes.iter_mut().enumerate() {
            let values = ranked.iter().map(|values| values[index]);
            match axis {
                ParamDistribution::Categorical(choices) => {
                    choices.update(values, &weights, CHOICE_RATE * rate)
                }
                ParamDistribution::Normal(normal) => {
                    let steps: Vec<f64> =
                        values.map(|value| normal.position_of(value) - normal.mean).collect();
                    normal.mean += rate * weighted_mean(&steps, &weights);
                    excesses.push((normal, excess_distance(&steps, &weights)));
                }
            }
        }
        let total: f64 = excesses.iter().map(|(_, excess)| excess).sum();
        let common = COMMON_CHANGE_IGNORED * total / excesses.len() as f64;
        for (normal, own) in excesses {
            normal.set_std_dev(normal.std_dev * (STD_DEV_RATE * (own - common)).exp());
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
    fn around(axis: &Axis) -> Self {
        if axis.is_ordered {
            ParamDistribution::Normal(Normal::around(axis))
        } else {
            ParamDistribution::Categorical(Categorical::around(axis))
        }
    }

    fn centre(&self) -> i64 {
        match self {
            ParamDistribution::Normal(normal) => normal.value_at(normal.mean),
            ParamDistribution::Categorical(choices) => choices.mode(),
        }
    }
}

impl Categorical {
    /// Makes the starting choice twice as likely as each of the others.
    fn around(axis: &Axis) -> Self {
        let shares = axis.range.clone().count() as f64 + 1.0;
        let probability = |choice| if choice == axis.start { 2.0 / shares } else { 1.0 / shares };
        Categorical(axis.range.clone().map(probability).collect())
    }

    fn mode(&self) -> i64 {
        let likeliest = (0..).zip(&self.0).max_by(|(_, a), (_, b)| a.total_cmp(b));
        likeliest.map_or(0, |(choice, _)| choice)
    }

    fn draw(&self, random: &mut TrialRng) -> i64 {
        if random.fraction() < EVEN_DRAWS {
            return random.below(self.0.len()) as i64;
        }
        let mut remaining = random.fraction();
        let drawn = self.0.iter().position(|probability| {
            remaining -= probability;
            remaining < 0.0
        });
        // Rounding can leave the sum of the probabilities a little below 1.
        drawn.unwrap_or(self.0.len() - 1) as i64
    }

    /// Moves a fraction `rate` of the probability to the first of the `ranked` choices, in proportion to `weights`.
    fn update(&mut self, ranked: impl Iterator<Item = i64>, weights: &[f64], rate: f64) {
        let total: f64 = weights.iter().sum();
        for probability in &mut self.0 {
            *probability *= 1.0 - rate;
        }
        for (choice, weight) in ranked.zip(weights) {
            self.0[choice as usize] += rate * weight / total;
        }
    }
}

impl Normal {
    fn around(axis: &Axis) -> Self {
        let mut normal = Normal { range: axis.range.clone(), mean: 0.0, std_dev: 0.0 };
        normal.mean = normal.position_of(axis.start);
        normal.set_std_dev(f64::INFINITY);
        normal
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
