//! What tuning found, and whether it holds on unseen worlds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::effects::Effect;
use super::settings::Values;
use crate::tournament::Estimate;
use crate::trials::{ALPHA, GainHistogram, MatchPair};

/// The result of [`tune`](super::tune).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The values to use: those that were [found](Self::found), or the starting values if the others measured
    /// [worse](Verdict::Worse). It has the searched `param`s, and any others that the options set.
    pub values: Values,
    /// The best values of the search, which the figures below compare with the start.
    pub found: Values,
    /// The values at the start.
    pub start: Values,
    /// How many matches the search played.
    pub matches: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
    /// How much each searched `param` matters, the most first.
    pub effects: Vec<Effect>,
    /// The share of the points, from 0 to 1, on the unseen worlds.
    pub share: BeforeAndAfter,
    /// The share on each [kind of world](crate::WorldKind::name). It is empty unless there were several kinds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_kind: BTreeMap<&'static str, BeforeAndAfter>,
    /// For [`Goal::Worst`](super::Goal::Worst), the lowest share against any one opponent, who need not be
    /// the same before and after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_share: Option<BeforeAndAfter>,
    /// The mean lead in food over the opponent, on the unseen worlds.
    pub lead: BeforeAndAfter,
    /// The mean food on the colony's own hill, on the unseen worlds.
    pub food: BeforeAndAfter,
}

/// What the unseen worlds say of the values that were [found](Tuned::found).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The values are the starting ones.
    Unchanged,
    /// The values take a larger share than the starting ones.
    Better,
    /// The values take the same share, as when every match is won, but have a larger lead in food.
    LargerLead,
    /// The values took a smaller share, or an equal share with a smaller lead, even if only by luck.
    Worse,
    /// The values did no worse, but their gain could be luck.
    Unclear,
}

/// A mean gain below this is a rounding error: shares such as thirds do not add up exactly.
const ROUNDING: f64 = 1e-12;

impl Tuned {
    /// Judges the values that were found.
    ///
    /// The first figure that has changed decides: the worst opponent's share if that was the goal, then the
    /// share, then the lead in food. Any fall is [`Verdict::Worse`], but a rise must be more than luck.
    pub fn verdict(&self) -> Verdict {
        if self.found == self.start {
            return Verdict::Unchanged;
        }
        let has_moved = |change: &BeforeAndAfter| change.gain.mean.abs() > ROUNDING;
        let (gain, if_proven) = match self.worst_share.into_iter().chain([self.share]).find(has_moved) {
            Some(share) => (share.gain, Verdict::Better),
            None => (self.lead.gain, Verdict::LargerLead),
        };
        if gain.mean < -ROUNDING {
            Verdict::Worse
        } else if gain.interval.is_some_and(|[low, _]| low > 0.0) {
            if_proven
        } else {
            Verdict::Unclear
        }
    }
}

/// A figure before and after tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BeforeAndAfter {
    /// The mean with the starting values.
    pub before: f64,
    /// The mean with the values that were found.
    pub after: f64,
    /// The difference, world by world.
    pub gain: Estimate,
}

/// The results on one unseen world, with a pair of matches for each opponent that played there.
#[derive(Clone)]
pub(super) struct HoldoutTrial {
    pub kind: &'static str,
    pub before: Vec<MatchPair>,
    pub after: Vec<MatchPair>,
}

impl BeforeAndAfter {
    pub(super) fn of(worlds: &[HoldoutTrial], figure: fn(&MatchPair) -> f64) -> Self {
        BeforeAndAfter::estimated(worlds, figure, Estimate::of)
    }

    /// Compares the shares. A few worlds often show equal gains, which must not give an interval of no width.
    pub(super) fn of_share(worlds: &[HoldoutTrial]) -> Self {
        BeforeAndAfter::estimated(worlds, MatchPair::share, |gains| Estimate::within(gains, -1.0, 1.0))
    }

