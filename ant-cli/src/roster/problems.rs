//! Why a roster is refused, and what to check in one that is accepted.

use std::fmt;

/// Why a roster is refused. A line is counted from 1, and in a workbook it is the row's number.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is past the limit of {0}")]
    TooLarge(&'static str),
    #[error(
        "it is neither text nor an .xlsx or .ods file without a password; save it as one, or as \"CSV UTF-8\""
    )]
    UnknownFormat,
    #[error("the workbook cannot be read: {0}")]
    Workbook(String),
    #[error("it is empty")]
    Empty,
    #[error("a character here is damaged; type it again, and save the sheet as \"CSV UTF-8\"")]
    DamagedText { line: u64 },
    #[error("a quotation mark here is never closed")]
    OpenQuote { line: u64 },
    #[error(
        "this line has more cells than there are headings; put quotation marks round a cell that holds the separator"
    )]
    ExtraCells { line: u64 },
    #[error("the roster could be on any of the sheets {}; choose one with --roster-sheet SHEET", quoted(.0))]
    SeveralSheets(Vec<String>),
    #[error("no sheet is called `{wanted}`; the sheets are {}", quoted(.sheets))]
    NoSuchSheet { wanted: String, sheets: Vec<String> },
    #[error("--roster-sheet is for .xlsx and .ods files, and this is text")]
    NotAWorkbook,
    #[error("no column is headed `{wanted}`; the columns are {}", quoted(.columns))]
    NoSuchColumn { line: u64, wanted: String, columns: Vec<String> },
    #[error(
        "no heading says which column names the hand-ins; the columns are {}; \
         choose one with --roster-folder HEADING or, if these are not headings, add a line with `folder` and `name` above",
        quoted(.columns)
    )]
    NoFolderColumn { line: u64, columns: Vec<String> },
    #[error(
        "no heading says which column has the names to show; the columns are {}; \
         choose one to publish with --roster-name HEADING, or head it `name`",
        quoted(.columns)
    )]
    NoNameColumn { line: u64, columns: Vec<String> },
    #[error(
        "any of {} could be meant; the columns are {}; choose one with {flag} HEADING, or change the other headings",
        quoted(.candidates), quoted(.columns)
    )]
    SeveralColumns { line: u64, flag: &'static str, candidates: Vec<String>, columns: Vec<String> },
    #[error(
        "no cell under `{heading}` has the name of a hand-in, such as `{example}`; the columns are {}; \
         choose another with --roster-folder HEADING",
        quoted(.columns)
    )]
    NoHandIn { heading: String, example: String, columns: Vec<String> },
    #[error(
        "`{name}` has nothing under `{heading}`, so may belong to the team above or have handed in nothing; \
         fill that cell in or, if cells are merged, give the .xlsx or .ods file itself, since CSV loses that"
    )]
    NoFolder { line: u64, name: String, heading: String },
    #[error(
        "`{heading}` and `{rival}` both fit the hand-ins, but give them to different lines; \
         choose one with --roster-folder HEADING"
    )]
    RivalColumn { line: u64, heading: String, rival: String },
    #[error(
        "`{heading}` counts 1, 2, 3, so it may only number the rows; \
         name the column of the hand-ins, even if it is this one, with --roster-folder HEADING"
    )]
    RowNumbers { line: u64, heading: String },
    #[error("`{heading}` may hold aliases; choose the column to publish with --roster-name HEADING")]
    PossibleAlias { line: u64, heading: String },
    #[error(
        "the hidden column `{heading}` may hold aliases; \
         show that column, or choose another to publish with --roster-name HEADING"
    )]
    HiddenAlias { line: u64, heading: String },
    #[error(
        "this line continues or repeats the heading `{heading}`, but has other headings for the names; \
         put the headings on one line, such as `Team`, `First name` and `Last name`"
    )]
    SecondHeadings { line: u64, heading: String },
    #[error(
        "the cell under `{heading}` is merged with other columns, so it may be a remark; unmerge it or delete it"
    )]
    MergedAcross { line: u64, heading: String },
    #[error(
        "`{folder}` differs from `{earlier}` only in its zeros, so they may be one team or two; \
         spell them alike, or rename one and its hand-in"
    )]
    SimilarFolders { line: u64, folder: String, earlier: String },
    #[error(
        "the cell under `{heading}` holds a date, a formula's error or a formula with no saved result; \
         type it again as text, or let a spreadsheet program calculate and save the file"
    )]
    NotText { line: u64, heading: String },
    #[error(
        "`{name}` is an email address, and names are public; write a name, or insist with --roster-name HEADING"
    )]
    EmailAddress { line: u64, name: String },
    #[error(
        "`{folder}` fits several hand-ins: {}; \
         move away those that must not play, or give each a line with its whole name",
        quoted(.hand_ins)
    )]
    SeveralHandIns { line: u64, folder: String, hand_ins: Vec<String> },
    #[error(
        "the group `{group}` has several hand-ins: {}; \
         keep one for each group or, if each member is to play, name the column of participants with --roster-folder HEADING",
        quoted(.hand_ins)
    )]
    SeveralInGroup { line: u64, group: String, hand_ins: Vec<String> },
    #[error(
        "this line is for `{name}`, but its number is that of `{hand_in}`; \
         use this assignment's own worksheet, and put aliases in a column headed `display name`"
    )]
    WrongParticipant { line: u64, name: String, hand_in: String },
}

