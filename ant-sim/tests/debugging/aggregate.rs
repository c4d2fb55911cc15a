//! A profile over many matches, against the profiles of its single matches.

use std::collections::BTreeMap;

use ant_core::{Loaded, Options, Source, load};
use ant_sim::aggregate::AggregateProfile;
use ant_sim::debug::Listing;
use ant_sim::debug::report::{FileLine, ProfileReport};
use ant_sim::stats::{ColonyFood, Ledger, Roles};
use ant_sim::tournament::{Conditions, NamedWorld};
use ant_sim::{Colour, Game, Profile, World};

use crate::{arena, wanderer, world};

/// Its guards wait in loops that the engine can skip, and its foragers die in the arena.
const COLONY: &str = "\
fun wander() {
    if flip 3 { turn Left } else { move else { turn Right } }
}
fun forage() {
    while not pickup { wander() }
    become deliver()
}
fun deliver() {
    while not sense Here Home { wander() }
    drop;
    if flip 4 { become guard(100) }
    become forage()
}
fun guard(odds) {
    while not (sense Ahead Foe or flip odds) { turn Left }
    become forage()
}
if flip 3 { become guard(900) }
forage()
";

const ROUNDS: u32 = 3000;

fn colony() -> Loaded {
    load(Source::new("colony.ant", COLONY), &Options::default()).unwrap()
}

fn worlds() -> [World; 2] {
    [arena(), world(&["++.....3", "+..#....", "..9..#..", "...2...-", "5.....--"])]
}

fn aggregate(first_round: u32) -> AggregateProfile {
    let named =
        worlds().into_iter().zip(["arena", "field"]).map(|(world, name)| NamedWorld::new(name, world));
    let conditions = Conditions { rounds: ROUNDS, seeds: 1..=3, ..Conditions::on(named) };
    let opponents = [("wanderer", wanderer()), ("itself", colony().brain)];
    AggregateProfile::record(&colony(), &opponents, &conditions, first_round, || {}).unwrap()
}

/// Every count of some matches, under a name that says what is counted.
#[derive(Debug, Default, PartialEq)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, name: String, count: u64) {
        if count > 0 {
            *self.0.entry(name).or_default() += count;
        }
    }
}

fn line(place: &Option<FileLine>) -> usize {
    place.as_ref().map_or(0, |place| place.line)
}

/// Adds the tables that both kinds of profile have.
macro_rules! add_code {
    ($counts:expr, $profile:expr) => {
        $counts.add("rounds".into(), $profile.rounds);
        for it in &$profile.lines {
            let figures =
                [("rounds", it.rounds), ("runs", it.runs), ("failures", it.failures), ("calls", it.calls)];
            for (figure, count) in figures {
                $counts.add(format!("{figure} on line {}", line(&it.place)), count);
            }
        }
        for it in &$profile.functions {
            $counts.add(format!("rounds in {:?}", it.name), it.rounds);
        }
        for it in &$profile.role_changes {
            $counts.add(format!("changes from {} to {}", it.from, it.to), it.count);
        }
    };
}

/// Plays each match alone, and returns the sums of the profiles and of the ledgers.
fn sum_of_single_matches(first_round: u32) -> (Counts, [ColonyFood; 2]) {
    let (colony, mut counts, mut food) = (colony(), Counts::default(), [ColonyFood::default(); 2]);
    let listing = Listing(&colony);
    for (world, opponent) in
        worlds().iter().flat_map(|world| [(world, wanderer()), (world, colony.brain.clone())])
    {
        for (seed, colour) in (1..=3).flat_map(|seed| Colour::ALL.map(|colour| (seed, colour))) {
            let mut brains = [&opponent; 2];
            brains[colour as usize] = listing.brain();
            let profile = Profile::record_rounds(world, brains[0], brains[1], seed, first_round..=ROUNDS);
            let report = ProfileReport::new(listing, colour, &profile, world);
            add_code!(counts, report);
            for deaths in &report.deaths {
                counts.add(format!("deaths on line {}", line(&deaths.site.place)), deaths.ants.len() as u64);
            }

            let mut game = Game::new(world, brains[0], brains[1], seed);
            game.run(first_round - 1);
            let mut observers =
                (Ledger::new(&game), Roles::new(&game, colour, listing.source_map().unwrap()));
            game.run_observed(ROUNDS - game.round(), &mut observers);
            for role in observers.1.totals() {
                counts.add(format!("rounds as {}", role.name), role.rounds);
                counts.add(format!("deaths as {}", role.name), role.deaths as u64);
            }
            food[0] += observers.0.statement(colour).account;
            food[1] += observers.0.statement(colour.other()).account;
        }
    }
    (counts, food)
}

#[test]
fn a_profile_of_many_matches_is_the_sum_of_the_single_ones() {
    for first_round in [1, 9, 40, 1234] {
        let profile = aggregate(first_round);
        let mut counts = Counts::default();
        add_code!(counts, profile);
        for deaths in &profile.deaths {
            counts.add(format!("deaths on line {}", line(&deaths.site.place)), deaths.count);
        }
        for role in &profile.roles {
            counts.add(format!("rounds as {}", role.name), role.rounds);
            counts.add(format!("deaths as {}", role.name), role.deaths);
        }
        let food = [profile.ledger.colony.account, profile.ledger.opponents.account];
        assert_eq!((counts, food), sum_of_single_matches(first_round), "from round {first_round}");
        assert_eq!(profile.matches, 24);
        assert!(first_round > 100 || !profile.deaths.is_empty() && food[0].brought > 0);
    }
}

#[test]
fn the_last_sample_and_the_losses_are_the_results() {
    let profile = aggregate(1);
    let last = profile.progress.last().unwrap();
    assert_eq!((last.round, last.food.mean), (ROUNDS, profile.total.mean_food));
    assert_eq!(profile.lost.len(), profile.total.losses);
    assert!(profile.lost.is_sorted_by_key(|lost| i64::from(lost.food) - i64::from(lost.food_against)));

    let worst = &profile.lost[0];
    let mut brains = [0; 2].map(|_| if worst.opponent == "itself" { colony().brain } else { wanderer() });
    brains[worst.colour as usize] = colony().brain;
    let world = &worlds()[usize::from(worst.world == "field")];
    let outcome = ant_sim::play(world, &brains[0], &brains[1], worst.seed, ROUNDS);
    assert_eq!(
        (outcome[worst.colour].food, outcome[worst.colour.other()].food),
        (worst.food, worst.food_against)
    );
}

#[test]
fn a_profile_needs_a_match_and_a_round() {
    let conditions = Conditions { rounds: 10, ..Conditions::on([NamedWorld::new("arena", arena())]) };
    let record =
        |opponents: &[_], first| AggregateProfile::record(&colony(), opponents, &conditions, first, || {});
    assert!(record(&[], 1).unwrap_err().to_string().contains("at least one opponent"));
    assert!(record(&[wanderer()], 11).unwrap_err().to_string().contains("after the end"));
}
