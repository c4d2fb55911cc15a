//! Why a roster is refused.

/// Why a roster is refused. The message says what to change, and omits the [line](Self::line).
///
/// A field `columns` holds all the headings, so that the user can choose among them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant shows what its fields hold")]
pub enum RosterError {
    /// The file is past this limit.
    #[error("it is past the limit of {0}")]
    TooLarge(&'static str),
    /// The file is not text, and not a workbook in a known format.
    #[error(
        "it is neither text nor an .xlsx or .ods file without a password; save it as one, or as \"CSV UTF-8\""
    )]
    UnknownFormat,
    /// The workbook is damaged, in this way.
    #[error("the workbook cannot be read: {0}")]
    Workbook(String),
    /// The file has no visible cells.
    #[error("it is empty")]
    Empty,
    /// A character was lost in an earlier change of encoding.
    #[error("a character here is damaged; type it again, and save the sheet as \"CSV UTF-8\"")]
    DamagedText { line: u64 },
    /// A quotation mark is never closed.
    #[error("a quotation mark here is never closed")]
    OpenQuote { line: u64 },
    /// A line of CSV has more cells than the headings.
    #[error(
        "this line has more cells than there are headings; put quotation marks round a cell that holds the separator"
    )]
    ExtraCells { line: u64 },
    /// Any of these sheets could be the roster.
    #[error("the roster could be on any of the sheets {}; choose one with --roster-sheet SHEET", quoted(.0))]
    SeveralSheets(Vec<String>),
    /// The chosen sheet is not in the workbook.
    #[error("no sheet is called `{wanted}`; the sheets are {}", quoted(.sheets))]
    NoSuchSheet { wanted: String, sheets: Vec<String> },
    /// A sheet was chosen, but the file is CSV.
    #[error("--roster-sheet is for .xlsx and .ods files, and this is text")]
    NotAWorkbook,
    /// A chosen column is not in the sheet.
    #[error("no column is headed `{wanted}`; the columns are {}", quoted(.columns))]
    NoSuchColumn { line: u64, wanted: String, columns: Vec<String> },
    /// No heading is known to name the hand-ins.
    #[error(
        "no heading says which column names the hand-ins; the columns are {}; \
         choose one with --roster-folder HEADING or, if these are not headings, add a line with `folder` and `name` above",
        quoted(.columns)
    )]
    NoFolderColumn { line: u64, columns: Vec<String> },
    /// No heading is known to hold names.
    #[error(
        "no heading says which column has the names to show; the columns are {}; \
         choose one to publish with --roster-name HEADING, or head it `name`",
        quoted(.columns)
    )]
    NoNameColumn { line: u64, columns: Vec<String> },
    /// The headings of several columns have the same meaning.
    #[error(
        "any of {} could be meant; the columns are {}; choose one with {flag} HEADING, or change the other headings",
        quoted(.candidates), quoted(.columns)
    )]
    SeveralColumns { line: u64, flag: &'static str, candidates: Vec<String>, columns: Vec<String> },
    /// The column of folders names none of the hand-ins.
    #[error(
        "no cell under `{heading}` has the name of a hand-in, such as `{example}`; the columns are {}; \
         choose another with --roster-folder HEADING",
        quoted(.columns)
    )]
    NoHandIn { heading: String, example: String, columns: Vec<String> },
    /// A line has a name, but no folder.
    #[error(
        "`{name}` has nothing under `{heading}`, so may belong to the team above or have handed in nothing; \
         fill that cell in or, if cells are merged, give the .xlsx or .ods file itself, since CSV loses that"
    )]
    NoFolder { line: u64, name: String, heading: String },
    /// Another column fits the hand-ins too, and disagrees with the column of folders.
    #[error(
        "`{heading}` and `{rival}` both fit the hand-ins, but give them to different lines; \
         choose one with --roster-folder HEADING"
    )]
    RivalColumn { line: u64, heading: String, rival: String },
    /// The column of folders has a generic heading, and may hold row numbers.
    #[error(
        "`{heading}` counts 1, 2, 3, so it may only number the rows; \
         name the column of the hand-ins, even if it is this one, with --roster-folder HEADING"
    )]
    RowNumbers { line: u64, heading: String },
    /// A heading mentions aliases, but is not known to hold them.
    #[error("`{heading}` may hold aliases; choose the column to publish with --roster-name HEADING")]
    PossibleAlias { line: u64, heading: String },
    /// A hidden column may hold aliases.
    #[error(
        "the hidden column `{heading}` may hold aliases; \
         show that column, or choose another to publish with --roster-name HEADING"
    )]
    HiddenAlias { line: u64, heading: String },
    /// The headings take two lines, or are repeated with changes.
    #[error(
        "this line continues or repeats the heading `{heading}`, but has other headings for the names; \
         put the headings on one line, such as `Team`, `First name` and `Last name`"
    )]
    SecondHeadings { line: u64, heading: String },
    /// A cell that is used is merged with other columns.
    #[error(
        "the cell under `{heading}` is merged with other columns, so it may be a remark; unmerge it or delete it"
    )]
    MergedAcross { line: u64, heading: String },
    /// Two lines would be one team, but their folders differ in leading zeros.
    #[error(
        "`{folder}` differs from `{earlier}` only in its zeros, so they may be one team or two; \
         spell them alike, or rename one and its hand-in"
    )]
    SimilarFolders { line: u64, folder: String, earlier: String },
    /// A cell that is used is a date, or a formula without a result.
    #[error(
        "the cell under `{heading}` holds a date, a formula's error or a formula with no saved result; \
         type it again as text, or let a spreadsheet program calculate and save the file"
    )]
    NotText { line: u64, heading: String },
    /// A name to publish is an email address.
    #[error(
        "`{name}` is an email address, and names are public; write a name, or insist with --roster-name HEADING"
    )]
    EmailAddress { line: u64, name: String },
    /// One line fits several hand-ins.
    #[error(
        "`{folder}` fits several hand-ins: {}; \
         move away those that must not play, or give each a line with its whole name",
        quoted(.hand_ins)
    )]
    SeveralHandIns { line: u64, folder: String, hand_ins: Vec<String> },
    /// One group of Moodle's worksheet has several hand-ins.
    #[error(
        "the group `{group}` has several hand-ins: {}; \
         keep one for each group or, if each member is to play, name the column of participants with --roster-folder HEADING",
        quoted(.hand_ins)
    )]
    SeveralInGroup { line: u64, group: String, hand_ins: Vec<String> },
    /// A number in Moodle's worksheet is that of another student's folder.
    #[error(
        "this line is for `{name}`, but its number is that of `{hand_in}`; \
         use this assignment's own worksheet, and put aliases in a column headed `display name`"
    )]
    WrongParticipant { line: u64, name: String, hand_in: String },
}