impl Error {
    /// The line at fault, if there is one.
    pub fn line(&self) -> Option<u64> {
        match self {
            Error::DamagedText { line }
            | Error::OpenQuote { line }
            | Error::ExtraCells { line }
            | Error::NoSuchColumn { line, .. }
            | Error::NoFolderColumn { line, .. }
            | Error::NoNameColumn { line, .. }
            | Error::SeveralColumns { line, .. }
            | Error::NoFolder { line, .. }
            | Error::RivalColumn { line, .. }
            | Error::RowNumbers { line, .. }
            | Error::PossibleAlias { line, .. }
            | Error::HiddenAlias { line, .. }
            | Error::SecondHeadings { line, .. }
            | Error::MergedAcross { line, .. }
            | Error::SimilarFolders { line, .. }
            | Error::NotText { line, .. }
            | Error::EmailAddress { line, .. }
            | Error::SeveralHandIns { line, .. }
            | Error::SeveralInGroup { line, .. }
            | Error::WrongParticipant { line, .. } => Some(*line),
            _ => None,
        }
    }
}

/// What to check in a roster that is accepted. Its text follows the name of the file.
#[derive(Debug)]
pub enum Warning {
    /// The labels of the hand-ins that no line names.
    Unlisted(Vec<String>),
    /// A team whose display name was numbered, since another has it too.
    SharedName { folder: String, shown: String },
    /// A line that is taken for a total, and not for a team.
    Skipped { line: u64, text: String },
    /// A line with neither a name nor a hand-in. It counts as a team, but may be a remark.
    Nameless { line: u64, text: String },
    /// The text was read in this encoding, which is easily mistaken for another.
    Encoding { name: &'static str, example: String },
    /// The numbers of the hidden rows, which are skipped.
    HiddenRows(Vec<u64>),
    /// The headings of the hidden columns, which are skipped.
    HiddenColumns(Vec<String>),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Unlisted(labels) => write!(f, "has no line for {}", labels.join(", ")),
            Warning::SharedName { folder, shown } => {
                write!(f, "gives one name to several teams, so `{folder}` is shown as `{shown}`")
            }
            Warning::Skipped { line, text } => {
                write!(f, "has `{text}` on line {line}, which is skipped; if it is a team, give it a name")
            }
            Warning::Nameless { line, text } => {
                write!(
                    f,
                    "has `{text}` on line {line}, with no name and no hand-in; delete it if it is no team"
                )
            }
            Warning::Encoding { name, example } => write!(
                f,
                "is read as {name}, which gives `{example:.200}`; if a name looks wrong, save the sheet as \"CSV UTF-8\""
            ),
            Warning::HiddenRows(lines) => {
                let lines: Vec<String> = lines.iter().map(u64::to_string).collect();
                write!(f, "has hidden rows, which are skipped: {}", quoted(&lines))
            }
            Warning::HiddenColumns(headings) => {
                write!(f, "has hidden columns, which are skipped: {}", quoted(headings))
            }
        }
    }
}

/// Lists the first texts, each cut short, since a file that is no roster may have any number and length.
fn quoted(texts: &[String]) -> String {
    const SHOWN: usize = 40;
    let shown: Vec<String> = texts.iter().take(SHOWN).map(|text| format!("`{text:.200}`")).collect();
    match texts.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The headings of the columns that were used. Its text follows the name of the file.
#[derive(Clone, Debug, Default)]
pub struct UsedColumns {
    /// The column that names the hand-ins.
    pub folder: String,
    /// The column of groups, in Moodle's worksheet.
    pub group: Option<String>,
    /// The columns that are joined into a display name. Without any, the cell under `folder` is shown.
    pub names: Vec<String>,
}

impl fmt::Display for UsedColumns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "names the hand-ins under `{}`", self.folder)?;
        if let Some(group) = &self.group {
            write!(f, " and `{group}`")?;
        }
        if self.names.is_empty() {
            write!(f, ", and has no other names to show")
        } else {
            write!(f, ", and has the names to show under {}", quoted(&self.names))
        }
    }
}
