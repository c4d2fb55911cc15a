//! `antsc profile`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ant_sim::debug::report::ProfileReport;
use ant_sim::debug::{Listing, Profile, Survey};
use ant_sim::stats::{ColonyStats, FoodTotals, Role, Roles};
use ant_sim::{Colour, Game};
use serde::Serialize;

use crate::failure::Result;
use crate::match_args::MatchArgs;
use crate::profiler::{annotate, summarise};
use crate::{files, ledger};

/// Plays one match, and shows where a colony spends its rounds and states, dies and gets stuck, and where the food goes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc profile colony.ant
  antsc profile colony.ant rival.brain --only red --rounds 20000 --top 30
  antsc profile src/main.rs:FORAGER --annotate")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Reports on one colour [default: red, and black too if BLACK is given]
    #[arg(long, value_name = "COLOUR", value_parser = ["red", "black"])]
    only: Option<String>,

    /// The most rows in each table
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,

    /// Prints the source with each line's share of the rounds, instead of the tables
    #[arg(long)]
    annotate: bool,

    /// Prints every row as one JSON object
    #[arg(long, conflicts_with = "annotate")]
    json: bool,
}

/// All that is reported about one colony.
#[derive(Serialize)]
struct ColonyProfile {
    colony: String,
    #[serde(flatten)]
    report: ProfileReport,
    /// The roles that at least one ant had, in falling order of rounds.
    roles: Vec<Role>,
    ledger: ColonyStats,
    /// The food of the whole world, which both colonies' profiles repeat.
    all_food: AllFood,
}

#[derive(Serialize)]
struct AllFood {
    at_start: u64,
    from_deaths: u64,
    loose: u64,
}

pub fn run(args: Args) -> Result {
    let game = args.game.load_for_debugging()?;
    let colonies = [&game.red, &game.black];
    let listings = colonies.map(|colony| Listing(&colony.loaded));
    let [red, black] = listings.map(Listing::brain);
    let profile = Profile::record(&game.world, red, black, game.seed, game.rounds);
    let report = |colour| ProfileReport::new(listings[colour as usize], colour, &profile, &game.world);

    let colours = Colour::ALL.into_iter().filter(|&colour| match &args.only {
        Some(only) => *only == colour.to_string(),
        None => colour == Colour::Red || args.game.black.is_some(),
    });
    let heading = |colour| ["Red", "Black"][colour as usize];
    if args.annotate {
        let sections = colours.map(|colour| {
            format!("{}\n{}", heading(colour), annotate(&report(colour), listings[colour as usize]))
        });
        return files::print(&sections.collect::<Vec<_>>().join("\n"));
    }

    let survey = Survey::record(&mut Game::new(&game.world, red, black, game.seed), listings, game.rounds);
    let FoodTotals { at_start, from_deaths, loose, .. } = survey.ledger.balance();
    let colony_profile = |colour| ColonyProfile {
        colony: colonies[colour as usize].name.to_string(),
        report: report(colour),
        roles: survey.roles[colour as usize].as_ref().map(roles_taken).unwrap_or_default(),
        ledger: survey.ledger.statement(colour),
        all_food: AllFood { at_start, from_deaths, loose },
    };
    let profiles: BTreeMap<_, _> = colours.map(|colour| (colour, colony_profile(colour))).collect();
    if args.json {
        return files::print_json(&profiles);
    }
    let sections = profiles.iter().map(|(&colour, ColonyProfile { report, roles, .. })| {
        format!(
            "{}, {}\n",
            heading(colour),
            summarise(&colonies[colour as usize].label, report, roles, args.top)
        )
    });
    files::print(&(sections.collect::<String>() + &ledger::describe(&survey.ledger)))
}

fn roles_taken(roles: &Roles) -> Vec<Role> {
    let mut totals = roles.totals();
    totals.retain(|role| role.peak > 0);
    totals.sort_by_key(|role| Reverse(role.rounds));
    totals
}
