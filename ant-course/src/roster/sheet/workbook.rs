//! Reads the sheets of `.xlsx` and `.ods` files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::layout::Layout;
use super::{Cell, MAX_BYTES, Row, Sheet, SizeLimit, TOO_MANY_BYTES, ods, xlsx};
use crate::roster::RosterError;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, RosterError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    if archive.index_for_name("content.xml").is_none() {
        return read_xlsx(bytes, &mut archive);
    }
    let content = archive.by_name("content.xml").map_err(unreadable)?;
    let layouts = ods::scan(&io::read_to_string(content).map_err(unreadable)?)?;
    read_ods(bytes, &layouts)
}

pub fn unreadable(cause: impl Display) -> RosterError {
    RosterError::Workbook(cause.to_string())
}

/// Unpacks everything and counts it, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut Archive) -> Result<(), RosterError> {
    let mut remaining = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut file.take(remaining + 1), &mut io::sink()).map_err(unreadable)?;
        remaining = remaining.checked_sub(size).ok_or(TOO_MANY_BYTES)?;
    }
    Ok(())
}

fn read_xlsx(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>, RosterError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    // Each sheet is parsed anew, and a damaged workbook can list one large sheet many times.
    if workbook.sheets_metadata().len() > 100 {
        return Err(RosterError::TooLarge("100 sheets"));
    }
    let mut limit = SizeLimit::default();
    let mut sheets = Vec::new();
    for (metadata, path) in workbook.sheets_metadata().to_vec().into_iter().zip(xlsx::sheet_paths(archive)?) {
        if metadata.typ != SheetType::WorkSheet {
            continue;
        }
        let mut layout = xlsx::hidden_parts(archive, &path)?;
        layout.merged_ranges = workbook.merge_cells_by_sheet_name(&metadata.name).map_err(unreadable)?;
        // Cells are read one by one, since a range would also hold every blank cell between two far corners.
        let mut reader = workbook.worksheet_cells_reader(&metadata.name).map_err(unreadable)?;
        let mut grid = Grid::default();
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                layout.uncalculated_ranges.push(Dimensions { start: cell.pos, end: cell.pos });
            }
            let (row, column) = cell.pos;
            grid.insert(row, column as usize, &cell.value.into(), &mut limit)?;
        }
        sheets.push(grid.into_sheet(metadata, &layout, &mut limit)?);
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8], layouts: &[Layout]) -> Result<Vec<Sheet>, RosterError> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut limit = SizeLimit::default();
    let mut sheets = Vec::new();
    for (metadata, layout) in workbook.sheets_metadata().to_vec().into_iter().zip(layouts) {
        let range = workbook.worksheet_range(&metadata.name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::default();
        for (row, column, data) in range.used_cells() {
            grid.insert(top + row as u32, left as usize + column, data, &mut limit)?;
        }
        sheets.push(grid.into_sheet(metadata, layout, &mut limit)?);
    }
    Ok(sheets)
}

/// The rows of a sheet that are not empty, by their index from 0.
#[derive(Default)]
struct Grid(BTreeMap<u32, Row>);

impl Grid {
    fn insert(
        &mut self,
        row: u32,
        column: usize,
        data: &Data,
        limit: &mut SizeLimit,
    ) -> Result<(), RosterError> {
        let cell = match data {
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) | Data::Error(_) => {
                Some(Cell::NotText)
            }
            other => {
                let text = other.to_string();
                limit.add(usize::from(!text.is_empty()), text.len())?;
                Cell::of_text(&text)
            }
        };
        if let Some(cell) = cell {
            self.0.entry(row).or_default().cells.insert(column, cell);
        }
        Ok(())
    }

    /// Repeats a merged cell in each row that it spans. Repeating it across columns would double a name.
    fn fill_merged(&mut self, merge: &Dimensions, limit: &mut SizeLimit) -> Result<(), RosterError> {
        let top = merge.start.0;
        let left = merge.start.1 as usize;
        let right = merge.end.1 as usize;
        let Some(cell) = self.0.get(&top).and_then(|row| row.cells.get(&left)).cloned() else {
            return Ok(());
        };
        for (_, row) in self.0.range_mut(top..=merge.end.0.max(top)) {
            limit.add(1, cell.text().len())?;
            row.cells.insert(left, cell.clone());
            if right > left {
                row.merged_columns.push(left..=right);
            }
        }
        Ok(())
    }

    fn mark_uncalculated(&mut self, block: &Dimensions, limit: &mut SizeLimit) -> Result<(), RosterError> {
        for row in block.start.0..=block.end.0 {
            for column in block.start.1..=block.end.1 {
                limit.add(1, 0)?;
                self.0.entry(row).or_default().cells.insert(column as usize, Cell::NotText);
            }
        }
        Ok(())
    }

    /// Applies the layout, and returns the sheet as the teacher sees it.
    fn into_sheet(
        mut self,
        metadata: calamine::Sheet,
        layout: &Layout,
        limit: &mut SizeLimit,
    ) -> Result<Sheet, RosterError> {
        for block in &layout.uncalculated_ranges {
            self.mark_uncalculated(block, limit)?;
        }
        for merge in &layout.merged_ranges {
            self.fill_merged(merge, limit)?;
        }
        let mut rows = Vec::new();
        let mut hidden_lines = Vec::new();
        for (index, mut row) in self.0 {
            row.line = u64::from(index) + 1;
            if layout.hidden_rows.contains(index) {
                hidden_lines.push(row.line);
                continue;
            }
            let is_hidden = |(column, _): &(usize, Cell)| layout.hidden_columns.contains(*column as u32);
            let (hidden, visible): (BTreeMap<_, _>, BTreeMap<_, _>) =
                row.cells.into_iter().partition(is_hidden);
            row.hidden_texts = hidden.values().map(|cell| cell.text().to_owned()).collect();
            row.cells = visible;
            if !row.cells.is_empty() {
                rows.push(row);
            }
        }
        let is_hidden = metadata.visible != SheetVisible::Visible;
        Ok(Sheet { name: metadata.name, is_hidden, is_delimited: false, rows, hidden_lines })
    }
}
