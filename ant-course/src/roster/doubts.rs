//! Refuses a column of folders that was chosen by its heading, when the cells cast doubt on that choice.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::RosterError;
use super::columns::Columns;
use super::index::HandInIndex;
use super::lines::{Line, participant_number};
use super::spelling::{key, letters};
use super::teams::Team;

/// Fails if the column of folders may hold mere row numbers, or if another column fits the hand-ins too and would
/// give them to other students.
pub fn check_folder_column(
    columns: &Columns,
    lines: &[Line],
    teams: &[Team],
    hand_ins: &HandInIndex,
) -> Result<(), RosterError> {
    // The numbers in Moodle's worksheet have been checked against the students' names already.
    if lines.iter().any(|line| participant_number(line.folder).is_some()) {
        return Ok(());
    }
    let heading = columns.headings.text(columns.folder);
    if let Some(rival) = rival_column(columns, teams, hand_ins) {
        return Err(RosterError::RivalColumn {
            line: columns.headings.line,
            heading: heading.to_owned(),
            rival: columns.headings.text(rival).to_owned(),
        });
    }
    if columns.folder_is_identifier && counts_from_one(lines.iter().map(|line| line.folder)) {
        return Err(RosterError::RowNumbers { line: columns.headings.line, heading: heading.to_owned() });
    }
    Ok(())
}

/// Returns a column that names more than half as many hand-ins as the column of folders does, and disagrees with it.
fn rival_column(columns: &Columns, teams: &[Team], hand_ins: &HandInIndex) -> Option<usize> {
    let mut entry_by_line = HashMap::new();
    for team in teams {
        entry_by_line.extend(team.line_numbers.iter().map(|number| (*number, team.entry)));
    }
    let rows: Vec<_> = columns.rows.iter().filter(|row| entry_by_line.contains_key(&row.line)).collect();

    let mut entries_by_column = BTreeMap::<usize, HashSet<usize>>::new();
    let mut disagreeing = HashSet::new();
    for row in &rows {
        for (column, text) in row.cells().filter(|(column, _)| *column != columns.folder) {
            let [entry] = *hand_ins.loosely(text) else { continue };
            entries_by_column.entry(column).or_default().insert(entry);
            if entry_by_line[&row.line] != Some(entry) {
                disagreeing.insert(column);
            }
        }
    }

    // The heading `folder` is the one that the manual asks for, so row numbers beside it raise no doubt.
    if letters(columns.headings.text(columns.folder)) == "folder" {
        disagreeing.retain(|column| !counts_from_one(rows.iter().map(|row| row.text(*column))));
    }
    let assigned = teams.iter().filter(|team| team.entry.is_some()).count();
    let mut fitting = entries_by_column.into_iter().filter(|(_, entries)| 2 * entries.len() > assigned);
    fitting.find(|(column, _)| disagreeing.contains(column)).map(|(column, _)| column)
}

/// Returns whether the cells are 1, 2, 3 and so on. Words among them, such as a `Total`, are ignored.
fn counts_from_one<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<u64> = cells.filter_map(|cell| key(cell).parse().ok()).collect();
    !numbers.is_empty() && numbers.into_iter().zip(1..).all(|(number, count)| number == count)
}
