//! The ranking of a tournament, as plain data.

use std::collections::BTreeMap;

use serde::Serialize;

use super::estimate::Estimate;
use crate::Colour;

/// The ranking of a tournament. It does not depend on the order in which the matches finished.
///
/// `Display` writes it as a table. The [module's documentation](super) has an example.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// How many matches were counted.
    pub matches: usize,
    /// How many worlds those matches were played on.
    pub worlds: usize,
    /// The length of each match, in rounds.
    pub rounds: u32,
    /// The ranked entrants, group by group. Each group is ordered by share of points and then by lead in
    /// food, best first.
    pub entrants: Vec<Standing>,
    /// The field that the entrants [played against](super::Tournament::against), which is not ranked.
    pub opponents: Vec<Standing>,
    /// How the entrants differ in the matches that they played against that field. With more than five entrants, each
    /// is compared only with the best.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
}

/// How much better one entrant did than another, against the same opponents on the same worlds.
///
/// The luck of a world is the same for both, so these intervals are usually narrower than those of their own shares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The name of the entrant that ranks higher.
    pub entrant: String,
    /// The name of the other entrant.
    pub other: String,
    /// How many matches both played.
    pub pairs: usize,
    /// The entrant's share of the points, minus the other's.
    pub share: Estimate,
    /// The entrant's mean lead in food, minus the other's.
    pub lead: Estimate,
}

impl Standings {
    /// Returns the entrants, and then the opponents.
    pub fn everyone(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.entrants.iter().chain(&self.opponents)
    }

    /// Returns the entrants of each [group](Standing::group).
    pub fn groups(&self) -> impl Iterator<Item = &[Standing]> {
        self.entrants.chunk_by(|a, b| a.group == b.group)
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// How one entrant did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The entrant's place in its group, from 1, or 0 for an opponent. Entrants with the same share and the
    /// same lead in food share a place.
    #[serde(skip_serializing_if = "is_zero")]
    pub rank: usize,
    /// The entrant's group, from 1, or 0 for an opponent. Only entrants that met the same others are ranked
    /// together. One tournament has one group, but merged results may have several.
    #[serde(skip_serializing_if = "is_zero")]
    pub group: usize,
    /// The entrant's name.
    pub name: String,
    /// A short name that no other entrant has.
    pub label: String,
    /// The name of the first other entrant with the same table after minimising, if there is one.
    pub same_table_as: Option<String>,
    /// The entrant's performance over all its matches.
    #[serde(flatten)]
    pub total: Performance,
    /// The entrant's performance against each opponent that it met, by the opponent's name.
    pub against: BTreeMap<String, Performance>,
    /// The match with the largest lead in food against each of up to three opponents, best first.
    #[serde(skip)]
    pub best: Vec<Encounter>,
    /// The match with the smallest lead in food against each of up to three opponents, worst first.
    #[serde(skip)]
    pub worst: Vec<Encounter>,
    /// The matches lost to the unranked [opponents](Standings::opponents), worst first. At most 100 are listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<Encounter>,
}

/// A summary of some matches, from one side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// How many matches were played.
    pub matches: usize,
    /// The points won: 2 for a win and 1 for a draw.
    pub points: usize,
    /// The share of the points at stake, from 0 to 1.
    pub share: f64,
    /// The 95% confidence interval of the share, with each world as one sample. It takes at least two worlds.
    pub interval: Option<[f64; 2]>,
    /// Matches won.
    pub wins: usize,
    /// Matches drawn.
    pub draws: usize,
    /// Matches lost.
    pub losses: usize,
    /// The mean food on the entrant's own hill.
    pub mean_food: f64,
    /// The mean food on the opponent's hill.
    pub mean_food_against: f64,
    /// The opponents' ants that died, in all.
    pub kills: u64,
    /// The same summary for each [kind of world](crate::WorldKind::name), with `files` for the worlds that were not
    /// generated. It is empty unless the results cover several kinds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_kind: BTreeMap<&'static str, Performance>,
}

/// One match, from one side, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// The name of the other entrant.
    pub opponent: String,
    /// The colour of this entrant.
    pub colour: Colour,
    /// The name of the world.
    pub world: String,
    /// The seed of the match's random numbers.
    pub seed: u32,
    /// The food on this entrant's hill.
    pub food: u32,
    /// The food on the opponent's hill.
    pub food_against: u32,
}

/// Returns the points that a match gives the side with `food`.
pub(crate) fn points(food: u32, food_against: u32) -> usize {
    usize::from(food > food_against) + usize::from(food >= food_against)
}
