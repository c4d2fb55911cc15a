//! `antsc check`.

use ant_core::Origin;
use ant_core::table::Format;

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::wording::counted;
use crate::{diagnostics, strictness, worlds};

/// Reports the errors and warnings in programs, tables and worlds
#[derive(clap::Args)]
#[command(after_help = "Example:
  antsc check colony.ant rival.brain maze.world")]
pub struct Args {
    /// Programs, tables, and worlds whose names end in .world
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<BrainName>,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    let (worlds, brains): (Vec<_>, Vec<_>) =
        args.files.into_iter().partition(|it| worlds::is_world(&it.path));
    let brains = args.compile.load_each(&brains)?.into_iter().map(|colony| colony.map(describe_brain));
    let mut verdict = Ok(());
    for description in brains.chain(worlds.iter().map(describe_world)) {
        match description {
            Ok(text) => diagnostics::status(text),
            Err(failure) => {
                failure.show();
                verdict = Err(Failure::Shown);
            }
        }
    }
    verdict
}

fn describe_brain(colony: Colony) -> String {
    diagnostics::show(&colony.loaded.warnings);
    if let (Origin::Table { format: Format::Labelled, .. }, Some(path)) =
        (&colony.loaded.origin, colony.sources()[0].path())
    {
        strictness::of_brain(path).iter().for_each(diagnostics::show);
    }
    format!("{} is fine: {}", colony.name, counted(colony.loaded.brain.states().len(), "state", "states"))
}

fn describe_world(name: &BrainName) -> Result<String> {
    let world = worlds::open(&name.path)?.world()?;
    strictness::of_world(&name.path).iter().for_each(diagnostics::show);
    Ok(format!("{name} is fine: {} by {} cells", world.width(), world.height()))
}
