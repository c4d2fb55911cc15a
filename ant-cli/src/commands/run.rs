//! `antsc run`.

use std::path::PathBuf;

use ant_sim::stats::{Balance, Ledger};
use ant_sim::{Colour, Drawing, Game, Outcome, Replay, write_trace};
use serde_json::{Value, json};

use crate::columns::{align, row};
use crate::diagnostics::printable;
use crate::failure::Result;
use crate::match_args::{Match, MatchArgs};
use crate::region::Region;
use crate::wording::counted;
use crate::{files, ledger, picture};

/// Plays one match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc run colony.ant
  antsc run colony.ant rival.brain --world maze.world --seed 7 --json
  antsc run colony.ant rival.brain --ledger
  antsc run colony.ant@patience=5 colony.ant@patience=30 --world generated:3
  antsc run colony.ant --rounds 3000 --picture early.svg --draw --around 40,25,6")]
#[command(group = clap::ArgGroup::new("shown").multiple(true).conflicts_with("dump"))]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,

    /// Also accounts for every piece of food, and says how long trips took and where ants died
    #[arg(long, conflicts_with = "dump")]
    ledger: bool,

    /// Prints the contest's trace of every round instead of the result
    #[arg(long, conflicts_with = "json")]
    dump: bool,

    /// Draws the final world and the score over time
    #[arg(long, value_name = "OUT.svg", group = "shown", value_parser = svg_path)]
    picture: Option<PathBuf>,

    /// Prints the final world as text, with its ants and markers
    #[arg(long, group = "shown", conflicts_with = "json")]
    draw: bool,

    /// Keeps --picture and --draw to the cells near one
    #[arg(long, value_name = "X,Y[,REACH]", requires = "shown")]
    around: Option<Region>,
}

/// A slip such as `--picture rival.ant` must not destroy that file.
fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if files::has_extension(&path, &["svg"]) { Ok(path) } else { Err("its name must end in .svg") }
}

pub fn run(args: Args) -> Result {
    let game = args.game.load()?;
    let (red, black) = (&game.red.loaded.brain, &game.black.loaded.brain);
    if args.dump {
        return files::stream(|out| write_trace(out, &game.world, red, black, game.seed, game.rounds));
    }
    let (first, last) = args.around.unwrap_or(Region::ALL).corners(&game.world)?;
    let mut state = Game::new(&game.world, red, black, game.seed);
    let mut ledger = args.ledger.then(|| Ledger::new(&state));
    if let Some(path) = &args.picture {
        let replay = Replay::record(state.clone(), game.rounds);
        files::write(Some(path), &picture::draw(&game, &replay, first, last))?;
    }
    match &mut ledger {
        Some(ledger) => state.run_observed(game.rounds, ledger),
        None => state.run(game.rounds),
    }
    if args.draw {
        files::print(&format!("{}\n", Drawing::new(&state).region(first, last)))?;
    }
    let outcome = state.outcome();
    if args.json {
        return files::print_json(&as_json(&game, &outcome, ledger.as_ref()));
    }
    let accounts = ledger.map_or(String::new(), |ledger| format!("\n{}", ledger::describe(&ledger)));
    files::print(&(describe(&game, &outcome) + &accounts))
}

fn as_json(game: &Match, outcome: &Outcome, ledger: Option<&Ledger>) -> Value {
    let (winner, seed, rounds) = (outcome.winner(), game.seed, game.rounds);
    let mut result = json!({ "red": outcome.red, "black": outcome.black, "winner": winner, "seed": seed, "rounds": rounds });
    if let Some(ledger) = ledger {
        for colour in Colour::ALL {
            result[colour.to_string()]["ledger"] = json!(ledger.statement(colour));
        }
        let Balance { at_start, from_deaths, loose, .. } = ledger.balance();
        result["ledger"] = json!({ "at_start": at_start, "from_deaths": from_deaths, "loose": loose });
    }
    result
}

fn describe(game: &Match, outcome: &Outcome) -> String {
    let (red, black) = (outcome.red, outcome.black);
    let rows = [
        row!["", "Colony", "Food", "Alive", "Kills"],
        row!["Red", game.red.name, red.food, red.alive, red.kills],
        row!["Black", game.black.name, black.food, black.alive, black.kills],
    ];
    let verdict = match outcome.winner() {
        Some(Colour::Red) => format!("Red wins by {} food.", red.food - black.food),
        Some(Colour::Black) => format!("Black wins by {} food.", black.food - red.food),
        None => "A draw.".to_owned(),
    };
    let (rounds, world) = (counted(game.rounds, "round", "rounds"), printable(&game.world_name));
    format!("{rounds} on {world}, seed {}\n\n{}\n{verdict}\n", game.seed, align(&rows, &[0, 1]))
}
