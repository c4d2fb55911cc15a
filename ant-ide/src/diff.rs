//! Turns the difference between two texts into edits of whole lines.

use std::ops::Range;
use std::time::Instant;

use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffTag, DiffableStr};

/// A replacement of some whole lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineEdit {
    /// The lines of the old text that are replaced, counted from 0. The range is empty for an insertion.
    pub lines: Range<usize>,
    /// The bytes of those lines, with their line ends.
    pub bytes: Range<usize>,
    /// The new lines, with their line ends.
    pub text: String,
}

/// Returns the edits that turn `old` into `new`, in order. An editor that applies them keeps its marks and cursors on
/// the unchanged lines. A line ends with LF, CRLF or CR.
///
/// Finding the smallest edits can take quadratic time, so after `deadline` the search settles for larger ones. Pass
/// `None` where there is no clock, as in WebAssembly.
///
/// ```
/// let edits = ant_ide::line_edits("move\nturn  Left\n", "move\nturn Left\n", None);
/// assert_eq!((edits[0].lines.clone(), edits[0].text.as_str()), (1..2, "turn Left\n"));
/// ```
pub fn line_edits(old: &str, new: &str, deadline: Option<Instant>) -> Vec<LineEdit> {
    let old = old.tokenize_lines();
    let new = new.tokenize_lines();
    // `TextDiff` would bring every other diff algorithm into the playground's WebAssembly.
    let mut diff = Replace::new(Capture::new());
    let Ok(()) = myers::diff_deadline(&mut diff, &old, 0..old.len(), &new, 0..new.len(), deadline);

    let mut edits = Vec::new();
    let mut line = 0;
    let mut byte = 0;
    for operation in diff.into_inner().into_ops() {
        let lines = line..line + operation.old_range().len();
        let bytes = byte..byte + old[lines.clone()].iter().map(|line| line.len()).sum::<usize>();
        line = lines.end;
        byte = bytes.end;
        if operation.tag() != DiffTag::Equal {
            edits.push(LineEdit { lines, bytes, text: new[operation.new_range()].concat() });
        }
    }
    edits
}
