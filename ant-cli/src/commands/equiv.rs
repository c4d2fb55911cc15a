//! `antsc equiv`.

use std::path::{Path, PathBuf};

use ant_sim::MATCH_ROUNDS;
use ant_sim::equiv::{EquivReport, EquivSettings, EquivVerdict, RealMatch};
use ant_sim::text::printable;
use serde_json::json;

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::wording::argument;
use crate::world_kinds::KindArgs;
use crate::{diagnostics, files, worlds};

/// How many rounds before the difference the printed `antsc trace` starts.
const TRACED_ROUNDS: u32 = 30;

/// Decides exactly whether two brains act alike, differ only in idle rounds, or differ, and shows where
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc equiv plain.brain optimised.brain
  antsc equiv old.ant colony.ant --against builtin:forager --json

Exit status: 0 for the verdicts `same` and `timing`, 1 for `different` or bad input.")]
pub struct Args {
    /// The first brain: a program, a numbered table or a .brain
    #[arg(value_hint = clap::ValueHint::FilePath)]
    a: BrainName,

    /// The second brain
    #[arg(value_hint = clap::ValueHint::FilePath)]
    b: BrainName,

    /// The opponent in the matches that illustrate the verdict. -D does not apply to it [default: each brain plays itself]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Option<BrainName>,

    /// The world of those matches: a file, or a generated world such as generated:7 or varied:7 [default: a built-in world, and then generated ones]
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,

    #[command(flatten)]
    kind: KindArgs,

    /// The seed of the first match
    #[arg(long, value_name = "N", default_value_t = EquivSettings::default().seed)]
    seed: u32,

    /// The length of a match
    #[arg(long, value_name = "N", default_value_t = EquivSettings::default().rounds)]
    rounds: u32,

    /// The most matches to search for an ant that comes to a difference
    #[arg(long, value_name = "N", default_value_t = EquivSettings::default().matches)]
    matches: u32,

    /// Prints the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    let colonies = load_brains(&args)?;
    let mut settings = EquivSettings::default();
    settings.seed = args.seed;
    settings.rounds = args.rounds;
    settings.matches = args.matches;
    if let Some(name) = &args.against {
        settings.opponent = Some(args.compile.without_defines().load(name)?.loaded.brain);
    }
    settings.kinds = args.kind.kinds();
    let mut world_name = None;
    if args.world.is_some() {
        world_name = worlds::name_for_one_match(args.world.as_ref(), &args.kind)?;
    }
    if let Some(name) = &world_name {
        let world = worlds::open_for_one_match(name)?.world()?;
        settings.world = Some((*world).clone());
    }

    let [a, b] = &colonies;
    let report =
        EquivReport::new([(&a.name.to_string(), &a.loaded), (&b.name.to_string(), &b.loaded)], &settings);
    let command =
        report.real_match.as_ref().map(|found| trace_command(&args, a, world_name.as_deref(), found));
    if args.json {
        let mut json = json!(report);
        if let Some(command) = command {
            json["real_match"]["command"] = json!(command);
        }
        files::print_json(&json)?;
    } else {
        let advice = command.map(|command| format!("To see that ant:\n  {}\n", printable(&command)));
        files::print(&format!("{report}{}", advice.unwrap_or_default()))?;
    }
    if report.verdict == EquivVerdict::Different { Err(Failure::Shown) } else { Ok(()) }
}

fn load_brains(args: &Args) -> Result<[Colony; 2]> {
    let mut loaded = args.compile.load_each(&[args.a.clone(), args.b.clone()])?;
    let mut colonies = [loaded.remove(0)?, loaded.remove(0)?];
    for colony in &mut colonies {
        colony.loaded.read_table_sources();
    }
    let [a, b] = &colonies;
    diagnostics::show(&a.loaded.warnings);
    if b.name.path != a.name.path {
        diagnostics::show(&b.loaded.warnings);
    }
    Ok(colonies)
}

/// Returns the command that prints the ant's life up to the difference.
fn trace_command(args: &Args, first: &Colony, world: Option<&Path>, found: &RealMatch) -> String {
    let mut command = format!("antsc trace {}", argument(&first.name.to_string()));
    if let Some(opponent) = &args.against {
        command += &format!(" {}", argument(&opponent.to_string()));
    }
    if let Some((kind, seed)) = found.kind.zip(found.generated_world) {
        command += &format!(" --world {}", kind.world_name(seed));
    }
    if let Some(world) = world {
        command += &format!(" --world {}", argument(&ant_sim::label::name_of(world)));
    }
    let round = found.witness.round;
    if round > MATCH_ROUNDS {
        command += &format!(" --rounds {round}");
    }
    if let Some(limit) = args.compile.max_states {
        command += &format!(" --max-states {limit}");
    }
    let from = round.saturating_sub(TRACED_ROUNDS).max(1);
    format!("{command} --seed {} --ant {} --from {from} --to {round} --all", found.seed, found.witness.ant)
}
