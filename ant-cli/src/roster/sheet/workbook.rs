//! `.xlsx` and `.ods` files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Budget, Cell, MAX_BYTES, Row, Sheet, TOO_MANY_BYTES, ods};
use crate::roster::problems::Error;

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    let Ok(content) = archive.by_name("content.xml") else { return read_xlsx(bytes) };
    let merges = ods::survey(&io::read_to_string(content).map_err(unreadable)?)?;
    read_ods(bytes, &merges)
}

pub fn unreadable(cause: impl Display) -> Error {
    Error::Workbook(cause.to_string())
}

/// Unpacks everything and counts it, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Error> {
    let mut room = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or(TOO_MANY_BYTES)?;
    }
    Ok(())
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    // Each sheet is parsed anew, and a damaged workbook can list one large sheet many times.
    if workbook.sheets_metadata().len() > 100 {
        return Err(Error::TooLarge("100 sheets"));
    }
    let mut budget = Budget::default();
    let mut sheets = Vec::new();
    for metadata in workbook.sheets_metadata().to_vec() {
        if metadata.typ != SheetType::WorkSheet {
            continue;
        }
        let merges = workbook.merge_cells_by_sheet_name(&metadata.name).map_err(unreadable)?;
        // Cells are read one by one, since a range would also hold every blank cell between two far corners.
        let mut reader = workbook.worksheet_cells_reader(&metadata.name).map_err(unreadable)?;
        let mut grid = Grid::default();
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            grid.insert(row, column as usize, &cell.get_value().clone().into(), &mut budget)?;
        }
        grid.fill_merged(&merges, &mut budget)?;
        sheets.push(grid.into_sheet(metadata));
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8], merges: &[Vec<Dimensions>]) -> Result<Vec<Sheet>, Error> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut budget = Budget::default();
    let mut sheets = Vec::new();
    for (metadata, merges) in workbook.sheets_metadata().to_vec().into_iter().zip(merges) {
        let range = workbook.worksheet_range(&metadata.name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::default();
        for (row, column, data) in range.used_cells() {
            grid.insert(top + row as u32, left as usize + column, data, &mut budget)?;
        }
        grid.fill_merged(merges, &mut budget)?;
        sheets.push(grid.into_sheet(metadata));
    }
    Ok(sheets)
}

/// The cells of a sheet that are not blank, by row and column, both counted from 0.
#[derive(Default)]
struct Grid(BTreeMap<u32, BTreeMap<usize, Cell>>);

impl Grid {
    fn insert(&mut self, row: u32, column: usize, data: &Data, budget: &mut Budget) -> Result<(), Error> {
        let cell = match data {
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) | Data::Error(_) => {
                Some(Cell::NotText)
            }
            other => {
                let text = other.to_string();
                budget.spend(usize::from(!text.is_empty()), text.len())?;
                Cell::of_text(&text)
            }
        };
        if let Some(cell) = cell {
            self.0.entry(row).or_default().insert(column, cell);
        }
        Ok(())
    }

    /// Repeats each merged cell in the rows that it spans. Repeating it across columns would double a name.
    fn fill_merged(&mut self, merges: &[Dimensions], budget: &mut Budget) -> Result<(), Error> {
        for merge in merges {
            let top = merge.start.0;
            let column = merge.start.1 as usize;
            let Some(cell) = self.0.get(&top).and_then(|cells| cells.get(&column)).cloned() else { continue };
            for (_, cells) in self.0.range_mut(top..=merge.end.0.max(top)).skip(1) {
                budget.spend(1, cell.text().len())?;
                cells.insert(column, cell.clone());
            }
        }
        Ok(())
    }

    fn into_sheet(self, metadata: calamine::Sheet) -> Sheet {
        let rows = self.0.into_iter().map(|(row, cells)| Row { line: u64::from(row) + 1, width: 0, cells });
        Sheet {
            name: metadata.name,
            is_hidden: metadata.visible != SheetVisible::Visible,
            is_delimited: false,
            rows: rows.collect(),
        }
    }
}
