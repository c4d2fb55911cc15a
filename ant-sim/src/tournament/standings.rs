//! The ranking of a tournament, as plain data.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Colour;

/// The ranking of a tournament. It does not depend on the order in which the matches finished.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    /// How many matches were counted.
    pub matches: usize,
    /// On how many worlds.
    pub worlds: usize,
    /// The length of each.
    pub rounds: u32,
    /// Group by group, and best first: by share of points, then by lead in food.
    pub entrants: Vec<Standing>,
    /// The field that the entrants [played against](super::Tournament::against), which is not ranked.
    pub opponents: Vec<Standing>,
}

impl Standings {
    /// The entrants, and then the opponents.
    pub fn everyone(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.entrants.iter().chain(&self.opponents)
    }

    /// The entrants of each [group](Standing::group).
    pub fn groups(&self) -> impl Iterator<Item = &[Standing]> {
        self.entrants.chunk_by(|a, b| a.group == b.group)
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// How one entrant did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Its place in its group, from 1, or 0 for an opponent. Entrants with the same share and the same lead in food
    /// share a place.
    #[serde(skip_serializing_if = "is_zero")]
    pub rank: usize,
    /// Its group, from 1, or 0 for an opponent. Only entrants that met the same others are ranked together. One
    /// tournament has one group, but merged results may have several.
    #[serde(skip_serializing_if = "is_zero")]
    pub group: usize,
    /// The entrant.
    pub name: String,
    /// A short name that no other entrant has.
    pub label: String,
    /// The name of the first other entrant with the same table after minimising, if there is one.
    pub same_table_as: Option<String>,
    /// Over all its matches.
    #[serde(flatten)]
    pub total: Performance,
    /// Against each opponent that it met, by the opponent's name.
    pub against: BTreeMap<String, Performance>,
    /// Its match with the largest lead in food against each of up to three opponents, best first.
    #[serde(skip)]
    pub best: Vec<Encounter>,
    /// Its match with the smallest lead in food against each of up to three opponents, worst first.
    #[serde(skip)]
    pub worst: Vec<Encounter>,
}

/// A summary of some matches, from one side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Performance {
    /// How many matches.
    pub matches: usize,
    /// 2 for a win and 1 for a draw.
    pub points: usize,
    /// The share of the points at stake, from 0 to 1.
    pub share: f64,
    /// The 95% confidence interval of the share, with a world as the unit. It takes at least two worlds.
    pub interval: Option<[f64; 2]>,
    /// Matches won.
    pub wins: usize,
    /// Matches drawn.
    pub draws: usize,
    /// Matches lost.
    pub losses: usize,
    /// The mean food on its own hill.
    pub mean_food: f64,
    /// The mean food on the opponent's hill.
    pub mean_food_against: f64,
    /// The opponents' ants that died, in all.
    pub kills: u64,
}

/// One match, from one side, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encounter {
    /// The name of the other entrant.
    pub opponent: String,
    /// The colour of this one.
    pub colour: Colour,
    /// The name of the world.
    pub world: String,
    /// The seed of the match's random numbers.
    pub seed: u32,
    /// The food on its own hill.
    pub food: u32,
    /// The food on the opponent's hill.
    pub food_against: u32,
}

/// What a match is worth to the side with `food`.
pub(crate) fn points(food: u32, food_against: u32) -> usize {
    usize::from(food > food_against) + usize::from(food >= food_against)
}
