//! Turns the results of matches into a ranking.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::by_kind::WorldKinds;
use super::fingerprint::Fingerprint;
use super::groups;
use super::match_side::{MatchSide, paired_gain, worst_losses};
use super::record::Record;
use super::standings::{Difference, Standing, Standings};
use crate::{Colour, label};

/// How many of an entrant's best matches are kept, and of its worst.
const HIGHLIGHTS: usize = 3;

/// With up to this many entrants against a field, each is compared with every other, and not only with the best.
const ALL_PAIRS_UP_TO: usize = 5;

/// Identifies a match. It holds indices in place of names, so that a match takes only a few words of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MatchKey {
    /// The indices of red and black among the entrants.
    pub sides: [u32; 2],
    pub world: u32,
    pub seed: u32,
}

/// The food and the kills of red and of black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MatchScores {
    food: [u32; 2],
    kills: [u32; 2],
}

impl MatchScores {
    pub fn of(record: &Record) -> Self {
        MatchScores {
            food: [record.red_food, record.black_food],
            kills: [record.red_kills, record.black_kills],
        }
    }
}

/// What the ranking needs to know about an entrant.
pub(super) struct EntrantInfo<'a> {
    pub name: &'a str,
    pub label: &'a str,
    pub minimised: Fingerprint,
    /// Whether the entrant belongs only to the field, and so gets no rank.
    pub is_opponent: bool,
}

/// The results so far, with two entries for each match.
#[derive(Debug, Default)]
pub(super) struct ResultSet(Vec<MatchSide>);

