//! The teacher's notes on a site: all that its pages must not tell.

use ant_sim::tournament::{Encounter, Standing};
use ant_sim::{Colour, MATCH_ROUNDS};

use super::outcome::Outcome;
use super::site::PublicNames;
use super::text;
use crate::columns::{align, row};
use crate::diagnostics::printable;
use crate::wording::argument;

pub fn describe(site: &std::path::Path, outcome: &Outcome, names: &PublicNames) -> String {
    text::join([
        format!(
            "These notes on {} are private. Do not publish them with the site.\n",
            printable(&site.to_string_lossy())
        ),
        text::heading(outcome),
        who_is_who(outcome, names),
        text::twins(outcome),
        text::left_out(outcome),
        replays(outcome, names),
    ])
}

fn who_is_who(outcome: &Outcome, names: &PublicNames) -> String {
    let mut rows = vec![row!["#", "On the site", "Hand-in", "Entry"]];
    for (place, own) in outcome.standings.everyone().enumerate() {
        rows.push(row![outcome.marker(own), names.name(place), outcome.folders[place], own.name]);
    }
    align(&rows, &[1, 2, 3])
}

/// A command for each match that the site lists.
fn replays(outcome: &Outcome, names: &PublicNames) -> String {
    let mut text = "Each command plays its match again, in the folder where the tournament ran.\n\
                    With `view` in place of `run`, it shows the match in a browser.\n"
        .to_owned();
    for (place, own) in outcome.standings.everyone().enumerate() {
        for (heading, encounters) in [("Best", &own.best), ("Worst", &own.worst)] {
            text += &format!("\n{heading} matches of {}\n", printable(names.name(place)));
            for encounter in encounters {
                let Encounter { opponent, colour, food, food_against, .. } = encounter;
                let opponent = printable(names.name(outcome.place(opponent)));
                text += &format!("  {food} to {food_against} as {colour} against {opponent}\n");
                text += &format!("    {}\n", printable(&command(outcome, own, encounter)));
            }
        }
    }
    text
}

fn command(outcome: &Outcome, own: &Standing, encounter: &Encounter) -> String {
    let Encounter { opponent, colour, world, seed, .. } = encounter;
    let [red, black] = if *colour == Colour::Red { [&own.name, opponent] } else { [opponent, &own.name] };
    let [red, black, world] = [red, black, world].map(|name| argument(name));
    let rounds = outcome.standings.rounds;
    let rounds = if rounds == MATCH_ROUNDS { String::new() } else { format!(" --rounds {rounds}") };
    format!("antsc run {red} {black} --world {world} --seed {seed}{rounds}{}", outcome.replay_flags)
}
