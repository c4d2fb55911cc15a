//! `antsc run`.

use std::path::PathBuf;

use ant_sim::{Colour, Drawing, Game, Outcome, Replay, write_trace};
use serde_json::json;

use crate::columns::{align, row};
use crate::diagnostics::printable;
use crate::failure::Result;
use crate::match_args::{Match, MatchArgs};
use crate::region::Region;
use crate::wording::counted;
use crate::{files, picture};

/// Plays one match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc run colony.ant
  antsc run colony.ant rival.brain --world maze.world --seed 7 --json
  antsc run colony.ant@patience=5 colony.ant@patience=30 --world generated:3
  antsc run colony.ant --rounds 3000 --picture early.svg --draw --around 40,25,6")]
#[command(group = clap::ArgGroup::new("shown").multiple(true).conflicts_with("dump"))]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,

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
    if let Some(path) = &args.picture {
        let replay = Replay::record(state, game.rounds);
        files::write(Some(path), &picture::draw(&game, &replay, first, last))?;
        state = replay.seek(game.rounds);
    } else {
        state.run(game.rounds);
    }
    if args.draw {
        files::print(&format!("{}\n", Drawing::new(&state).region(first, last)))?;
    }
    let outcome = state.outcome();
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