impl ResultSet {
    pub fn add(
        &mut self,
        MatchKey { sides, world, seed }: MatchKey,
        MatchScores { food, kills }: MatchScores,
    ) {
        self.0.extend([(Colour::Red, 0, 1), (Colour::Black, 1, 0)].map(|(colour, own, other)| MatchSide {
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

    /// Computes the standings. The entrants are divided into groups only if `is_complete`, because in partial
    /// results it is chance who has met whom.
    pub fn standings(
        mut self,
        entrants: &[EntrantInfo],
        worlds: &[&str],
        rounds: u32,
        is_complete: bool,
    ) -> Standings {
        self.0.sort_unstable_by_key(|side| (side.entrant, side.opponent, side.world, side.seed, side.colour));
        // Each entrant's matches, with the best entrant first.
        let mut sides: Vec<_> =
            self.0.chunk_by(|a, b| a.entrant == b.entrant).map(|own| (ranking_key(own), own)).collect();
        sides.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let ranked: Vec<_> = sides.iter().map(|(_, own)| &entrants[own[0].entrant as usize]).collect();
        let labels = label::made_distinct(ranked.iter().map(|entrant| (entrant.name, entrant.label)));

        let kinds = WorldKinds::new(worlds.iter().copied(), &self.0);
        let name = |entrant: u32| entrants[entrant as usize].name.to_owned();
        let encounter = |side: &MatchSide| {
            side.encounter(entrants[side.opponent as usize].name, worlds[side.world as usize])
        };
        let against_field = |own: &[MatchSide]| -> Vec<MatchSide> {
            own.iter().copied().filter(|side| entrants[side.opponent as usize].is_opponent).collect()
        };
        let mut competitors = Vec::new();
        let mut opponents = Vec::new();
        for ((&(_, own), label), same_table) in sides.iter().zip(labels).zip(same_tables(&ranked)) {
            let standing = Standing {
                rank: 0,
                group: 0,
                name: name(own[0].entrant),
                label,
                same_table_as: same_table.map(str::to_owned),
                total: kinds.performance(own),
                against: by_opponent(own)
                    .map(|matches| (name(matches[0].opponent), kinds.performance(matches)))
                    .collect(),
                best: highlights(own, |side| -side.lead()).map(encounter).collect(),
                worst: highlights(own, MatchSide::lead).map(encounter).collect(),
                lost: worst_losses(&against_field(own)).map(encounter).collect(),
            };
            if entrants[own[0].entrant as usize].is_opponent {
                opponents.push(standing);
            } else {
                competitors.push((standing, own));
            }
        }
        let variants: Vec<_> =
            competitors.iter().map(|(standing, own)| (&*standing.name, against_field(own))).collect();
        Standings {
            differences: differences(&variants),
            matches: self.0.len() / 2,
            worlds: self.0.iter().map(|side| side.world).collect::<HashSet<_>>().len(),
            rounds,
            entrants: rank_in_groups(competitors, is_complete),
            opponents,
        }
    }
}

/// Compares entrants in the matches that they both played against the field. They come best first, each with its name.
fn differences(entrants: &[(&str, Vec<MatchSide>)]) -> Vec<Difference> {
    let compared = if entrants.len() <= ALL_PAIRS_UP_TO { entrants.len() } else { 1 };
    let mut differences = Vec::new();
    for (place, (better, own)) in entrants.iter().enumerate().take(compared) {
        for (worse, others) in &entrants[place + 1..] {
            if let Some((pairs, share, lead)) = paired_gain(own, others) {
                differences.push(Difference {
                    entrant: (*better).to_owned(),
                    other: (*worse).to_owned(),
                    pairs,
                    share,
                    lead,
                });
            }
        }
    }
    differences
}

/// Gives a group and a rank to each entrant. They come best first, each with its matches.
fn rank_in_groups(entrants: Vec<(Standing, &[MatchSide])>, is_complete: bool) -> Vec<Standing> {
    let met = |own: &[MatchSide]| -> BTreeSet<u32> {
        by_opponent(own).map(|matches| matches[0].opponent).collect()
    };
    let groups = if is_complete {
        groups::number(entrants.iter().map(|(_, own)| (own[0].entrant, met(own))))
    } else {
        vec![1; entrants.len()]
    };
    let mut keys_by_group = HashMap::<usize, Vec<_>>::new();
    let mut ranked = Vec::new();
    for ((standing, own), group) in entrants.into_iter().zip(groups) {
        let own_key = ranking_key(own);
        let earlier = keys_by_group.entry(group).or_default();
        let rank = 1 + earlier.partition_point(|other| *other > own_key);
        earlier.push(own_key);
        ranked.push(Standing { rank, group, ..standing });
    }
    ranked.sort_by_key(|standing| standing.group);
    ranked
}

/// Returns the mean points and the mean lead in food, by which entrants are ranked. Each comes from a single
/// division, so that a tie is exact.
fn ranking_key(sides: &[MatchSide]) -> (f64, f64) {
    let points: usize = sides.iter().map(MatchSide::points).sum();
    let lead: i64 = sides.iter().map(MatchSide::lead).sum();
    (points as f64 / sides.len() as f64, lead as f64 / sides.len() as f64)
}

/// Returns, for each entrant, the name of the first other entrant with the same table.
fn same_tables<'a>(entrants: &[&EntrantInfo<'a>]) -> impl Iterator<Item = Option<&'a str>> {
    let mut alike = HashMap::<_, Vec<_>>::new();
    for entrant in entrants {
        alike.entry(entrant.minimised).or_default().push(entrant.name);
    }
    entrants.iter().map(move |own| alike[&own.minimised].iter().copied().find(|&name| name != own.name))
}

/// Splits one entrant's sorted matches by opponent.
fn by_opponent(own: &[MatchSide]) -> impl Iterator<Item = &[MatchSide]> {
    own.chunk_by(|a, b| a.opponent == b.opponent)
}

/// Returns the matches that come first by `order`, with at most one against each opponent.
fn highlights(own: &[MatchSide], order: fn(&MatchSide) -> i64) -> impl Iterator<Item = &MatchSide> {
    let mut extremes: Vec<_> =
        by_opponent(own).filter_map(|matches| matches.iter().min_by_key(|side| order(side))).collect();
    extremes.sort_by_key(|side| order(side));
    extremes.into_iter().take(HIGHLIGHTS)
}
