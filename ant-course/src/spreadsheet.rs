//! Standings as CSV, from which a teacher computes marks.

use std::io::{self, Write};

use ant_sim::text::{printable, row};
use ant_sim::tournament::Standing;

use crate::results::{LeftOut, TournamentResults, is_ranked};

const HEADINGS: [&str; 19] = [
    "rank",
    "label",
    "folder",
    "name",
    "matches",
    "points",
    "share",
    "low",
    "high",
    "wins",
    "draws",
    "losses",
    "mean_food",
    "mean_food_against",
    "kills",
    "same_table_as",
    "status",
    "cause",
    "group",
];

/// Writes a row for each entrant, each opponent, and each team that did not play.
///
/// # Errors
///
/// If `out` fails.
pub fn write(results: &TournamentResults, out: &mut impl Write) -> io::Result<()> {
    // All text is quoted, so that a spreadsheet which splits at `;` finds no formula in the middle of a name.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(HEADINGS)?;
    for (standing, folder) in results.standings.everyone().zip(&results.folder_names) {
        writer.write_record(played_row(results, standing, folder))?;
    }
    for team in &results.left_out {
        writer.write_record(left_out_row(team))?;
    }
    // The rows are buffered, since `csv` would hide the kind of an error from `out`, such as a closed pipe.
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

fn played_row(results: &TournamentResults, standing: &Standing, folder: &str) -> Vec<String> {
    let is_ranked = is_ranked(standing);
    let if_ranked = |number: usize| if is_ranked { number.to_string() } else { String::new() };
    let total = &standing.total;
    let [low, high] = total.interval.map(|ends| ends.map(|end| format!("{end:.4}"))).unwrap_or_default();
    let same_table_as = standing.same_table_as.as_ref().map_or("", |name| &results.standing(name).label);
    let status = if is_ranked { "played" } else { "opponent" };
    let cause = "";
    row![
        if_ranked(standing.rank),
        text_cell(&standing.label),
        text_cell(folder),
        text_cell(&standing.name),
        total.matches,
        total.points,
        format!("{:.4}", total.share),
        low,
        high,
        total.wins,
        total.draws,
        total.losses,
        format!("{:.2}", total.mean_food),
        format!("{:.2}", total.mean_food_against),
        total.kills,
        text_cell(same_table_as),
        status,
        cause,
        if_ranked(standing.group),
    ]
}

fn left_out_row(team: &LeftOut) -> [String; HEADINGS.len()] {
    HEADINGS.map(|heading| match heading {
        "label" => text_cell(&team.label),
        "folder" => text_cell(&team.folder),
        "name" => text_cell(&team.name),
        "status" => "left out".to_owned(),
        "cause" => text_cell(&team.cause),
        _ => String::new(),
    })
}

/// Puts an apostrophe before a text that a spreadsheet would take for a formula.
fn text_cell(text: &str) -> String {
    let apostrophe = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{apostrophe}{}", printable(text))
}
