//! The result of a match from one side, and the summaries of many such results.

use std::collections::{BTreeMap, HashMap};

use super::estimate::Estimate;
use super::standings::{Encounter, Performance, points};
use crate::Colour;

/// How many of an entrant's lost matches are listed.
const LISTED_LOSSES: usize = 100;

/// One side of one match. The entrants and the world are indices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchSide {
    pub entrant: u32,
    pub opponent: u32,
    pub world: u32,
    pub seed: u32,
    pub colour: Colour,
    pub food: u32,
    pub food_against: u32,
    pub kills: u32,
}

impl MatchSide {
    pub fn lead(&self) -> i64 {
        i64::from(self.food) - i64::from(self.food_against)
    }

    pub fn points(&self) -> usize {
        points(self.food, self.food_against)
    }

    /// Returns this match with the names of its opponent and its world.
    pub fn encounter(&self, opponent: &str, world: &str) -> Encounter {
        let MatchSide { colour, seed, food, food_against, .. } = *self;
        Encounter { opponent: opponent.to_owned(), colour, world: world.to_owned(), seed, food, food_against }
    }

    /// Returns what another entrant's match must have in common with this one to be its pair.
    pub fn conditions(&self) -> (u32, u32, u32, Colour) {
        (self.opponent, self.world, self.seed, self.colour)
    }
}

/// Returns the matches that were lost by the most food, worst first.
pub(crate) fn worst_losses(sides: &[MatchSide]) -> impl Iterator<Item = &MatchSide> {
    let mut lost: Vec<_> = sides.iter().filter(|side| side.lead() < 0).collect();
    lost.sort_by_key(|side| side.lead());
    lost.into_iter().take(LISTED_LOSSES)
}

/// Estimates how much more one entrant gets than another in the same matches, with each world as one sample. Returns
/// the number of pairs, the gain in share and the gain in lead, or `None` if no match has a pair.
///
/// `others` must be sorted by their [conditions](MatchSide::conditions).
pub(super) fn paired_gain(own: &[MatchSide], others: &[MatchSide]) -> Option<(usize, Estimate, Estimate)> {
    #[derive(Default)]
    struct Gain {
        pairs: usize,
        points: i64,
        lead: i64,
    }
    let mut by_world = BTreeMap::<u32, Gain>::new();
    for side in own {
        if let Ok(position) = others.binary_search_by_key(&side.conditions(), MatchSide::conditions) {
            let gain = by_world.entry(side.world).or_default();
            gain.pairs += 1;
            gain.points += side.points() as i64 - others[position].points() as i64;
            gain.lead += side.lead() - others[position].lead();
        }
    }
    let pairs = by_world.values().map(|gain| gain.pairs).sum();
    // The samples are sorted, so that rounding does not depend on how the worlds are numbered.
    let samples = |figure: fn(&Gain) -> f64| {
        let mut samples: Vec<f64> = by_world.values().map(|gain| figure(gain) / gain.pairs as f64).collect();
        samples.sort_by(f64::total_cmp);
        samples
    };
    (pairs > 0).then(|| {
        let share = Estimate::within(&samples(|gain| gain.points as f64 / 2.0), -1.0, 1.0);
        (pairs, share, Estimate::of(&samples(|gain| gain.lead as f64)))
    })
}

impl Performance {
    /// Summarises some matches of one entrant.
    pub(crate) fn of(sides: &[MatchSide]) -> Self {
        let matches = sides.len();
        let worth = |wanted| sides.iter().filter(|side| side.points() == wanted).count();
        let sum = |figure: fn(&MatchSide) -> u32| sides.iter().map(figure).map(u64::from).sum::<u64>();
        let [losses, draws, wins] = [0, 1, 2].map(worth);
        let points = 2 * wins + draws;
        Performance {
            matches,
            points,
            share: points as f64 / (2 * matches) as f64,
            interval: Estimate::of_shares(&share_on_each_world(sides)).interval,
            wins,
            draws,
            losses,
            mean_food: sum(|side| side.food) as f64 / matches as f64,
            mean_food_against: sum(|side| side.food_against) as f64 / matches as f64,
            kills: sum(|side| side.kills),
            by_kind: BTreeMap::new(),
        }
    }
}

/// Returns the share of the points on each world. The shares are sorted, so that rounding does not depend on
/// the order of the results.
fn share_on_each_world(sides: &[MatchSide]) -> Vec<f64> {
    let mut worlds = HashMap::<u32, (usize, usize)>::new();
    for side in sides {
        let (won, at_stake) = worlds.entry(side.world).or_default();
        *won += side.points();
        *at_stake += 2;
    }
    let mut shares: Vec<f64> = worlds.values().map(|&(won, at_stake)| won as f64 / at_stake as f64).collect();
    shares.sort_by(f64::total_cmp);
    shares
}
