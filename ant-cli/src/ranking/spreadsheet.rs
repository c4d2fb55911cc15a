//! Standings as CSV.

use std::io::{self, Write};

use ant_sim::tournament::Standing;

use super::outcome::{LeftOut, Outcome};
use crate::columns::row;
use crate::diagnostics::printable;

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

/// A row for each entrant, each opponent, and each entry that was left out.
pub fn write(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let played = |(standing, folder): (&Standing, &String)| {
        let Standing { rank, group, label, name, total, .. } = standing;
        let (rank, status, group) = match rank {
            0 => (String::new(), "opponent", String::new()),
            _ => (rank.to_string(), "played", group.to_string()),
        };
        let [low, high] = total.interval.map(|ends| ends.map(|end| format!("{end:.4}"))).unwrap_or_default();
        let [food, against] = [total.mean_food, total.mean_food_against].map(|mean| format!("{mean:.2}"));
        let twin = outcome.twin(standing).map_or("", |twin| &twin.label);
        let who = row![rank, text(label), text(folder), text(name)];
        let points = row![total.matches, total.points, format!("{:.4}", total.share), low, high];
        [
            who,
            points,
            row![
                total.wins,
                total.draws,
                total.losses,
                food,
                against,
                total.kills,
                text(twin),
                status,
                "",
                group
            ],
        ]
        .concat()
    };
    let left_out = |LeftOut { name, label, cause, folder }: &LeftOut| {
        let mut row = row!["", text(label), text(folder), text(name)];
        row.resize(HEADINGS.len() - 3, String::new());
        [row, row!["left out", text(cause), ""]].concat()
    };
    let rows = outcome.standings.everyone().zip(&outcome.folders).map(played);

    // A spreadsheet that splits at `;` must not find a formula in the middle of a name.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(HEADINGS)?;
    for row in rows.chain(outcome.left_out.iter().map(left_out)) {
        writer.write_record(row)?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula.
fn text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(cell))
}
