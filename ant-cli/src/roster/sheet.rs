//! A CSV file as spreadsheets save it: with any separator, any order of columns, and perhaps a title.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::folders::{Folders, key};
use crate::diagnostics;

const FOLDER_HEADINGS: &[&str] =
    &["folder", "folder name", "directory", "dir", "file", "dossier", "répertoire"];

/// These may head the folders too, but as well some other column.
const TEAM_HEADINGS: &[&str] =
    &["entry", "entrant", "team", "group", "id", "identifier", "login", "équipe", "groupe", "identifiant"];

/// The columns that make a display name: those of the first list that has any.
const NAME_HEADINGS: &[&[&str]] = &[
    &["display name", "nom affiché"],
    &["full name", "nom complet"],
    &[
        "name",
        "names",
        "team name",
        "first name",
        "last name",
        "surname",
        "nom",
        "noms",
        "prénom",
        "nom de famille",
    ],
];

pub struct Row {
    pub line: u64,
    cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The rows below the headings, and which columns matter.
pub struct Sheet {
    pub rows: Vec<Row>,
    pub folder_column: usize,
    name_columns: Vec<usize>,
}

impl Sheet {
    /// An error is a line and a cause.
    pub fn read(text: &str, folders: &Folders) -> Result<Sheet, (u64, String)> {
        if let Some(line) = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
            return Err((line as u64 + 1, "this is not UTF-8; save the sheet as \"CSV UTF-8\"".into()));
        }
        // The right separator is the one that gives the most folders.
        let readings = [b'\t', b';', b','].map(|separator| rows(text, separator)).map(|rows| {
            let (column, hits) = folder_column(&rows, folders);
            ((hits, rows.iter().filter(|row| row.cells.len() > 1).count()), column, rows)
        });
        let best = readings.into_iter().max_by_key(|(merit, ..)| *merit);
        let (_, folder_column, mut rows) = best.expect("there are three readings");
        if let Some(last) = rows.last().filter(|last| text.lines().count() as u64 > last.line)
            && text.matches('"').count() % 2 == 1
        {
            return Err((last.line, "a quotation mark here is never closed".into()));
        }
        let Some(first_known) = rows.iter().position(|row| !folders.find(row.cell(folder_column)).is_empty())
        else {
            return Err((1, format!("no cell has the name of a hand-in, such as `{}`", folders.example)));
        };

        let is_heading = |row: &Row| {
            [FOLDER_HEADINGS, TEAM_HEADINGS].concat().contains(&&*heading(row.cell(folder_column)))
                || !name_columns(row, folder_column).is_empty()
        };
        let headings = rows[..first_known].iter().rposition(is_heading);
        let headings = headings.and_then(|at| rows.drain(..=at).next_back());
        if headings.is_none() && first_known > 0 {
            let (line, first) = (rows[0].line, rows[0].cell(folder_column));
            diagnostics::warn(format!(
                "line {line} of the roster, `{first}`, is taken for a team; headings are `folder` and `name`"
            ));
        }
        rows.retain(|row| headings.as_ref().is_none_or(|headings| row.cells != headings.cells));

        let mut name_columns =
            headings.iter().flat_map(|row| name_columns(row, folder_column)).collect::<Vec<_>>();
        if name_columns.is_empty() {
            let filled =
                rows.iter().flat_map(|row| row.cells.iter().enumerate()).filter(|(_, cell)| !cell.is_empty());
            let others = BTreeSet::from_iter(
                filled.map(|(column, _)| column).filter(|column| *column != folder_column),
            );
            // A guess could publish addresses or marks.
            if others.len() > 1 {
                let line = headings.map_or(1, |row| row.line);
                return Err((line, "several columns could hold the names; head the right one `name`".into()));
            }
            name_columns.extend(others);
        }
        Ok(Sheet { rows, folder_column, name_columns })
    }

    pub fn display_name(&self, row: &Row) -> String {
        let words = self.name_columns.iter().flat_map(|column| row.cell(*column).split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        // The position is where reading went on, which may be before some blank lines.
        let (line, start) =
            record.position().map_or((1, 0), |position| (position.line(), position.byte() as usize));
        let blank = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank as u64, cells: record.iter().map(str::to_owned).collect() }
    };
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| !record.as_slice().is_empty()).map(row).collect()
}

/// The column that is headed so, or else names the most hand-ins, and how many it names.
fn folder_column(rows: &[Row], folders: &Folders) -> (usize, usize) {
    let mut columns = HashMap::<usize, (bool, usize)>::new();
    for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        let (is_headed, hits) = columns.entry(column).or_default();
        *is_headed |= *hits == 0 && FOLDER_HEADINGS.contains(&&*heading(cell));
        *hits += usize::from(!folders.find(cell).is_empty());
    }
    let best = columns
        .into_iter()
        .filter(|(_, (_, hits))| *hits > 0)
        .max_by_key(|&(column, merit)| (merit, Reverse(column)));
    best.map_or((0, 0), |(column, (_, hits))| (column, hits))
}

fn heading(cell: &str) -> String {
    key(&cell.replace(['_', '-'], " "))
}

fn name_columns(headings: &Row, folder_column: usize) -> Vec<usize> {
    let others = (0..headings.cells.len()).filter(|column| *column != folder_column);
    let headed = |names: &&[&str]| {
        Vec::from_iter(others.clone().filter(|column| names.contains(&&*heading(headings.cell(*column)))))
    };
    NAME_HEADINGS.iter().map(headed).find(|columns| !columns.is_empty()).unwrap_or_default()
}
