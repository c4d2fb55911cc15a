//! The two comments of a table that have a meaning: `; label: NAME` and `; @ FILE:LINE`.

const LABEL_PREFIX: &str = "label:";

/// The longest comment that can be a source reference. It is copied with its instruction, so it must be short.
const MAX_REFERENCE_BYTES: usize = 500;

/// A comment such as `@ strategy.fml:12`, which names the line that an instruction was compiled from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SourceReference<'a> {
    /// The file's path, from the table's folder.
    pub file: &'a str,
    /// The line, from 1.
    pub line: usize,
}

impl<'a> SourceReference<'a> {
    /// Parses one comment. Whatever follows the line, such as a column, is ignored.
    pub fn parse(comment: &'a str) -> Option<Self> {
        if comment.len() > MAX_REFERENCE_BYTES {
            return None;
        }
        let reference = comment.strip_prefix('@')?;
        // The file's name may have a `:` of its own.
        let (colon, line) = reference
            .match_indices(':')
            .find_map(|(colon, _)| Some((colon, leading_number(&reference[colon + 1..])?)))?;
        let file = reference[..colon].trim().trim_matches('"');
        (!file.is_empty()).then_some(SourceReference { file, line })
    }
}

fn leading_number(text: &str) -> Option<usize> {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric()).next()?.parse().ok()
}

/// Returns the name in a comment of the form `label: NAME`.
pub(super) fn parse_label(comment: &str) -> Option<&str> {
    comment.strip_prefix(LABEL_PREFIX).map(str::trim).filter(|name| !name.is_empty())
}

/// Returns the comment that holds a label where the format has no place for one.
pub(super) fn label_comment(name: &str) -> String {
    format!("{LABEL_PREFIX} {name}")
}

/// Splits the comment of a line into the comments that were joined to make it, if one of them has a meaning.
/// Any other comment stays whole, since its `;` may be punctuation.
pub(super) fn split(comment: &str) -> impl Iterator<Item = &str> {
    let has_meaning = |part| parse_label(part).is_some() || SourceReference::parse(part).is_some();
    let is_joined = comment.split(';').map(str::trim).any(has_meaning);
    let most_parts = if is_joined { usize::MAX } else { 1 };
    comment.splitn(most_parts, ';').map(str::trim).filter(|part| !part.is_empty())
}
