//! The sequential test, which counts trials until they give a verdict.

use std::cmp::Reverse;

use super::comparison::{ChangedMatch, CompareVerdict, Comparison, Figures, OpponentFigures};
use crate::Colour;
use crate::tournament::Error;
use crate::trials::{ALPHA, GainHistogram, MatchPair, TestMartingale};

/// How many of the most improved matches are kept, and how many of the most worsened.
const CHANGES_KEPT: usize = 3;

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

/// The trials so far, and the tests that decide when there are enough of them.
pub(super) struct SequentialTest {
    margin: f64,
    /// Rejects its hypothesis once the gain is shown to be above 0.
    above_zero: TestMartingale,
    /// Rejects its hypothesis once the gain is shown to be above minus the margin.
    above_minus_margin: TestMartingale,
    total: Sums,
    opponents: Vec<(String, Sums)>,
    improved: Vec<ChangedMatch>,
    worsened: Vec<ChangedMatch>,
}

#[derive(Default)]
struct Sums {
    trials: u32,
    histogram: GainHistogram,
    /// The sums of the old version's shares and of the new version's.
    shares: [f64; 2],
    /// The sums of the old version's leads and of the new version's.
    leads: [f64; 2],
}

impl SequentialTest {
    pub(super) fn new(opponents: Vec<String>, margin: f64) -> Self {
        let opponents = opponents.into_iter().map(|name| (name, Sums::default())).collect();
        SequentialTest {
            margin,
            above_zero: TestMartingale::for_gain_at_most(0.0),
            above_minus_margin: TestMartingale::for_gain_at_most(-margin),
            total: Sums::default(),
            opponents,
            improved: vec![],
            worsened: vec![],
        }
    }

    /// Adds trials until there is a verdict. The opponents must take turns in `trials`. The verdict is
    /// checked, and `report` is called, only after the last opponent's turn, or else the first ones would
    /// weigh more.
    pub(super) fn add_until_decided(
        &mut self,
        trials: impl Iterator<Item = Result<Trial, Error>>,
        mut report: impl FnMut(&SequentialTest),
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
            let changed = ChangedMatch {
                opponent: name.clone(),
                world: trial.world.clone(),
                seed: trial.seed,
                colour,
                old,
                new,
            };
            if changed.gain() > (0, 0) {
                keep_first(&mut self.improved, changed, |kept| Reverse(kept.gain()));
            } else if changed.gain() < (0, 0) {
                keep_first(&mut self.worsened, changed, ChangedMatch::gain);
            }
        }
    }

    fn verdict(&self) -> CompareVerdict {
        let gain = self.total.histogram;
        let loss = gain.reversed();
        if self.above_zero.rejects(&gain, ALPHA) {
            CompareVerdict::Better
        } else if self.above_zero.rejects(&loss, ALPHA) {
            CompareVerdict::Worse
        } else if [gain, loss].iter().all(|histogram| self.above_minus_margin.rejects(histogram, ALPHA)) {
            CompareVerdict::Same
        } else {
            CompareVerdict::Undecided
        }
    }

    pub(super) fn total(&self) -> Figures {
        self.total.figures()
    }

    pub(super) fn finish(self) -> Comparison {
        let against = |(name, sums): (String, Sums)| OpponentFigures { name, figures: sums.figures() };
        Comparison {
            verdict: self.verdict(),
            margin: self.margin,
            total: self.total(),
            opponents: self.opponents.into_iter().map(against).collect(),
            changed: [self.improved, self.worsened].concat(),
        }
    }
}

/// Adds a match to a list, and keeps the [`CHANGES_KEPT`] with the lowest keys.
fn keep_first<K: Ord>(kept: &mut Vec<ChangedMatch>, new: ChangedMatch, key: fn(&ChangedMatch) -> K) {
    kept.push(new);
    kept.sort_by_key(key);
    kept.truncate(CHANGES_KEPT);
}

impl Sums {
    fn add(&mut self, Trial { old, new, .. }: &Trial) {
        self.trials += 1;
        self.histogram.add(old, new);
        for (version, pair) in [old, new].into_iter().enumerate() {
            self.shares[version] += pair.share();
            self.leads[version] += pair.lead();
        }
    }

    fn figures(&self) -> Figures {
        let mean = |sum: f64| sum / f64::from(self.trials);
        Figures {
            matches: Trial::MATCHES * self.trials,
            old_share: mean(self.shares[0]),
            new_share: mean(self.shares[1]),
            gain: mean(self.shares[1] - self.shares[0]),
            interval: self.histogram.interval(ALPHA),
            old_lead: mean(self.leads[0]),
            new_lead: mean(self.leads[1]),
        }
    }
}
