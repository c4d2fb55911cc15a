//! Reads each row under the headings as one student or team.

use super::RosterError;
use super::columns::Columns;
use super::sheet::{Row, Sheet};
use super::spelling::letters;

/// One student or team of a roster.
pub struct Line<'a> {
    /// The number of the row in the file, from 1.
    pub number: u64,
    /// The cell that names the hand-in.
    pub folder: &'a str,
    /// The name to show. It is empty if the cell is, and `None` if the roster has no names at all.
    pub name: Option<String>,
    /// The group in Moodle's worksheet, or empty.
    pub group: &'a str,
    /// The full name in Moodle's worksheet, or empty.
    pub full_name: &'a str,
    /// Whether the user asked for these names, so that even an address may be shown.
    pub name_is_chosen: bool,
}

/// Reads the lines. Rows without a folder and a name are skipped.
pub fn read<'a>(sheet: &Sheet, columns: &Columns<'a>) -> Result<Vec<Line<'a>>, RosterError> {
    let mut lines = Vec::new();
    for row in columns.rows {
        let used = columns.names.iter().chain([&columns.folder]).chain(&columns.group).copied();
        // Lists that were pasted together, or printed in pages, repeat their headings.
        if used.clone().all(|column| row.text(column) == columns.headings.text(column)) {
            continue;
        }
        let folder = row.text(columns.folder);
        if folder == columns.headings.text(columns.folder) {
            return Err(RosterError::SecondHeadings {
                line: row.line,
                heading: columns.heading(columns.folder),
            });
        }
        let merged =
            used.clone().find(|column| is_merged_with_another_column(row, *column, columns.headings));
        if let Some(column) = merged.filter(|_| !is_word_for_total(folder)) {
            return Err(RosterError::MergedAcross { line: row.line, heading: columns.heading(column) });
        }
        if let Some(column) = used.clone().find(|column| !row.is_text(*column)) {
            return Err(RosterError::NotText { line: row.line, heading: columns.heading(column) });
        }
        if sheet.is_delimited && row.cells().any(|(column, _)| column >= columns.headings.width) {
            return Err(RosterError::ExtraCells { line: row.line });
        }
        let name = join_cells(row, &columns.names);
        if folder.is_empty() {
            if name.is_empty() {
                continue;
            }
            return Err(RosterError::NoFolder {
                line: row.line,
                name,
                heading: columns.heading(columns.folder),
            });
        }
        lines.push(Line {
            number: row.line,
            folder,
            name: if columns.names.is_empty() { None } else { Some(name) },
            group: columns.group.map_or("", |column| row.text(column)),
            full_name: columns.full_name.map_or("", |column| row.text(column)),
            name_is_chosen: columns.names_are_chosen,
        });
    }
    Ok(lines)
}

/// Returns whether a cell extends under another heading. Cells that are merged only to widen a column do not.
fn is_merged_with_another_column(row: &Row, column: usize, headings: &Row) -> bool {
    let merge = row.merged_columns.iter().find(|merge| merge.contains(&column));
    merge.is_some_and(|merge| headings.count_cells(merge.clone()) > 1)
}

/// Returns whether a cell is the label of the total that is often found under a table.
pub fn is_word_for_total(cell: &str) -> bool {
    ["total", "totals", "sum", "summe", "gesamt"].contains(&letters(cell).as_str())
}

fn join_cells(row: &Row, columns: &[usize]) -> String {
    let parts = columns.iter().map(|column| row.text(*column)).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ")
}

/// Moodle's word for a participant in English and French, and in German, spelled as [`letters`] returns it.
pub const PARTICIPANT_WORDS: [&str; 2] = ["participant", "teilnehmerin"];

/// Returns the number in an identifier of Moodle's worksheet, such as `Participant 101` or `Teilnehmer/in101`.
pub fn participant_number(cell: &str) -> Option<u64> {
    let letters = letters(cell);
    PARTICIPANT_WORDS.iter().find_map(|word| letters.strip_prefix(word)?.parse().ok())
}
