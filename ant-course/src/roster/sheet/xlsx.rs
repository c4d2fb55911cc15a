//! Finds the hidden rows and columns of an `.xlsx` file, which calamine does not report.

use std::collections::HashMap;
use std::io;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::layout::Layout;
use super::workbook::{Archive, unreadable};
use crate::roster::RosterError;

/// Returns the path of each sheet within the archive, in the order of the workbook.
pub fn sheet_paths(archive: &mut Archive) -> Result<Vec<String>, RosterError> {
    let mut targets = HashMap::new();
    for_each_tag(archive, "xl/_rels/workbook.xml.rels", |tag| {
        if let (Some(id), Some(target)) = (attribute(tag, "Id")?, attribute(tag, "Target")?) {
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            targets.insert(id, path);
        }
        Ok(())
    })?;
    let mut paths = Vec::new();
    for_each_tag(archive, "xl/workbook.xml", |tag| {
        if tag.local_name().as_ref() == "sheet" {
            let path = attribute(tag, "id")?.and_then(|id| targets.remove(&id));
            paths.push(path.ok_or_else(|| unreadable("a sheet is missing"))?);
        }
        Ok(())
    })?;
    Ok(paths)
}

/// Returns a layout that holds the hidden rows and columns of the sheet at `path`.
pub fn hidden_parts(archive: &mut Archive, path: &str) -> Result<Layout, RosterError> {
    let mut layout = Layout::default();
    let mut next_row = 0;
    for_each_tag(archive, path, |tag| {
        match tag.local_name().as_ref() {
            "row" => {
                let row = index(tag, "r")?.unwrap_or(next_row);
                next_row = row.saturating_add(1);
                if is_hidden(tag)? {
                    layout.hidden_rows.insert(row, row);
                }
            }
            "col" if is_hidden(tag)? => {
                let first = index(tag, "min")?.unwrap_or(0);
                layout.hidden_columns.insert(first, index(tag, "max")?.unwrap_or(first));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(layout)
}

/// Calls `visit` with each opening tag of an XML file in the archive.
fn for_each_tag(
    archive: &mut Archive,
    path: &str,
    mut visit: impl FnMut(&BytesStart) -> Result<(), RosterError>,
) -> Result<(), RosterError> {
    let text = io::read_to_string(archive.by_name(path).map_err(unreadable)?).map_err(unreadable)?;
    let mut reader = Reader::from_str(&text);
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => visit(&tag)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn is_hidden(tag: &BytesStart) -> Result<bool, RosterError> {
    Ok(matches!(attribute(tag, "hidden")?.as_deref(), Some("1" | "true")))
}

/// Reads the number of a row or a column, which the file counts from 1, as an index from 0.
fn index(tag: &BytesStart, name: &str) -> Result<Option<u32>, RosterError> {
    let Some(text) = attribute(tag, name)? else { return Ok(None) };
    Ok(Some(text.parse::<u32>().map_err(unreadable)?.saturating_sub(1)))
}

/// Returns the value of the attribute with this name, in any namespace.
fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, RosterError> {
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(unreadable)?;
        if attribute.key.local_name().as_ref() == name {
            return Ok(Some(attribute.value.into_owned()));
        }
    }
    Ok(None)
}