    pub(super) fn of_share_by_kind(worlds: &[HoldoutTrial]) -> BTreeMap<&'static str, Self> {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for world in worlds {
            by_kind.entry(world.kind).or_default().push(world.clone());
        }
        if by_kind.len() == 1 {
            by_kind.clear();
        }
        by_kind.into_iter().map(|(kind, worlds)| (kind, BeforeAndAfter::of_share(&worlds))).collect()
    }

    fn estimated(
        worlds: &[HoldoutTrial],
        figure: fn(&MatchPair) -> f64,
        estimate: fn(&[f64]) -> Estimate,
    ) -> Self {
        let mean = |match_pairs: &[MatchPair]| {
            match_pairs.iter().map(figure).sum::<f64>() / match_pairs.len() as f64
        };
        let samples = |each: &dyn Fn(&HoldoutTrial) -> f64| worlds.iter().map(each).collect::<Vec<_>>();
        BeforeAndAfter {
            before: Estimate::of(&samples(&|world| mean(&world.before))).mean,
            after: Estimate::of(&samples(&|world| mean(&world.after))).mean,
            gain: estimate(&samples(&|world| mean(&world.after) - mean(&world.before))),
        }
    }

    /// Compares the lowest shares against any one opponent.
    ///
    /// Which opponent seems the worst is partly luck. So the interval combines those of every opponent before
    /// with every opponent after, and each end divides its significance level among the opponents
    /// (Bonferroni).
    pub(super) fn of_worst_share(worlds: &[HoldoutTrial]) -> Self {
        let opponents = || 0..worlds[0].before.len();
        let worst = |match_pairs: fn(&HoldoutTrial) -> &[MatchPair]| {
            let total =
                |opponent: usize| worlds.iter().map(|world| match_pairs(world)[opponent].share()).sum();
            opponents().map(total).fold(f64::MAX, f64::min) / worlds.len() as f64
        };
        let interval = |before: usize, after: usize| {
            let mut histogram = GainHistogram::default();
            for world in worlds {
                histogram.add(&world.before[before], &world.after[after]);
            }
            histogram.interval(ALPHA / opponents().len() as f64)
        };
        let low_against = |after| opponents().map(|before| interval(before, after)[0]).fold(-1.0, f64::max);
        let high_against = |before| opponents().map(|after| interval(before, after)[1]).fold(1.0, f64::min);
        let low = opponents().map(low_against).fold(1.0, f64::min);
        let high = opponents().map(high_against).fold(-1.0, f64::max);
        let before = worst(|world| &world.before);
        let after = worst(|world| &world.after);
        BeforeAndAfter { before, after, gain: Estimate { mean: after - before, interval: Some([low, high]) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the verdict on these gains, each of which is known to within 0.1.
    fn verdict(worst_share: Option<f64>, share: f64, lead: f64) -> Verdict {
        let change = |mean: f64| {
            let gain = Estimate { mean, interval: Some([mean - 0.1, mean + 0.1]) };
            BeforeAndAfter { before: 0.5, after: 0.5 + mean, gain }
        };
        let tuned = Tuned {
            values: Values::new(),
            found: [("odds".to_owned(), 2)].into(),
            start: [("odds".to_owned(), 1)].into(),
            matches: 0,
            skipped: 0,
            effects: vec![],
            by_kind: BTreeMap::new(),
            share: change(share),
            worst_share: worst_share.map(change),
            lead: change(lead),
            food: change(0.0),
        };
        tuned.verdict()
    }

    #[test]
    fn any_fall_in_the_first_figure_that_moved_is_worse() {
        assert_eq!(verdict(None, -0.01, 9.0), Verdict::Worse);
        assert_eq!(verdict(None, 0.0, -0.01), Verdict::Worse);
        assert_eq!(verdict(Some(-0.01), 0.3, 9.0), Verdict::Worse);
        assert_eq!(verdict(Some(0.0), -0.01, 9.0), Verdict::Worse);
        assert_eq!(verdict(Some(0.0), 1e-17, -0.01), Verdict::Worse);
    }

    #[test]
    fn a_rise_must_be_more_than_luck() {
        assert_eq!(verdict(None, 0.01, -9.0), Verdict::Unclear);
        assert_eq!(verdict(None, 0.2, -9.0), Verdict::Better);
        assert_eq!(verdict(Some(0.2), -0.2, -9.0), Verdict::Better);
        assert_eq!(verdict(Some(0.0), -1e-17, 9.0), Verdict::LargerLead);
    }
}
