//! `antsc check`, which reports errors and warnings without playing a match.

use std::path::PathBuf;

use ant_core::Origin;
use ant_core::table::Format;
use ant_core::wording::counted;
use ant_course::{check_not_among_hand_ins, text};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::diagnostics::MessageFormat;
use crate::entries::{EntryArgs, folders_of_hand_ins, write_messages};
use crate::failure::{Failure, Result};
use crate::roster::RosterArgs;
use crate::{diagnostics, files, strictness, worlds};

/// Reports the errors and warnings in programs, tables and worlds, and describes each world
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc check colony.ant rival.brain maze.world
  antsc check varied:7 --json
  antsc check submissions/ --roster class.csv --messages feedback")]
pub struct Args {
    /// The programs, tables, worlds and folders of hand-ins to check; a world's name must end in .world, or be like varied:7
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    files: Vec<BrainName>,

    #[command(flatten)]
    roster: RosterArgs,

    /// Writes each entry's errors and warnings to a file of its own in DIR
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    messages: Option<PathBuf>,

    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,

    /// Prints what --message-format json does, and a line of JSON that describes each world
    #[arg(long, conflicts_with = "message_format")]
    json: bool,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(mut args: Args) -> Result {
    if args.json {
        args.message_format = MessageFormat::Json;
    }
    // The last error is printed here, because `main` would print it as text.
    check_all(&args).map_err(|failure| {
        failure.show_as(args.message_format);
        Failure::Shown
    })
}

fn check_all(args: &Args) -> Result {
    let format = args.message_format;
    let (worlds, brains): (Vec<_>, Vec<_>) = args
        .files
        .iter()
        .cloned()
        .partition(|name| worlds::is_world(&name.path) || worlds::is_generated(&name.path));
    let is_like_tournament =
        args.roster.path().is_some() || args.messages.is_some() || !folders_of_hand_ins(&brains).is_empty();
    let mut result = Ok(());
    let mut colonies = Vec::new();
    if is_like_tournament {
        result = check_as_tournament(args, &brains);
    } else {
        colonies = args.compile.load_each(&brains)?;
    }
    let brain_summaries =
        colonies.into_iter().map(|colony| colony.map(|colony| vec![check_brain(colony, format)]));
    let world_summaries = worlds.iter().map(|world| check_world(world, args));
    for summary in brain_summaries.chain(world_summaries) {
        match summary {
            Ok(lines) => lines.iter().for_each(diagnostics::status),
            Err(failure) => {
                failure.show_as(format);
                // An error from the class has not been printed yet, so it must not be replaced.
                result = result.and(Err(Failure::Shown));
            }
        }
    }
    result
}

/// Prints a table of what a tournament would do with each entry.
fn check_as_tournament(args: &Args, names: &[BrainName]) -> Result {
    if let Some(messages) = &args.messages {
        for hand_ins_folder in folders_of_hand_ins(names) {
            check_not_among_hand_ins(messages, hand_ins_folder, "--messages")?;
        }
    }
    let entries = args.entries.load(names, &args.compile, args.message_format)?;
    if entries.all().is_empty() {
        return Err(Failure::new("there is no entry to check: no subfolder, and no .ant or .brain file"));
    }
    let roster = args.roster.read(&entries.labels(), args.message_format)?;
    let table = text::verdicts(&entries, &roster);
    match args.message_format {
        MessageFormat::Human => files::print(&table)?,
        MessageFormat::Json => table.lines().for_each(diagnostics::status),
    }
    if let Some(folder) = &args.messages {
        write_messages(folder, &entries, args.message_format)?;
    }
    Ok(entries.fail_if_any_left_out()?)
}

/// Prints the warnings about a brain, and returns a line that sums it up.
fn check_brain(mut colony: Colony, format: MessageFormat) -> String {
    colony.loaded.read_table_sources();
    format.show(&colony.loaded.warnings);
    if let Origin::Table { format: Format::Labelled, .. } = colony.loaded.origin
        && let Some(path) = colony.sources()[0].path()
        && let Some(warning) = strictness::of_brain(path)
    {
        format.show(&warning);
    }
    format!("{} is fine: {}", colony.name, counted(colony.loaded.brain.states().len(), "state"))
}

/// Prints the warnings about a world, and returns the lines that describe it.
fn check_world(name: &BrainName, args: &Args) -> Result<Vec<String>> {
    let format = args.message_format;
    let summary = worlds::open(&name.path)?.world()?.summary();
    for warning in &summary.warnings {
        format.warn(format!("{name} {warning}"));
    }
    if let Some(warning) = strictness::of_world(&name.path) {
        format.show(&warning);
    }
    if args.json {
        diagnostics::show_world_as_json(&name.to_string(), &summary);
        return Ok(Vec::new());
    }
    let verdict = if summary.warnings.is_empty() { "is fine" } else { "loads" };
    let mut lines: Vec<String> = summary.to_string().lines().map(str::to_owned).collect();
    lines[0].insert_str(0, &format!("{name} {verdict}: "));
    Ok(lines)
}
