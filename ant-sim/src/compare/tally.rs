//! Counts trials, and says when they are enough.

use std::cmp::Reverse;

use super::comparison::{Against, ChangedMatch, CompareVerdict, Comparison, Figures};
use super::duel::Duel;
use super::evidence::{Bets, Evidence, RISK};
use crate::Colour;
use crate::tournament::Error;

/// How many of the most improved matches are kept, and how many of the most worsened.
const CHANGES_KEPT: usize = 3;

/// Both versions against one opponent, on one world with one seed. It is one sample, not four.
pub(super) struct Trial {
    pub opponent: usize,
    pub world: String,
    pub seed: u32,
    pub old: Duel,
    pub new: Duel,
}

impl Trial {
    pub(super) const MATCHES: u32 = 4;
}

pub(super) struct Tally {
    margin: f64,
    above_zero: Bets,
    above_minus_margin: Bets,
    total: Sums,
    opponents: Vec<(String, Sums)>,
    improved: Vec<ChangedMatch>,
    worsened: Vec<ChangedMatch>,
}

#[derive(Default)]
struct Sums {
    trials: u32,
    evidence: Evidence,
    /// The old version's and the new one's, as are the leads.
    shares: [f64; 2],
    leads: [f64; 2],
}

impl Tally {
    pub(super) fn new(opponents: Vec<String>, margin: f64) -> Self {
        let opponents = opponents.into_iter().map(|name| (name, Sums::default())).collect();
        Tally {
            margin,
            above_zero: Bets::on_more_than(0.0),
            above_minus_margin: Bets::on_more_than(-margin),
            total: Sums::default(),
            opponents,
            improved: vec![],
            worsened: vec![],
        }
    }

    /// The opponents must take turns in `trials`. It looks, and calls `report`, only after whole rounds of
    /// them, or else the first opponents would weigh more.
    pub(super) fn add_until_decided(
        &mut self,
        trials: impl Iterator<Item = Result<Trial, Error>>,
        mut report: impl FnMut(&Tally),
    ) -> Result<(), Error> {
        for trial in trials {
            let trial = trial?;
            self.add(&trial);
            if trial.opponent == self.opponents.len() - 1 {
                report(self);
                if self.verdict() != CompareVerdict::Undecided {
                    break;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, trial: &Trial) {
        let (name, sums) = &mut self.opponents[trial.opponent];
        sums.add(trial);
        self.total.add(trial);
        for ((colour, old), new) in Colour::ALL.into_iter().zip(trial.old.0).zip(trial.new.0) {
            let (opponent, world) = (name.clone(), trial.world.clone());
            let changed = ChangedMatch { opponent, world, seed: trial.seed, colour, old, new };
            if changed.gain() > (0, 0) {
                keep_first(&mut self.improved, changed, |kept| Reverse(kept.gain()));
            } else if changed.gain() < (0, 0) {
                keep_first(&mut self.worsened, changed, ChangedMatch::gain);
            }
        }
    }

    fn verdict(&self) -> CompareVerdict {
        let (gain, loss) = (self.total.evidence, self.total.evidence.reversed());
        if self.above_zero.have_won(&gain, RISK) {
            CompareVerdict::Better
        } else if self.above_zero.have_won(&loss, RISK) {
            CompareVerdict::Worse
        } else if [gain, loss].iter().all(|evidence| self.above_minus_margin.have_won(evidence, RISK)) {
            CompareVerdict::Same
        } else {
            CompareVerdict::Undecided
        }
    }

    pub(super) fn total(&self) -> Figures {
        self.total.figures()
    }

    pub(super) fn finish(self) -> Comparison {
        let against = |(name, sums): (String, Sums)| Against { name, figures: sums.figures() };
        Comparison {
            verdict: self.verdict(),
            margin: self.margin,
            total: self.total(),
            opponents: self.opponents.into_iter().map(against).collect(),
            changed: [self.improved, self.worsened].concat(),
        }
    }
}

fn keep_first<K: Ord>(kept: &mut Vec<ChangedMatch>, new: ChangedMatch, key: fn(&ChangedMatch) -> K) {
    kept.push(new);
    kept.sort_by_key(key);
    kept.truncate(CHANGES_KEPT);
}

impl Sums {
    fn add(&mut self, Trial { old, new, .. }: &Trial) {
        self.trials += 1;
        self.evidence.add(old, new);
        for (version, duel) in [old, new].into_iter().enumerate() {
            self.shares[version] += duel.share();
            self.leads[version] += duel.lead();
        }
    }

    fn figures(&self) -> Figures {
        let mean = |sum: f64| sum / f64::from(self.trials);
        Figures {
            matches: Trial::MATCHES * self.trials,
            old_share: mean(self.shares[0]),
            new_share: mean(self.shares[1]),
            gain: mean(self.shares[1] - self.shares[0]),
            interval: self.evidence.interval(RISK),
            old_lead: mean(self.leads[0]),
            new_lead: mean(self.leads[1]),
        }
    }
}
