//! `antsc profile`.

use std::collections::BTreeMap;

use ant_sim::{Colour, Profile};

use crate::failure::Result;
use crate::files;
use crate::listing::Listing;
use crate::match_args::MatchArgs;
use crate::profiler::{Report, annotate, summarise};

/// Plays one match, and shows where a colony spends its rounds and states, dies and gets stuck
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

pub fn run(args: Args) -> Result {
    let game = args.game.load()?;
    let [red, black] = [&game.red, &game.black].map(|colony| Listing(&colony.loaded).brain());
    let profile = Profile::record(&game.world, red, black, game.seed, game.rounds);

    let wanted = |colour: Colour| match &args.only {
        Some(only) => *only == colour.to_string(),
        None => colour == Colour::Red || args.game.black.is_some(),
    };
    let reports = Colour::ALL.into_iter().zip([&game.red, &game.black]).filter(|(colour, _)| wanted(*colour));
    let reports =
        reports.map(|(colour, colony)| (colour, colony, Report::new(colony, colour, &profile, &game.world)));
    if args.json {
        return files::print_json(
            &reports.map(|(colour, _, report)| (colour, report)).collect::<BTreeMap<_, _>>(),
        );
    }
    let sections = reports.map(|(colour, colony, report)| {
        let heading = ["Red", "Black"][colour as usize];
        if args.annotate {
            format!("{heading}\n{}", annotate(&report, Listing(&colony.loaded)))
        } else {
            format!("{heading}, {}", summarise(&report, args.top))
        }
    });
    files::print(&sections.collect::<Vec<_>>().join("\n"))
}
