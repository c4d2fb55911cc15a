//! The sums of the matches so far. They are all whole numbers, so the order of the matches makes no difference.

use std::collections::BTreeMap;

use ant_core::StateId;

use crate::debug::{StepCounter, Usage};
use crate::stats::{ColonyFood, Deaths, Histogram, Ledger, Progress, RoleMap};
use crate::tournament::MatchSide;
use crate::{Colour, Game};

/// What is summed over the matches, from the side of the colony.
pub struct Sums {
    pub results: Vec<MatchSide>,
    pub usage: Vec<Usage>,
    /// How many ants began the program in the counted rounds.
    pub starts: u64,
    /// How many ants died after each state. `None` stands for those that had run no instruction.
    pub deaths: BTreeMap<Option<StateId>, u64>,
    /// The colony's accounts, and the opponents'.
    pub accounts: [Account; 2],
    pub food_at_start: u64,
    pub food_from_deaths: u64,
    pub loose_food: u64,
    pub samples: Vec<Sample>,
}

/// One side's part of the ledgers.
#[derive(Default)]
pub struct Account {
    pub food: ColonyFood,
    pub first_deliveries: Histogram,
    pub trips: Histogram,
    pub deaths: Deaths,
}

/// The matches after one round.
pub struct Sample {
    pub round: u32,
    /// The colony's food, and the opponent's.
    food: [Histogram; 2],
    lead: Histogram,
    alive: [Histogram; 2],
    ants_by_role: Vec<u64>,
}

/// One match after the round of a [`Sample`].
pub struct Snapshot {
    food: [u32; 2],
    alive: [u32; 2],
    /// The role of each of the colony's living ants.
    roles: Vec<usize>,
}

impl Snapshot {
    pub fn new(game: &Game, colour: Colour, roles: Option<&RoleMap>) -> Self {
        let outcome = game.outcome();
        let scores = [outcome[colour], outcome[colour.other()]];
        let ants = game.ants().filter(|ant| ant.alive && ant.colour == colour);
        Snapshot {
            food: scores.map(|score| score.food),
            alive: scores.map(|score| score.alive),
            roles: ants.filter_map(|ant| Some(roles?.of(ant.state))).collect(),
        }
    }
}

/// A match that has been played.
pub struct Played {
    pub result: MatchSide,
    pub game: Game,
    pub counter: StepCounter,
    pub ledger: Ledger,
    /// A snapshot for each sample.
    pub snapshots: Vec<Snapshot>,
}

impl Sums {
    /// Creates empty sums for a colony with so many states and roles, with a sample after each of `rounds`.
    pub fn new(states: usize, roles: usize, rounds: &[u32]) -> Self {
        let sample = |&round: &u32| Sample {
            round,
            food: Default::default(),
            lead: Histogram::default(),
            alive: Default::default(),
            ants_by_role: vec![0; roles],
        };
        Sums {
            results: vec![],
            usage: vec![Usage::default(); states],
            starts: 0,
            deaths: BTreeMap::new(),
            accounts: Default::default(),
            food_at_start: 0,
            food_from_deaths: 0,
            loose_food: 0,
            samples: rounds.iter().map(sample).collect(),
        }
    }

    pub fn add(&mut self, Played { result, game, counter, ledger, snapshots }: &Played) {
        let colour = result.colour;
        self.results.push(*result);
        for (sum, usage) in self.usage.iter_mut().zip(counter.usage(game, colour)) {
            *sum += usage;
        }
        self.starts += counter.starts(game, colour);
        for death in counter.deaths.iter().filter(|death| death.colour == colour) {
            *self.deaths.entry(counter.last_state(death.ant)).or_default() += 1;
        }
        for (account, colour) in self.accounts.iter_mut().zip([colour, colour.other()]) {
            account.add(ledger, colour);
        }
        let totals = ledger.balance();
        self.food_at_start += totals.at_start;
        self.food_from_deaths += totals.from_deaths;
        self.loose_food += totals.loose;
        for (sample, snapshot) in self.samples.iter_mut().zip(snapshots) {
            sample.add(snapshot);
        }
    }
}

impl Account {
    fn add(&mut self, ledger: &Ledger, colour: Colour) {
        let stats = ledger.statement(colour);
        self.food += stats.account;
        if let Some(round) = stats.first_food {
            self.first_deliveries.add(round.into());
        }
        self.trips.merge(ledger.trip_lengths(colour));
        self.deaths.at_home += stats.deaths.at_home;
        self.deaths.at_foe_home += stats.deaths.at_foe_home;
        self.deaths.elsewhere += stats.deaths.elsewhere;
    }
}

impl Sample {
    fn add(&mut self, Snapshot { food, alive, roles }: &Snapshot) {
        for side in 0..2 {
            self.food[side].add(food[side].into());
            self.alive[side].add(alive[side].into());
        }
        self.lead.add(i64::from(food[0]) - i64::from(food[1]));
        for &role in roles {
            self.ants_by_role[role] += 1;
        }
    }

    /// Summarises the sample. `roles` lists the roles to give, in order.
    pub fn progress(&self, roles: &[usize]) -> Progress {
        let spread = |histogram: &Histogram| histogram.spread().unwrap_or_default();
        let [food, food_against] = self.food.each_ref().map(spread);
        let [alive, alive_against] = self.alive.each_ref().map(spread);
        let matches = self.lead.count() as f64;
        let roles = roles.iter().map(|&role| self.ants_by_role[role] as f64 / matches).collect();
        Progress {
            round: self.round,
            food,
            food_against,
            lead: spread(&self.lead),
            alive,
            alive_against,
            roles,
        }
    }
}
