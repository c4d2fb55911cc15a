//! What tuning found, and whether it holds on unseen worlds.

use serde::Serialize;

use super::settings::Values;
use crate::compare::duel::Duel;
use crate::compare::evidence::{Evidence, RISK};
use crate::tournament::Estimate;

/// The result of [`tune`](super::tune).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The best values: of the searched `param`s, and of any other that the options set.
    pub values: Values,
    /// The same `param`s at the start.
    pub start: Values,
    /// How many matches the search played.
    pub matches: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
    /// The share of the points, from 0 to 1, on the unseen worlds.
    pub share: Change,
    /// For [`Goal::Worst`](super::Goal::Worst), the lowest share against any one opponent, who need not be
    /// the same before and after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_share: Option<Change>,
    /// Its own food less the opponent's, in a match on the unseen worlds.
    pub lead: Change,
    /// Its own food, in a match on the unseen worlds.
    pub food: Change,
}

/// What the unseen worlds say of the best values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// They are the starting values.
    Unchanged,
    /// They take a larger share than the start.
    Better,
    /// They take the same share, as when every match is won, with a larger lead in food.
    LargerLead,
    /// They take a smaller share, or the same with a smaller lead.
    Worse,
    /// The difference is within luck.
    Unclear,
}

impl Tuned {
    /// The share that was tuned for decides. The lead in food counts only if that share has not moved.
    pub fn verdict(&self) -> Verdict {
        let share = self.worst_share.unwrap_or(self.share).gain;
        match (share.interval, self.lead.gain.interval.filter(|_| share.mean == 0.0)) {
            _ if self.values == self.start => Verdict::Unchanged,
            (Some([low, _]), _) if low > 0.0 => Verdict::Better,
            (Some([_, high]), _) | (_, Some([_, high])) if high < 0.0 => Verdict::Worse,
            (_, Some([low, _])) if low > 0.0 => Verdict::LargerLead,
            _ => Verdict::Unclear,
        }
    }
}

/// A figure before and after tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The mean with the starting values.
    pub before: f64,
    /// The mean with the best values.
    pub after: f64,
    /// The difference, world by world.
    pub gain: Estimate,
}

/// The duels on one unseen world, one for each opponent who played there.
pub(super) struct Unseen {
    pub before: Vec<Duel>,
    pub after: Vec<Duel>,
}

impl Change {
    pub(super) fn of(worlds: &[Unseen], figure: fn(&Duel) -> f64) -> Self {
        let mean = |duels: &[Duel]| duels.iter().map(figure).sum::<f64>() / duels.len() as f64;
        let estimate =
            |each: &dyn Fn(&Unseen) -> f64| Estimate::of(&worlds.iter().map(each).collect::<Vec<_>>());
        Change {
            before: estimate(&|world| mean(&world.before)).mean,
            after: estimate(&|world| mean(&world.after)).mean,
            gain: estimate(&|world| mean(&world.after) - mean(&world.before)),
        }
    }

    /// Who seems the worst opponent is partly luck. So the interval is built from that of every opponent
    /// before with every opponent after, and each end divides its risk among the opponents.
    pub(super) fn of_worst_share(worlds: &[Unseen]) -> Self {
        let opponents = || 0..worlds[0].before.len();
        let worst = |duels: fn(&Unseen) -> &[Duel]| {
            let total = |opponent: usize| worlds.iter().map(|world| duels(world)[opponent].share()).sum();
            opponents().map(total).fold(f64::MAX, f64::min) / worlds.len() as f64
        };
        let interval = |before: usize, after: usize| {
            let mut evidence = Evidence::default();
            worlds.iter().for_each(|world| evidence.add(&world.before[before], &world.after[after]));
            evidence.interval(RISK / opponents().len() as f64)
        };
        let low_against = |after| opponents().map(|before| interval(before, after)[0]).fold(-1.0, f64::max);
        let high_against = |before| opponents().map(|after| interval(before, after)[1]).fold(1.0, f64::min);
        let low = opponents().map(low_against).fold(1.0, f64::min);
        let high = opponents().map(high_against).fold(-1.0, f64::max);
        let (before, after) = (worst(|world| &world.before), worst(|world| &world.after));
        Change { before, after, gain: Estimate { mean: after - before, interval: Some([low, high]) } }
    }
}
