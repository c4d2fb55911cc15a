//! What calamine does not tell of an `.ods` file: its merged cells, and its size once repeats are written out.

use std::mem;
use std::num::NonZeroU32;

use calamine::Dimensions;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use super::Budget;
use super::workbook::unreadable;
use crate::roster::problems::Error;

/// Returns the merged cells of each sheet in `content.xml`. Refuses a file that would expand past the limits,
/// since calamine writes out every repeat, and every blank cell up to the last filled one, as it opens a file.
pub fn survey(content: &str) -> Result<Vec<Vec<Dimensions>>, Error> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut budget = Budget::default();
    let mut sheets = Vec::new();
    let mut table = Table::default();
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) if tag.name() == QName("table:table-row") => {
                table.row = table.row.saturating_add(table.row_repeats);
                table.row_repeats = count(&tag, "table:number-rows-repeated")?;
                table.column = 0;
                table.last_repeats = 0;
            }
            Event::Start(tag)
                if [QName("table:table-cell"), QName("table:covered-table-cell")].contains(&tag.name()) =>
            {
                let text_bytes = skip_cell(&mut reader, &tag)?;
                table.add_cell(&tag, text_bytes, &mut budget)?;
            }
            Event::End(tag) if tag.name() == QName("table:table") => {
                sheets.push(mem::take(&mut table).merges);
            }
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

/// The state of the survey within one sheet.
#[derive(Default)]
struct Table {
    row: u32,
    row_repeats: u32,
    column: u32,
    /// How often the cell before this one in the row is repeated.
    last_repeats: u32,
    /// The number of columns up to the last filled one so far.
    width: u32,
    /// The number of cells up to the last filled row and column so far.
    area: usize,
    merges: Vec<Dimensions>,
}

impl Table {
    fn add_cell(&mut self, tag: &BytesStart, text_bytes: usize, budget: &mut Budget) -> Result<(), Error> {
        let rows_spanned = count(tag, "table:number-rows-spanned")?;
        if rows_spanned > 1 {
            let bottom = self.row.saturating_add(rows_spanned - 1);
            self.merges.push(Dimensions { start: (self.row, self.column), end: (bottom, self.column) });
        }
        let repeats = count(tag, "table:number-columns-repeated")?;
        // Blank cells are written out too, unless they end their row.
        budget.spend(0, mem::replace(&mut self.last_repeats, repeats) as usize)?;
        self.column = self.column.saturating_add(repeats);

        let mut value_bytes = text_bytes;
        let mut is_filled = text_bytes > 0;
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(unreadable)?;
            if attribute.key.0.starts_with("office:") || attribute.key == QName("table:formula") {
                value_bytes += attribute.value.len();
                is_filled = true;
            }
        }
        if is_filled {
            self.width = self.width.max(self.column);
            let height = self.row.saturating_add(self.row_repeats);
            let area = (height as usize).saturating_mul(self.width as usize).max(self.area);
            budget.spend(area - self.area, 0)?;
            self.area = area;
            let copies = (repeats as usize).saturating_mul(self.row_repeats as usize);
            budget.spend(0, copies.saturating_mul(value_bytes))?;
        }
        Ok(())
    }
}

/// Reads to the end of a cell, and returns the length of its text.
fn skip_cell(reader: &mut Reader<&[u8]>, cell: &BytesStart) -> Result<usize, Error> {
    let mut bytes = 0_usize;
    loop {
        let more = match reader.read_event().map_err(unreadable)? {
            Event::End(tag) if tag.name() == cell.name() => return Ok(bytes),
            Event::Eof => return Err(unreadable("it is cut short")),
            // This element stands for a run of spaces.
            Event::Start(tag) if tag.name() == QName("text:s") => count(&tag, "text:c")? as usize,
            Event::Start(_) | Event::End(_) => 1,
            other => other.len(),
        };
        bytes = bytes.saturating_add(more);
    }
}

/// The value of an attribute that counts something, and is 1 by default.
fn count(tag: &BytesStart, name: &str) -> Result<u32, Error> {
    match tag.try_get_attribute(name).map_err(unreadable)? {
        Some(attribute) => attribute.value.parse::<NonZeroU32>().map(NonZeroU32::get).map_err(unreadable),
        None => Ok(1),
    }
}
