//! The results of the search so far.
//!
//! The candidates of a *block* play on the same worlds with the same seeds. A world's luck is far larger than most
//! differences between candidates, so the regression sees only how each differs from the mean of its block.

use nalgebra::{DMatrix, DVector};

use super::axis::Point;
use super::features::Features;
use super::regression::Sums;

/// How a candidate did against one opponent, or against several in turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    /// The share of the points.
    pub share: f64,
    /// The lead in pieces of food.
    pub lead: f64,
    /// The lead as a fraction of all that could be scored, so that rich worlds do not outweigh poor ones.
    pub relative_lead: f64,
}

impl Score {
    pub fn mean(scores: impl ExactSizeIterator<Item = Score>) -> Score {
        let count = scores.len() as f64;
        scores.fold(Score::default(), |sum, score| Score {
            share: sum.share + score.share / count,
            lead: sum.lead + score.lead / count,
            relative_lead: sum.relative_lead + score.relative_lead / count,
        })
    }
}

pub(super) struct Observation {
    pub point: Point,
    /// One score for each opponent that the goal tells apart.
    pub scores: Vec<Score>,
}

/// A figure to regress on the features.
pub(super) type Response<'a> = &'a dyn Fn(&[Score]) -> f64;

pub(super) struct Observations {
    pub features: Features,
    blocks: Vec<Vec<Observation>>,
    gram: DMatrix<f64>,
    feature_sums: DVector<f64>,
    count: usize,
}

impl Observations {
    pub fn new(features: Features) -> Self {
        let size = features.count();
        Observations {
            features,
            blocks: vec![],
            gram: DMatrix::zeros(size, size),
            feature_sums: DVector::zeros(size),
            count: 0,
        }
    }

    pub fn add_block(&mut self, block: Vec<Observation>) {
        let rows: Vec<_> = block.iter().map(|seen| self.features.at(&seen.point)).collect();
        let sum: DVector<f64> = rows.iter().sum();
        let mean = &sum / rows.len() as f64;
        for row in rows {
            let centred = row - &mean;
            self.gram.syger(1.0, &centred, &centred, 1.0);
        }
        self.feature_sums += sum;
        self.count += block.len();
        self.blocks.push(block);
    }

    /// Returns the sums for a regression of `response` on the features.
    pub fn sums(&self, response: Response) -> Sums<'_> {
        let mut moments = DVector::zeros(self.features.count());
        for (seen, deviation) in self.blocks.iter().flatten().zip(self.deviations(response)) {
            moments.axpy(deviation, &self.features.at(&seen.point), 1.0);
        }
        Sums {
            gram: &self.gram,
            moments,
            squares: self.sum_of_products(response, response),
            degrees_of_freedom: (self.count - self.blocks.len()) as f64,
        }
    }

    /// Returns the sum of the products of two responses, each taken from the mean of its block.
    pub fn sum_of_products(&self, one: Response, other: Response) -> f64 {
        self.deviations(one).zip(self.deviations(other)).map(|(one, other)| one * other).sum()
    }

    pub fn mean(&self, response: Response) -> f64 {
        self.blocks.iter().flatten().map(|seen| response(&seen.scores)).sum::<f64>()
            / self.count.max(1) as f64
    }

    pub fn mean_features(&self) -> DVector<f64> {
        &self.feature_sums / self.count.max(1) as f64
    }

    /// Returns, for each level of an axis, the mean share of the candidates that had it, and how many those were. The
    /// share is that against the hardest opponent, corrected for the luck of each block.
    pub fn shares_by_level(&self, axis: usize, levels: usize) -> Vec<(f64, f64)> {
        let observations = || self.blocks.iter().flatten();
        let mut shares = vec![(f64::INFINITY, 0.0); levels];
        for seen in observations() {
            shares[seen.point[axis]].1 += 1.0;
        }
        for column in 0..observations().next().map_or(0, |seen| seen.scores.len()) {
            let share = |scores: &[Score]| scores[column].share;
            let mut means = vec![self.mean(&share); levels];
            for (seen, deviation) in observations().zip(self.deviations(&share)) {
                means[seen.point[axis]] += deviation / shares[seen.point[axis]].1;
            }
            for ((lowest, _), mean) in shares.iter_mut().zip(means) {
                *lowest = lowest.min(mean);
            }
        }
        shares
    }

    fn deviations(&self, response: Response) -> impl Iterator<Item = f64> {
        self.blocks.iter().flat_map(move |block| {
            // Measuring from the first makes every deviation exactly 0 if all the responses are equal.
            let first = response(&block[0].scores);
            let offset = move |seen: &Observation| response(&seen.scores) - first;
            let mean = block.iter().map(offset).sum::<f64>() / block.len() as f64;
            block.iter().map(move |seen| offset(seen) - mean)
        })
    }
}
