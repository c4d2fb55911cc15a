//! `antsc tournament`, which plays the entries against each other and ranks them.
//!
//! The *entries* are everything that was loaded, including what does not compile. The *entrants* are the entries that
//! play. [`ant_course`] defines the other terms, such as *hand-in* and *site*.

use std::path::{Path, PathBuf};

use ant_core::wording::{counted, counted_with_verb};
use ant_course::{TournamentResults, check_not_among_hand_ins};
use ant_sim::tournament::{Error, MAX_GENERATED_WORLDS, Reused, Run, Shard, Tournament};
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS};
use clap::value_parser;

use crate::brains::{BrainName, CompileArgs};
use crate::diagnostics::MessageFormat;
use crate::entries::{EntryArgs, folders_of_hand_ins, write_messages};
use crate::failure::{Failure, Result};
use crate::progress::{self, JobsArgs};
use crate::ranking::{RankingArgs, ReplayOptions};
use crate::world_kinds::KindArgs;
use crate::{diagnostics, files, worlds};

/// Plays every pair of entrants on many worlds, in both colours, and ranks them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc tournament submissions/ --worlds 20 --out results.jsonl
  antsc tournament submissions/ --roster class.csv --html site --csv > marks.csv
  antsc tournament colony.ant --against ladder/ builtin:forager --worlds 100
  antsc tournament colony.ant --against ladder/ --kind contest,sussex,varied
  antsc tournament colony.ant rival.brain --world maze.world --seeds 20")]
pub struct Args {
    /// The entrants; in a folder, each subfolder and each .ant or .brain file is an entrant
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    entrants: Vec<BrainName>,

    /// Plays the entrants against these opponents instead of each other; opponents are not ranked, and -D does not apply to them
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    against: Vec<BrainName>,

    /// The worlds to play on: a world file, a folder of .world files, or a generated world such as generated:7 or varied:7; may be repeated
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,

    #[command(flatten)]
    kind: KindArgs,

    /// How many worlds to generate [default: 10 of each kind, or none with --world alone]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_GENERATED_WORLDS)))]
    worlds: Option<u32>,

    /// The seed for the generated worlds and for the matches' random numbers
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u32,

    /// Plays each world with this many seeds, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,

    /// The number of rounds in a match
    #[arg(long, value_name = "N", default_value_t = MATCH_ROUNDS)]
    rounds: u32,

    /// Plays only part I of N, counting from 1, and prints no standings; `antsc standings` merges the parts
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with_all = ["html", "csv", "json"])]
    shard: Option<Shard>,

    /// Appends each result to this file as its match ends, and skips the matches that the file already holds
    #[arg(short, long, value_name = "RESULTS.jsonl")]
    out: Option<PathBuf>,

    /// Reuses each result in an earlier file if its two entrants and its world are unchanged; may be repeated
    #[arg(long, value_name = "RESULTS.jsonl")]
    reuse: Vec<PathBuf>,

    #[command(flatten)]
    ranking: RankingArgs,

    /// Leaves the recordings of matches out of the --html site
    #[arg(long, requires = "html")]
    no_recordings: bool,

    /// Writes each entry's errors and warnings to a file of its own in DIR [default with --html SITE: SITE-messages]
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
    args.jobs.init_thread_pool()?;
    let messages_folder = messages_folder(&args);
    check_locations(&args, messages_folder.as_deref())?;
    let conditions =
        worlds::conditions(&args.world, &args.kind, args.worlds, args.seed, args.seeds, args.rounds)?;
    let mut entries = args.entries.load(&args.entrants, &args.compile, MessageFormat::Human)?;
    let entrants: Vec<_> = entries.entrants().cloned().collect();
    let opponents = if args.against.is_empty() {
        entrants.clone()
    } else {
        entries.add_opponents(args.entries.load(
            &args.against,
            &args.compile.without_defines(),
            MessageFormat::Human,
        )?)
    };
    let roster = args.ranking.read_roster_and_prepare_site(&entries.labels())?;
    if let Some(folder) = &messages_folder {
        write_messages(folder, &entries, MessageFormat::Human)?;
    }
    let tournament = Tournament::against(entrants, opponents, conditions.clone())?;

    let run = prepare_run(&args, &tournament)?;
    let bar = progress::bar(run.remaining());
    let standings = run.play(move |_| bar.inc(1))?;
    if args.shard.is_some() {
        // The entrants of a shard have met different opponents, so its standings would mislead.
        let played = counted(standings.matches, "match");
        let total_matches = tournament.matches();
        files::print(&format!("{played} of {total_matches}: `antsc standings` merges the shards\n"))?;
    } else {
        let results = TournamentResults::new(standings, Some(&entries), &roster);
        let replay_inputs = if args.no_recordings { None } else { Some((&entries, &conditions)) };
        args.ranking
            .publish(&results, &ReplayOptions { replay_inputs, max_states: args.compile.max_states })?;
    }
    Ok(entries.fail_if_any_left_out()?)
}

fn messages_folder(args: &Args) -> Option<PathBuf> {
    let default = args.ranking.site().map(|site| site.default_messages_folder());
    args.messages.clone().or(default)
}

/// Fails if `--out` is not a file, if a private file would be published, or if the next run would mistake a folder that
/// this run writes for a student's hand-in.
fn check_locations(args: &Args, messages: Option<&Path>) -> Result {
    if let Some(out) = &args.out {
        if files::is_stdio(out) {
            return Err(Failure::new("--out needs a file, since the standings go to standard output"));
        }
        args.ranking.check_private(out, "--out")?;
    }
    for earlier in &args.reuse {
        args.ranking.check_private(earlier, "--reuse")?;
    }
    if let Some(messages) = messages {
        args.ranking.check_private(messages, "--messages")?;
    }
    for hand_ins_folder in [folders_of_hand_ins(&args.entrants), folders_of_hand_ins(&args.against)].concat()
    {
        if let Some(site) = args.ranking.site() {
            site.check_separate_from_hand_ins(hand_ins_folder)?;
        }
        if let Some(messages) = messages {
            check_not_among_hand_ins(messages, hand_ins_folder, "--messages")?;
        }
    }
    Ok(())
}

/// Prepares the run, with the results that `--out` and `--reuse` already contain.
fn prepare_run<'a>(args: &Args, tournament: &'a Tournament) -> Result<Run<'a>> {
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut run = match &args.out {
        None => Run::new(tournament, shard),
        Some(out) => Run::resume(tournament, shard, out).map_err(|error| {
            let advice = match &error {
                Error::Mismatch { .. } => {
                    "choose another --out, and --reuse this file to keep the results that are still valid"
                }
                Error::Malformed { .. } => "fix that line, or choose another --out",
                _ => return error.into(),
            };
            MessageFormat::Human.error(error);
            diagnostics::status(format!("The file is left as it was: {advice}."));
            Failure::Shown
        })?,
    };
    for earlier in &args.reuse {
        let Reused { kept, outdated, .. } = run.reuse(earlier)?;
        let kept = counted_with_verb(kept, "match");
        let are = if outdated == 1 { "is" } else { "are" };
        diagnostics::status(format!(
            "{kept} kept from {}, and {outdated} {are} out of date",
            earlier.display()
        ));
    }
    let completed = run.known();
    if completed > 0 {
        let completed = counted_with_verb(completed, "match");
        diagnostics::status(format!("{completed} played already, with {} to go", run.remaining()));
    }
    Ok(run)
}
