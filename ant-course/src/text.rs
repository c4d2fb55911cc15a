//! Verdicts and standings as plain text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ant_core::wording::counted;
use ant_sim::text::{align, percent, printable, row};
use ant_sim::tournament::{Encounter, Estimate, Performance, Standing};

use crate::entries::{Entries, Entry};
use crate::results::{GROUPS_NOTE, HANDED_IN_NOTHING, TournamentResults, is_ranked};
use crate::roster::Roster;

/// How many opponents stand side by side in the head-to-head grid.
const GRID_COLUMNS: usize = 12;

/// With more pairs than this for each entrant, the head-to-head results are a grid and not a list.
const MAX_LISTED_PAIRS: usize = 3;

/// How many of an entrant's losses to a field are listed.
const LISTED_LOSSES: usize = 5;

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

/// Returns the report that `antsc tournament` prints: the ranking, who did not play, the results on each kind of
/// world, and the head-to-head results.
pub fn standings(results: &TournamentResults) -> String {
    let everyone: Vec<&Standing> = results.standings.everyone().collect();
    let pairs = everyone.iter().map(|standing| standing.against.len()).sum::<usize>() / 2;
    let head_to_head = if pairs <= MAX_LISTED_PAIRS * everyone.len() {
        head_to_head_list(everyone)
    } else {
        head_to_head_grid(results)
    };
    let ranking = format!("{}\n", results.standings);
    join_sections([
        heading(results),
        ranking,
        same_tables(results),
        left_out(results),
        by_kind(results),
        head_to_head,
    ])
}

/// Returns how the entrants differ in their matches against a field, and the worst losses of each. A tournament with no
/// field has neither. `watch` returns the command that shows a match of the entrant with some name.
pub fn against_field(results: &TournamentResults, watch: impl Fn(&str, &Encounter) -> String) -> String {
    let mut sections = vec![differences(results)];
    for entrant in results.standings.entrants.iter().filter(|entrant| !entrant.lost.is_empty()) {
        let field =
            results.standings.opponents.iter().filter_map(|opponent| entrant.against.get(&opponent.name));
        let count = field.map(|performance| performance.losses).sum();
        sections.push(losses(&entrant.label, &entrant.lost, count, LISTED_LOSSES, |lost| {
            watch(&entrant.name, lost)
        }));
    }
    join_sections(sections)
}

/// Lists at most `top` of the `count` matches that a colony lost, each with the command that shows it.
pub fn losses(
    colony: &str,
    worst_first: &[Encounter],
    count: usize,
    top: usize,
    watch: impl Fn(&Encounter) -> String,
) -> String {
    let colony = printable(colony);
    let shown = &worst_first[..worst_first.len().min(top)];
    if shown.is_empty() {
        return format!("{colony} lost {}.\n", counted(count, "match"));
    }
    let which = if shown.len() < count { format!(". The worst {}", shown.len()) } else { String::new() };
    let rows: Vec<_> = shown
        .iter()
        .map(|lost| {
            row![
                format!("  {} to {}", lost.food, lost.food_against),
                format!("as {}", lost.colour),
                watch(lost)
            ]
        })
        .collect();
    format!("{colony} lost {}{which}:\n{}", counted(count, "match"), align(&rows, &[1, 2]))
}

fn differences(results: &TournamentResults) -> String {
    if results.standings.differences.is_empty() {
        return String::new();
    }
    let cells = |estimate: Estimate, show: fn(f64) -> String| {
        let interval = estimate.interval.map(|[low, high]| format!("{} to {}", show(low), show(high)));
        row![show(estimate.mean), interval.unwrap_or_else(|| "-".to_owned())]
    };
    let mut rows =
        vec![row!["In the same matches", "Matches", "Share", "95% interval", "Lead", "95% interval"]];
    for difference in &results.standings.differences {
        let [entrant, other] =
            [&difference.entrant, &difference.other].map(|name| &results.standing(name).label);
        let share = cells(difference.share, |share| format!("{:+.1}%", 100.0 * share));
        let lead = cells(difference.lead, |lead| format!("{lead:+.1}"));
        rows.push([row![format!("{entrant} minus {other}"), difference.pairs], share, lead].concat());
    }
    align(&rows, &[0])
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

/// Returns a table of everyone's results on each kind of world, or nothing if there was only one kind.
fn by_kind(results: &TournamentResults) -> String {
    let mut rows = vec![[row!["By kind of world"], Performance::headings()].concat()];
    for standing in results.standings.everyone().filter(|standing| !standing.total.by_kind.is_empty()) {
        rows.push(row![standing.label]);
        rows.extend(standing.total.rows_by_kind());
    }
    if rows.len() > 1 { align(&rows, &[0]) } else { String::new() }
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
