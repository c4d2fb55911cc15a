//! Standings as text.

use std::collections::BTreeMap;

use ant_sim::tournament::{Performance, Standing};

use super::outcome::{GROUPS_NOTE, Outcome};
use crate::columns::{align, row};
use crate::diagnostics::printable;
use crate::wording::{counted, interval, percent};

/// How many opponents stand side by side in the head-to-head grid.
const GRID_COLUMNS: usize = 12;

pub fn describe(outcome: &Outcome) -> String {
    let everyone = Vec::from_iter(outcome.standings.everyone());
    let pairs = everyone.iter().map(|own| own.against.len()).sum::<usize>() / 2;
    let duels = if pairs <= 3 * everyone.len() { duel_list(everyone) } else { duel_grid(outcome) };
    join([heading(outcome), ranking(outcome), twins(outcome), left_out(outcome), duels])
}

/// Puts an empty line between the sections that have any text.
pub fn join(sections: impl IntoIterator<Item = String>) -> String {
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What was played, and what a reader must know before the ranking.
pub fn heading(outcome: &Outcome) -> String {
    let matches = counted(outcome.standings.matches, "match", "matches");
    let worlds = counted(outcome.standings.worlds, "world", "worlds");
    let mut text = format!("{matches} on {worlds}\n");
    if let Some(sentence) = outcome.incomplete() {
        text += &format!("{sentence}\n");
    }
    if outcome.has_groups() {
        text += &format!("{GROUPS_NOTE}\n");
    }
    text
}

/// A line for each set of entrants with one table.
pub fn twins(outcome: &Outcome) -> String {
    let mut groups = BTreeMap::<usize, Vec<&str>>::new();
    for (place, own) in outcome.standings.everyone().enumerate() {
        if let Some(twin) = &own.same_table_as {
            groups.entry(place.min(outcome.place(twin))).or_default().push(&own.label);
        }
    }
    groups.values().map(|group| format!("The same table: {}\n", printable(&group.join(" = ")))).collect()
}

pub fn left_out(outcome: &Outcome) -> String {
    let headings = outcome.left_out.first().map(|_| row!["Left out", "Cause"]);
    let rows = outcome.left_out.iter().map(|entry| row![entry.label, entry.cause]);
    align(&Vec::from_iter(headings.into_iter().chain(rows)), &[0, 1])
}

fn headings() -> Vec<String> {
    row!["Points", "Share", "95% interval", "Won", "Drawn", "Lost", "Food", "Against", "Kills"]
}

fn figures(side: &Performance) -> Vec<String> {
    let [food, against] = [side.mean_food, side.mean_food_against].map(|mean| format!("{mean:.1}"));
    let (share, interval) = (percent(side.share), interval(side.interval, percent));
    row![side.points, share, interval, side.wins, side.draws, side.losses, food, against, side.kills]
}

fn ranking(outcome: &Outcome) -> String {
    let mut rows = Vec::new();
    for (heading, members) in outcome.tables() {
        if !rows.is_empty() {
            rows.push(Vec::new());
        }
        rows.push([row!["#", heading], headings()].concat());
        rows.extend(
            members.iter().map(|own| [row![outcome.marker(own), own.label], figures(&own.total)].concat()),
        );
    }
    align(&rows, &[1])
}

/// Each pair once, from the side of an entrant. Of two, that is the one that met more opponents, or else ranks higher.
fn duel_list(mut sides: Vec<&Standing>) -> String {
    sides.sort_by_key(|side| (side.rank == 0, std::cmp::Reverse(side.against.len())));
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

/// Two lines for each entrant, and a column for each that they met.
fn duel_grid(outcome: &Outcome) -> String {
    let mut text = "Head to head: each row's share of the points, and its mean food for:against\n".to_owned();
    for opponents in outcome.columns().chunks(GRID_COLUMNS) {
        let ranks = opponents.iter().map(|other| format!("v {}", outcome.marker(other)));
        let mut rows = vec![[row!["#", "Entrant"], ranks.collect()].concat()];
        for side in &outcome.standings.entrants {
            let cells = |show: fn(&Performance) -> String| {
                opponents
                    .iter()
                    .map(|other| side.against.get(&other.name).map_or(String::new(), show))
                    .collect()
            };
            let food = |duel: &Performance| format!("{:.0}:{:.0}", duel.mean_food, duel.mean_food_against);
            rows.push([row![outcome.marker(side), side.label], cells(|duel| percent(duel.share))].concat());
            rows.push([row!["", ""], cells(food)].concat());
        }
        text += &format!("\n{}", align(&rows, &[1]));
    }
    text
}
