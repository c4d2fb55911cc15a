//! What a comparison found.

use std::collections::BTreeMap;

use serde::Serialize;

use super::settings::Measure;
use crate::Colour;
use crate::trials::Food;

/// The result of [`compare`](super::compare).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Whether the new version is better than the old.
    pub verdict: CompareVerdict,
    /// The figure that decided the verdict.
    pub by: Measure,
    /// The difference in that figure that was too small to matter.
    pub margin: f64,
    /// The figures against the whole field, in which every opponent weighs the same.
    #[serde(flatten)]
    pub total: Figures,
    /// The figures against each opponent, in the order given.
    pub opponents: Vec<OpponentFigures>,
    /// The figures on each [kind of world](crate::WorldKind::name). It is empty unless there were several kinds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_kind: BTreeMap<&'static str, Figures>,
    /// The three matches that improved most, best first, and then the three that worsened most, worst first.
    /// Points decide, and then the lead in food.
    pub changed: Vec<ChangedMatch>,
}

/// How the new version compares with the old version, by the [figure that decides](Measure).
///
/// Equal versions are called better or worse at most one time in twenty. Versions that differ by the margin
/// or more are called the same at most one time in forty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CompareVerdict {
    /// The new figure is larger, though perhaps by less than the margin.
    Better,
    /// The new figure is smaller, though perhaps by less than the margin.
    Worse,
    /// There is no difference as large as the margin.
    Same,
    /// The budget ran out first.
    Undecided,
}

/// How both versions did in the same matches. Shares are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The number of matches, for both versions together.
    pub matches: u32,
    /// The old version's share of the points.
    pub old_share: f64,
    /// The new version's share of the points.
    pub new_share: f64,
    /// The new share minus the old. A comparison stops sooner when it is lucky, so this tends to overstate
    /// the difference.
    pub gain: f64,
    /// The 95% confidence interval of the true gain, which allows for stopping early.
    pub interval: [f64; 2],
    /// The old version's mean lead in food over its opponent.
    pub old_lead: f64,
    /// The new version's mean lead in food over its opponent.
    pub new_lead: f64,
    /// The new lead minus the old.
    pub lead_gain: f64,
    /// The 95% confidence interval of the true gain in lead, or `None` if there are too few trials.
    pub lead_interval: Option<[f64; 2]>,
}

/// The figures against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpponentFigures {
    /// The opponent's name.
    pub name: String,
    /// How both versions did against this opponent.
    #[serde(flatten)]
    pub figures: Figures,
}

/// A match that the two versions played differently, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChangedMatch {
    /// The opponent's name.
    pub opponent: String,
    /// The world's name.
    pub world: String,
    /// The seed of the match's random numbers.
    pub seed: u32,
    /// The colour that each version had.
    pub colour: Colour,
    /// How the match ended for the old version.
    pub old: Food,
    /// How the match ended for the new version.
    pub new: Food,
}

impl ChangedMatch {
    /// Returns the gain in points, and the gain in lead.
    pub(super) fn gain(&self) -> (i64, i64) {
        (i64::from(self.new.points()) - i64::from(self.old.points()), self.new.lead() - self.old.lead())
    }
}
