//! The sums of many matches, in terms of the colony's source.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ant_core::Loaded;
use serde::Serialize;

use super::play::play_all;
use super::sums::{Account, Sums};
use crate::debug::report::{CallPath, FileLine, FunctionUse, LineUse, RoleChange};
use crate::debug::{Attribution, Listing};
use crate::stats::{ColonyStats, Progress, RoleMap, Trips};
use crate::tournament::{
    Conditions, Encounter, Entrant, Error, NamedWorld, Performance, WorldKinds, entrants, worst_losses,
};

/// One colony's profile, summed over many matches. Each list has its largest entries first.
///
/// The [module's documentation](super) has an example.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AggregateProfile {
    /// How many matches were played.
    pub matches: usize,
    /// The colony's results in all the matches.
    pub total: Performance,
    /// The colony's results against each opponent, by the opponent's name.
    pub against: BTreeMap<String, Performance>,
    /// The matches that the colony lost, worst first. At most 100 are listed.
    pub lost: Vec<Encounter>,
    /// The scores and the roles over time, in up to 101 evenly spaced samples.
    pub progress: Vec<Progress>,
    /// Where the food went.
    pub ledger: LedgerSum,
    /// The number of states in the colony's finished table.
    pub states: usize,
    /// The rounds that the colony's ants lived, added up.
    pub rounds: u64,
    /// The roles that some ant had, in the order in which [`Progress::roles`] counts them.
    pub roles: Vec<RoleUse>,
    /// How often ants passed from one role to another.
    pub role_changes: Vec<RoleChange>,
    /// The lines that ran.
    pub lines: Vec<LineUse>,
    /// The program's functions. A table has none.
    pub functions: Vec<FunctionUse>,
    /// The table's labels. A program has none.
    pub labels: Vec<FunctionUse>,
    /// The user's lines on which nothing ran in any match, in order.
    pub unreached: Vec<FileLine>,
    /// The colony's dead ants, grouped by the role and the line of their last instruction.
    pub deaths: Vec<RoleDeaths>,
}

/// The ledgers of many matches, added up.
///
/// The [`first_food`](ColonyStats::first_food) of each side is the median over the matches in which it made a trip, and
/// its deaths have no sites.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LedgerSum {
    /// The colony's side.
    pub colony: ColonyStats,
    /// The opponents' side.
    pub opponents: ColonyStats,
    /// All the food that there was when the counting began.
    pub at_start: u64,
    /// All the food that dead ants turned into.
    pub from_deaths: u64,
    /// The food that lay on neither hill at the end.
    pub loose: u64,
}

/// One role over many matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoleUse {
    /// The role's name.
    pub name: String,
    /// The rounds that ants began in this role, added up.
    pub rounds: u64,
    /// How many ants died after an instruction of this role.
    pub deaths: u64,
}

/// The ants that died in one role, with their last instruction on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoleDeaths {
    /// The role, if the colony has roles.
    pub role: Option<String>,
    /// The line.
    #[serde(flatten)]
    pub site: CallPath,
    /// Whether the ants had run an instruction. If not, they have no line.
    pub started: bool,
    /// How many ants died.
    pub count: u64,
}

impl AggregateProfile {
    /// Plays a colony against each opponent, in both colours, on each world with each seed. The profile counts each
    /// match from round `first_round` on. `finished` is called after each match.
    ///
    /// # Errors
    ///
    /// Fails if there is no opponent, no world or no seed, if `first_round` is after the end of a match, if a world lacks
    /// a hill, or if a world's file has changed or can no longer be read.
    pub fn record(
        colony: &Loaded,
        opponents: &[impl Clone + Into<Entrant>],
        conditions: &Conditions,
        first_round: u32,
        finished: impl Fn() + Sync,
    ) -> Result<Self, Error> {
        let Conditions { named_worlds, seeds, rounds } = conditions;
        if opponents.is_empty() || named_worlds.is_empty() || seeds.is_empty() {
            return Err(Error::Setup("a profile needs at least one opponent, one world and one seed".into()));
        } else if first_round > *rounds {
            return Err(Error::Setup(format!(
                "round {first_round} is after the end of a match, at round {rounds}"
            )));
        }
        named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
        let opponents = entrants(opponents);
        let listing = Listing(colony);
        let roles = listing.roles();
        let sums = play_all(
            listing,
            roles.as_ref(),
            &opponents,
            conditions,
            first_round.saturating_sub(1),
            &finished,
        )?;
        Ok(AggregateProfile::new(listing, roles.as_ref(), &opponents, named_worlds, sums))
    }