impl RosterError {
    /// Returns the line at fault, if there is one. Lines count from 1, and in a workbook a line is a row.
    pub fn line(&self) -> Option<u64> {
        match self {
            RosterError::DamagedText { line }
            | RosterError::OpenQuote { line }
            | RosterError::ExtraCells { line }
            | RosterError::NoSuchColumn { line, .. }
            | RosterError::NoFolderColumn { line, .. }
            | RosterError::NoNameColumn { line, .. }
            | RosterError::SeveralColumns { line, .. }
            | RosterError::NoFolder { line, .. }
            | RosterError::RivalColumn { line, .. }
            | RosterError::RowNumbers { line, .. }
            | RosterError::PossibleAlias { line, .. }
            | RosterError::HiddenAlias { line, .. }
            | RosterError::SecondHeadings { line, .. }
            | RosterError::MergedAcross { line, .. }
            | RosterError::SimilarFolders { line, .. }
            | RosterError::NotText { line, .. }
            | RosterError::EmailAddress { line, .. }
            | RosterError::SeveralHandIns { line, .. }
            | RosterError::SeveralInGroup { line, .. }
            | RosterError::WrongParticipant { line, .. } => Some(*line),
            _ => None,
        }
    }
}

/// Lists the first few texts, each cut short. A file that is not a roster may have any number of them, of any length.
pub fn quoted(texts: &[String]) -> String {
    const SHOWN: usize = 40;
    let shown: Vec<String> = texts.iter().take(SHOWN).map(|text| format!("`{text:.200}`")).collect();
    match texts.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
