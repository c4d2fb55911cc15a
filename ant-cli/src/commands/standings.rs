//! `antsc standings`, which ranks the entrants from results files.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ant_core::wording::{counted, counted_with_verb};
use ant_course::TournamentResults;
use ant_course::entries::EntryLabel;
use ant_sim::tournament::Merge;

use crate::failure::{Failure, Result};
use crate::ranking::{RankingArgs, ReplayOptions};
use crate::{diagnostics, files};

/// Ranks the entrants in results files, such as the shards of a tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc standings shard-*.jsonl
  antsc standings results.jsonl --roster class.csv --html site")]
pub struct Args {
    /// The results files, which `antsc tournament --out` wrote
    #[arg(value_name = "RESULTS.jsonl", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    ranking: RankingArgs,
}

pub fn run(args: Args) -> Result {
    let mut merge = Merge::default();
    for path in &args.files {
        args.ranking.check_private(path, "--html")?;
        if files::is_stdio(path) {
            merge.add(Path::new("<stdin>"), io::stdin())?;
        } else {
            merge.add(path, File::open(path).map_err(|cause| Failure::cannot("read", path, cause))?)?;
        }
    }
    let merged = merge.finish();
    for path in &merged.torn {
        diagnostics::warn(format!("the last line of {} is cut short, and is not counted", path.display()));
    }
    if merged.duplicates > 0 {
        let duplicates = counted(merged.duplicates, "duplicate result");
        let are = if merged.duplicates == 1 { "is" } else { "are" };
        diagnostics::warn(format!("{duplicates} {are} left out"));
    }
    if merged.standings.matches == 0 {
        return Err(Failure::new("the files hold no results"));
    }
    let incomplete = format!(
        "{} missing: a shard is absent or has not finished",
        counted_with_verb(merged.missing, "match")
    );
    if merged.missing > 0 && args.ranking.csv {
        // Text, JSON and the site say that the standings are not final, but a CSV of marks has no place to say so.
        return Err(Failure::new(format!("{incomplete}, so there are no marks yet")));
    }
    let labels: Vec<EntryLabel> = merged.standings.everyone().map(EntryLabel::from).collect();
    let roster = args.ranking.read_roster_and_prepare_site(&labels)?;
    let results =
        TournamentResults::new(merged.standings, None, &roster).with_missing_matches(merged.missing);
    args.ranking.publish(&results, &ReplayOptions::default())?;
    if merged.missing > 0 {
        return Err(Failure::new(incomplete));
    }
    Ok(())
}
