//! `antsc compare`.

use std::path::PathBuf;

use ant_sim::compare::{
    ChangedMatch, CompareSettings, CompareVerdict, Comparison, Figures, Food, MAX_MATCHES, compare,
};
use ant_sim::text::{align, percent, printable, row};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::diagnostics;
use crate::diagnostics::MessageFormat;
use crate::entries::EntryArgs;
use crate::failure::Result;
use crate::progress::JobsArgs;
use crate::replay::Replayer;
use crate::wording::interval;
use crate::{files, worlds};

/// Plays two versions of a colony in the same matches, until it is clear whether one is better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc compare old.ant colony.ant --against ladder/
  antsc compare colony.ant colony.ant@odds=8 --against rival.brain --margin 2")]
pub struct Args {
    /// The old version
    #[arg(value_hint = clap::ValueHint::FilePath)]
    old: BrainName,

    /// The new version
    #[arg(value_hint = clap::ValueHint::FilePath)]
    new: BrainName,

    /// The opponents, which are played in turn. -D does not apply to them
    #[arg(long, value_name = "FILE_OR_DIR", required = true, num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// The difference in share that is too small to matter, in percentage points
    #[arg(long, value_name = "POINTS", default_value_t = 100.0 * CompareSettings::default().margin, value_parser = parse_margin)]
    margin: f64,

    /// Gives up after this many matches
    #[arg(long, value_name = "N", default_value_t = MAX_MATCHES, value_parser = value_parser!(u32).range(4..=i64::from(MAX_MATCHES)))]
    budget: u32,

    /// Compares on this world or folder of worlds, with a new seed for each trial; may be repeated [default: a new generated world for each trial]
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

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

/// Less than half a point is refused: it takes hours, and is more likely to be a share, as in 0.05.
fn parse_margin(text: &str) -> Result<f64, &'static str> {
    let points = text.trim_end_matches('%').parse().ok().filter(|points| (0.5..=50.0).contains(points));
    points.ok_or("write from 0.5 to 50 percentage points, such as 5 for the gap between 60% and 65%")
}

pub fn run(args: Args) -> Result {
    args.jobs.init_thread_pool()?;
    let [old, new] = load_versions(&args)?;
    let opponents =
        args.entries.load(&args.against, &args.compile.without_defines(), MessageFormat::Human)?;
    let field: Vec<_> = opponents.entrants().cloned().collect();
    let mut settings = CompareSettings::default();
    settings.margin = args.margin / 100.0;
    settings.named_worlds = worlds::open_all(&args.world)?;
    settings.budget = args.budget;
    settings.seed = args.seed;
    settings.rounds = args.rounds;

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let show = move |so_far: &Figures| {
        spinner.set_message(format!("{} matches: the gain is {}", so_far.matches, gain_interval(so_far)));
    };
    let comparison = compare(&old.loaded.brain, &new.loaded.brain, &field, &settings, show)?;
    let report = ComparisonReport {
        comparison,
        old: old.name.to_string(),
        new: new.name.to_string(),
        replayer: Replayer { rounds: args.rounds, max_states: args.compile.max_states },
    };
    if args.json { files::print_json(&report.json()) } else { files::print(&report.text()) }?;
    Ok(opponents.fail_if_any_left_out()?)
}

fn load_versions(args: &Args) -> Result<[Colony; 2]> {
    let mut loaded = args.compile.load_each(&[args.old.clone(), args.new.clone()])?;
    let [old, new] = [loaded.remove(0)?, loaded.remove(0)?];
    diagnostics::show(&old.loaded.warnings);
    if new.name.path != old.name.path {
        diagnostics::show(&new.loaded.warnings);
    }
    if new.loaded.brain == old.loaded.brain {
        diagnostics::warn(format!("{} and {} are the same table, so they play alike", old.name, new.name));
    }
    Ok([old, new])
}

struct ComparisonReport {
    comparison: Comparison,
    old: String,
    new: String,
    replayer: Replayer,
}

impl ComparisonReport {
    fn json(&self) -> Value {
        let mut json = json!(self.comparison);
        json["better"] = match self.comparison.verdict {
            CompareVerdict::Better => json!("new"),
            CompareVerdict::Worse => json!("old"),
            CompareVerdict::Same | CompareVerdict::Undecided => Value::Null,
        };
        json["old"] = json!(self.old);
        json["new"] = json!(self.new);
        for (index, changed) in self.comparison.changed.iter().enumerate() {
            json["changed"][index]["old"]["watch"] = json!(self.view_command(&self.old, changed));
            json["changed"][index]["new"]["watch"] = json!(self.view_command(&self.new, changed));
        }
        json
    }

    /// The verdict is the last line, so that it stays on the screen.
    fn text(&self) -> String {
        let Comparison { total, opponents, changed, .. } = &self.comparison;
        let mut rows =
            vec![row!["Against", "Matches", "Old", "New", "Gain", "95% interval", "Old lead", "New lead"]];
        rows.extend(opponents.iter().map(|against| figures_row(&against.name, &against.figures)));
        if opponents.len() > 1 {
            rows.push(figures_row("All", total));
        }
        let mut text = align(&rows, &[0]);
        if !changed.is_empty() {
            text += "\nThe matches that changed most:\n";
            text.extend(changed.iter().map(|changed| self.change(changed)));
        }
        format!("{text}\n{}\n", printable(&self.verdict()))
    }

    fn change(&self, changed: &ChangedMatch) -> String {
        let [old, new] =
            [&self.old, &self.new].map(|version| printable(&self.view_command(version, changed)));
        format!("  {} became {}\n    {old}\n    {new}\n", result(changed.old), result(changed.new))
    }

    fn view_command(&self, version: &str, changed: &ChangedMatch) -> String {
        self.replayer.view(version, changed.colour, &changed.opponent, &changed.world, changed.seed)
    }

    fn verdict(&self) -> String {
        let ComparisonReport { comparison: Comparison { verdict, margin, total, .. }, old, new, .. } = self;
        let finding = match verdict {
            CompareVerdict::Better => format!("{new} is better than {old}"),
            CompareVerdict::Worse => format!("{new} is worse than {old}"),
            CompareVerdict::Same => format!("There is no difference larger than {}", percent(*margin)),
            CompareVerdict::Undecided => "The --budget ran out with no verdict".to_owned(),
        };
        format!("{finding}: after {} matches, the gain in share is {}.", total.matches, gain_interval(total))
    }
}

fn figures_row(name: &str, figures: &Figures) -> Vec<String> {
    let [old, new, gain] = [figures.old_share, figures.new_share, figures.gain].map(percent);
    let [old_lead, new_lead] = [figures.old_lead, figures.new_lead].map(|lead| format!("{lead:.1}"));
    row![name, figures.matches, old, new, gain, gain_interval(figures), old_lead, new_lead]
}

fn gain_interval(figures: &Figures) -> String {
    interval(Some(figures.interval), percent)
}

fn result(food: Food) -> String {
    let word = ["a loss", "a draw", "a win"][usize::from(food.points())];
    format!("{word} of {} to {}", food.own, food.opponent)
}
