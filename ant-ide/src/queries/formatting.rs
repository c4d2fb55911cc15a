//! Formats a document as a list of changes, so that an editor keeps its marks and cursors on the unchanged lines.

use std::path::Path;

use ant_core::Report;

use crate::diff::line_edits;
use crate::format;
use crate::paths::canonical_path;
use crate::position::{Change, Location};
use crate::workspace::Workspace;

/// Returns the changes that format a program, or the macros of a Rust file, in order.
///
/// # Errors
///
/// Fails if the ant code has a syntax error.
pub fn formatting(workspace: &Workspace, path: &Path) -> Result<Vec<Change>, Report> {
    let Some(text) = workspace.text(path) else { return Ok(vec![]) };
    let path = canonical_path(path);
    let old = text.source.text();
    let new = format::any_file(&path, old)?;
    let changes = line_edits(old, &new, None).into_iter().map(|edit| Change {
        location: Location { path: path.clone(), range: text.range(edit.bytes) },
        text: text.format.restore_line_ends(&edit.text),
    });
    Ok(changes.collect())
}
