//! `antsc tournament`.

use std::collections::HashMap;
use std::path::PathBuf;

use ant_sim::tournament::{
    Conditions, Entrant, Error, MAX_GENERATED_WORLDS, Reused, Run, Shard, Tournament, Venue,
};
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS};
use clap::value_parser;

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::progress::{self, JobsArgs};
use crate::wording::counted;
use crate::{diagnostics, entries, files, ranking, worlds};

const DEFAULT_WORLDS: u32 = 10;

/// Plays every pair of entrants on many worlds, in both colours, and ranks them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc tournament submissions/ --worlds 20 --out results.jsonl
  antsc tournament colony.ant --against ladder/ --worlds 100
  antsc tournament colony.ant rival.brain --world maze.world --seeds 20")]
pub struct Args {
    /// The entrants; a folder stands for the .ant and .brain files in it
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    entrants: Vec<BrainName>,

    /// Plays the entrants against these, and not against each other; -D leaves these alone
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// A world file, a folder of .world files, or generated:SEED; may be repeated
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

    /// How many worlds to generate [default: 10, or none with --world]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_GENERATED_WORLDS)))]
    worlds: Option<u32>,

    /// Chooses the generated worlds, and is the seed of the matches
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u32,

    /// Plays each world with this many seeds, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,

    /// The length of a match
    #[arg(long, value_name = "N", default_value_t = MATCH_ROUNDS)]
    rounds: u32,

    /// Plays only part I of N, from 1; `antsc standings` merges the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Adds each result to this file as it comes, and resumes from what the file holds
    #[arg(short, long, value_name = "RESULTS.jsonl")]
    out: Option<PathBuf>,

    /// Takes the matches that still hold from an earlier results file; may be repeated
    #[arg(long, value_name = "RESULTS.jsonl")]
    reuse: Vec<PathBuf>,

    /// Prints the standings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    jobs: JobsArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    args.jobs.start()?;
    let conditions = conditions(&args)?;
    let (tournament, broken) = schedule(&args, conditions)?;
    let run = start(&args, &tournament)?;
    let bar = progress::bar(run.remaining());
    let standings = run.play(move |_| bar.inc(1))?;
    ranking::print(&standings, args.json)?;
    entries::verdict(&broken)
}

fn conditions(args: &Args) -> Result<Conditions> {
    let mut venues = worlds::open_all(&args.world)?;
    let generated = args.worlds.unwrap_or(if venues.is_empty() { DEFAULT_WORLDS } else { 0 });
    venues.extend(Venue::series(args.seed, generated));
    let last = args.seed.checked_add(args.seeds - 1);
    let last =
        last.ok_or_else(|| Failure::new(format!("--seeds counts past the last seed, {}", u32::MAX)))?;
    Ok(Conditions { venues, seeds: args.seed..=last, rounds: args.rounds })
}

/// The tournament, and the entries that were left out of it.
fn schedule(args: &Args, conditions: Conditions) -> Result<(Tournament, Vec<BrainName>)> {
    let ours = entries::load(&args.entrants, &args.compile)?;
    let field = entries::load(&args.against, &args.compile.without_defines())?;
    // A file that is on both sides keeps its first spelling, and so does not meet itself.
    let mut names = HashMap::new();
    let mut enter = |colonies: Vec<Colony>| -> Vec<Entrant> {
        let entrant = |Colony { name, loaded, .. }| {
            Entrant::new(names.entry(name.identity()).or_insert(name).to_string(), loaded.brain)
        };
        colonies.into_iter().map(entrant).collect()
    };
    let tournament = if args.against.is_empty() {
        Tournament::round_robin(enter(ours.colonies), conditions)?
    } else {
        Tournament::against(enter(ours.colonies), enter(field.colonies), conditions)?
    };
    Ok((tournament, [ours.broken, field.broken].concat()))
}

fn start<'a>(args: &Args, tournament: &'a Tournament) -> Result<Run<'a>> {
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut run = match &args.out {
        None => Run::new(tournament, shard),
        Some(out) if files::is_standard(out) => {
            return Err(Failure::new("--out needs a file, since the standings go to standard output"));
        }
        Some(out) => Run::resume(tournament, shard, out).map_err(|error| {
            let advice = match &error {
                Error::Mismatch { .. } => {
                    "choose another --out, and --reuse this file to keep what still holds"
                }
                Error::Malformed { .. } => "mend that line, or choose another --out",
                _ => return error.into(),
            };
            diagnostics::error(error);
            diagnostics::status(format!("The file is left as it was: {advice}."));
            Failure::Shown
        })?,
    };
    for earlier in &args.reuse {
        let Reused { kept, outdated, .. } = run.reuse(earlier)?;
        let (kept, file) = (counted(kept, "match is", "matches are"), earlier.display());
        let outdated = counted(outdated, "no longer holds", "no longer hold");
        diagnostics::status(format!("{kept} kept from {file}, and {outdated}"));
    }
    if run.known() > 0 {
        let known = counted(run.known(), "match is", "matches are");
        diagnostics::status(format!("{known} played already, with {} to go", run.remaining()));
    }
    Ok(run)
}
