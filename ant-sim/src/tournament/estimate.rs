//! Confidence intervals for a mean over worlds.

use serde::Serialize;

/// The mean of a figure that was measured once on each world, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The lower and upper ends of the interval, or `None` with fewer than two worlds.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// Estimates a mean, with Student's t interval.
    pub(crate) fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let interval = (samples.len() > 1).then(|| {
            let variance = samples.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
            let radius = student_975(samples.len() - 1) * (variance / count).sqrt();
            [mean - radius, mean + radius]
        });
        Estimate { mean, interval }
    }

    /// Estimates the mean of shares, which lie between 0 and 1.
    pub(crate) fn of_shares(samples: &[f64]) -> Self {
        Estimate::within(samples, 0.0, 1.0)
    }

    /// Estimates the mean of a figure that lies between `least` and `most`.
    ///
    /// Ten wins on ten worlds have no variance, yet prove no certainty. So the interval always leaves room
    /// for a kind of world that a sample of this size would miss one time in twenty.
    pub(crate) fn within(samples: &[f64], least: f64, most: f64) -> Self {
        let Estimate { mean, interval } = Estimate::of(samples);
        let unseen = 1.0 - 0.05_f64.powf(1.0 / samples.len() as f64);
        let widen = |[low, high]: [f64; 2]| {
            [
                low.min(mean - unseen * (mean - least)).max(least),
                high.max(mean + unseen * (most - mean)).min(most),
            ]
        };
        Estimate { mean, interval: interval.map(widen) }
    }
}

/// Returns the 97.5th percentile of Student's t for these degrees of freedom, to within 0.001.
///
/// A library's more exact value would change the intervals that stored results give.
fn student_975(freedom: usize) -> f64 {
    const FEW: [f64; 7] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let x = 1.0 / freedom as f64;
    FEW.get(freedom - 1).copied().unwrap_or(1.95996 + x * (2.37227 + x * (2.8225 + x * 2.55585)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> Option<[f64; 2]> {
        estimate.interval.map(|ends| ends.map(|value| (value * 1000.0).round() / 1000.0))
    }

    #[test]
    fn percentiles_match_the_published_table() {
        for (freedom, published) in [(1, 12.706), (8, 2.306), (9, 2.262), (30, 2.042), (99, 1.984)] {
            assert!((student_975(freedom) - published).abs() < 0.001, "{freedom}");
        }
    }

    #[test]
    fn an_interval_is_t_standard_errors_wide() {
        assert_eq!(rounded(Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0])), Some([1.037, 4.963]));
    }

    #[test]
    fn one_world_gives_no_interval() {
        assert_eq!(Estimate::of_shares(&[0.75]), Estimate { mean: 0.75, interval: None });
    }

    #[test]
    fn a_clean_sweep_is_not_certainty() {
        assert_eq!(rounded(Estimate::of_shares(&[1.0; 10])), Some([0.741, 1.0]));
    }
}
