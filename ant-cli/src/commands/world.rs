//! `antsc world`.

use std::path::PathBuf;

use ant_sim::{DEFAULT_SEED, World, WorldFormat};

use crate::failure::Result;
use crate::files;

/// Generates a world by the contest's rules
#[derive(clap::Args)]
#[command(after_help = "Example:
  antsc world --seed 7 -o seven.world")]
pub struct Args {
    /// Which world; the other commands know it as generated:N
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED.into())]
    seed: u64,

    /// What to write
    #[arg(long, default_value = "icfp")]
    format: Format,

    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The contest's format
    Icfp,
    /// With a zoom factor first, for the ENS Rennes simulator
    Brain,
}

pub fn run(args: Args) -> Result {
    let format = match args.format {
        Format::Icfp => WorldFormat::Icfp,
        Format::Brain => WorldFormat::Brain,
    };
    files::write(args.out.as_deref(), &World::generate(args.seed).write(format))
}
