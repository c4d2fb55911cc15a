//! `antsc profile`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use ant_sim::aggregate::AggregateProfile;
use ant_sim::debug::report::ProfileReport;
use ant_sim::debug::{Listing, Profile, Survey};
use ant_sim::stats::{ColonyStats, FoodTotals, Role, Roles};
use ant_sim::tournament::MAX_GENERATED_WORLDS;
use ant_sim::{Colour, Game};
use ant_view::picture::draw_progress;
use clap::value_parser;
use serde::Serialize;
use serde_json::json;

use crate::brains::BrainName;
use crate::diagnostics::{self, MessageFormat};
use crate::entries::EntryArgs;
use crate::failure::{Failure, Result};
use crate::match_args::MatchArgs;
use crate::profiler::{CodeUse, many_matches, one_match};
use crate::progress::{self, JobsArgs};
use crate::replay::Replayer;
use crate::{files, ledger, picture, worlds};

/// Shows where a colony spends its rounds and states, where it dies, and where the food goes, in one match or in many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc profile colony.ant
  antsc profile colony.ant rival.brain --only red --rounds 20000 --top 30
  antsc profile colony.ant --against ladder/ builtin:forager --worlds 50 --picture charts.svg
  antsc profile colony.ant --against rival.brain --from 20000 --annotate")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Reports on one colour [default: red, and black too if BLACK is given]
    #[arg(long, value_name = "COLOUR", value_parser = ["red", "black"])]
    only: Option<String>,

    /// The first round to count
    #[arg(long, value_name = "ROUND", default_value_t = 1)]
    from: u32,

    /// The most rows in each table
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,

    /// Prints the source with each line's share of the rounds and how often it ran, instead of the tables
    #[arg(long)]
    annotate: bool,

    /// Prints every row as one JSON object
    #[arg(long, conflicts_with = "annotate")]
    json: bool,

    #[command(flatten)]
    many: ManyMatchesArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Many matches")]
struct ManyMatchesArgs {
    /// Sums the profile of RED over matches against these opponents, in both colours. --world may then be a folder, and -D does not apply to them
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., conflicts_with_all = ["black", "only"], value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// How many worlds to generate from --seed [default: 10 of each kind, or none with --world alone]
    #[arg(long, value_name = "N", requires = "against", value_parser = value_parser!(u32).range(..=i64::from(MAX_GENERATED_WORLDS)))]
    worlds: Option<u32>,

    /// Plays each world with this many seeds, counting up from --seed [default: 1]
    #[arg(long, value_name = "N", requires = "against", value_parser = value_parser!(u32).range(1..))]
    seeds: Option<u32>,

    /// Draws the score, the living ants and the roles over time
    #[arg(long, value_name = "OUT.svg", requires = "against", value_parser = picture::svg_path)]
    picture: Option<PathBuf>,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    jobs: JobsArgs,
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
    if args.from > args.game.rounds.max(1) {
        let rounds = args.game.rounds;
        return Err(Failure::new(format!(
            "--from {} is after the end of the match, at --rounds {rounds}",
            args.from
        )));
    }
    if args.many.against.is_empty() { profile_one_match(&args) } else { profile_many_matches(&args) }
}

fn profile_many_matches(args: &Args) -> Result {
    let MatchArgs { red, world, kind, seed, rounds, compile, .. } = &args.game;
    let many = &args.many;
    many.jobs.init_thread_pool()?;
    let conditions =
        worlds::conditions(world.as_slice(), kind, many.worlds, *seed, many.seeds.unwrap_or(1), *rounds)?;
    let mut colony = compile.load(red)?;
    colony.loaded.read_table_sources();
    diagnostics::show(&colony.loaded.warnings);
    let opponents = many.entries.load(&many.against, &compile.without_defines(), MessageFormat::Human)?;
    let field: Vec<_> = opponents.entrants().cloned().collect();

    let games = (field.len() * conditions.named_worlds.len()) as u64 * u64::from(many.seeds.unwrap_or(1));
    let bar = progress::bar(2 * games);
    let profile = AggregateProfile::record(&colony.loaded, &field, &conditions, args.from, || bar.inc(1))?;
    bar.finish_and_clear();

    let name = colony.name.to_string();
    let replayer = Replayer { rounds: *rounds, max_states: compile.max_states };
    if args.json {
        let mut json = json!(profile);
        json["colony"] = json!(name);
        for (index, lost) in profile.lost.iter().enumerate() {
            json["lost"][index]["watch"] = json!(replayer.watch(&name, lost));
        }
        files::print_json(&json)?;
    } else if args.annotate {
        files::print(CodeUse::from(&profile).annotate(Listing(&colony.loaded)).trim_start())?;
    } else {
        files::print(&many_matches::summarise(&colony.label, &profile, args.top, |lost| {
            replayer.watch(&name, lost)
        }))?;
    }
    if let Some(path) = &many.picture {
        let roles: Vec<&str> = profile.roles.iter().map(|role| &*role.name).collect();
        files::write(Some(path), &draw_progress(&colony.label, profile.matches, &profile.progress, &roles))?;
    }
    Ok(opponents.fail_if_any_left_out()?)
}

fn profile_one_match(args: &Args) -> Result {
    let game = args.game.load_for_debugging()?;
    let colonies = [&game.red, &game.black];
    let listings = colonies.map(|colony| Listing(&colony.loaded));
    let [red, black] = listings.map(Listing::brain);
    let profile = Profile::record_rounds(&game.world, red, black, game.seed, args.from..=game.rounds);
    let report = |colour| ProfileReport::new(listings[colour as usize], colour, &profile, &game.world);

    let colours = Colour::ALL.into_iter().filter(|&colour| match &args.only {
        Some(only) => *only == colour.to_string(),
        None => colour == Colour::Red || args.game.black.is_some(),
    });
    let heading = |colour| ["Red", "Black"][colour as usize];
    if args.annotate {
        let sections = colours.map(|colour| {
            format!(
                "{}\n{}",
                heading(colour),
                CodeUse::from(&report(colour)).annotate(listings[colour as usize])
            )
        });
        return files::print(&sections.collect::<Vec<_>>().join("\n"));
    }

    let skipped = args.from.saturating_sub(1);
    let mut surveyed = Game::new(&game.world, red, black, game.seed);
    surveyed.run(skipped);
    let survey = Survey::record(&mut surveyed, listings, game.rounds - skipped);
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
            one_match::summarise(&colonies[colour as usize].label, colour, report, roles, args.top)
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
