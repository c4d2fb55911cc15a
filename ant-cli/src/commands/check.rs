//! `antsc check`.

use std::path::PathBuf;

use ant_core::Origin;
use ant_core::table::Format;

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::columns::{align, row};
use crate::entries::{Entry, EntryArgs, class_folders};
use crate::failure::{Failure, Result};
use crate::ranking::HANDED_IN_NOTHING;
use crate::roster::RosterArgs;
use crate::wording::counted;
use crate::{diagnostics, files, messages, strictness, worlds};

/// Reports the errors and warnings in programs, tables and worlds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc check colony.ant rival.brain maze.world
  antsc check submissions/ --roster class.csv --messages feedback")]
pub struct Args {
    /// Programs, tables, worlds whose names end in .world, and folders of hand-ins
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    files: Vec<BrainName>,

    #[command(flatten)]
    roster: RosterArgs,

    /// Writes each entry's errors and warnings to a file of its own here
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    messages: Option<PathBuf>,

    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MessageFormat {
    /// With the lines that they point at, on standard error
    Human,
    /// As a line of JSON each, with its code and fixes, on standard output
    Json,
}

pub fn run(args: Args) -> Result {
    if args.message_format == MessageFormat::Json {
        diagnostics::json::choose();
    }
    let (worlds, brains): (Vec<_>, Vec<_>) =
        args.files.iter().cloned().partition(|name| worlds::is_world(&name.path));
    let is_class =
        args.roster.is_given() || args.messages.is_some() || brains.iter().any(|name| name.path.is_dir());
    let (mut verdict, brains) = match is_class {
        true => (check_class(&args, &brains), Vec::new()),
        false => (Ok(()), args.compile.load_each(&brains)?),
    };
    let brains = brains.into_iter().map(|colony| colony.map(describe_brain));
    for description in brains.chain(worlds.iter().map(describe_world)) {
        match description {
            Ok(text) => diagnostics::status(text),
            Err(failure) => {
                failure.show();
                verdict = verdict.and(Err(Failure::Shown));
            }
        }
    }
    verdict
}

/// Prints a table of what a tournament would do with each entry.
fn check_class(args: &Args, names: &[BrainName]) -> Result {
    if let Some(messages) = &args.messages {
        for class in class_folders(names) {
            crate::locations::check_outside_class(messages, class, "--messages")?;
        }
    }
    let entries = args.entries.load(names, &args.compile)?;
    if entries.0.is_empty() {
        return Err(Failure::new("there is no entry to check: no subfolder, and no .ant or .brain file"));
    }
    let roster = args.roster.read(&entries.labels())?;
    let shown = |entry: &Entry| roster.display_name(&entry.name).unwrap_or(&entry.label).to_owned();
    let mut rows = vec![row!["Entrant", "Entry", "Verdict"]];
    for entry in &entries.0 {
        let twin = entries.twin(entry).map(|twin| format!("; the same table as {}", shown(twin)));
        rows.push(row![shown(entry), entry.file, messages::verdict(entry) + &twin.unwrap_or_default()]);
    }
    rows.extend(roster.absent.iter().map(|(_, shown)| row![shown, "", HANDED_IN_NOTHING]));
    let table = align(&rows, &[0, 1, 2]);
    match args.message_format {
        MessageFormat::Human => files::print(&table)?,
        MessageFormat::Json => table.lines().for_each(diagnostics::status),
    }
    if let Some(folder) = &args.messages {
        messages::report(folder, &messages::write(folder, &entries)?);
    }
    entries.verdict()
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
    let world = worlds::open_for_one_match(&name.path)?.world()?;
    strictness::of_world(&name.path).iter().for_each(diagnostics::show);
    Ok(format!("{name} is fine: {} by {} cells", world.width(), world.height()))
}
