//! Reads the list of a class from a spreadsheet, and finds whose each hand-in is.
//!
//! ```
//! use ant_course::entries::EntryLabel;
//! use ant_course::roster::{Roster, RosterOptions};
//!
//! let entry = EntryLabel { name: "class/Team 01/main.ant", label: "Team 01" };
//! let sheet = "Team,Name\nTeam 1,Leafcutters\nTeam 2,Weavers";
//! let roster = Roster::parse(sheet.as_bytes(), &RosterOptions::default(), &[entry])?;
//! assert_eq!(roster.display_name(entry.name), Some("Leafcutters"));
//! assert_eq!(roster.absent()[0].display_name, "Weavers");
//! # Ok::<(), ant_course::roster::RosterError>(())
//! ```

// A roster passes through these modules in order: `sheet` reads the file into cells, `columns` chooses the columns,
// `lines` reads the rows under the headings, `teams` gives each line its hand-in, and `doubts` checks the result.
mod columns;
mod doubts;
mod error;
mod headings;
mod index;
mod lines;
mod sheet;
mod spelling;
mod teams;
mod warning;

use std::collections::{HashMap, HashSet};

pub use self::columns::UsedColumns;
pub use self::error::RosterError;
use self::index::HandInIndex;
pub use self::sheet::MAX_BYTES;
use self::teams::Team;
pub use self::warning::RosterWarning;
use crate::entries::EntryLabel;
use crate::names::number_duplicates;

/// The user's choices, for a roster that could be read in several ways.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RosterOptions {
    /// The name of the sheet in a workbook. Errors call it `--roster-sheet`.
    pub sheet: Option<String>,
    /// The heading of the column that names the hand-ins. Errors call it `--roster-folder`.
    pub folder_column: Option<String>,
    /// The headings of the columns that are joined into a display name. Errors call them `--roster-name`.
    pub name_columns: Vec<String>,
}

/// The display name of each entry, and the teams that handed in nothing. The default stands for having no roster.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// The display names, by the name of the entry.
    display_names: HashMap<String, String>,
    /// The names of the entries whose display names must not be published.
    private: HashSet<String>,
    absent: Vec<AbsentTeam>,
    columns: Option<UsedColumns>,
    warnings: Vec<RosterWarning>,
}

/// A team that is in the roster, but has no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AbsentTeam {
    /// What the roster calls the team's hand-in.
    pub folder: String,
    /// The name to show.
    pub display_name: String,
}

impl Roster {
    /// Reads the bytes of a CSV, `.xlsx` or `.ods` file, and matches its lines with the `entries`.
    ///
    /// # Errors
    ///
    /// If the file is damaged or larger than [`MAX_BYTES`], if it names none of the entries, or if it could be read in
    /// two ways. The error says what to change.
    pub fn parse(
        bytes: &[u8],
        options: &RosterOptions,
        entries: &[EntryLabel],
    ) -> Result<Roster, RosterError> {
        let mut warnings = Vec::new();
        let sheet = sheet::read(bytes, options, &mut warnings)?;
        let columns = columns::find(&sheet, options)?;
        let lines = lines::read(&sheet, &columns)?;
        let hand_ins = HandInIndex::new(entries);
        let mut teams = teams::assign(&lines, &hand_ins, &mut warnings)?;

        let unlisted = unlisted_labels(&teams, entries);
        if teams.iter().all(|team| team.entry.is_none()) {
            return Err(RosterError::NoHandIn {
                heading: columns.heading(columns.folder),
                example: unlisted.into_iter().next().unwrap_or_default(),
                columns: columns.headings.texts(),
            });
        }
        if options.folder_column.is_none() {
            doubts::check_folder_column(&columns, &lines, &teams, &hand_ins)?;
        }

        if !sheet.hidden_lines.is_empty() {
            warnings.push(RosterWarning::HiddenRows(sheet.hidden_lines.clone()));
        }
        if !columns.headings.hidden_texts.is_empty() {
            warnings.push(RosterWarning::HiddenColumns(columns.headings.hidden_texts.clone()));
        }
        // Equal names get numbers. Their folders would tell them apart better, but folders are private.
        for index in
            number_duplicates(teams.iter_mut().map(|team| &mut team.display_name).collect(), &unlisted)
        {
            let team = &teams[index];
            warnings.push(RosterWarning::SharedName {
                folder: team.folder.clone(),
                shown: team.display_name.clone(),
            });
        }
        if !unlisted.is_empty() {
            warnings.push(RosterWarning::Unlisted(unlisted));
        }

        let mut roster = Roster { columns: Some(columns.used()), warnings, ..Roster::default() };
        for team in teams {
            roster.add(team, entries);
        }
        Ok(roster)
    }

    fn add(&mut self, team: Team, entries: &[EntryLabel]) {
        let Some(index) = team.entry else {
            self.absent.push(AbsentTeam { folder: team.folder, display_name: team.display_name });
            return;
        };
        let name = entries[index].name;
        if team.name_is_private {
            self.private.insert(name.to_owned());
        }
        self.display_names.insert(name.to_owned(), team.display_name);
    }

    /// Returns the name to show to the teacher for the entry called `name`, if the roster has a line for it.
    pub fn display_name(&self, name: &str) -> Option<&str> {
        self.display_names.get(name).map(String::as_str)
    }

    /// Returns the display name if it may be published. It may not if the roster leaves the name blank, since the
    /// display name is then the folder's.
    pub fn public_name(&self, name: &str) -> Option<&str> {
        self.display_name(name).filter(|_| !self.private.contains(name))
    }

    /// Returns the teams that have no entry, in the order of their lines.
    pub fn absent(&self) -> &[AbsentTeam] {
        &self.absent
    }

    /// Returns the columns that were used, or `None` for the default roster.
    pub fn columns(&self) -> Option<&UsedColumns> {
        self.columns.as_ref()
    }

    /// Returns what the teacher should check.
    pub fn warnings(&self) -> &[RosterWarning] {
        &self.warnings
    }
}

/// Returns the labels of the entries that belong to no team. A built-in colony needs no line.
fn unlisted_labels(teams: &[Team], entries: &[EntryLabel]) -> Vec<String> {
    let listed: HashSet<usize> = teams.iter().filter_map(|team| team.entry).collect();
    let mut labels = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if !listed.contains(&index) && !entry.name.starts_with("builtin:") {
            labels.push(entry.label.to_owned());
        }
    }
    labels
}
