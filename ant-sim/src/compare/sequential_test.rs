//! The sequential test of one new version, which counts trials until they give a verdict.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparison::{ChangedMatch, CompareVerdict, Comparison, Figures, OpponentFigures};
use super::settings::{CompareSettings, Measure};
use super::sums::{Sums, Trial};
use crate::Colour;
use crate::tournament::kind_name;
use crate::trials::TestMartingale;

/// How many of the most improved matches are kept, and how many of the most worsened.
const CHANGES_KEPT: usize = 3;

/// The trials so far, and the tests that decide when there are enough of them.
pub(super) struct SequentialTest {
    by: Measure,
    margin: f64,
    /// The significance level of each end of an interval.
    alpha: f64,
    /// Rejects its hypothesis once the gain in share is shown to be above 0.
    above_zero: TestMartingale,
    /// Rejects its hypothesis once the gain in share is shown to be above minus the margin.
    above_minus_margin: TestMartingale,
    trials_in_a_cycle: usize,
    verdict: CompareVerdict,
    total: Sums,
    opponents: Vec<(String, Sums)>,
    kinds: BTreeMap<&'static str, Sums>,
    improved: Vec<ChangedMatch>,
    worsened: Vec<ChangedMatch>,
}

impl SequentialTest {
    pub(super) fn new(opponents: Vec<String>, settings: &CompareSettings, alpha: f64) -> Self {
        SequentialTest {
            by: settings.by,
            margin: match settings.by {
                Measure::Share => settings.margin,
                Measure::Lead => settings.lead_margin,
            },
            alpha,
            above_zero: TestMartingale::for_gain_at_most(0.0),
            above_minus_margin: TestMartingale::for_gain_at_most(-settings.margin),
            trials_in_a_cycle: settings.trials_in_a_cycle(opponents.len()),
            verdict: CompareVerdict::Undecided,
            total: Sums::default(),
            opponents: opponents.into_iter().map(|name| (name, Sums::default())).collect(),
            kinds: BTreeMap::new(),
            improved: vec![],
            worsened: vec![],
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        self.verdict != CompareVerdict::Undecided
    }

    pub(super) fn has_ended_a_cycle(&self) -> bool {
        (self.total.trials as usize).is_multiple_of(self.trials_in_a_cycle)
    }

    /// Adds a trial. The opponents and the kinds of world must take turns. The verdict is checked only after a whole cycle
    /// of them, or else the first ones would weigh more.
    pub(super) fn add(&mut self, trial: &Trial) {
        self.total.add(trial);
        self.opponents[trial.opponent].1.add(trial);
        self.kinds.entry(kind_name(&trial.world)).or_default().add(trial);
        self.keep_changes(trial);
        if self.has_ended_a_cycle() {
            self.verdict = match self.by {
                Measure::Share => self.verdict_by_share(),
                Measure::Lead => self.verdict_by_lead(),
            };
        }
    }

    fn keep_changes(&mut self, trial: &Trial) {
        for ((colour, old), new) in Colour::ALL.into_iter().zip(trial.old.0).zip(trial.new.0) {
            let changed = ChangedMatch {
                opponent: self.opponents[trial.opponent].0.clone(),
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

    fn verdict_by_share(&self) -> CompareVerdict {
        let gain = self.total.histogram;
        let loss = gain.reversed();
        if self.above_zero.rejects(&gain, self.alpha) {
            CompareVerdict::Better
        } else if self.above_zero.rejects(&loss, self.alpha) {
            CompareVerdict::Worse
        } else if [gain, loss].iter().all(|histogram| self.above_minus_margin.rejects(histogram, self.alpha))
        {
            CompareVerdict::Same
        } else {
            CompareVerdict::Undecided
        }
    }

    fn verdict_by_lead(&self) -> CompareVerdict {
        match self.total.leads.interval(self.alpha) {
            Some([low, _]) if low > 0.0 => CompareVerdict::Better,
            Some([_, high]) if high < 0.0 => CompareVerdict::Worse,
            Some([low, high]) if -self.margin < low && high < self.margin => CompareVerdict::Same,
            _ => CompareVerdict::Undecided,
        }
    }

    pub(super) fn total(&self) -> Figures {
        self.total.figures(self.alpha)
    }

    pub(super) fn finish(self) -> Comparison {
        let against =
            |(name, sums): (String, Sums)| OpponentFigures { name, figures: sums.figures(self.alpha) };
        let of_several_kinds = self.kinds.iter().filter(|_| self.kinds.len() > 1);
        Comparison {
            by_kind: of_several_kinds.map(|(&kind, sums)| (kind, sums.figures(self.alpha))).collect(),
            verdict: self.verdict,
            by: self.by,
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
