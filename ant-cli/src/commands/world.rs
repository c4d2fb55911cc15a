//! `antsc world`.

use std::path::PathBuf;

use ant_sim::{DEFAULT_SEED, World, WorldFormat, WorldKind};

use crate::failure::{Failure, Result};
use crate::{diagnostics, files, world_kinds, worlds};

/// Generates a world, or converts one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc world --seed 7 -o seven.world
  antsc world --kind varied --seed 7 -o odd.world
  antsc world maze.world --format brain -o course.world")]
pub struct Args {
    /// A world to convert, instead of generating one
    #[arg(conflicts_with_all = ["kind", "seed"], value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The kind of world to generate
    #[arg(long, default_value = "contest", value_parser = world_kinds::parser())]
    kind: WorldKind,

    /// The seed of the world. Other commands take the same world as KIND:N, such as varied:7
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED.into())]
    seed: u64,

    /// The format of the world file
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
    /// With a zoom factor first and a rock border, for the ENS Rennes simulator
    Brain,
}

pub fn run(args: Args) -> Result {
    let format = match args.format {
        Format::Icfp => WorldFormat::Icfp,
        Format::Brain => WorldFormat::Brain,
    };
    let mut world = match &args.file {
        Some(file) => World::clone(&*worlds::open(file)?.world()?),
        None => args.kind.generate(args.seed),
    };
    if format == WorldFormat::Brain && !world.has_border() {
        world = world
            .with_border()
            .map_err(|cause| Failure::new(format!("there is no room for a border: {cause}")))?;
        diagnostics::status("A rock border is added, which moves the cells and changes no match.");
    }
    files::write(args.out.as_deref(), &world.write(format))
}
