//! From results to a ranking.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::estimate::Estimate;
use super::record::Record;

/// The ranking of a tournament. It does not depend on the order in which the matches finished.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    /// How many matches were counted.
    pub matches: usize,
    /// On how many worlds.
    pub worlds: usize,
    /// Best first: by share of points, then by lead in food.
    pub entrants: Vec<Standing>,
}

/// How one entrant did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// The entrant.
    pub name: String,
    /// Over all its matches.
    #[serde(flatten)]
    pub total: Performance,
    /// Against each opponent that it met, by the opponent's name.
    pub against: BTreeMap<String, Performance>,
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

/// Results as they come in, with numbers in place of names so that a match costs a few words.
#[derive(Default)]
pub(super) struct Tally {
    entrants: Names,
    worlds: Names,
    appearances: Vec<Appearance>,
}

/// Numbers names in the order of their first appearance.
#[derive(Default)]
pub(super) struct Names(HashMap<String, u32>);

impl Names {
    pub(super) fn number(&mut self, name: &str) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name.to_owned()).or_insert(next)
    }
}

/// One side of one match.
#[derive(Clone, Copy)]
struct Appearance {
    entrant: u32,
    opponent: u32,
    world: u32,
    food: u32,
    food_against: u32,
    kills: u32,
}

impl Tally {
    pub(super) fn add(&mut self, record: &Record) {
        let [red, black] = [&record.red, &record.black].map(|name| self.entrants.number(name));
        let world = self.worlds.number(&record.world);
        let side = |entrant, opponent, food, food_against, kills| Appearance {
            entrant,
            opponent,
            world,
            food,
            food_against,
            kills,
        };
        self.appearances.push(side(red, black, record.red_food, record.black_food, record.red_kills));
        self.appearances.push(side(black, red, record.black_food, record.red_food, record.black_kills));
    }

    pub(super) fn standings(mut self) -> Standings {
        let names: HashMap<u32, &String> = self.entrants.0.iter().map(|(name, at)| (*at, name)).collect();
        let standing = |own: &[Appearance]| Standing {
            name: names[&own[0].entrant].clone(),
            total: Performance::of(own),
            against: own
                .chunk_by(|a, b| a.opponent == b.opponent)
                .map(|duel| (names[&duel[0].opponent].clone(), Performance::of(duel)))
                .collect(),
        };
        self.appearances.sort_unstable_by_key(|it| (it.entrant, it.opponent));
        let mut entrants: Vec<_> =
            self.appearances.chunk_by(|a, b| a.entrant == b.entrant).map(standing).collect();
        let lead = |it: &Standing| it.total.mean_food - it.total.mean_food_against;
        entrants.sort_by(|a, b| {
            b.total
                .share
                .total_cmp(&a.total.share)
                .then(lead(b).total_cmp(&lead(a)))
                .then(a.name.cmp(&b.name))
        });
        Standings { matches: self.appearances.len() / 2, worlds: self.worlds.0.len(), entrants }
    }
}

/// What a match is worth to the side with `food`.
pub(crate) fn points(food: u32, food_against: u32) -> usize {
    usize::from(food > food_against) + usize::from(food >= food_against)
}

impl Performance {
    fn of(appearances: &[Appearance]) -> Self {
        let matches = appearances.len();
        let worth =
            |wanted| appearances.iter().filter(|it| points(it.food, it.food_against) == wanted).count();
        let sum = |figure: fn(&Appearance) -> u32| appearances.iter().map(figure).map(u64::from).sum::<u64>();
        let [losses, draws, wins] = [0, 1, 2].map(worth);
        let points = 2 * wins + draws;
        Performance {
            matches,
            points,
            share: points as f64 / (2 * matches) as f64,
            interval: Estimate::of_shares(&share_on_each_world(appearances)).interval,
            wins,
            draws,
            losses,
            mean_food: sum(|it| it.food) as f64 / matches as f64,
            mean_food_against: sum(|it| it.food_against) as f64 / matches as f64,
            kills: sum(|it| it.kills),
        }
    }
}

/// Sorted, so that rounding is the same in whatever order the results came.
fn share_on_each_world(appearances: &[Appearance]) -> Vec<f64> {
    let mut worlds = HashMap::<u32, (usize, usize)>::new();
    for it in appearances {
        let (won, at_stake) = worlds.entry(it.world).or_default();
        *won += points(it.food, it.food_against);
        *at_stake += 2;
    }
    let mut shares: Vec<f64> = worlds.values().map(|&(won, at_stake)| won as f64 / at_stake as f64).collect();
    shares.sort_by(f64::total_cmp);
    shares
}
