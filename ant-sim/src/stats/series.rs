//! Samples over time, in bounded memory however long the match turns out to be.

/// The most samples in a series. They are evenly spaced, but for the last, which is of the latest round.
///
/// A match of fewer rounds has a sample for each. A longer one has at least half this many.
pub const MAX_SAMPLES: usize = 1024;

/// Evenly spaced samples. When it is full, it drops every second sample and doubles the spacing.
#[derive(Clone, Debug)]
pub struct Series<T> {
    samples: Vec<T>,
    /// The rounds between two samples.
    stride: u64,
    first_round: u32,
    /// The round of the next sample.
    due: u64,
}

impl<T: Clone> Series<T> {
    pub fn new(round: u32, first: &T) -> Self {
        Series { samples: vec![first.clone()], stride: 1, first_round: round, due: u64::from(round) + 1 }
    }

    /// Keeps the sample if one is due. It must be called for every round, in order.
    pub fn sample_if_due(&mut self, round: u32, sample: &T) {
        if u64::from(round) < self.due {
            return;
        }
        self.samples.push(sample.clone());
        if self.samples.len() == MAX_SAMPLES {
            self.samples = self.samples.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
        self.due = u64::from(self.first_round) + self.samples.len() as u64 * self.stride;
    }

    /// Returns the samples, ending with `latest`, which is the sample of `round`.
    pub fn samples_ending_with<'a>(
        &'a self,
        round: u32,
        latest: &'a T,
    ) -> impl Iterator<Item = &'a T> + Clone {
        let is_kept = u64::from(round) + self.stride == self.due;
        self.samples.iter().chain((!is_kept).then_some(latest))
    }
}
