//! Bayesian linear regression, with automatic relevance determination.
//!
//! The weights are in groups, each with a normal prior whose variance is itself fitted to the data, by MacKay's rule. So
//! the weights of a `param` that does nothing shrink away, and do not add their noise to the others. The priors are in
//! units of the noise, so the unit of the response does not matter.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

/// How many weights' worth of evidence pull the variance of a group towards that of its family.
const FAMILY_PULL: f64 = 1.0;

/// How many groups' worth of evidence pull the variance of a family towards its first value.
const FIRST_PULL: f64 = 2.0;

/// The first variance of the curve of a `param`, in a program that has few.
const CURVE_VARIANCE: f64 = 0.5;

/// In a program with more `param`s than this, each is expected to matter less. Otherwise the model would explain luck by
/// them.
const FEW_PARAMS: f64 = 5.0;

/// The largest prior variance. Matches with no luck in them would otherwise make the precision matrix singular.
const MAX_VARIANCE: f64 = 1e4;

/// A kind of group. The groups of a family are expected to be about equally important.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Curve,
    ExactStart,
    Pair,
}

impl Family {
    const ALL: [Family; 3] = [Family::Curve, Family::ExactStart, Family::Pair];
}

/// The prior distribution of the weights.
#[derive(Clone)]
pub(super) struct Priors {
    /// The variance of each family before any observation.
    first_variances: [f64; 3],
    means: Vec<f64>,
    groups: Vec<Group>,
}

#[derive(Clone)]
struct Group {
    weights: Range<usize>,
    family: Family,
    /// The groups whose importance this one is expected to share. Two important `param`s are likelier to interact.
    parents: Vec<usize>,
    variance: f64,
}

/// The sums over the observations that a fit needs.
pub(super) struct Sums<'a> {
    /// The products of each two features. Only the lower triangle is read.
    pub gram: &'a DMatrix<f64>,
    /// The products of each feature with the response.
    pub moments: DVector<f64>,
    /// The squares of the response.
    pub squares: f64,
    pub degrees_of_freedom: f64,
}

/// The distribution of the weights, given the observations.
pub(super) struct Posterior {
    pub mean: DVector<f64>,
    /// The standard deviation of the noise.
    noise: f64,
    /// The inverse of the Cholesky factor of the precision matrix.
    root: DMatrix<f64>,
}

impl Priors {
    /// Creates the priors, with no weight yet, of a model of this many `param`s.
    pub fn new(params: usize) -> Self {
        let dilution = (FEW_PARAMS / params as f64).min(1.0);
        let first_variances = Family::ALL.map(|family| match family {
            Family::Curve => CURVE_VARIANCE * dilution,
            Family::ExactStart => 0.015,
            Family::Pair => 0.15 * dilution * dilution,
        });
        Priors { first_variances, means: vec![], groups: vec![] }
    }

    /// Adds an empty group, and returns its number.
    pub fn begin_group(&mut self, family: Family, parents: &[usize]) -> usize {
        let first = self.means.len();
        let variance = self.first_variances[family as usize];
        self.groups.push(Group { weights: first..first, family, parents: parents.to_vec(), variance });
        self.groups.len() - 1
    }

    /// Adds a weight to the last group.
    pub fn add_weight(&mut self, mean: f64) {
        self.means.push(mean);
        self.groups.last_mut().expect("a group has been begun").weights.end += 1;
    }

    /// Moves the variances `steps` steps towards those that explain the observations best, and returns the posterior.
    pub fn fit(&mut self, sums: &Sums, steps: usize) -> Posterior {
        let mut posterior = self.posterior(sums);
        for _ in 0..steps {
            self.update_variances(&posterior);
            posterior = self.posterior(sums);
        }
        posterior
    }

    fn posterior(&self, sums: &Sums) -> Posterior {
        let count = self.means.len();
        let of_weights = self.groups.iter().flat_map(|group| group.weights.clone().map(|_| group.variance));
        let variances = DVector::from_iterator(count, of_weights);
        let precision = sums.gram + DMatrix::from_diagonal(&variances.map(f64::recip));
        let cholesky = precision.cholesky().expect("the prior makes the precision positive definite");

        let fitted = cholesky.solve(&sums.moments);
        let unexplained = (sums.squares - fitted.dot(&sums.moments)).max(1e-9 * sums.squares);
        let noise = if sums.squares > 0.0 { (unexplained / sums.degrees_of_freedom).sqrt() } else { 1.0 };
        let prior_pull = DVector::from_fn(count, |index, _| {
            noise * scaled_mean(self.means[index], variances[index]) / variances[index]
        });

        // Each column of the inverse is 0 above the diagonal, and skipping that part saves two thirds of the work.
        let mut root = DMatrix::identity(count, count);
        for column in 0..count {
            let lower = cholesky.l_dirty().view_range(column.., column..);
            lower.solve_lower_triangular_mut(&mut root.view_range_mut(column.., column));
        }
        // If the observations are all equal, the priors' means must not make one point seem better than another.
        let is_flat = sums.squares == 0.0 && sums.degrees_of_freedom > 0.0;
        let mean = if is_flat { fitted } else { fitted + cholesky.solve(&prior_pull) };
        Posterior { mean, noise, root }
    }

    fn update_variances(&mut self, posterior: &Posterior) {
        let typical = Family::ALL.map(|family| self.typical_variance(family));
        let inherited: Vec<f64> = self.groups.iter().map(|group| self.inherited_factor(group)).collect();
        for (group, inherited) in self.groups.iter_mut().zip(inherited) {
            let mut squares = FAMILY_PULL * typical[group.family as usize] * inherited;
            // A weight counts as far as the observations, and not the prior, have determined it.
            let mut determined = FAMILY_PULL;
            for index in group.weights.clone() {
                squares += (posterior.mean[index] / posterior.noise
                    - scaled_mean(self.means[index], group.variance))
                .powi(2);
                determined += 1.0 - posterior.root.column(index).norm_squared() / group.variance;
            }
            group.variance = (squares / determined).min(MAX_VARIANCE);
        }
    }

    /// Returns the geometric mean of the factors by which the variances of a group's parents have grown.
    fn inherited_factor(&self, group: &Group) -> f64 {
        let parents = group.parents.iter().map(|&parent| &self.groups[parent]);
        let growth = parents.map(|parent| parent.variance / self.first_variances[parent.family as usize]);
        growth.product::<f64>().powf(1.0 / group.parents.len().max(1) as f64)
    }

    /// Returns the geometric mean of a family's variances, which one very important `param` does not dominate.
    fn typical_variance(&self, family: Family) -> f64 {
        let mut logarithms = FIRST_PULL * self.first_variances[family as usize].ln();
        let mut count = FIRST_PULL;
        for group in self.groups.iter().filter(|group| group.family == family) {
            logarithms += (group.variance / self.inherited_factor(group)).ln();
            count += 1.0;
        }
        (logarithms / count).exp()
    }
}

/// Returns the prior mean of a weight whose group has this variance. It fades for a `param` that seems to do little.
fn scaled_mean(mean: f64, variance: f64) -> f64 {
    mean * (variance / CURVE_VARIANCE).min(1.0).sqrt()
}

impl Posterior {
    /// Turns independent standard normal numbers into a draw from the posterior, less its mean.
    pub fn deviation(&self, normals: &DVector<f64>) -> DVector<f64> {
        self.root.tr_mul(normals) * self.noise
    }

    /// Returns the mean and the standard deviation of the weighted sum of some features.
    pub fn predict(&self, features: &DVector<f64>) -> (f64, f64) {
        (self.mean.dot(features), (&self.root * features).norm() * self.noise)
    }
}
