//! `antsc trace`.

use std::io::{self, Write};
use std::path::PathBuf;

use ant_core::wording::counted;
use ant_sim::life::{Action, Arrival, Arrivals, Assignment, End, Entry, Life, Pose, Repeat, Target};
use ant_sim::text::printable;
use ant_sim::{AntId, Colour};
use serde_json::json;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::brains::Colony;
use crate::failure::{Failure, Result};
use crate::files;
use crate::match_args::{Match, MatchArgs};

/// How many ants a search lists.
const ANTS_FOUND: usize = 5;
/// How many rounds of the first ant's life a search prints before its arrival.
const ROUNDS_BEFORE: u32 = 50;
/// How many it prints after its arrival, unless `--to` is given.
const ROUNDS_AFTER: u32 = 200;

/// Plays one match, and prints one ant's life: a line for each instruction
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("choice").args(["ant", "when", "role"]).required(true).multiple(true))]
#[command(after_help = "Examples:
  antsc trace colony.ant --ant 0 --to 200
  antsc trace colony.ant rival.brain --ant 57 --from 4000 --to 4500 --all
  antsc trace colony.ant rival.brain --when haul.ant:42
  antsc trace colony.ant --role guard --from 20000 --json")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// The ant's number. Ants of both colours are numbered together, in reading order, from 0
    #[arg(long, value_name = "N")]
    ant: Option<AntId>,

    /// Finds the first ants that get to this line, and prints the first one's life around that round
    #[arg(long, value_name = "FILE:LINE", value_parser = parse_line)]
    when: Option<(PathBuf, usize)>,

    /// Finds the first ants that take this role, and prints the first one's life around that round
    #[arg(long, value_name = "NAME", conflicts_with = "when")]
    role: Option<String>,

    /// The first round to print, or to search
    #[arg(long, value_name = "ROUND")]
    from: Option<u32>,

    /// The last round to print and to search [default: the end of the match]
    #[arg(long, value_name = "ROUND")]
    to: Option<u32>,

    /// Prints every instruction, and does not shorten repeated ones to one line
    #[arg(long)]
    all: bool,

    /// Prints the life as one JSON object
    #[arg(long)]
    json: bool,
}

/// Parses `FILE:LINE`, or `FILE:LINE:COLUMN` as errors print it.
fn parse_line(text: &str) -> Result<(PathBuf, usize), &'static str> {
    fn split_number(text: &str) -> Option<(&str, usize)> {
        text.rsplit_once(':').and_then(|(start, number)| Some((start, number.parse().ok()?)))
    }
    let line = split_number(text).map(|(start, number)| split_number(start).unwrap_or((start, number)));
    match line {
        Some((file, line @ 1..)) if !file.is_empty() => Ok((file.into(), line)),
        _ => Err("write a file and a line, such as colony.ant:12"),
    }
}

pub fn run(args: Args) -> Result {
    let first = args.from.unwrap_or(0);
    let last = args.to.unwrap_or(u32::MAX).min(args.game.rounds);
    if first > last {
        let limit = if args.to == Some(last) { "--to" } else { "the end of the match, at --rounds" };
        return Err(Failure::new(format!("--from {first} is after {limit} {last}")));
    }
    let game = args.game.load_for_debugging()?;
    let (target, described) = match (&args.when, &args.role, args.ant) {
        (Some((file, line)), ..) => (Target::Line(file, *line), format!("to {}:{line}", file.display())),
        (_, Some(role), _) => (Target::Role(role), format!("to the role {role}")),
        (.., ant) => return print_life(&args, &game, ant.expect("clap requires it"), first, last, None),
    };
    let Match { world, red, black, seed, .. } = &game;
    if let Some(ant) = args.ant {
        // An ant that does not exist is an error, and not an ant that never gets there.
        Life::new(world, &red.loaded, &black.loaded, *seed, ant, first..=last).map_err(Failure::new)?;
    }
    let arrivals = Arrivals::new(world, &red.loaded, &black.loaded, *seed, target, first..=last)
        .map_err(Failure::new)?;
    let found: Vec<Arrival> = match args.ant {
        Some(ant) => arrivals.filter(|arrival| arrival.ant == ant).take(1).collect(),
        None => arrivals.take(ANTS_FOUND).collect(),
    };
    let Some(&Arrival { ant, round, .. }) = found.first() else {
        if args.json {
            return files::print_json(
                &json!({ "found": [], "ant": null, "colour": null, "seed": seed, "entries": [] }),
            );
        }
        let subject = args.ant.map_or("No ant gets".to_owned(), |ant| format!("Ant {ant} does not get"));
        return files::print(&format!(
            "{subject} {} in rounds {} to {last}.\n",
            printable(&described),
            first.max(1)
        ));
    };
    if !args.json {
        let rows: String = found
            .iter()
            .map(|it| format!("  ant {}, {}, in round {}\n", it.ant, it.colour, it.round))
            .collect();
        files::print(&format!("The first to get {}:\n{rows}\n", printable(&described)))?;
    }
    let last = if args.to.is_some() { last } else { last.min(round.saturating_add(ROUNDS_AFTER)) };
    print_life(&args, &game, ant, round.saturating_sub(ROUNDS_BEFORE), last, Some(&found))
}

/// Prints an ant's life from round `first` to round `last`. `found` is the result of the search that chose the ant.
fn print_life(
    args: &Args,
    game: &Match,
    ant: AntId,
    first: u32,
    last: u32,
    found: Option<&[Arrival]>,
) -> Result {
    let life = Life::new(&game.world, &game.red.loaded, &game.black.loaded, game.seed, ant, first..=last)
        .map_err(Failure::new)?;
    let colour = life.colour();
    let entries: Box<dyn Iterator<Item = Entry>> =
        if args.all { Box::new(life) } else { Box::new(life.folded()) };
    if args.json {
        files::stream(|out| write_json(out, game, ant, colour, found, entries))
    } else {
        files::stream(|out| write_text(out, game, ant, colour, entries, last))
    }
}

