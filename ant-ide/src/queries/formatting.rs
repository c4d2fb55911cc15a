//! Formatting as changes, so that the lines that are right already keep their marks and cursors.

use std::path::Path;

use ant_core::Report;
use similar::{DiffTag, TextDiff};

use crate::format;
use crate::position::{Change, Location};
use crate::workspace::Workspace;
use crate::workspace::paths::{identify, is_rust};

/// The changes that format a file, or the macros in it, in order.
///
/// # Errors
/// Its errors of syntax.
pub fn formatting(workspace: &Workspace, path: &Path) -> Result<Vec<Change>, Report> {
    let Some(text) = workspace.text(path) else { return Ok(vec![]) };
    let (name, old, path) = (text.source.name(), text.source.text(), identify(path));
    let new = if is_rust(&path) { format::rust_file(name, old) } else { format::program(name, old) }?;
    let (diff, mut start) = (TextDiff::from_lines(old, &new), 0);
    let changes = diff.ops().iter().filter_map(|op| {
        let bytes = start
            ..start + op.old_range().filter_map(|line| diff.old_slice(line)).map(str::len).sum::<usize>();
        start = bytes.end;
        (op.tag() != DiffTag::Equal).then(|| {
            let lines: String = op.new_range().filter_map(|line| diff.new_slice(line)).collect();
            let location = Location { path: path.clone(), range: text.range(bytes) };
            Change { location, text: text.encoding.restore_line_ends(&lines) }
        })
    });
    Ok(changes.collect())
}
