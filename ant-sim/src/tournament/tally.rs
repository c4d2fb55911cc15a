//! From results to a ranking.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::estimate::Estimate;
use super::fingerprint::Fingerprint;
use super::groups;
use super::record::Record;
use super::standings::{Encounter, Performance, Standing, Standings, points};
use crate::{Colour, label};

/// How many of an entrant's best matches are kept, and of its worst.
const HIGHLIGHTS: usize = 3;

/// Who plays where, with numbers in place of names so that a match costs a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fixture {
    /// Red and black.
    pub sides: [u32; 2],
    pub world: u32,
    pub seed: u32,
}

/// Red's figures and black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scores {
    food: [u32; 2],
    kills: [u32; 2],
}

impl Scores {
    pub fn of(record: &Record) -> Self {
        Scores { food: [record.red_food, record.black_food], kills: [record.red_kills, record.black_kills] }
    }
}

/// What an entrant's number stands for.
pub(super) struct Contestant<'a> {
    pub name: &'a str,
    pub label: &'a str,
    pub minimised: Fingerprint,
    /// Whether it only belongs to the field, and so gets no rank.
    pub is_opponent: bool,
}

/// Results as they come in.
#[derive(Debug, Default)]
pub(super) struct Tally(Vec<Appearance>);

/// One side of one match.
#[derive(Clone, Copy, Debug)]
struct Appearance {
    entrant: u32,
    opponent: u32,
    world: u32,
    seed: u32,
    colour: Colour,
    food: u32,
    food_against: u32,
    kills: u32,
}

impl Appearance {
    fn lead(&self) -> i64 {
        i64::from(self.food) - i64::from(self.food_against)
    }

    fn points(&self) -> usize {
        points(self.food, self.food_against)
    }
}

impl Tally {
    pub fn add(&mut self, Fixture { sides, world, seed }: Fixture, Scores { food, kills }: Scores) {
        self.0.extend([(Colour::Red, 0, 1), (Colour::Black, 1, 0)].map(|(colour, own, other)| Appearance {
            entrant: sides[own],
            opponent: sides[other],
            world,
            seed,
            colour,
            food: food[own],
            food_against: food[other],
            kills: kills[own],
        }));
    }

    pub fn matches(&self) -> u64 {
        self.0.len() as u64 / 2
    }

    /// Who has met whom divides the entrants into groups only if `is_complete`, since otherwise it is chance.
    pub fn standings(
        mut self,
        entrants: &[Contestant],
        worlds: &[&str],
        rounds: u32,
        is_complete: bool,
    ) -> Standings {
        self.0.sort_unstable_by_key(|side| (side.entrant, side.opponent, side.world, side.seed, side.colour));
        let mut sides: Vec<_> =
            self.0.chunk_by(|a, b| a.entrant == b.entrant).map(|own| (merit(own), own)).collect();
        sides.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let ranked: Vec<_> = sides.iter().map(|(_, own)| &entrants[own[0].entrant as usize]).collect();
        let labels = label::tell_apart(
            ranked.iter().map(|entrant| label::lengthened(entrant.name, entrant.label)).collect(),
        );

        let name = |entrant: u32| entrants[entrant as usize].name.to_owned();
        let encounter = |side: &Appearance| Encounter {
            opponent: name(side.opponent),
            colour: side.colour,
            world: worlds[side.world as usize].to_owned(),
            seed: side.seed,
            food: side.food,
            food_against: side.food_against,
        };
        let standing = |((&(_, own), label), twin): ((&(_, &[Appearance]), _), Option<&str>)| Standing {
            rank: 0,
            group: 0,
            name: name(own[0].entrant),
            label,
            same_table_as: twin.map(str::to_owned),
            total: performance(own),
            against: duels(own).map(|duel| (name(duel[0].opponent), performance(duel))).collect(),
            best: highlights(own, |side| -side.lead()).map(encounter).collect(),
            worst: highlights(own, Appearance::lead).map(encounter).collect(),
        };
        let everyone = sides.iter().zip(labels).zip(twins(&ranked)).map(standing);
        let mut competitors = Vec::new();
        let mut opponents = Vec::new();
        for (standing, &(_, own)) in everyone.zip(&sides) {
            if entrants[own[0].entrant as usize].is_opponent {
                opponents.push(standing);
            } else {
                competitors.push((standing, own));
            }
        }
        Standings {
            matches: self.0.len() / 2,
            worlds: HashSet::<_>::from_iter(self.0.iter().map(|side| side.world)).len(),
            rounds,
            entrants: rank_in_groups(competitors, is_complete),
            opponents,
        }
    }
}

/// Gives a group and a rank to each entrant. They come best first, each with its matches.
fn rank_in_groups(entrants: Vec<(Standing, &[Appearance])>, is_complete: bool) -> Vec<Standing> {
    let met = |own: &[Appearance]| BTreeSet::from_iter(duels(own).map(|duel| duel[0].opponent));
    let groups = if is_complete {
        groups::number(entrants.iter().map(|(_, own)| (own[0].entrant, met(own))))
    } else {
        vec![1; entrants.len()]
    };
    let mut merits_by_group = HashMap::<usize, Vec<_>>::new();
    let mut ranked = Vec::new();
    for ((standing, own), group) in entrants.into_iter().zip(groups) {
        let own_merit = merit(own);
        let earlier = merits_by_group.entry(group).or_default();
        let rank = 1 + earlier.partition_point(|other| *other > own_merit);
        earlier.push(own_merit);
        ranked.push(Standing { rank, group, ..standing });
    }
    ranked.sort_by_key(|standing| standing.group);
    ranked
}

/// The share of the points and the mean lead in food. Each is one division, so that a tie is exact.
fn merit(sides: &[Appearance]) -> (f64, f64) {
    let points: usize = sides.iter().map(Appearance::points).sum();
    let lead: i64 = sides.iter().map(Appearance::lead).sum();
    (points as f64 / sides.len() as f64, lead as f64 / sides.len() as f64)
}

/// For each entrant, the name of the first other one with the same table.
fn twins<'a>(entrants: &[&Contestant<'a>]) -> impl Iterator<Item = Option<&'a str>> {
    let mut alike = HashMap::<_, Vec<_>>::new();
    for entrant in entrants {
        alike.entry(entrant.minimised).or_default().push(entrant.name);
    }
    entrants.iter().map(move |own| alike[&own.minimised].iter().copied().find(|&name| name != own.name))
}

fn duels(own: &[Appearance]) -> impl Iterator<Item = &[Appearance]> {
    own.chunk_by(|a, b| a.opponent == b.opponent)
}

/// The matches that come first by `order`, each against another opponent.
fn highlights(own: &[Appearance], order: fn(&Appearance) -> i64) -> impl Iterator<Item = &Appearance> {
    let mut extremes: Vec<_> =
        duels(own).filter_map(|duel| duel.iter().min_by_key(|side| order(side))).collect();
    extremes.sort_by_key(|side| order(side));
    extremes.into_iter().take(HIGHLIGHTS)
}

fn performance(sides: &[Appearance]) -> Performance {
    let matches = sides.len();
    let worth = |wanted| sides.iter().filter(|side| side.points() == wanted).count();
    let sum = |figure: fn(&Appearance) -> u32| sides.iter().map(figure).map(u64::from).sum::<u64>();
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
    }
}

/// Sorted, so that rounding is the same in whatever order the results came.
fn share_on_each_world(sides: &[Appearance]) -> Vec<f64> {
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
