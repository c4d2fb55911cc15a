//! What the search maximises.

use std::cmp::Ordering;
use std::ops::AddAssign;

use crate::compare::duel::Duel;

/// A sum over duels. The share of points decides, and the lead in food only breaks ties: there are many in a
/// short race, and nothing else once every match is won, or lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub share: f64,
    pub lead: f64,
}

impl Score {
    /// It takes the square root of each lead, so that one rout does not outweigh several close matches.
    pub(super) fn of(duel: &Duel) -> Self {
        let root = |lead: f64| lead.abs().sqrt().copysign(lead);
        Score { share: duel.share(), lead: duel.mean(|food| root(food.lead() as f64)) }
    }

    pub(super) fn compare(&self, other: &Score) -> Ordering {
        self.share.total_cmp(&other.share).then(self.lead.total_cmp(&other.lead))
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.share += other.share;
        self.lead += other.lead;
    }
}
