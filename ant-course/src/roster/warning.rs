//! What to check in a roster that is accepted.

use std::fmt;

use super::error::quoted;

/// What to check in a roster that is accepted. It displays as a sentence that follows the name of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RosterWarning {
    /// The labels of the hand-ins that no line names.
    Unlisted(Vec<String>),
    /// A team whose display name was numbered, since another has it too.
    SharedName {
        /// What the roster calls the team's hand-in.
        folder: String,
        /// The numbered name.
        shown: String,
    },
    /// A line that is taken for a total, and not for a team.
    Skipped {
        /// The number of the line, from 1.
        line: u64,
        /// Its cell in the column of folders.
        text: String,
    },
    /// A line with neither a name nor a hand-in. It counts as a team, but may be a remark.
    Nameless {
        /// The number of the line, from 1.
        line: u64,
        /// Its cell in the column of folders.
        text: String,
    },
    /// The text was read in this encoding, which is easily mistaken for another.
    Encoding {
        /// The name of the encoding.
        name: &'static str,
        /// The first cell that depends on the encoding, as it was read.
        example: String,
    },
    /// The numbers of the hidden rows, which are skipped.
    HiddenRows(Vec<u64>),
    /// The headings of the hidden columns, which are skipped.
    HiddenColumns(Vec<String>),
}

impl fmt::Display for RosterWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RosterWarning::Unlisted(labels) => write!(f, "has no line for {}", labels.join(", ")),
            RosterWarning::SharedName { folder, shown } => {
                write!(f, "gives one name to several teams, so `{folder}` is shown as `{shown}`")
            }
            RosterWarning::Skipped { line, text } => {
                write!(f, "has `{text}` on line {line}, which is skipped; if it is a team, give it a name")
            }
            RosterWarning::Nameless { line, text } => {
                write!(
                    f,
                    "has `{text}` on line {line}, with no name and no hand-in; delete it if it is not a team"
                )
            }
            RosterWarning::Encoding { name, example } => write!(
                f,
                "is read as {name}, which gives `{example:.200}`; if a name looks wrong, save the sheet as \"CSV UTF-8\""
            ),
            RosterWarning::HiddenRows(lines) => {
                let lines: Vec<String> = lines.iter().map(u64::to_string).collect();
                write!(f, "has hidden rows, which are skipped: {}", quoted(&lines))
            }
            RosterWarning::HiddenColumns(headings) => {
                write!(f, "has hidden columns, which are skipped: {}", quoted(headings))
            }
        }
    }
}
