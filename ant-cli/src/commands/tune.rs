//! `antsc tune`.

use std::path::PathBuf;

use ant_core::wording::counted;
use ant_core::{Options, Source, compile_with};
use ant_ide::disk::{Rewriter, Rewritten};
use ant_sim::compare::{CompareSettings, Comparison, Figures, compare};
use ant_sim::text::{align, percent, row};
use ant_sim::tournament::Entrant;
use ant_sim::tune::{self, BeforeAndAfter, Effect, Progress, Settings, Tuned, Values, Verdict};
use clap::{ValueEnum, value_parser};
use serde::Serialize;

use crate::brains::{BrainName, CompileArgs};
use crate::diagnostics::MessageFormat;
use crate::entries::EntryArgs;
use crate::failure::{Failure, Result};
use crate::progress::{self, JobsArgs};
use crate::wording::{assignment, food, interval};
use crate::world_kinds::KindArgs;
use crate::{diagnostics, files, worlds};

/// Searches a program's params for the values that play best, and prints them as -D flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc tune colony.ant --against ladder/ --write
  antsc tune colony.ant --against rival.brain --only odds,patience -D odds=8 --budget 20000")]
pub struct Args {
    /// The program whose params are searched. -D sets the values that the search starts from
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: BrainName,

    /// The opponents, which are played in turn. -D does not apply to them
    #[arg(long, value_name = "FILE_OR_DIR", required = true, num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// Searches only these params [default: every bool, and every param with a range or choices]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,

    /// Which share of the points to raise
    #[arg(long, value_enum, default_value_t = Goal::Mean)]
    goal: Goal,

    /// Writes the best values into the source, unless they did worse than the start or than the source's own values
    #[arg(long)]
    write: bool,

    /// About how many matches the search plays
    #[arg(long, value_name = "N", default_value_t = Settings::default().budget, value_parser = value_parser!(u32).range(20..))]
    budget: u32,

    /// On how many unseen worlds the result is compared with the start, in four matches each
    #[arg(long, value_name = "N", default_value_t = Settings::default().holdout, value_parser = value_parser!(u32).range(2..=1_000_000))]
    holdout: u32,

    /// Tunes on this world or folder of worlds, with a new seed for each trial; may be repeated [default: a new generated world for each trial]
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

    #[command(flatten)]
    kind: KindArgs,

