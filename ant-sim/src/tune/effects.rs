//! How much each `param` matters, by a model of the lead in food.

use serde::Serialize;

use super::axis::{Axis, Point, moved};
use super::observations::Score;
use super::search::{Evaluator, Search};
use crate::tournament::Estimate;

/// How many standard deviations either side of the mean hold 95% of a normal distribution.
const RADIUS_95: f64 = 1.96;

/// How many standard deviations a spread must have to matter. Its two ends are chosen for lying far apart, so luck gives it
/// more than it would give a fixed pair of values.
const CLEAR_SPREAD: f64 = 3.0;

/// What one `param` does to the lead in food, while the others have the values that were [found](super::Tuned::found).
///
/// These are estimates of the search's model, and are not measured on unseen worlds. Their intervals assume that the model
/// has the right form, so they tend to be too narrow for large effects.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The full name of the `param`.
    pub name: String,
    /// The lead with the value that was found, minus the lead with the starting value.
    pub gain: Estimate,
    /// The lead with the best of all its values, minus the lead with the worst.
    pub spread: Estimate,
    /// Whether the spread is more than luck explains.
    pub matters: bool,
}

/// Returns the effect of each axis around the point that a search found, the largest first.
pub(super) fn effects(search: &Search<impl Evaluator>, found: &Point) -> Vec<Effect> {
    let Search { axes, observations, .. } = search;
    let features = &observations.features;
    let sums = observations.sums(&|scores| Score::mean(scores.iter().copied()).lead);
    let posterior = search.priors().clone().fit(&sums, 0);
    let effect = |(index, axis): (usize, &Axis)| {
        let at = |level| features.at(&moved(found, index, level));
        let difference = |high, low| {
            if search.builds_alike(&moved(found, index, high), &moved(found, index, low)) {
                (0.0, 0.0)
            } else {
                posterior.predict(&(at(high) - at(low)))
            }
        };
        let estimate = |(mean, deviation): (f64, f64)| {
            let radius = RADIUS_95 * deviation;
            Estimate { mean, interval: (sums.squares > 0.0).then_some([mean - radius, mean + radius]) }
        };
        let changes = features.changes_along(index, found, &posterior.mean);
        let mut levels: Vec<usize> = (0..changes.len()).collect();
        levels.sort_by(|&one, &other| changes[one].total_cmp(&changes[other]));
        let (spread, deviation) = difference(levels[levels.len() - 1], levels[0]);
        Effect {
            name: axis.name.clone(),
            gain: estimate(difference(found[index], axis.start)),
            spread: estimate((spread, deviation)),
            matters: spread > CLEAR_SPREAD * deviation,
        }
    };
    let mut effects: Vec<_> = axes.iter().enumerate().map(effect).collect();
    effects.sort_by(|one, other| {
        other.matters.cmp(&one.matters).then(other.spread.mean.total_cmp(&one.spread.mean))
    });
    effects
}
