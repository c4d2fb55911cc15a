//! `antsc tournament`.

use std::path::{Path, PathBuf};

use ant_sim::tournament::{Conditions, Error, MAX_GENERATED_WORLDS, Reused, Run, Shard, Tournament, Venue};
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS};
use clap::value_parser;

use crate::brains::{BrainName, CompileArgs};
use crate::entries::{EntryArgs, class_folders};
use crate::failure::{Failure, Result};
use crate::locations::{check_outside_class, default_private_folder};
use crate::progress::{self, JobsArgs};
use crate::ranking::{Field, Outcome, RankingArgs};
use crate::wording::counted;
use crate::{diagnostics, files, messages, worlds};

const DEFAULT_WORLDS: u32 = 10;

/// Plays every pair of entrants on many worlds, in both colours, and ranks them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc tournament submissions/ --worlds 20 --out results.jsonl
  antsc tournament submissions/ --roster class.csv --html site --csv > marks.csv
  antsc tournament colony.ant --against ladder/ builtin:forager --worlds 100
  antsc tournament colony.ant rival.brain --world maze.world --seeds 20")]
pub struct Args {
    /// The entrants; in a folder, each subfolder is one, and so is each .ant or .brain file
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    entrants: Vec<BrainName>,

    /// Plays the entrants against these, and not against each other; these get no rank, and -D leaves them alone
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

    /// Plays only part I of N, from 1, and ranks nobody; `antsc standings` merges the parts
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with_all = ["html", "csv", "json"])]
    shard: Option<Shard>,

    /// Adds each result to this file as it comes, and resumes from what the file holds
    #[arg(short, long, value_name = "RESULTS.jsonl")]
    out: Option<PathBuf>,

    /// Takes the matches that still hold from an earlier results file; may be repeated
    #[arg(long, value_name = "RESULTS.jsonl")]
    reuse: Vec<PathBuf>,

    #[command(flatten)]
    ranking: RankingArgs,

    /// Leaves the recordings of matches out of the site
    #[arg(long, requires = "html")]
    no_recordings: bool,

    /// Writes each entry's errors and warnings to a file of its own here [default with --html SITE: SITE-messages]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    messages: Option<PathBuf>,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    jobs: JobsArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    args.jobs.start()?;
    let messages_folder = messages_folder(&args);
    check_locations(&args, messages_folder.as_deref())?;
    let conditions = conditions(&args)?;
    let mut entries = args.entries.load(&args.entrants, &args.compile)?;
    let ours = Vec::from_iter(entries.entrants().cloned());
    let field = entries.join(args.entries.load(&args.against, &args.compile.without_defines())?);
    let roster = args.ranking.prepare(&entries.labels())?;
    if let Some(folder) = &messages_folder {
        messages::report(folder, &messages::write(folder, &entries)?);
    }
    let field = if args.against.is_empty() { ours.clone() } else { field };
    let tournament = Tournament::against(ours, field, conditions.clone())?;

    let run = start(&args, &tournament)?;
    let bar = progress::bar(run.remaining());
    let standings = run.play(move |_| bar.inc(1))?;
    if args.shard.is_some() {
        // The entrants of a shard have met different opponents, so its standings would mislead.
        let matches = counted(standings.matches, "match", "matches");
        files::print(&format!(
            "{matches} of {}: `antsc standings` merges the shards\n",
            tournament.matches()
        ))?;
        return entries.verdict();
    }
    let mut outcome = Outcome::new(standings, Some(&entries), &roster);
    outcome.replay_flags.extend(args.compile.max_states.map(|limit| format!(" --max-states {limit}")));
    let recorded = (!args.no_recordings).then_some(Field { entries: &entries, conditions: &conditions });
    args.ranking.publish(&outcome, recorded)?;
    entries.verdict()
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

fn messages_folder(args: &Args) -> Option<PathBuf> {
    let default = args.ranking.html.as_ref().map(|site| default_private_folder(site, "messages"));
    args.messages.clone().or(default)
}

/// Fails if a private file would be published, or if a folder that we write would pass for a hand-in.
fn check_locations(args: &Args, messages: Option<&Path>) -> Result {
    let classes = [class_folders(&args.entrants), class_folders(&args.against)].concat();
    let mut private = Vec::new();
    private.extend(args.out.as_deref().map(|path| (path, "--out")));
    private.extend(args.reuse.iter().map(|path| (path.as_path(), "--reuse")));
    private.extend(messages.map(|path| (path, "--messages")));
    args.ranking.check_locations(&classes, &private)?;
    if let Some(messages) = messages {
        for class in classes {
            check_outside_class(messages, class, "--messages")?;
        }
    }
    Ok(())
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