    fn new(
        listing: Listing,
        role_map: Option<&RoleMap>,
        opponents: &[Entrant],
        worlds: &[NamedWorld],
        mut sums: Sums,
    ) -> Self {
        let name = |opponent: u32| opponents[opponent as usize].name();
        sums.results.sort_unstable_by_key(|side| (name(side.opponent), side.world, side.seed, side.colour));
        let kinds = WorldKinds::new(worlds.iter().map(NamedWorld::name), &sums.results);
        let by_opponent = sums.results.chunk_by(|a, b| name(a.opponent) == name(b.opponent));
        let lost = worst_losses(&sums.results)
            .map(|side| side.encounter(name(side.opponent), worlds[side.world as usize].name()));
        let (numbers, roles): (Vec<usize>, _) =
            role_map.map(|map| roles_taken(map, &sums)).unwrap_or_default().into_iter().unzip();
        let attribution = Attribution::new(listing, &sums.usage, sums.starts);
        let [colony, their_side] = sums.accounts.each_ref().map(statement);
        AggregateProfile {
            matches: sums.results.len(),
            total: kinds.performance(&sums.results),
            against: by_opponent
                .map(|sides| (name(sides[0].opponent).to_owned(), kinds.performance(sides)))
                .collect(),
            lost: lost.collect(),
            progress: sums.samples.iter().map(|sample| sample.progress(&numbers)).collect(),
            ledger: LedgerSum {
                colony,
                opponents: their_side,
                at_start: sums.food_at_start,
                from_deaths: sums.food_from_deaths,
                loose: sums.loose_food,
            },
            states: listing.0.brain.states().len(),
            rounds: attribution.rounds(),
            roles,
            role_changes: role_map.map(|map| attribution.role_changes(map)).unwrap_or_default(),
            lines: attribution.lines(),
            functions: attribution.functions(),
            labels: attribution.labels(),
            unreached: attribution.unreached(),
            deaths: deaths(&attribution, role_map, &sums),
        }
    }
}

fn statement(Account { food, first_deliveries, trips, deaths }: &Account) -> ColonyStats {
    ColonyStats {
        account: *food,
        first_food: first_deliveries.percentile(50).map(|round| round as u32),
        trips: Trips::of(trips),
        deaths: deaths.clone(),
    }
}

/// Returns the roles that some ant had, each with its number.
fn roles_taken(role_map: &RoleMap, sums: &Sums) -> Vec<(usize, RoleUse)> {
    let blank = |name: &String| RoleUse { name: name.clone(), rounds: 0, deaths: 0 };
    let mut roles: Vec<_> = role_map.names.iter().map(blank).enumerate().collect();
    for (state, usage) in (0..).zip(&sums.usage) {
        roles[role_map.of(state)].1.rounds += usage.rounds_as_next;
    }
    for (state, count) in &sums.deaths {
        roles[role_map.of(state.unwrap_or(0))].1.deaths += count;
    }
    roles.retain(|(_, role)| role.rounds > 0 || role.deaths > 0);
    roles.sort_by_key(|(_, role)| Reverse(role.rounds));
    roles
}

fn deaths(attribution: &Attribution, role_map: Option<&RoleMap>, sums: &Sums) -> Vec<RoleDeaths> {
    let mut counts = BTreeMap::<_, u64>::new();
    for (&state, count) in &sums.deaths {
        let role = role_map.map(|map| map.name_of(state.unwrap_or(0)));
        *counts.entry((role, state.is_some(), attribution.site(state))).or_default() += count;
    }
    let mut deaths = Vec::new();
    for ((role, started, site), count) in counts {
        deaths.push(RoleDeaths {
            role: role.map(str::to_owned),
            site: attribution.call_path(site),
            started,
            count,
        });
    }
    deaths.sort_by_key(|deaths| Reverse(deaths.count));
    deaths
}