    /// The seed that decides the values tried, the worlds and the seeds of the matches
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
    entries: EntryArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Goal {
    /// The mean share over all the opponents
    Mean,
    /// The share against the hardest opponent
    Worst,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    tuned: &'a Tuned,
    verdict: Verdict,
}

pub fn run(args: Args) -> Result {
    args.jobs.init_thread_pool()?;
    let colony = args.compile.load(&args.file)?;
    if colony.loaded.params().is_empty() {
        return Err(Failure::new(format!("{} has no `param` to tune", args.file)));
    }
    diagnostics::show(&colony.loaded.warnings);
    // The search compiles the files as they have just been read.
    let source = &colony.sources()[0];
    let loader = Some(colony.loaded.warnings.sources.snapshot());
    let options = Options { loader, ..args.compile.options(&args.file, source) };
    let goal = match args.goal {
        Goal::Mean => tune::Goal::Mean,
        Goal::Worst => tune::Goal::Worst,
    };
    let Args { only, budget, holdout, seed, rounds, .. } = args;
    let mut settings = Settings { only, goal, budget, holdout, seed, rounds, ..Settings::default() };
    let searched = settings.searched(colony.loaded.params(), source.name())?;
    let searched: Vec<_> = searched.iter().map(|param| param.name.as_str()).collect();
    let rewriter = args.write.then(|| Rewriter::new(source, &options, &searched)).transpose()?;
    let opponents =
        args.entries.load(&args.against, &args.compile.without_defines(), MessageFormat::Human)?;
    let field: Vec<_> = opponents.entrants().cloned().collect();
    settings.named_worlds = worlds::open_all(&args.kind.apply_to_only(&args.world)?)?;
    settings.kinds = args.kind.kinds();

    let bar = progress::bar(settings.matches(field.len()));
    let show = move |progress| match progress {
        Progress::Match => bar.inc(1),
        Progress::Generation { number, of, best } => {
            bar.suspend(|| diagnostics::status(format!("{number}/{of}, best so far: {}", flags(&best))));
        }
    };
    let tuned = tune::tune(source, &options, &field, &settings, show)?;
    if args.json {
        files::print_json(&Json { tuned: &tuned, verdict: tuned.verdict() })?;
    } else {
        files::print(&describe(&tuned, &settings))?;
    }
    if let Some(rewriter) = rewriter {
        if tuned.verdict() == Verdict::Worse {
            diagnostics::status(
                "Nothing is written, since the best values of the search did worse than the start.",
            );
        } else if is_worse_than_source(source, &options, &tuned.values, &field, &settings)? {
            diagnostics::warn("nothing is written, since these values did worse than the source's own");
        } else {
            write(rewriter, &tuned.values)?;
        }
    }
    Ok(opponents.fail_if_any_left_out()?)
}

/// A search that starts from `-D` values has never played the source's own, so this plays them before they are lost.
fn is_worse_than_source(
    source: &Source,
    options: &Options,
    values: &Values,
    field: &[Entrant],
    settings: &Settings,
) -> Result<bool> {
    let compile = |params: &Values| {
        compile_with(source.clone(), &Options { params: params.clone(), ..options.clone() })
            .map(|compiled| compiled.brain)
    };
    // Values that make the source compile at all are better than its own.
    let Ok(own) = compile(&Values::new()) else { return Ok(false) };
    if own == compile(&options.params)? {
        return Ok(false);
    }
    let mut comparison = CompareSettings::default();
    comparison.budget = settings
        .holdout
        .saturating_mul(4 * field.len() as u32)
        .max(4 * (field.len() * settings.kinds.len()) as u32);
    comparison.named_worlds = settings.named_worlds.clone();
    comparison.kinds = settings.kinds.clone();
    comparison.rounds = settings.rounds;
    // The values were chosen on the worlds of the search's own seed.
    comparison.seed = settings.seed.wrapping_add(1);
    let Comparison { total, opponents, .. } = compare(&own, &compile(values)?, field, &comparison, |_| {})?;
    let worst = |share: fn(&Figures) -> f64| match settings.goal {
        tune::Goal::Worst => opponents.iter().map(|against| share(&against.figures)).fold(1.0, f64::min),
        _ => 0.0,
    };
    let old = (worst(|figures| figures.old_share), total.old_share, total.old_lead);
    let new = (worst(|figures| figures.new_share), total.new_share, total.new_lead);
    Ok(new < old)
}

fn write(rewriter: Rewriter, values: &Values) -> Result {
    let rewritten = rewriter.write(values)?;
    if rewritten.is_empty() {
        diagnostics::status("Nothing is written, since the source has these values already.");
    }
    for Rewritten { file, name, old, new, .. } in rewritten {
        let old = old.split_whitespace().collect::<Vec<_>>().join(" ");
        diagnostics::status(format!("Wrote to {file}: {name} = {new}, from {old}"));
    }
    Ok(())
}

fn flags(values: &Values) -> String {
    let flags: Vec<_> =
        values.iter().map(|(name, value)| format!("-D {}", assignment(name, value))).collect();
    flags.join(" ")
}

/// Words the result. The flags to use are the last line, where scripts expect them.
fn describe(tuned: &Tuned, settings: &Settings) -> String {
    let mut text = format!("The search played {}", counted(tuned.matches, "match"));
    if tuned.skipped > 0 {
        text += &format!(", and skipped {} that did not compile", counted(tuned.skipped, "guess"));
    }
    let unseen = if settings.named_worlds.is_empty() { "worlds" } else { "seeds" };
    let mut rows = vec![
        row![format!("On {} unseen {unseen}", settings.holdout), "Start", "Best", "Gain", "95% interval"],
        figure_row("Share of points", &tuned.share, percent),
    ];
    rows.extend(tuned.by_kind.iter().map(|(kind, share)| figure_row(&format!("  {kind}"), share, percent)));
    rows.extend(tuned.worst_share.map(|share| figure_row("Worst opponent's", &share, percent)));
    rows.extend([figure_row("Lead in food", &tuned.lead, food), figure_row("Food", &tuned.food, food)]);
    let tables = [effects_table(tuned), align(&rows, &[0])].join("\n");
    format!("{text}.\n\n{tables}\n{}\n{}\n", verdict_sentence(tuned), flags(&tuned.values))
}

/// The names are indented, so that only one line of the output starts with `Share`.
fn effects_table(tuned: &Tuned) -> String {
    let mut rows = vec![row!["Effect on the lead", "Start", "Best", "Gain", "Worst to best", "Matters"]];
    for Effect { name, gain, spread, matters, .. } in &tuned.effects {
        let [start, found] = [&tuned.start, &tuned.found].map(|values| &values[name.as_str()]);
        let matters = if *matters { "yes" } else { "not clearly" };
        rows.push(row![format!("  {name}"), start, found, food(gain.mean), food(spread.mean), matters]);
    }
    align(&rows, &[0, 5])
}

fn figure_row(
    name: &str,
    &BeforeAndAfter { before, after, gain }: &BeforeAndAfter,
    show: fn(f64) -> String,
) -> Vec<String> {
    row![name, show(before), show(after), show(gain.mean), interval(gain.interval, show)]
}

fn verdict_sentence(tuned: &Tuned) -> &'static str {
    match tuned.verdict() {
        Verdict::Unchanged => "The search found nothing better than the start:",
        Verdict::Worse => "The best values of the search did worse than the start, so keep the start:",
        Verdict::Better => "These values are better than the start:",
        Verdict::LargerLead => "These values take the same share as the start, and are better in food:",
        _ if tuned.worst_share.is_some() => {
            "The gain against the hardest opponent is within luck; a larger --budget or --holdout would tell more:"
        }
        _ => "The gain of these values is within luck; a larger --budget or --holdout would tell more:",
    }
}
