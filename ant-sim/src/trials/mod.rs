//! What comparisons and tuning share: pairs of matches, the random numbers that choose them, and the statistics
//! of their results.

mod confidence;
mod match_pair;
mod random;

pub(crate) use confidence::{ALPHA, GainHistogram, TestMartingale};
pub use match_pair::Food;
pub(crate) use match_pair::MatchPair;
pub(crate) use random::{Stream, TrialRng};
