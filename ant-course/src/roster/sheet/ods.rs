//! Finds what calamine does not report about an `.ods` file: its layout, and its size once repeats are written out.

use std::mem;
use std::num::NonZeroU32;

use calamine::Dimensions;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use super::SizeLimit;
use super::layout::Layout;
use super::workbook::unreadable;
use crate::roster::RosterError;

/// Returns the layout of each sheet in `content.xml`. Refuses a file that would expand past the limits,
/// since calamine writes out every repeat, and every blank cell up to the last filled one, as it opens a file.
pub fn scan(content: &str) -> Result<Vec<Layout>, RosterError> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut limit = SizeLimit::default();
    let mut sheets = Vec::new();
    let mut table = SheetScan::default();
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) if tag.name() == QName("table:table-row") => {
                table.row = table.row.saturating_add(table.row_repeats);
                table.row_repeats = count(&tag, "table:number-rows-repeated")?;
                table.column = 0;
                table.last_repeats = 0;
                if is_hidden(&tag)? {
                    table
                        .layout
                        .hidden_rows
                        .insert(table.row, table.row.saturating_add(table.row_repeats - 1));
                }
            }
            Event::Start(tag) if tag.name() == QName("table:table-column") => {
                let first = table.declared_columns;
                table.declared_columns = first.saturating_add(count(&tag, "table:number-columns-repeated")?);
                if is_hidden(&tag)? {
                    table.layout.hidden_columns.insert(first, table.declared_columns - 1);
                }
            }
            Event::Start(tag)
                if [QName("table:table-cell"), QName("table:covered-table-cell")].contains(&tag.name()) =>
            {
                let text_bytes = skip_cell(&mut reader, &tag)?;
                table.add_cell(&tag, text_bytes, &mut limit)?;
            }
            Event::End(tag) if tag.name() == QName("table:table") => {
                sheets.push(mem::take(&mut table).layout);
            }
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

/// The state of the scan within one sheet.
#[derive(Default)]
struct SheetScan {
    /// The index of the current row.
    row: u32,
    /// How often the current row is repeated.
    row_repeats: u32,
    /// The index of the current column.
    column: u32,
    /// How often the cell before this one in the row is repeated.
    last_repeats: u32,
    /// The number of columns up to the last filled one so far.
    width: u32,
    /// The number of cells up to the last filled row and column so far.
    area: usize,
    /// The number of columns that `table:table-column` elements have described so far.
    declared_columns: u32,
    layout: Layout,
}

impl SheetScan {
    /// Returns the block of this size that starts at the current cell.
    fn block(&self, rows: u32, columns: u32) -> Dimensions {
        let end = (self.row.saturating_add(rows - 1), self.column.saturating_add(columns - 1));
        Dimensions { start: (self.row, self.column), end }
    }

    fn add_cell(
        &mut self,
        tag: &BytesStart,
        text_bytes: usize,
        limit: &mut SizeLimit,
    ) -> Result<(), RosterError> {
        let rows_spanned = count(tag, "table:number-rows-spanned")?;
        let columns_spanned = count(tag, "table:number-columns-spanned")?;
        if rows_spanned > 1 || columns_spanned > 1 {
            self.layout.merged_ranges.push(self.block(rows_spanned, columns_spanned));
        }
        let repeats = count(tag, "table:number-columns-repeated")?;
        let has_formula = tag.try_get_attribute("table:formula").map_err(unreadable)?.is_some();
        let has_value = tag.try_get_attribute("office:value-type").map_err(unreadable)?.is_some();
        if has_formula && !has_value && text_bytes == 0 {
            self.layout.uncalculated_ranges.push(self.block(self.row_repeats.max(1), repeats));
        }
        // calamine writes out blank cells too, unless they end their row, so the previous cell is counted only now.
        limit.add(0, mem::replace(&mut self.last_repeats, repeats) as usize)?;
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
            limit.add(area - self.area, 0)?;
            self.area = area;
            let copies = (repeats as usize).saturating_mul(self.row_repeats as usize);
            limit.add(0, copies.saturating_mul(value_bytes))?;
        }
        Ok(())
    }
}

/// Reads to the end of a cell, and returns the length of its text.
fn skip_cell(reader: &mut Reader<&[u8]>, cell: &BytesStart) -> Result<usize, RosterError> {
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

/// Returns whether a row or a column is hidden, by hand or by a filter.
fn is_hidden(tag: &BytesStart) -> Result<bool, RosterError> {
    let visibility = tag.try_get_attribute("table:visibility").map_err(unreadable)?;
    Ok(visibility.is_some_and(|attribute| attribute.value != "visible"))
}

/// Returns the value of an attribute that counts something, and is 1 by default.
fn count(tag: &BytesStart, name: &str) -> Result<u32, RosterError> {
    match tag.try_get_attribute(name).map_err(unreadable)? {
        Some(attribute) => attribute.value.parse::<NonZeroU32>().map(NonZeroU32::get).map_err(unreadable),
        None => Ok(1),
    }
}
