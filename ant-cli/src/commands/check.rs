//! `antsc check`.

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::wording::counted;
use crate::{diagnostics, worlds};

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
    format!("{} is fine: {}", colony.name, counted(colony.loaded.brain.states().len(), "state", "states"))
}

fn describe_world(name: &BrainName) -> Result<String> {
    let world = worlds::open(&name.path)?.world()?;
    Ok(format!("{name} is fine: {} by {} cells", world.width(), world.height()))
}
