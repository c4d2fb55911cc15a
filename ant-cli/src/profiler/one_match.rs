//! Prints the profile of one match.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ant_core::wording::counted;
use ant_sim::debug::report::{AntLocation, ProfileReport};
use ant_sim::stats::Role;
use ant_sim::text::{printable, row};
use ant_sim::{Colour, STUCK_ROUNDS};

use super::code::{CodeUse, call_path, share};
use crate::tables::Tables;

impl<'a> From<&'a ProfileReport> for CodeUse<'a> {
    fn from(report: &'a ProfileReport) -> Self {
        let ProfileReport { rounds, role_changes, lines, functions, labels, unreached, .. } = report;
        CodeUse { rounds: *rounds, role_changes, lines, functions, labels, unreached }
    }
}

/// Returns every table of the report on `colour`, each with at most `top` rows.
pub fn summarise(colony: &str, colour: Colour, report: &ProfileReport, roles: &[Role], top: usize) -> String {
    let score = report.score;
    let states = counted(report.states, "state");
    let heading = format!("{}: {} food, {} alive, {states}\n", printable(colony), score.food, score.alive);
    let mut tables = Tables::new(heading, top);
    if !roles.is_empty() {
        let rows = roles
            .iter()
            .map(|it| row![share(it.rounds, report.rounds), it.peak, it.ants, it.deaths, it.name]);
        tables.add("Roles", row!["Share", "Most ants", "At the end", "Deaths", "Role"], rows, &[4]);
    }
    CodeUse::from(report).add_tables(&mut tables);
    let deaths = report.deaths.iter();
    let deaths =
        deaths.map(|it| row![it.ants.len(), call_path(&it.site, it.started), places(&it.ants, "in")]);
    tables.add(&deaths_title(report, colour), row!["Ants", "Line", "Where"], deaths, &[1, 2]);
    let stuck = report.stuck.iter();
    let stuck = stuck
        .map(|it| row![it.ants.len(), it.behaviour, call_path(&it.site, true), places(&it.ants, "since")]);
    let title = format!("Stuck for the last {STUCK_ROUNDS} rounds or more");
    tables.add(&title, row!["Ants", "How", "Line", "Where"], stuck, &[1, 2, 3]);
    tables.text
}

/// Counts the deaths as the ledger does, and adds how many of those elsewhere were beside a hill.
fn deaths_title(report: &ProfileReport, colour: Colour) -> String {
    let ants: Vec<_> = report.deaths.iter().flat_map(|it| &it.ants).collect();
    if ants.is_empty() {
        return "Deaths".to_owned();
    }
    let count =
        |hill, on_hill| ants.iter().filter(|it| it.hill == Some(hill) && it.on_hill == on_hill).count();
    let hills = [(colour, "its own hill"), (colour.other(), "the other hill")];
    let [own, other] = hills.map(|(hill, _)| count(hill, true));
    let elsewhere = ants.len() - own - other;
    let beside: Vec<_> = hills
        .into_iter()
        .filter(|&(hill, _)| count(hill, false) > 0)
        .map(|(hill, name)| format!("{} beside {name}", count(hill, false)))
        .collect();
    let beside = if beside.is_empty() { String::new() } else { format!(" ({})", beside.join(", ")) };
    format!("Deaths: {own} on its own hill, {other} on the other hill, {elsewhere} elsewhere{beside}")
}

/// Names an ant for the user to look at in the viewer, which is the first on the cell that has the most of `ants`. Then
/// says where the others are.
fn places(ants: &[AntLocation], preposition: &str) -> String {
    let mut cells = BTreeMap::<_, Vec<&AntLocation>>::new();
    for ant in ants {
        cells.entry((ant.position.y, ant.position.x)).or_default().push(ant);
    }
    let commonest = cells.values().min_by_key(|it| Reverse(it.len())).expect("a group has an ant");
    let AntLocation { ant, round, position, .. } = commonest[0];
    let mut text = format!("ant {ant} at {position} {preposition} round {round}");
    if commonest.len() > 1 {
        text += &format!(", and {} more there", commonest.len() - 1);
    }
    let distances = ants.iter().map(|other| position.distance(other.position));
    if let Some(farthest @ 1..) = distances.max() {
        let others = ants.len() - commonest.len();
        text += &format!("; {others} more up to {} away", counted(farthest, "cell"));
    }
    text
}
