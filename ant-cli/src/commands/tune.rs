//! `antsc tune`.

use std::path::PathBuf;

use ant_sim::tune::{Change, Progress, Settings, Tuned, Values, tune};
use clap::value_parser;

use crate::brains::{BrainName, CompileArgs};
use crate::columns::{align, row};
use crate::failure::{Failure, Result};
use crate::progress::{self, JobsArgs};
use crate::wording::{counted, interval, percent};
use crate::{diagnostics, entries, files, worlds};

/// Searches a program's params for the values that play best, and prints them as -D flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc tune colony.ant --against ladder/
  antsc tune colony.ant --against rival.brain --only odds,patience -D odds=8 --budget 20000")]
pub struct Args {
    /// A program with params; -D sets where the search starts
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: BrainName,

    /// The opponents, who take turns; -D leaves these alone
    #[arg(long, value_name = "FILE_OR_DIR", required = true, num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// Searches only these params [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,

    /// About how many matches the search plays
    #[arg(long, value_name = "N", default_value_t = Settings::default().budget, value_parser = value_parser!(u32).range(20..))]
    budget: u32,

    /// On how many unseen worlds the result is compared with the start, in four matches each
    #[arg(long, value_name = "N", default_value_t = Settings::default().holdout, value_parser = value_parser!(u32).range(2..=1_000_000))]
    holdout: u32,

    /// Tunes for this world or folder of worlds, with ever new seeds; may be repeated [default: ever new worlds]
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

    /// Decides the guesses, the worlds and the matches' seeds
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,

    /// The length of a match
    #[arg(long, value_name = "N", default_value_t = Settings::default().rounds)]
    rounds: u32,

    /// Prints the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    jobs: JobsArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    args.jobs.start()?;
    let colony = args.compile.load(&args.file)?;
    if colony.params().is_empty() {
        return Err(Failure::new(format!("{} has no `param` to tune", args.file)));
    }
    diagnostics::show(&colony.loaded.warnings);
    let opponents = entries::load(&args.against, &args.compile.without_defines())?;
    let field: Vec<_> = opponents.colonies.into_iter().map(|it| it.loaded.brain).collect();
    let Args { only, budget, holdout, seed, rounds, .. } = args;
    let settings = Settings { only, budget, holdout, venues: worlds::open_all(&args.world)?, seed, rounds };

    let bar = progress::bar(u64::from(budget) + 4 * u64::from(holdout));
    let show = move |progress| match progress {
        Progress::Match => bar.inc(1),
        Progress::Generation { number, of, best } => {
            bar.suspend(|| diagnostics::status(format!("{number}/{of}, best so far: {}", flags(&best))));
        }
    };
    let tuned = tune(&colony.sources()[0], &args.compile.options(&args.file), &field, &settings, show)?;
    if args.json { files::print_json(&tuned) } else { files::print(&describe(&tuned, &settings)) }?;
    entries::verdict(&opponents.broken)
}

fn flags(values: &Values) -> String {
    values.iter().map(|(name, value)| format!("-D {name}={value}")).collect::<Vec<_>>().join(" ")
}

/// The flags come last, on a line of their own, for a script to take.
fn describe(tuned: &Tuned, settings: &Settings) -> String {
    let mut text = format!("The search played {}", counted(tuned.matches, "match", "matches"));
    if tuned.skipped > 0 {
        text += &format!(", and skipped {} that did not compile", counted(tuned.skipped, "guess", "guesses"));
    }
    let unseen = if settings.venues.is_empty() { "worlds" } else { "seeds" };
    let food = |amount: f64| format!("{amount:.1}");
    let rows = [
        row![format!("On {} unseen {unseen}", settings.holdout), "Start", "Best", "Gain", "95% interval"],
        change("Share of points", &tuned.share, percent),
        change("Lead in food", &tuned.lead, food),
        change("Food", &tuned.food, food),
    ];
    format!("{text}.\n\n{}\n{}\n{}\n", align(&rows, &[0]), verdict(tuned), flags(&tuned.values))
}

fn change(name: &str, it: &Change, show: fn(f64) -> String) -> Vec<String> {
    row![name, show(it.before), show(it.after), show(it.gain.mean), interval(it.gain.interval, show)]
}

fn verdict(tuned: &Tuned) -> &'static str {
    let intervals = || [tuned.share, tuned.lead].into_iter().filter_map(|it| it.gain.interval);
    if tuned.values == tuned.start {
        "The search found nothing better than the start:"
    } else if intervals().any(|[_, high]| high < 0.0) {
        "These values did worse than the start, so keep the start:"
    } else if intervals().any(|[low, _]| low > 0.0) {
        "These values are better than the start:"
    } else {
        "The gain of these values is within luck; a larger --budget or --holdout would tell more:"
    }
}
