//! Standings as text.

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

fn figures(side: &Performance) -> Vec<String> {
    let [food, against] = [side.mean_food, side.mean_food_against].map(|mean| format!("{mean:.1}"));
    let (share, interval) = (percent(side.share), interval(side.interval, percent));
    row![side.points, share, interval, side.wins, side.draws, side.losses, food, against, side.kills]
}

fn ranking(entrants: &[Standing]) -> String {
    let mut rows = vec![[row!["#", "Entrant"], headings()].concat()];
    rows.extend(entrants.iter().map(|own| [row![own.rank, own.label], figures(&own.total)].concat()));
    align(&rows, &[1])
}

/// Each pair once, from the side of the entrant that met more opponents, or else ranks higher.
fn duel_list(entrants: &[Standing]) -> String {
    let mut sides: Vec<&Standing> = entrants.iter().collect();
    sides.sort_by_key(|side| std::cmp::Reverse(side.against.len()));
    let mut rows = vec![[row!["Head to head"], headings()].concat()];
    for (at, side) in sides.iter().enumerate() {
        let duel = |other: &&Standing| {
            Some([row![format!("  v {}", other.label)], figures(side.against.get(&other.name)?)].concat())
        };
        let mut duels = sides[at + 1..].iter().filter_map(duel).peekable();
        rows.extend(duels.peek().map(|_| row![side.label]));
        rows.extend(duels);
    }
    align(&rows, &[0])
}

/// Two lines for each entrant, and a column for each in the same order.
fn duel_grid(entrants: &[Standing]) -> String {
    let mut text = "Head to head: each row's share of the points, and its mean food for:against\n".to_owned();
    for opponents in entrants.chunks(GRID_COLUMNS) {
        let ranks = opponents.iter().map(|other| format!("v {}", other.rank));
        let mut rows = vec![[row!["#", "Entrant"], ranks.collect()].concat()];
        for side in entrants {
            let cells = |show: fn(&Performance) -> String| {
                opponents
                    .iter()
                    .map(|other| side.against.get(&other.name).map_or(String::new(), show))
                    .collect()
            };
            let food = |duel: &Performance| format!("{:.0}:{:.0}", duel.mean_food, duel.mean_food_against);
            rows.push([row![side.rank, side.label], cells(|duel| percent(duel.share))].concat());
            rows.push([row!["", ""], cells(food)].concat());
        }
        text += &format!("\n{}", align(&rows, &[1]));
    }
    text
}
