//! What the search maximises.

use std::cmp::Ordering;
use std::ops::AddAssign;

use crate::trials::MatchPair;

/// A sum over pairs of matches. The share of points decides, and the lead in food only breaks ties. Ties are
/// common after few trials, and are all that there is once every match is won or every match is lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Fitness {
    pub share: f64,
    pub lead: f64,
}

impl Fitness {
    /// Scores a pair of matches. It takes the square root of each lead, so that one very large lead does not
    /// outweigh several close matches.
    pub(super) fn of(pair: &MatchPair) -> Self {
        let root = |lead: f64| lead.abs().sqrt().copysign(lead);
        Fitness { share: pair.share(), lead: pair.mean(|food| root(food.lead() as f64)) }
    }

    pub(super) fn compare(&self, other: &Fitness) -> Ordering {
        self.share.total_cmp(&other.share).then(self.lead.total_cmp(&other.lead))
    }
}

impl AddAssign for Fitness {
    fn add_assign(&mut self, other: Fitness) {
        self.share += other.share;
        self.lead += other.lead;
    }
}
