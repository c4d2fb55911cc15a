//! Verdicts and standings as plain text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ant_core::wording::counted;
use ant_sim::text::{align, percent, printable, row};
use ant_sim::tournament::{Performance, Standing};

use crate::entries::{Entries, Entry};
use crate::results::{GROUPS_NOTE, HANDED_IN_NOTHING, TournamentResults, is_ranked};
use crate::roster::Roster;

/// How many opponents stand side by side in the head-to-head grid.
const GRID_COLUMNS: usize = 12;

/// With more pairs than this for each entrant, the head-to-head results are a grid and not a list.
const MAX_LISTED_PAIRS: usize = 3;

/// Returns the table that `antsc check` prints, with the verdict on each entry and on each absent team.
pub fn verdicts(entries: &Entries, roster: &Roster) -> String {
    let display_name = |entry: &Entry| roster.display_name(&entry.name).unwrap_or(&entry.label).to_owned();
    let mut rows = vec![row!["Entrant", "Entry", "Verdict"]];
    for entry in entries.all() {
        let mut verdict = entry.verdict.to_string();
        if let Some(other) = entries.same_table_as(entry) {
            verdict += &format!("; the same table as {}", display_name(other));
        }
        rows.push(row![display_name(entry), entry.file, verdict]);
    }
    for team in roster.absent() {
        rows.push(row![team.display_name, "", HANDED_IN_NOTHING]);
    }
    align(&rows, &[0, 1, 2])
}

/// Returns the report that `antsc tournament` prints: the ranking, who did not play, and the head-to-head results.
pub fn standings(results: &TournamentResults) -> String {
    let everyone: Vec<&Standing> = results.standings.everyone().collect();
    let pairs = everyone.iter().map(|standing| standing.against.len()).sum::<usize>() / 2;
    let head_to_head = if pairs <= MAX_LISTED_PAIRS * everyone.len() {
        head_to_head_list(everyone)
    } else {
        head_to_head_grid(results)
    };
    let ranking = format!("{}\n", results.standings);
    join_sections([heading(results), ranking, same_tables(results), left_out(results), head_to_head])
}

/// Puts an empty line between the sections that have any text.
pub(crate) fn join_sections(sections: impl IntoIterator<Item = String>) -> String {
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Says what was played, and what a reader must know before reading the ranking.
pub(crate) fn heading(results: &TournamentResults) -> String {
    let standings = &results.standings;
    let mut text =
        format!("{} on {}\n", counted(standings.matches, "match"), counted(standings.worlds, "world"));
    if let Some(notice) = results.incomplete_notice() {
        text += &format!("{notice}\n");
    }
    if standings.has_groups() {
        text += &format!("{GROUPS_NOTE}\n");
    }
    text
}

/// Returns a line for each set of entrants whose tables are the same.
pub(crate) fn same_tables(results: &TournamentResults) -> String {
    let mut labels_by_first = BTreeMap::<usize, Vec<&str>>::new();
    for (index, standing) in results.standings.everyone().enumerate() {
        if let Some(other) = &standing.same_table_as {
            let first = index.min(results.index_of(other));
            labels_by_first.entry(first).or_default().push(&standing.label);
        }
    }
    labels_by_first
        .values()
        .map(|labels| format!("The same table: {}\n", printable(&labels.join(" = "))))
        .collect()
}

/// Returns a table of the teams that did not play, or nothing if all did.
pub(crate) fn left_out(results: &TournamentResults) -> String {
    if results.left_out.is_empty() {
        return String::new();
    }
    let mut rows = vec![row!["Left out", "Cause"]];
    rows.extend(results.left_out.iter().map(|team| row![team.label, team.cause]));
    align(&rows, &[0, 1])
}

/// Lists each pair once. It is listed under the ranked entrant that met more opponents or, in a tie, ranks higher.
fn head_to_head_list(mut everyone: Vec<&Standing>) -> String {
    everyone.sort_by_key(|standing| (!is_ranked(standing), Reverse(standing.against.len())));
    let mut rows = vec![[row!["Head to head"], Performance::headings()].concat()];
    for (index, standing) in everyone.iter().enumerate() {
        let mut pair_rows = Vec::new();
        for other in &everyone[index + 1..] {
            if let Some(performance) = standing.against.get(&other.name) {
                pair_rows.push([row![format!("  v {}", other.label)], performance.cells()].concat());
            }
        }
        if !pair_rows.is_empty() {
            rows.push(row![standing.label]);
            rows.extend(pair_rows);
        }
    }
    align(&rows, &[0])
}

/// Draws a grid with two lines for each entrant, and a column for each opponent that the entrants met.
fn head_to_head_grid(results: &TournamentResults) -> String {
    let standings = &results.standings;
    let mut text = "Head to head: each row's share of the points, and its mean food for:against\n".to_owned();
    for opponents in results.grid_columns().chunks(GRID_COLUMNS) {
        let mut headings = row!["#", "Entrant"];
        headings.extend(opponents.iter().map(|opponent| format!("v {}", standings.marker(opponent))));
        let mut rows = vec![headings];
        for entrant in &standings.entrants {
            let mut shares = row![standings.marker(entrant), entrant.label];
            let mut food = row!["", ""];
            for opponent in opponents {
                let performance = entrant.against.get(&opponent.name);
                shares.push(performance.map(|performance| percent(performance.share)).unwrap_or_default());
                food.push(performance.map(food_for_and_against).unwrap_or_default());
            }
            rows.extend([shares, food]);
        }
        text += &format!("\n{}", align(&rows, &[1]));
    }
    text
}

fn food_for_and_against(performance: &Performance) -> String {
    format!("{:.0}:{:.0}", performance.mean_food, performance.mean_food_against)
}
