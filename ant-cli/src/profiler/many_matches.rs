//! Prints a profile that is summed over many matches.

use ant_core::wording::counted;
use ant_course::text::losses;
use ant_sim::aggregate::AggregateProfile;
use ant_sim::label;
use ant_sim::stats::{Progress, Spread};
use ant_sim::text::{align, printable, row};
use ant_sim::tournament::{Encounter, Performance};

use super::code::{CodeUse, call_path, share};
use crate::ledger::{self, Accounts};
use crate::tables::Tables;

/// The samples that the table of scores shows, as percentages of the rounds. Most food is won early.
const SHOWN_PERCENTAGES: [usize; 9] = [0, 1, 2, 5, 10, 20, 30, 50, 100];

impl<'a> From<&'a AggregateProfile> for CodeUse<'a> {
    fn from(profile: &'a AggregateProfile) -> Self {
        let AggregateProfile { rounds, role_changes, lines, functions, labels, unreached, .. } = profile;
        CodeUse { rounds: *rounds, role_changes, lines, functions, labels, unreached }
    }
}

/// Returns every table of the profile, each with at most `top` rows. `watch` gives the command that shows a match.
pub fn summarise(
    colony: &str,
    profile: &AggregateProfile,
    top: usize,
    watch: impl Fn(&Encounter) -> String,
) -> String {
    let AggregateProfile { matches, ledger, .. } = profile;
    let mut heading =
        format!("{}: {}, {}", printable(colony), counted(matches, "match"), counted(profile.states, "state"));
    if let Some(Progress { round: skipped @ 1.., .. }) = profile.progress.first() {
        heading += &format!(", counted from round {}", skipped + 1);
    }
    heading += &format!("\n\n{}\n{}", results(profile), scores(&profile.progress));
    let mut tables = Tables::new(heading, top);
    let per_match = |count: u64| format!("{:.2}", count as f64 / *matches as f64);
    if !profile.roles.is_empty() {
        let rows = profile.roles.iter();
        let rows =
            rows.map(|it| row![share(it.rounds, profile.rounds), it.deaths, per_match(it.deaths), it.name]);
        tables.add("Roles", row!["Share", "Deaths", "A match", "Role"], rows, &[3]);
    }
    CodeUse::from(profile).add_tables(&mut tables);
    let deaths = profile.deaths.iter().map(|it| {
        row![
            it.count,
            per_match(it.count),
            it.role.as_deref().unwrap_or("-"),
            call_path(&it.site, it.started)
        ]
    });
    tables.add("Deaths", row!["Ants", "A match", "Role", "Line"], deaths, &[2, 3]);

    let accounts = Accounts {
        sides: [("Colony", &ledger.colony), ("Opponents", &ledger.opponents)],
        at_start: ledger.at_start,
        from_deaths: ledger.from_deaths,
        loose: ledger.loose,
        matches: Some(*matches),
    };
    let lost = losses("The colony", &profile.lost, profile.total.losses, top, watch);
    format!("{}\n{}\n{lost}", tables.text, ledger::describe_accounts(&accounts))
}

fn results(profile: &AggregateProfile) -> String {
    let labels = label::distinct(&Vec::from_iter(profile.against.keys().cloned()));
    let mut rows = vec![[row!["Against"], Performance::headings()].concat()];
    for (label, performance) in labels.into_iter().zip(profile.against.values()) {
        rows.push([row![label], performance.cells()].concat());
        rows.extend(performance.rows_by_kind());
    }
    if profile.against.len() > 1 {
        rows.push([row!["All"], profile.total.cells()].concat());
        rows.extend(profile.total.rows_by_kind());
    }
    align(&rows, &[0])
}

fn scores(progress: &[Progress]) -> String {
    let mut shown = SHOWN_PERCENTAGES.map(|percent| (progress.len() - 1) * percent / 100).to_vec();
    shown.dedup();
    let mut rows = vec![row!["Round", "Food", "", "Against", "", "Lead", "", "Alive", "Against"]];
    for sample in shown.into_iter().map(|index| &progress[index]).filter(|sample| sample.round > 0) {
        let mut row = row![sample.round];
        for Spread { mean, low, high, .. } in [sample.food, sample.food_against, sample.lead] {
            row.extend([format!("{mean:.1}"), format!("({low} to {high})")]);
        }
        row.extend([sample.alive, sample.alive_against].map(|alive| format!("{:.1}", alive.mean)));
        rows.push(row);
    }
    format!(
        "The score over time: the mean, and the range of the middle 80% of the matches\n{}",
        align(&rows, &[2, 4, 6])
    )
}
