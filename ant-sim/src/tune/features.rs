//! The features of a point. The model of a colony's strength is a weighted sum of them.
//!
//! Most features depend on one `param`, and together they can form any gentle curve, with a steep part at either end.
//! The others are products for two `param`s, which may pay only together. Heights and prior means are in standard
//! deviations of the noise. They were chosen by searches of formulas that imitate real colonies.

use std::f64::consts::PI;

use nalgebra::DVector;

use super::axis::{Axis, Point};
use super::regression::{Family, Priors};

/// The most features for pairs of `param`s. The cost of a fit grows with the cube of the number of features.
const MAX_PAIR_FEATURES: usize = 300;

/// How many arches the shortest wave along an ordered axis has.
const MAX_ARCHES: usize = 4;

/// The width of the steep part at each end of an ordered axis, as a fraction of the axis.
const END_WIDTH: f64 = 0.07;

pub(super) struct Features {
    /// Each feature is the product of one or two factors.
    features: Vec<Vec<Factor>>,
    /// For each axis, the features that depend on it.
    by_axis: Vec<Vec<usize>>,
    pub priors: Priors,
}

/// A function of one axis.
#[derive(Clone)]
struct Factor {
    axis: usize,
    /// The value at each level.
    values: Vec<f64>,
}

impl Features {
    pub fn new(axes: &[Axis]) -> Self {
        let mut features =
            Features { features: vec![], by_axis: vec![vec![]; axes.len()], priors: Priors::new(axes.len()) };
        let curves: Vec<_> =
            axes.iter().enumerate().map(|(index, axis)| features.add_axis(index, axis)).collect();
        features.add_pairs(axes, &curves);
        features
    }

    /// Adds the features of one axis, and returns the group of its curve.
    fn add_axis(&mut self, index: usize, axis: &Axis) -> usize {
        let factor = |values| vec![Factor { axis: index, values }];
        let curve = self.priors.begin_group(Family::Curve, &[]);
        for values in trends(axis).into_iter().chain(bends(axis)) {
            self.add(factor(values), 0.0);
        }
        // Until the matches show otherwise, an extreme value is assumed to be bad, and the author's value to be good.
        for values in ends(axis) {
            self.add(factor(values), -0.2);
        }
        self.add(factor(distances_from_start(axis)), -0.8);

        // Some values are right only if they are exact, such as the number of a marker.
        if axis.values.len() > 2 {
            self.priors.begin_group(Family::ExactStart, &[]);
            self.add(factor(indicator(axis, axis.start)), 0.0);
        }
        curve
    }

    /// Adds the products of two axes' trends. Params that are declared close together are the likeliest to interact, so
    /// their pairs come first.
    fn add_pairs(&mut self, axes: &[Axis], curves: &[usize]) {
        let factors_of = |(axis, of): (usize, &Axis)| {
            trends(of).into_iter().map(|values| Factor { axis, values }).collect::<Vec<_>>()
        };
        let factors: Vec<_> = axes.iter().enumerate().map(factors_of).collect();
        let mut room = MAX_PAIR_FEATURES;
        for (first, second) in (1..axes.len()).flat_map(|gap| factors.iter().zip(&factors[gap..])) {
            let Some(left) = room.checked_sub(first.len() * second.len()) else { continue };
            room = left;
            self.priors.begin_group(Family::Pair, &[curves[first[0].axis], curves[second[0].axis]]);
            for one in first {
                for other in second {
                    self.add(vec![one.clone(), other.clone()], 0.0);
                }
            }
        }
    }

    fn add(&mut self, factors: Vec<Factor>, prior_mean: f64) {
        for factor in &factors {
            self.by_axis[factor.axis].push(self.features.len());
        }
        self.features.push(factors);
        self.priors.add_weight(prior_mean);
    }

    pub fn count(&self) -> usize {
        self.features.len()
    }

    /// Returns the value of each feature at a point.
    pub fn at(&self, point: &Point) -> DVector<f64> {
        let value = |factors: &Vec<Factor>| factors.iter().map(|factor| factor.at(point)).product();
        DVector::from_iterator(self.count(), self.features.iter().map(value))
    }

    /// Returns, for each level of one axis, how much the weighted sum changes if the point moves to that level.
    pub fn changes_along(&self, axis: usize, point: &Point, weights: &DVector<f64>) -> Vec<f64> {
        let mut changes = vec![];
        for &index in &self.by_axis[axis] {
            let (moving, weight) = match &self.features[index][..] {
                [moving, fixed] | [fixed, moving] if moving.axis == axis => {
                    (moving, weights[index] * fixed.at(point))
                }
                only => (&only[0], weights[index]),
            };
            changes.resize(moving.values.len(), 0.0);
            let now = moving.at(point);
            for (change, value) in changes.iter_mut().zip(&moving.values) {
                *change += weight * (value - now);
            }
        }
        changes
    }
}

impl Factor {
    fn at(&self, point: &Point) -> f64 {
        self.values[point[self.axis]]
    }
}

/// Returns the simplest functions of an axis: a slope if it is ordered, and otherwise an indicator of each choice.
fn trends(axis: &Axis) -> Vec<Vec<f64>> {
    match &axis.positions {
        Some(positions) => vec![positions.iter().map(|position| position - 0.5).collect()],
        None => (0..axis.values.len()).map(|level| indicator(axis, level)).collect(),
    }
}

/// Returns a function that is higher by 1 at one level. Its mean is 0, so that its products have no trend of their own.
fn indicator(axis: &Axis, chosen: usize) -> Vec<f64> {
    let count = axis.values.len();
    (0..count).map(|level| f64::from(level == chosen) - 1.0 / count as f64).collect()
}

/// Returns a parabola and then shorter and shorter waves along an ordered axis. Each is lower than the one before, so that
/// the model prefers smooth curves.
fn bends(axis: &Axis) -> Vec<Vec<f64>> {
    let Some(positions) = &axis.positions else { return vec![] };
    let bend = |arches: usize| {
        let height = 0.7 / (arches as f64).powf(2.5);
        let shape = |x: f64| if arches == 1 { 4.0 * x * (1.0 - x) } else { (PI * arches as f64 * x).sin() };
        positions.iter().map(|&position| height * shape(position)).collect()
    };
    (1..=MAX_ARCHES.min(positions.len() - 2)).map(bend).collect()
}

/// Returns a steep part for each end of an ordered axis. The low end's is higher, because odds of 1 or a count of 0 often
/// turn a behaviour off.
fn ends(axis: &Axis) -> Vec<Vec<f64>> {
    let Some(positions) = axis.positions.as_ref().filter(|positions| positions.len() > 2) else {
        return vec![];
    };
    let steep = |end: f64, height: f64| {
        positions.iter().map(|position| height * (-(position - end).abs() / END_WIDTH).exp()).collect()
    };
    vec![steep(0.0, 1.0), steep(1.0, 0.5)]
}

fn distances_from_start(axis: &Axis) -> Vec<f64> {
    let distance = |level: usize| match &axis.positions {
        Some(positions) => (positions[level] - positions[axis.start]).powi(2),
        None => f64::from(level != axis.start),
    };
    (0..axis.values.len()).map(|level| 0.1 * distance(level)).collect()
}
