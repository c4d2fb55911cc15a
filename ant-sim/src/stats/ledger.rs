//! The [`Ledger`], which tracks every piece of food and every death.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::food::{ColonyFood, FoodTotals};
use super::histogram::Histogram;
use super::leads::Leads;
use super::series::Series;
use super::trips::Trips;
use crate::{Colour, DEATH_FOOD, Death, Game, Move, Observer, Position, Tile, Transfer, World};

/// An observer that follows every piece of food, and records every death. It does not ask for a callback on
/// each ant's instruction, so it costs little.
///
/// ```
/// use ant_sim::Scenario;
/// use ant_sim::stats::Ledger;
///
/// // A red ant (`r`) faces east (`0`) on one piece of food (`1`). The next cell is the red hill (`+`).
/// let mut game = Scenario::new("1r0 +").red("pickup; move; drop").run(0).game().clone();
/// let ledger = Ledger::record(&mut game, 20);
/// assert_eq!(ledger.balance().red.brought, 1);
/// ```
#[derive(Clone, Debug)]
pub struct Ledger {
    world: World,
    totals: FoodTotals,
    series: Series<FoodTotals>,
    leads: Leads,
    /// The food on each cell that is on neither hill, in reading order.
    loose_food: Vec<u32>,
    /// The piece of food that each ant carries.
    loads: Vec<Option<CarriedFood>>,
    /// For each colony, the round in which its first [trip](Trips) ended.
    first_delivery_rounds: [Option<u32>; 2],
    trips: [Histogram; 2],
    deaths: Vec<Death>,
}

#[derive(Clone, Copy, Debug)]
struct CarriedFood {
    /// The round in which the food was picked up.
    since: u32,
    from_home: bool,
}

/// The figures that a [`Ledger`] has for one colony.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColonyStats {
    /// The colony's score, and the gains and losses of food that add up to it.
    #[serde(flatten)]
    pub account: ColonyFood,
    /// The round in which the colony first delivered food to its hill, ending its first [trip](Trips).
    pub first_food: Option<u32>,
    /// The colony's deliveries of food, each timed from the pickup to the drop on its hill, if it made any.
    pub trips: Option<Trips>,
    /// Where the colony's ants died.
    pub deaths: Deaths,
}

/// Where a colony's ants died.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deaths {
    /// How many died on their own hill.
    pub at_home: u32,
    /// How many died on the other hill.
    pub at_foe_home: u32,
    /// How many died on neither.
    pub elsewhere: u32,
    /// Each cell on which ants died, ordered by the number of deaths, largest first, and then in reading
    /// order.
    pub sites: Vec<DeathSite>,
}

/// A cell on which ants of one colony died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeathSite {
    /// The cell.
    pub position: Position,
    /// The hill that the cell is part of.
    pub hill: Option<Colour>,
    /// How many died there.
    pub count: u32,
    /// The round in which the first of them died.
    pub first_round: u32,
}

impl Ledger {
    /// Creates a ledger for the rest of a game. Food that an ant already carries counts as picked up now.
    pub fn new(game: &Game) -> Self {
        let world = game.world().clone();
        let round = game.round();
        let mut totals = FoodTotals { round, ..FoodTotals::default() };
        let mut loose_food = Vec::new();
        for cell in world.positions().map(|position| game.cell(position)) {
            *food_counter(&mut totals, cell.hill) += u64::from(cell.food);
            let loose = if cell.hill.is_none() { cell.food } else { 0 };
            loose_food.push(loose);
            if let Some(ant) = cell.ant {
                totals[game.ant(ant).colour].under_ants += u64::from(loose);
            }
        }
        for ant in game.ants() {
            totals[ant.colour].carried += u64::from(ant.carrying);
        }
        totals.at_start = totals.loose;
        for colour in Colour::ALL {
            totals[colour].at_start = totals[colour].food;
            totals.at_start += totals[colour].food + totals[colour].carried;
        }
        let load = CarriedFood { since: round, from_home: false };
        Ledger {
            world,
            totals,
            series: Series::new(round, &totals),
            leads: Leads::new(&totals),
            loose_food,
            loads: game.ants().map(|ant| ant.carrying.then_some(load)).collect(),
            first_delivery_rounds: [None; 2],
            trips: Default::default(),
            deaths: vec![],
        }
    }

    /// Plays `rounds` more rounds of a game, and returns their ledger.
    pub fn record(game: &mut Game, rounds: u32) -> Self {
        let mut ledger = Ledger::new(game);
        game.run_observed(rounds, &mut ledger);
        ledger
    }

    /// Returns the totals of food for both colonies and the whole world, after the latest round.
    pub fn balance(&self) -> FoodTotals {
        self.totals
    }

    /// Returns the totals over time, from the first round to now, in at most
    /// [`MAX_SAMPLES`](super::MAX_SAMPLES) samples.
    pub fn series(&self) -> impl Iterator<Item = &FoodTotals> + Clone {
        self.series.samples_ending_with(self.totals.round, &self.totals)
    }

