//! The distribution of a whole number, in memory that grows only with its distinct values.

use std::collections::BTreeMap;

use serde::Serialize;

/// How often each value occurred.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram(BTreeMap<i64, u64>);

/// How a figure varies from one match to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The 10th percentile: at least a tenth of the matches have no more.
    pub low: i64,
    /// The median.
    pub median: i64,
    /// The 90th percentile.
    pub high: i64,
}

impl Histogram {
    pub fn add(&mut self, value: i64) {
        *self.0.entry(value).or_default() += 1;
    }

    /// Adds all the values of another histogram.
    #[cfg(feature = "tournaments")]
    pub fn merge(&mut self, other: &Histogram) {
        for (&value, count) in &other.0 {
            *self.0.entry(value).or_default() += count;
        }
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// Returns the least value that is at least as large as `percent` percent of all, or `None` if there is no value.
    pub fn percentile(&self, percent: u64) -> Option<i64> {
        let count = self.count();
        let mut passed = 0;
        let (&value, _) = self.0.iter().find(|&(_, occurrences)| {
            passed += occurrences;
            100 * passed >= percent * count
        })?;
        Some(value)
    }

    pub fn spread(&self) -> Option<Spread> {
        let total: i64 = self.0.iter().map(|(&value, &count)| value * count as i64).sum();
        Some(Spread {
            mean: total as f64 / self.count() as f64,
            low: self.percentile(10)?,
            median: self.percentile(50)?,
            high: self.percentile(90)?,
        })
    }
}
