//! Chooses the columns to use. A column is used only if its heading says what it is, or the user names it.

use std::fmt;

use super::RosterError;
use super::RosterOptions;
use super::error::quoted;
use super::headings::{Meaning, heading_row, meaning};
use super::lines::participant_number;
use super::sheet::{Row, Sheet};
use super::spelling::key;

/// The columns of a sheet that are used.
pub struct Columns<'a> {
    pub headings: &'a Row,
    /// The rows below the headings.
    pub rows: &'a [Row],
    /// The column that names the hand-ins.
    pub folder: usize,
    /// Whether the heading of `folder` is a generic one such as `ID`, which row numbers may have too.
    pub folder_is_identifier: bool,
    /// The columns that are joined into a display name. With none, the folder's cell is shown.
    pub names: Vec<usize>,
    /// Whether the user chose `names`.
    pub names_are_chosen: bool,
    /// In Moodle's worksheet, the column of groups, which is there if groups hand in together.
    pub group: Option<usize>,
    /// In Moodle's worksheet, the column of real names, which the names of the folders hold too.
    pub full_name: Option<usize>,
}

impl Columns<'_> {
    pub fn heading(&self, column: usize) -> String {
        self.headings.text(column).to_owned()
    }

    pub fn used(&self) -> UsedColumns {
        UsedColumns {
            folder: self.heading(self.folder),
            group: self.group.map(|column| self.heading(column)),
            names: self.names.iter().map(|column| self.heading(*column)).collect(),
        }
    }
}

/// The headings of the columns that were used. It displays as a sentence that follows the name of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Finds the row of headings, and chooses the columns of folders and of names.
pub fn find<'a>(sheet: &'a Sheet, options: &RosterOptions) -> Result<Columns<'a>, RosterError> {
    let (index, _) = heading_row(sheet, options).ok_or(RosterError::Empty)?;
    let headings = Headings { row: &sheet.rows[index] };
    let rows = &sheet.rows[index + 1..];
    let has_participants =
        |column: &usize| rows.iter().any(|row| participant_number(row.text(*column)).is_some());

    // Each candidate costs a pass over the rows, so only the first two are tried.
    let participant_column =
        || headings.with_meaning(&[Meaning::Identifier]).into_iter().take(2).find(has_participants);

    let mut group = None;
    let folder = if let Some(wanted) = &options.folder_column {
        headings.named(wanted, FOLDER_FLAG)?
    } else if let Some(column) = headings.single(&[Meaning::Folder], FOLDER_FLAG)? {
        column
    } else if let Some(column) = participant_column() {
        group = headings.single(&[Meaning::Team], FOLDER_FLAG)?;
        column
    } else {
        let column = headings.single(&[Meaning::Team, Meaning::Identifier], FOLDER_FLAG)?;
        column.ok_or_else(|| RosterError::NoFolderColumn {
            line: headings.row.line,
            columns: headings.row.texts(),
        })?
    };

    let names_are_chosen = !options.name_columns.is_empty();
    let names = if names_are_chosen {
        options
            .name_columns
            .iter()
            .map(|wanted| headings.named(wanted, NAME_FLAG))
            .collect::<Result<_, _>>()?
    } else {
        headings.names()?
    };
    // A list of folders alone has no names, and nor has Moodle's worksheet under anonymous marking.
    let has_other_columns = rows.iter().any(|row| row.cells().any(|(column, _)| column != folder));
    if names.is_empty() && has_other_columns && !has_participants(&folder) {
        return Err(RosterError::NoNameColumn { line: headings.row.line, columns: headings.row.texts() });
    }
    let full_name = headings.with_meaning(&[Meaning::FullName]).first().copied();
    let folder_is_identifier = meaning(headings.row.text(folder)) == Some(Meaning::Identifier);
    Ok(Columns {
        headings: headings.row,
        rows,
        folder,
        folder_is_identifier,
        names,
        names_are_chosen,
        group,
        full_name,
    })
}

const FOLDER_FLAG: &str = "--roster-folder";
const NAME_FLAG: &str = "--roster-name";

/// The row of headings.
struct Headings<'a> {
    row: &'a Row,
}

impl Headings<'_> {
    /// Returns the columns whose headings have one of these meanings.
    fn with_meaning(&self, meanings: &[Meaning]) -> Vec<usize> {
        let cells =
            self.row.cells().filter(|(_, text)| meaning(text).is_some_and(|found| meanings.contains(&found)));
        cells.map(|(column, _)| column).collect()
    }

    /// Returns the column whose heading has one of these meanings. Several are an error.
    fn single(&self, meanings: &[Meaning], flag: &'static str) -> Result<Option<usize>, RosterError> {
        self.at_most_one(&self.with_meaning(meanings), flag)
    }

    /// Returns the column that the user named with `flag`.
    fn named(&self, wanted: &str, flag: &'static str) -> Result<usize, RosterError> {
        let cells = self.row.cells().filter(|(_, text)| key(text) == key(wanted));
        let columns: Vec<usize> = cells.map(|(column, _)| column).collect();
        self.at_most_one(&columns, flag)?.ok_or_else(|| RosterError::NoSuchColumn {
            line: self.row.line,
            wanted: wanted.to_owned(),
            columns: self.row.texts(),
        })
    }

    fn at_most_one(&self, columns: &[usize], flag: &'static str) -> Result<Option<usize>, RosterError> {
        if columns.len() > 1 {
            let candidates = columns.iter().map(|column| self.row.text(*column).to_owned()).collect();
            return Err(RosterError::SeveralColumns {
                line: self.row.line,
                flag,
                candidates,
                columns: self.row.texts(),
            });
        }
        Ok(columns.first().copied())
    }

    /// Returns the columns that make a display name. A first name comes first, whatever the order of the columns.
    fn names(&self) -> Result<Vec<usize>, RosterError> {
        if let Some(column) = self.single(&[Meaning::DisplayName], NAME_FLAG)? {
            return Ok(vec![column]);
        }
        // The other columns hold real names, which must not be published if the teacher has provided aliases.
        let line = self.row.line;
        if let Some(column) = self.with_meaning(&[Meaning::PossibleAlias]).first() {
            return Err(RosterError::PossibleAlias { line, heading: self.row.text(*column).to_owned() });
        }
        let is_alias =
            |text: &&String| matches!(meaning(text), Some(Meaning::DisplayName | Meaning::PossibleAlias));
        if let Some(heading) = self.row.hidden_texts.iter().find(is_alias) {
            return Err(RosterError::HiddenAlias { line, heading: heading.clone() });
        }
        for whole in [Meaning::FullName, Meaning::TeamName] {
            if let Some(column) = self.single(&[whole], NAME_FLAG)? {
                return Ok(vec![column]);
            }
        }
        let name = self.single(&[Meaning::Name], NAME_FLAG)?;
        let first = self.single(&[Meaning::FirstName], NAME_FLAG)?;
        let last = self.single(&[Meaning::LastName], NAME_FLAG)?;
        // Beside both a first and a last name, `Name` can only be the whole name.
        if let (Some(whole), Some(_), Some(_)) = (name, first, last) {
            return Ok(vec![whole]);
        }
        Ok([first, name, last].into_iter().flatten().collect())
    }
}
