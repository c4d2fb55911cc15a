//! `antsc compare`.

use std::path::PathBuf;

use ant_sim::compare::{CompareSettings, Figures, MAX_MATCHES, Measure, compare_many};
use ant_sim::text::printable;
use clap::error::ErrorKind;
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::comparison::{self, ComparisonReport, gain_clause};
use crate::diagnostics::MessageFormat;
use crate::entries::EntryArgs;
use crate::failure::Result;
use crate::progress::JobsArgs;
use crate::replay::Replayer;
use crate::world_kinds::KindArgs;
use crate::{diagnostics, files, worlds};

/// Plays versions of a colony in the same matches, until it is clear whether the new ones are better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc compare old.ant colony.ant --against ladder/
  antsc compare colony.ant colony.ant@odds=8 --against rival.brain --margin 2
  antsc compare colony.ant bolder.ant colony.ant@odds=8 --against ladder/ --by lead")]
pub struct Args {
    /// The old version
    #[arg(value_hint = clap::ValueHint::FilePath)]
    old: BrainName,

    /// The new versions, each of which is compared with the old one
    #[arg(required = true, value_hint = clap::ValueHint::FilePath)]
    new: Vec<BrainName>,

    /// The opponents, which are played in turn. -D does not apply to them
    #[arg(long, value_name = "FILE_OR_DIR", required = true, num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// The figure that decides
    #[arg(long, value_enum, default_value_t = By::Share)]
    by: By,

    /// The difference that is too small to matter [default: 5 percentage points, or 10 food with --by lead]
    #[arg(long, value_name = "AMOUNT")]
    margin: Option<String>,

    /// Gives up on a new version after this many matches, half of which are the old version's
    #[arg(long, value_name = "N", default_value_t = MAX_MATCHES, value_parser = value_parser!(u32).range(4..=i64::from(MAX_MATCHES)))]
    budget: u32,

    /// Compares on this world or folder of worlds, with a new seed for each trial; may be repeated [default: a new generated world for each trial]
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

    #[command(flatten)]
    kind: KindArgs,

    /// The seed that decides the worlds and the seeds of the matches
    #[arg(long, value_name = "N", default_value_t = CompareSettings::default().seed)]
    seed: u32,

    /// The length of a match
    #[arg(long, value_name = "N", default_value_t = CompareSettings::default().rounds)]
    rounds: u32,

    /// Prints the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    jobs: JobsArgs,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// The share of the points
    Share,
    /// The lead in food, which needs fewer matches
    Lead,
}

pub fn run(args: Args) -> Result {
    let mut settings = CompareSettings::default();
    set_measure(&mut settings, &args).unwrap_or_else(|help| {
        clap::Error::raw(ErrorKind::ValueValidation, format!("invalid value for --margin: {help}\n")).exit()
    });
    args.jobs.init_thread_pool()?;
    let (old, new) = load_versions(&args)?;
    let opponents =
        args.entries.load(&args.against, &args.compile.without_defines(), MessageFormat::Human)?;
    let field: Vec<_> = opponents.entrants().cloned().collect();
    settings.named_worlds = worlds::open_all(&args.kind.apply_to_only(&args.world)?)?;
    settings.kinds = args.kind.kinds();
    settings.budget = args.budget;
    settings.seed = args.seed;
    settings.rounds = args.rounds;

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let names: Vec<_> = new.iter().map(|version| version.name.to_string()).collect();
    let show = |version: usize, so_far: &Figures| {
        let gain = gain_clause(settings.by, so_far);
        spinner.set_message(format!("{}, {} matches: {gain}", printable(&names[version]), so_far.matches));
    };
    let brains: Vec<_> = new.into_iter().map(|version| version.loaded.brain).collect();
    let comparisons = compare_many(&old.loaded.brain, &brains, &field, &settings, show)?;
    drop(spinner);

    let replayer = Replayer { rounds: args.rounds, max_states: args.compile.max_states };
    let report =
        |(comparison, new)| ComparisonReport { comparison, old: old.name.to_string(), new, replayer };
    let reports: Vec<_> = comparisons.into_iter().zip(names).map(report).collect();
    if args.json {
        files::print_json(&comparison::json(&reports))?;
    } else {
        files::print(&comparison::text(&reports))?;
    }
    Ok(opponents.fail_if_any_left_out()?)
}

/// Applies `--by` and `--margin`, whose unit depends on `--by`.
fn set_measure(settings: &mut CompareSettings, args: &Args) -> Result<(), &'static str> {
    settings.by = match args.by {
        By::Share => Measure::Share,
        By::Lead => Measure::Lead,
    };
    match (args.by, &args.margin) {
        (_, None) => {}
        (By::Share, Some(text)) => {
            // Less than half a point takes hours, and is more likely to be a share, as in 0.05.
            let points =
                text.trim_end_matches('%').parse::<f64>().ok().filter(|points| (0.5..=50.0).contains(points));
            let help = "write from 0.5 to 50 percentage points, such as 5 for the gap between 60% and 65%";
            settings.margin = points.ok_or(help)? / 100.0;
        }
        (By::Lead, Some(text)) => {
            let food = text.parse::<f64>().ok().filter(|food| food.is_finite() && *food > 0.0);
            settings.lead_margin =
                food.ok_or("with --by lead, write an amount of food above 0, such as 10")?;
        }
    }
    Ok(())
}

fn load_versions(args: &Args) -> Result<(Colony, Vec<Colony>)> {
    let names = [std::slice::from_ref(&args.old), &args.new].concat();
    let mut versions = args.compile.load_each(&names)?.into_iter().collect::<Result<Vec<_>>>()?;
    for (index, version) in versions.iter().enumerate() {
        let earlier = &versions[..index];
        if earlier.iter().all(|other| other.name.path != version.name.path) {
            diagnostics::show(&version.loaded.warnings);
        }
        if let Some(twin) = earlier.iter().find(|other| other.loaded.brain == version.loaded.brain) {
            diagnostics::warn(format!(
                "{} and {} are the same table, so they play alike",
                twin.name, version.name
            ));
        }
    }
    Ok((versions.remove(0), versions))
}
