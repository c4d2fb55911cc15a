//! `antsc run`.

use ant_sim::{Colour, Outcome, play, write_trace};
use serde_json::json;

use crate::columns::{align, row};
use crate::diagnostics::printable;
use crate::failure::Result;
use crate::files;
use crate::match_args::{Match, MatchArgs};
use crate::wording::counted;

/// Plays one match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc run colony.ant
  antsc run colony.ant rival.brain --world maze.world --seed 7 --json
  antsc run colony.ant@patience=5 colony.ant@patience=30 --world generated:3")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,

    /// Prints the contest's trace of every round instead of the result
    #[arg(long, conflicts_with = "json")]
    dump: bool,
}

pub fn run(args: Args) -> Result {
    let game = args.game.load()?;
    let (red, black) = (&game.red.loaded.brain, &game.black.loaded.brain);
    if args.dump {
        return files::stream(|out| write_trace(out, &game.world, red, black, game.seed, game.rounds));
    }
    let outcome = play(&game.world, red, black, game.seed, game.rounds);
    if args.json {
        let winner = outcome.winner();
        let (seed, rounds) = (game.seed, game.rounds);
        return files::print_json(
            &json!({ "red": outcome.red, "black": outcome.black, "winner": winner, "seed": seed, "rounds": rounds }),
        );
    }
    files::print(&describe(&game, &outcome))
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