/// Writes each entry on a line of its own as soon as it is known, so that `head` and `grep` work on the output.
fn write_json(
    out: &mut impl Write,
    game: &Match,
    ant: AntId,
    colour: Colour,
    found: Option<&[Arrival]>,
    entries: impl Iterator<Item = Entry>,
) -> io::Result<()> {
    let found = found.map_or(String::new(), |found| format!(r#""found":{},"#, json!(found)));
    write!(out, r#"{{{found}"ant":{ant},"colour":{},"seed":{},"entries":["#, json!(colour), game.seed)?;
    for (index, entry) in entries.enumerate() {
        writeln!(out, "{}", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &entry)?;
    }
    writeln!(out, "\n]}}")
}

fn write_text(
    out: &mut impl Write,
    game: &Match,
    ant: AntId,
    colour: Colour,
    entries: impl Iterator<Item = Entry>,
    last: u32,
) -> io::Result<()> {
    let colony = [&game.red, &game.black][colour as usize];
    let heading =
        format!("Ant {ant}, {colour}, of {} on {}, seed {}", colony.label, game.world_name, game.seed);
    writeln!(out, "{}\n", printable(&heading))?;
    let columns = Columns::new(game, colony, last);
    // A table has no variables to change, and a program has no labels.
    let last_heading = if colony.loaded.brain.labels().is_empty() { "Changes" } else { "Label" };
    writeln!(
        out,
        "{}",
        columns.row(["Round", "Place", "Line", "Source", "Instruction", "Result", last_heading])
    )?;
    entries.into_iter().try_for_each(|entry| match entry {
        Entry::Action(action) => writeln!(out, "{}", columns.action(&action)),
        Entry::Repeat(repeat) => {
            writeln!(out, "{:>width$}  {}", "...", repeated(&repeat), width = columns.widths[0])
        }
        Entry::End(end) => writeln!(out, "\n{}", ending(&end)),
    })
}

/// The widths of the columns, which are fixed before the first line so that a life can be printed as it is played.
struct Columns {
    widths: [usize; 7],
}

const SOURCE_WIDTH: usize = 40;

impl Columns {
    fn new(game: &Match, colony: &Colony, last: u32) -> Self {
        let place = format!("({}, {}) SW*", game.world.width() - 1, game.world.height() - 1).len();
        let lines =
            colony.sources().iter().map(|source| line(source.name(), source.text().lines().count()).width());
        let instructions = colony.loaded.brain.states().iter().map(|state| state.op.to_string().len());
        let widths = [
            last.to_string().len().max("Round".len()),
            place,
            lines.max().unwrap_or(0).max("Line".len()),
            SOURCE_WIDTH,
            instructions.max().unwrap_or(0).max("Instruction".len()),
            "Result".len(),
            0,
        ];
        Columns { widths }
    }

    fn action(&self, action: &Action) -> String {
        let source = action.source.as_ref();
        self.row([
            &action.round.to_string(),
            &place(action.pose),
            &source.map_or("-".to_owned(), |source| line(&source.file, source.line)),
            &source.map_or("(the program has ended)".to_owned(), |source| clip(&source.text)),
            &action.instruction,
            action.success.map_or("", |success| if success { "yes" } else { "no" }),
            &action.label.clone().unwrap_or_else(|| assignments(&action.changes)),
        ])
    }

    fn row(&self, cells: [&str; 7]) -> String {
        let mut row = format!("{:>1$}", cells[0], self.widths[0]);
        for (cell, width) in cells.map(printable).iter().zip(self.widths).skip(1) {
            row += &format!("  {cell}{}", " ".repeat(width.saturating_sub(cell.width())));
        }
        row.trim_end().to_owned()
    }
}

/// Formats a position and a direction as "(3, 4) SE", with a star if the ant carries food.
fn place(Pose { position, direction, carrying, .. }: Pose) -> String {
    let facing = ["E", "SE", "SW", "W", "NW", "NE"][usize::from(direction)];
    format!("{position} {facing}{}", if carrying { "*" } else { "" })
}

/// Formats `file:line` without the file's folders, which would fill the screen.
fn line(file: &str, number: usize) -> String {
    format!("{}:{number}", file.rsplit(std::path::is_separator).next().unwrap_or(file))
}

fn clip(text: &str) -> String {
    let text = printable(text).replace('\t', " ");
    if text.width() <= SOURCE_WIDTH {
        return text;
    }
    let mut width = 0;
    let fits = |letter: &char| {
        width += letter.width().unwrap_or(0);
        width < SOURCE_WIDTH
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

fn assignments(changes: &[Assignment]) -> String {
    changes.iter().map(|change| format!("{} = {}", change.name, change.value)).collect::<Vec<_>>().join(", ")
}

fn repeated(Repeat { instructions, times, to, changes, .. }: &Repeat) -> String {
    let what = if *instructions == 1 {
        "the same".to_owned()
    } else {
        format!("the last {instructions} instructions")
    };
    let values = if changes.is_empty() { String::new() } else { format!(": {}", assignments(changes)) };
    printable(&format!("{what}, {}, until round {to}{values}", counted(*times, "more time")))
}

fn ending(&End { round, pose, alive, .. }: &End) -> String {
    if alive {
        format!("After round {round} it is at {}.", place(pose))
    } else {
        format!("It was surrounded and died at {} in round {round}.", pose.position)
    }
}
