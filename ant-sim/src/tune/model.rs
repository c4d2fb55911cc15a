//! The model of the share of the points as a function of the `param`s, and how its highest point is found.
//!
//! The lead in food is far less noisy than the share, so the search's model of the share is a multiple of a model of the
//! lead. That multiple matters only between opponents, where it says which is the hardest.

use nalgebra::DVector;

use super::axis::Point;
use super::features::Features;
use super::observations::{Observations, Score};
use super::regression::{Posterior, Priors};

/// The least share that a whole world's food is worth. It lets the lead decide if every match is won or lost.
const LEAST_SHARE_FOR_LEAD: f64 = 1e-3;

/// The most times that a climb passes over all the axes.
const MAX_PASSES: usize = 8;

/// The model of the share against one opponent, or against several in turn.
pub(super) struct ShareModel {
    /// The position of this model's score among a candidate's.
    column: usize,
    pub priors: Priors,
    posterior: Posterior,
    /// The share that a unit of relative lead is worth.
    slope: f64,
    expected: Surface,
}

/// A function of the point: a weighted sum of its features, plus a constant.
#[derive(Clone)]
pub(super) struct Surface {
    weights: DVector<f64>,
    intercept: f64,
}

impl ShareModel {
    pub fn new(observations: &Observations, column: usize) -> Self {
        ShareModel::fitted(observations, column, observations.features.priors.clone(), 0)
    }

    /// Fits the model to all the observations. The priors take one step a generation, which is enough to follow them.
    pub fn refit(&mut self, observations: &Observations) {
        *self = ShareModel::fitted(observations, self.column, self.priors.clone(), 1);
    }

    fn fitted(observations: &Observations, column: usize, mut priors: Priors, steps: usize) -> Self {
        let share = |scores: &[Score]| scores[column].share;
        let lead = |scores: &[Score]| scores[column].relative_lead;
        let sums = observations.sums(&lead);
        let posterior = priors.fit(&sums, steps);
        // `max` also replaces the NaN of leads that never differ.
        let slope = (observations.sum_of_products(&share, &lead) / sums.squares).max(LEAST_SHARE_FOR_LEAD);
        let weights = slope * &posterior.mean;
        let intercept = observations.mean(&share) - weights.dot(&observations.mean_features());
        ShareModel { column, priors, posterior, slope, expected: Surface { weights, intercept } }
    }

    /// Returns a surface that the matches so far make plausible. `normals` says which, and is drawn at random.
    pub fn plausible(&self, observations: &Observations, normals: &DVector<f64>) -> Surface {
        let deviation = self.slope * self.posterior.deviation(normals);
        Surface {
            // The mean share is known far better than the weights are, so it stays.
            intercept: self.expected.intercept - deviation.dot(&observations.mean_features()),
            weights: deviation + &self.expected.weights,
        }
    }

    /// Returns the standard error of the difference in share between two points, given the difference in their features.
    fn standard_error(&self, contrast: &DVector<f64>) -> f64 {
        self.slope * self.posterior.predict(contrast).1
    }
}

/// What the search maximises: the lowest of the surfaces, each of which is for one opponent.
pub(super) struct Objective<'a> {
    pub features: &'a Features,
    pub surfaces: Vec<Surface>,
}

/// Returns by how many standard errors the models expect the objective to be higher at `to` than at `from`.
pub(super) fn standard_gain(models: &[ShareModel], features: &Features, from: &Point, to: &Point) -> f64 {
    let objective = Objective::expected(models, features);
    let contrast = features.at(to) - features.at(from);
    let error = models.iter().map(|model| model.standard_error(&contrast)).sum::<f64>() / models.len() as f64;
    (objective.at(to) - objective.at(from)) / error
}

impl<'a> Objective<'a> {
    pub fn expected(models: &[ShareModel], features: &'a Features) -> Self {
        Objective { features, surfaces: models.iter().map(|model| model.expected.clone()).collect() }
    }

    pub fn at(&self, point: &Point) -> f64 {
        self.heights(point).into_iter().fold(f64::INFINITY, f64::min)
    }

    fn heights(&self, point: &Point) -> Vec<f64> {
        let features = self.features.at(point);
        self.surfaces.iter().map(|surface| surface.intercept + surface.weights.dot(&features)).collect()
    }

    /// Climbs from each of the starts, and returns the highest point that is reached. The earliest wins a tie.
    pub fn maximise(&self, starts: Vec<Point>) -> Point {
        let tops = starts.into_iter().map(|start| self.climb(start)).map(|top| (self.at(&top), top));
        tops.reduce(|best, top| if top.0 > best.0 { top } else { best }).expect("there is a start").1
    }

    /// Moves along one axis at a time to its best level, until no such move gains.
    fn climb(&self, mut point: Point) -> Point {
        let mut heights = self.heights(&point);
        for _ in 0..MAX_PASSES {
            let before = point.clone();
            for axis in 0..point.len() {
                let along = |surface: &Surface| self.features.changes_along(axis, &point, &surface.weights);
                let changes: Vec<_> = self.surfaces.iter().map(along).collect();
                let lowest = |level: usize| {
                    let each = heights.iter().zip(&changes).map(|(height, changes)| height + changes[level]);
                    each.fold(f64::INFINITY, f64::min)
                };
                let higher = |best, level| if lowest(level) > lowest(best) { level } else { best };
                point[axis] = (0..changes[0].len()).fold(point[axis], higher);
                for (height, changes) in heights.iter_mut().zip(&changes) {
                    *height += changes[point[axis]];
                }
            }
            if point == before {
                break;
            }
        }
        point
    }
}