    /// Returns the rounds after which a colony first had the lead or had taken it from the other, each with that
    /// colony. A level score is a lead for neither.
    ///
    /// The rounds are exact. If the lead changes several times between two samples of the [series](Self::series), only
    /// the last of those changes is listed.
    pub fn leads(&self) -> Vec<(u32, Colour)> {
        self.leads.list(self.totals.round)
    }

    /// Returns one colony's food, trips and deaths.
    pub fn statement(&self, colour: Colour) -> ColonyStats {
        ColonyStats {
            account: self.totals[colour],
            first_food: self.first_delivery_rounds[colour as usize],
            trips: Trips::of(self.trip_lengths(colour)),
            deaths: self.deaths_of(colour),
        }
    }

    /// Returns the rounds that each of a colony's trips took.
    pub(crate) fn trip_lengths(&self, colour: Colour) -> &Histogram {
        &self.trips[colour as usize]
    }

    /// Returns every death, in order.
    pub fn deaths(&self) -> &[Death] {
        &self.deaths
    }

    fn deaths_of(&self, colour: Colour) -> Deaths {
        let mut deaths = Deaths::default();
        let mut sites = BTreeMap::new();
        for &Death { position, round, .. } in self.deaths.iter().filter(|death| death.colour == colour) {
            let hill = self.hill(position);
            match hill {
                Some(owner) if owner == colour => deaths.at_home += 1,
                Some(_) => deaths.at_foe_home += 1,
                None => deaths.elsewhere += 1,
            }
            let site = DeathSite { position, hill, count: 0, first_round: round };
            sites.entry((position.y, position.x)).or_insert(site).count += 1;
        }
        deaths.sites.extend(sites.into_values());
        deaths.sites.sort_by_key(|site| Reverse(site.count));
        deaths
    }

    fn loose_food_at(&mut self, position: Position) -> &mut u32 {
        &mut self.loose_food[position.y * self.world.width() + position.x]
    }

    fn hill(&self, position: Position) -> Option<Colour> {
        if let Tile::Hill(owner) = self.world.tile(position) { Some(owner) } else { None }
    }
}

/// Returns the counter of the food that lies on a hill, or on neither hill for `None`.
fn food_counter(totals: &mut FoodTotals, hill: Option<Colour>) -> &mut u64 {
    match hill {
        Some(owner) => &mut totals[owner].food,
        None => &mut totals.loose,
    }
}

impl Observer for Ledger {
    fn moved(&mut self, Move { colour, from, to, .. }: Move) {
        let [left, entered] = [from, to].map(|position| u64::from(*self.loose_food_at(position)));
        let under_ants = &mut self.totals[colour].under_ants;
        *under_ants = *under_ants + entered - left;
    }

    fn picked_up(&mut self, Transfer { round, ant, colour, position }: Transfer) {
        let hill = self.hill(position);
        self.loads[ant] = Some(CarriedFood { since: round, from_home: hill == Some(colour) });
        *food_counter(&mut self.totals, hill) -= 1;
        self.totals[colour].carried += 1;
        match hill {
            Some(owner) if owner == colour => self.totals[owner].taken_back += 1,
            Some(owner) => self.totals[owner].stolen += 1,
            None => {
                *self.loose_food_at(position) -= 1;
                self.totals[colour].under_ants -= 1;
            }
        }
    }

    fn dropped(&mut self, Transfer { round, ant, colour, position }: Transfer) {
        let hill = self.hill(position);
        let load = self.loads[ant].take().expect("a ledger must see every round of its game");
        *food_counter(&mut self.totals, hill) += 1;
        self.totals[colour].carried -= 1;
        match hill {
            Some(owner) if owner == colour => self.totals[owner].brought += 1,
            Some(owner) => self.totals[owner].left_by_foes += 1,
            None => {
                *self.loose_food_at(position) += 1;
                self.totals[colour].under_ants += 1;
            }
        }
        if hill == Some(colour) && !load.from_home {
            self.first_delivery_rounds[colour as usize].get_or_insert(round);
            self.trips[colour as usize].add((round - load.since).into());
        }
    }

    fn died(&mut self, death: Death) {
        let hill = self.hill(death.position);
        let body = u64::from(DEATH_FOOD);
        let load = u64::from(self.loads[death.ant].take().is_some());
        *food_counter(&mut self.totals, hill) += body + load;
        self.totals[death.colour].carried -= load;
        // The world gains only the body, since the load was in it already. The hill gains both.
        self.totals.from_deaths += body;
        if let Some(owner) = hill {
            self.totals[owner].from_deaths += body + load;
        } else {
            self.totals[death.colour].under_ants -= u64::from(*self.loose_food_at(death.position));
            *self.loose_food_at(death.position) += (body + load) as u32;
        }
        self.deaths.push(death);
    }

    fn round_ended(&mut self, round: u32) {
        assert_eq!(round - 1, self.totals.round, "a ledger must see every round of its game");
        self.totals.round = round;
        self.series.sample_if_due(round, &self.totals);
        self.leads.update(&self.totals);
    }

    fn wants_steps(&self) -> bool {
        false
    }
}
