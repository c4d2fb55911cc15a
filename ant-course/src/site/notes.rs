//! The teacher's notes on a site, which hold everything that its pages must not tell.

use std::path::Path;

use ant_sim::Colour;
use ant_sim::text::{align, printable, row};
use ant_sim::tournament::{Encounter, Standing};

use crate::results::TournamentResults;
use crate::text;

/// A match that the site lists, with all that is needed to play it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedMatch<'a> {
    /// The name of the entry that played red.
    pub red: &'a str,
    /// The name of the entry that played black.
    pub black: &'a str,
    /// The name of the world.
    pub world: &'a str,
    /// The seed of the match's random numbers.
    pub seed: u32,
    /// The length of the match.
    pub rounds: u32,
}

impl<'a> ListedMatch<'a> {
    pub(crate) fn new(results: &TournamentResults, standing: &'a Standing, encounter: &'a Encounter) -> Self {
        let [red, black] = match encounter.colour {
            Colour::Red => [&standing.name, &encounter.opponent],
            Colour::Black => [&encounter.opponent, &standing.name],
        };
        ListedMatch {
            red,
            black,
            world: &encounter.world,
            seed: encounter.seed,
            rounds: results.standings.rounds,
        }
    }
}

/// Returns the text of the notes on the site in the folder `site`.
pub fn text(
    site: &Path,
    results: &TournamentResults,
    replay_command: impl Fn(ListedMatch) -> String,
) -> String {
    let site = printable(&site.to_string_lossy());
    text::join_sections([
        format!("These notes on {site} are private. Do not publish them with the site.\n"),
        text::heading(results),
        who_is_who(results),
        text::same_tables(results),
        text::left_out(results),
        replay_commands(results, replay_command),
    ])
}

fn who_is_who(results: &TournamentResults) -> String {
    let mut rows = vec![row!["#", "On the site", "Hand-in", "Entry"]];
    for (standing, folder) in results.standings.everyone().zip(&results.folder_names) {
        rows.push(row![
            results.standings.marker(standing),
            results.public_name(&standing.name),
            folder,
            standing.name
        ]);
    }
    align(&rows, &[1, 2, 3])
}

/// Returns a command for each match that the site lists.
fn replay_commands(results: &TournamentResults, replay_command: impl Fn(ListedMatch) -> String) -> String {
    let mut text = "Each command plays its match again, in the folder where the tournament ran.\n\
                    With `view` in place of `run`, it shows the match in a browser.\n"
        .to_owned();
    for standing in results.standings.everyone() {
        for (heading, encounters) in [("Best", &standing.best), ("Worst", &standing.worst)] {
            text += &format!("\n{heading} matches of {}\n", printable(results.public_name(&standing.name)));
            for encounter in encounters {
                let Encounter { opponent, colour, food, food_against, .. } = encounter;
                let opponent = printable(results.public_name(opponent));
                let command = printable(&replay_command(ListedMatch::new(results, standing, encounter)));
                text +=
                    &format!("  {food} to {food_against} as {colour} against {opponent}\n    {command}\n");
            }
        }
    }
    text
}
