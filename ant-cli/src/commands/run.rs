//! `antsc run`.

use ant_core::wording::counted;
use ant_sim::stats::{FoodTotals, Ledger};
use ant_sim::text::{align, printable, row};
use ant_sim::{Colour, Game, Outcome, write_trace};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::match_args::{Match, MatchArgs};
use crate::picture::PictureArgs;
use crate::{files, ledger};

/// Plays one match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc run colony.ant
  antsc run colony.ant rival.brain --world maze.world --seed 7 --json
  antsc run colony.ant rival.brain --ledger
  antsc run colony.ant@patience=5 colony.ant@patience=30 --world generated:3
  antsc run colony.ant --rounds 3000 --picture early.svg --draw --around 40,25,6")]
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

    #[command(flatten)]
    pictures: PictureArgs,
}

pub fn run(args: Args) -> Result {
    let game = args.game.load()?;
    let red = &game.red.loaded.brain;
    let black = &game.black.loaded.brain;
    if args.dump {
        return files::stream(|out| write_trace(out, &game.world, red, black, game.seed, game.rounds));
    }
    args.pictures.show(&game)?;
    let mut state = Game::new(&game.world, red, black, game.seed);
    let mut ledger = args.ledger.then(|| Ledger::new(&state));
    match &mut ledger {
        Some(ledger) => state.run_observed(game.rounds, ledger),
        None => state.run(game.rounds),
    }
    let outcome = state.outcome();
    if args.json {
        return files::print_json(&as_json(&game, &outcome, ledger.as_ref()));
    }
    let ledger_text = ledger.map_or(String::new(), |ledger| format!("\n{}", ledger::describe(&ledger)));
    files::print(&(describe(&game, &outcome) + &ledger_text))
}

fn as_json(game: &Match, outcome: &Outcome, ledger: Option<&Ledger>) -> Value {
    let mut result = json!({
        "red": outcome.red,
        "black": outcome.black,
        "winner": outcome.winner(),
        "seed": game.seed,
        "rounds": game.rounds,
    });
    if let Some(ledger) = ledger {
        for colour in Colour::ALL {
            result[colour.to_string()]["ledger"] = json!(ledger.statement(colour));
        }
        let FoodTotals { at_start, from_deaths, loose, .. } = ledger.balance();
        result["ledger"] = json!({ "at_start": at_start, "from_deaths": from_deaths, "loose": loose });
    }
    result
}

fn describe(game: &Match, outcome: &Outcome) -> String {
    let Outcome { red, black, .. } = outcome;
    let rows = [
        row!["", "Colony", "Food", "Alive", "Kills"],
        row!["Red", game.red.label, red.food, red.alive, red.kills],
        row!["Black", game.black.label, black.food, black.alive, black.kills],
    ];
    let verdict = match outcome.winner() {
        Some(Colour::Red) => format!("Red wins by {} food.", red.food - black.food),
        Some(Colour::Black) => format!("Black wins by {} food.", black.food - red.food),
        None => "A draw.".to_owned(),
    };
    let rounds = counted(game.rounds, "round");
    let world = printable(&game.world_name);
    format!("{rounds} on {world}, seed {}\n\n{}\n{verdict}\n", game.seed, align(&rows, &[0, 1]))
}
