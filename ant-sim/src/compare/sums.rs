//! The sums over trials from which the figures of a comparison are computed.

use super::comparison::Figures;
use super::lead_sums::LeadSums;
use crate::trials::{GainHistogram, MatchPair};

/// Both versions against one opponent, on one world with one seed. It is one sample, not four.
pub(super) struct Trial {
    pub opponent: usize,
    pub world: String,
    pub seed: u32,
    pub old: MatchPair,
    pub new: MatchPair,
}

impl Trial {
    pub(super) const MATCHES: u32 = 4;
}

#[derive(Default)]
pub(super) struct Sums {
    pub trials: u32,
    old_shares: f64,
    new_shares: f64,
    pub histogram: GainHistogram,
    pub leads: LeadSums,
}

impl Sums {
    pub(super) fn add(&mut self, Trial { old, new, .. }: &Trial) {
        self.trials += 1;
        self.old_shares += old.share();
        self.new_shares += new.share();
        self.histogram.add(old, new);
        self.leads.add(old.lead(), new.lead());
    }

    /// Returns the figures so far. Each end of each interval has the significance level `alpha`.
    pub(super) fn figures(&self, alpha: f64) -> Figures {
        let mean = |sum: f64| sum / f64::from(self.trials);
        let [old_lead, new_lead, lead_gain] = self.leads.means();
        Figures {
            matches: Trial::MATCHES * self.trials,
            old_share: mean(self.old_shares),
            new_share: mean(self.new_shares),
            gain: mean(self.new_shares - self.old_shares),
            interval: self.histogram.interval(alpha),
            old_lead,
            new_lead,
            lead_gain,
            lead_interval: self.leads.interval(alpha),
        }
    }
}
