//! Formatting as changes, so that the lines that are right already keep their marks and cursors.

use std::path::Path;

use ant_core::Report;
use similar::DiffTag;
use similar::algorithms::{Capture, Replace, myers};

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
    let [old, new] = [old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    // `TextDiff` would bring every other algorithm into the playground's WebAssembly.
    let (mut diff, mut start) = (Replace::new(Capture::new()), 0);
    let Ok(()) = myers::diff(&mut diff, &old, 0..old.len(), &new, 0..new.len());
    let changes = diff.into_inner().into_ops().into_iter().filter_map(|op| {
        let bytes = start..start + old[op.old_range()].iter().map(|line| line.len()).sum::<usize>();
        start = bytes.end;
        (op.tag() != DiffTag::Equal).then(|| {
            let lines = new[op.new_range()].concat();
            let location = Location { path: path.clone(), range: text.range(bytes) };
            Change { location, text: text.encoding.restore_line_ends(&lines) }
        })
    });
    Ok(changes.collect())
}
