//! Standings as text.

use std::collections::HashSet;

use ant_sim::tournament::{Performance, Standing, Standings};

use crate::columns::{align, row};
use crate::failure::Result;
use crate::files;
use crate::wording::{counted, interval, percent};

/// How many opponents stand side by side in the head-to-head grid.
const GRID_COLUMNS: usize = 12;

/// Prints the standings on standard output.
pub fn print(standings: &Standings, json: bool) -> Result {
    if json {
        return files::print_json(standings);
    }
    let entrants = &standings.entrants;
    let (matches, worlds) =
        (counted(standings.matches, "match", "matches"), counted(standings.worlds, "world", "worlds"));
    let pairs = entrants.iter().map(|it| it.against.len()).sum::<usize>() / 2;
    let duels = if pairs <= 3 * entrants.len() { duel_list(entrants) } else { duel_grid(entrants) };
    files::print(&format!("{matches} on {worlds}\n\n{}\n{duels}", ranking(entrants)))
}

fn headings() -> Vec<String> {
    row!["Points", "Share", "95% interval", "Won", "Drawn", "Lost", "Food", "Against", "Kills"]
}

fn figures(it: &Performance) -> Vec<String> {
    let [food, against] = [it.mean_food, it.mean_food_against].map(|mean| format!("{mean:.1}"));
    let (share, interval) = (percent(it.share), interval(it.interval, percent));
    row![it.points, share, interval, it.wins, it.draws, it.losses, food, against, it.kills]
}

fn ranking(entrants: &[Standing]) -> String {
    let mut rows = vec![[row!["#", "Entrant"], headings()].concat()];
    rows.extend((1..).zip(entrants).map(|(place, it)| [row![place, it.name], figures(&it.total)].concat()));
    align(&rows, &[1])
}

/// Each pair once, from the side of the entrant that met more opponents, or else ranks higher.
fn duel_list(entrants: &[Standing]) -> String {
    let mut sides: Vec<&Standing> = entrants.iter().collect();
    sides.sort_by_key(|it| std::cmp::Reverse(it.against.len()));
    let mut rows = vec![[row!["Head to head"], headings()].concat()];
    let mut listed = HashSet::new();
    for side in sides {
        listed.insert(&side.name);
        let mut duels = side.against.iter().filter(|(name, _)| !listed.contains(name)).peekable();
        if duels.peek().is_some() {
            rows.push(row![side.name]);
            rows.extend(duels.map(|(name, duel)| [row![format!("  v {name}")], figures(duel)].concat()));
        }
    }
    align(&rows, &[0])
}

/// Two lines for each entrant, and a column for each place in the ranking.
fn duel_grid(entrants: &[Standing]) -> String {
    let places: Vec<(usize, &Standing)> = (1..).zip(entrants).collect();
    let mut text = "Head to head: each row's share of the points, and its mean food for:against\n".to_owned();
    for opponents in places.chunks(GRID_COLUMNS) {
        let mut rows =
            vec![[row!["#"], opponents.iter().map(|(place, _)| format!("v {place}")).collect()].concat()];
        for (place, side) in &places {
            let cells = |show: fn(&Performance) -> String| {
                opponents
                    .iter()
                    .map(|(_, it)| side.against.get(&it.name).map_or(String::new(), show))
                    .collect()
            };
            rows.push([row![place], cells(|it| percent(it.share))].concat());
            rows.push(
                [row![""], cells(|it| format!("{:.0}:{:.0}", it.mean_food, it.mean_food_against))].concat(),
            );
        }
        text += &format!("\n{}", align(&rows, &[]));
    }
    text
}
