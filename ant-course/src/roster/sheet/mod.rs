//! Reads the bytes of a file into the cells of the sheet that holds the roster.

mod delimited;
mod layout;
mod ods;
mod workbook;
mod xlsx;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::RosterOptions;
use super::headings::{HeadingFit, heading_row};
use super::spelling::{key, tidy};
use super::{RosterError, RosterWarning};

/// The largest size of a roster's file. It also limits a workbook once unpacked, and the text of all its cells.
pub const MAX_BYTES: usize = 16 << 20;
const MAX_CELLS: usize = 1_000_000;

const TOO_MANY_BYTES: RosterError = RosterError::TooLarge("16 MiB, packed or unpacked");
const TOO_MANY_CELLS: RosterError = RosterError::TooLarge("1,000,000 cells");

pub struct Sheet {
    name: String,
    is_hidden: bool,
    /// Whether the sheet is from CSV, where a stray separator shifts the cells after it.
    pub is_delimited: bool,
    /// The rows that are visible and not empty.
    pub rows: Vec<Row>,
    /// The numbers of the rows that are hidden and not empty.
    pub hidden_lines: Vec<u64>,
}

#[derive(Clone)]
enum Cell {
    Text(String),
    /// A date, or a formula without a result. What was typed is lost, as when a spreadsheet takes the team `1-2` for a day.
    NotText,
}

impl Cell {
    /// Returns `None` for a blank cell.
    fn of_text(text: &str) -> Option<Cell> {
        let text = tidy(text);
        match text.as_str() {
            "" => None,
            "#N/A" | "#NV" | "#REF!" | "#BEZUG!" | "#NAME?" | "#NOM?" | "#VALUE!" | "#VALEUR!" | "#WERT!" => {
                Some(Cell::NotText)
            }
            _ => Some(Cell::Text(text)),
        }
    }

    fn text(&self) -> &str {
        match self {
            Cell::Text(text) => text,
            Cell::NotText => "",
        }
    }
}

#[derive(Default)]
pub struct Row {
    /// The number of the row in the file, from 1.
    pub line: u64,
    /// In delimited text, the number of fields, blank ones included.
    pub width: usize,
    /// The cells that are visible and not blank, by column.
    cells: BTreeMap<usize, Cell>,
    /// The texts in hidden columns.
    pub hidden_texts: Vec<String>,
    /// The columns that each merged cell spans, for the cells that span several and are not blank.
    pub merged_columns: Vec<RangeInclusive<usize>>,
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(&column).map_or("", Cell::text)
    }

    pub fn is_text(&self, column: usize) -> bool {
        !matches!(self.cells.get(&column), Some(Cell::NotText))
    }

    /// Returns the column and the text of each cell that is not blank.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|(column, cell)| (*column, cell.text()))
    }

    /// Counts the cells in these columns that are not blank.
    pub fn count_cells(&self, columns: RangeInclusive<usize>) -> usize {
        self.cells.range(columns).count()
    }

    pub fn texts(&self) -> Vec<String> {
        self.cells().map(|(_, text)| text.to_owned()).collect()
    }
}

/// Counts cells and their text against the limits. A small workbook can repeat one long text many times.
#[derive(Default)]
struct SizeLimit {
    cells: usize,
    bytes: usize,
}

impl SizeLimit {
    fn add(&mut self, cells: usize, bytes: usize) -> Result<(), RosterError> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MAX_CELLS {
            return Err(TOO_MANY_CELLS);
        }
        if self.bytes > MAX_BYTES {
            return Err(TOO_MANY_BYTES);
        }
        Ok(())
    }
}

/// Reads a file of any format. The format is detected from the content, since files get renamed and standard input has no name.
pub fn read(
    bytes: &[u8],
    options: &RosterOptions,
    warnings: &mut Vec<RosterWarning>,
) -> Result<Sheet, RosterError> {
    if bytes.len() > MAX_BYTES {
        return Err(TOO_MANY_BYTES);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return choose_sheet(workbook::read(bytes)?, options);
    }
    if options.sheet.is_some() {
        return Err(RosterError::NotAWorkbook);
    }
    delimited::read(bytes, options, warnings)
}

/// Picks the sheet that the user named, or else the only visible one with a roster's headings.
fn choose_sheet(mut sheets: Vec<Sheet>, options: &RosterOptions) -> Result<Sheet, RosterError> {
    let names = |sheets: &[Sheet]| sheets.iter().map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = &options.sheet {
        return match sheets.iter().position(|sheet| key(&sheet.name) == key(wanted)) {
            Some(index) => Ok(sheets.swap_remove(index)),
            None => Err(RosterError::NoSuchSheet { wanted: wanted.clone(), sheets: names(&sheets) }),
        };
    }
    sheets.retain(|sheet| !sheet.is_hidden && !sheet.rows.is_empty());
    let is_roster =
        |sheet: &Sheet| heading_row(sheet, options).is_some_and(|(_, fit)| fit >= HeadingFit::Folders);
    if sheets.iter().any(is_roster) {
        sheets.retain(is_roster);
    }
    if sheets.len() > 1 {
        return Err(RosterError::SeveralSheets(names(&sheets)));
    }
    sheets.pop().ok_or(RosterError::Empty)
}
