//! `antsc standings`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ant_sim::tournament::Merge;

use crate::failure::{Failure, Result};
use crate::ranking::{Outcome, RankingArgs};
use crate::wording::counted;
use crate::{diagnostics, files};

/// Ranks the entrants in results files, such as the shards of a tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc standings shard-*.jsonl
  antsc standings results.jsonl --roster class.csv --html site")]
pub struct Args {
    /// Files that `antsc tournament --out` wrote
    #[arg(value_name = "RESULTS.jsonl", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    ranking: RankingArgs,
}

pub fn run(args: Args) -> Result {
    let results: Vec<_> = args.files.iter().map(|path| (path.as_path(), "--html")).collect();
    args.ranking.check_locations(&[], &results)?;
    let mut merge = Merge::default();
    for path in &args.files {
        if files::is_standard(path) {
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
        let count = counted(merged.duplicates, "duplicate result is", "duplicate results are");
        diagnostics::warn(format!("{count} left out"));
    }
    if merged.standings.matches == 0 {
        return Err(Failure::new("the files hold no results"));
    }
    let count = counted(merged.missing, "match is", "matches are");
    let incomplete = format!("{count} missing: a shard is absent or has not finished");
    if merged.missing > 0 && args.ranking.csv {
        // The other forms say that they are not final, but rows of marks look the same either way.
        return Err(Failure::new(format!("{incomplete}, so there are no marks yet")));
    }
    let labels = Vec::from_iter(merged.standings.everyone().map(|own| (&*own.name, &*own.label)));
    let roster = args.ranking.prepare(&labels)?;
    let mut outcome = Outcome::new(merged.standings, None, &roster);
    outcome.missing = merged.missing;
    args.ranking.publish(&outcome, None)?;
    if merged.missing > 0 {
        return Err(Failure::new(incomplete));
    }
    Ok(())
}
