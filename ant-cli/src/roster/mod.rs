//! The list of a class, from a spreadsheet: which hand-in is whose.
//!
//! `sheet` reads the file into cells, `columns` finds the headings, `lines` reads what is under them, and `teams`
//! gives each line its hand-in. Only `args` opens a file or prints.

mod args;
mod columns;
mod doubts;
mod folders;
mod lines;
mod problems;
mod sheet;
mod spelling;
mod teams;

use std::collections::{HashMap, HashSet};

pub use self::args::RosterArgs;
use self::folders::Folders;
use self::problems::{Error, UsedColumns, Warning};
use self::teams::Team;

/// What the user says about a roster whose headings do not say it.
#[derive(Default)]
pub struct Options {
    /// The name of the sheet, in a workbook.
    pub sheet: Option<String>,
    /// The heading of the column that names the hand-ins.
    pub folder_column: Option<String>,
    /// The headings of the columns that are joined into a display name.
    pub name_columns: Vec<String>,
}

/// Who is who. The default roster names nobody.
#[derive(Default)]
pub struct Roster {
    /// The display names, by the entry's name.
    display_names: HashMap<String, String>,
    /// The entries whose name is left blank. Their folders' names may be private.
    nameless: HashSet<String>,
    /// The folder and the display name of each team that has no entry.
    pub absent: Vec<(String, String)>,
    /// The columns that were read.
    pub columns: UsedColumns,
    /// What the user should check.
    pub warnings: Vec<Warning>,
}

impl Roster {
    /// Reads the bytes of a CSV, `.xlsx` or `.ods` file. Each entry is a name and a label.
    pub fn parse(bytes: &[u8], options: &Options, entries: &[(&str, &str)]) -> Result<Roster, Error> {
        let mut roster = Roster::default();
        let sheet = sheet::read(bytes, options, &mut roster.warnings)?;
        let columns = columns::find(&sheet, options)?;
        let lines = lines::read(&sheet, &columns)?;
        let folders = Folders::new(entries);
        let mut teams = teams::assign(&lines, &folders, &mut roster.warnings)?;

        let listed: HashSet<usize> = teams.iter().filter_map(|team| team.entry).collect();
        let mut unlisted = Vec::new();
        for (index, (name, label)) in entries.iter().enumerate() {
            if !listed.contains(&index) && !name.starts_with("builtin:") {
                unlisted.push((*label).to_owned());
            }
        }
        if listed.is_empty() {
            return Err(Error::NoHandIn {
                heading: columns.headings.text(columns.folder).to_owned(),
                example: unlisted.into_iter().next().unwrap_or_default(),
                columns: columns.headings.texts(),
            });
        }
        if options.folder_column.is_none() {
            doubts::check_folder_column(&columns, &lines, &teams, &folders)?;
        }
        let heading = |column: usize| columns.headings.text(column).to_owned();
        roster.columns = UsedColumns {
            folder: heading(columns.folder),
            group: columns.group.map(heading),
            names: columns.names.iter().copied().map(heading).collect(),
        };
        if !sheet.hidden_lines.is_empty() {
            roster.warnings.push(Warning::HiddenRows(sheet.hidden_lines.clone()));
        }
        if !columns.headings.hidden_texts.is_empty() {
            roster.warnings.push(Warning::HiddenColumns(columns.headings.hidden_texts.clone()));
        }
        number_shared_names(&mut teams, &unlisted, &mut roster.warnings);
        if !unlisted.is_empty() {
            roster.warnings.push(Warning::Unlisted(unlisted));
        }
        for team in teams {
            if let Some(index) = team.entry {
                if team.is_nameless {
                    roster.nameless.insert(entries[index].0.to_owned());
                }
                roster.display_names.insert(entries[index].0.to_owned(), team.display_name);
            } else {
                roster.absent.push((team.folder, team.display_name));
            }
        }
        Ok(roster)
    }

    /// What the entry of this name is to be called.
    pub fn display_name(&self, name: &str) -> Option<&str> {
        self.display_names.get(name).map(String::as_str)
    }

    /// The display name, unless the roster leaves it blank and so gives nothing that may be published.
    pub fn public_name(&self, name: &str) -> Option<&str> {
        self.display_name(name).filter(|_| !self.nameless.contains(name))
    }
}

/// Puts a number after each display name that is shared. The folder would tell more, but it is private.
fn number_shared_names(teams: &mut [Team], unlisted: &[String], warnings: &mut Vec<Warning>) {
    let mut counts = HashMap::<String, usize>::new();
    for name in teams.iter().map(|team| &team.display_name).chain(unlisted) {
        *counts.entry(name.clone()).or_default() += 1;
    }
    let mut last_numbers = HashMap::<String, usize>::new();
    for team in teams.iter_mut().filter(|team| counts[&team.display_name] > 1) {
        let number = last_numbers.entry(team.display_name.clone()).or_default();
        team.display_name = loop {
            *number += 1;
            let numbered = format!("{} ({number})", team.display_name);
            if !counts.contains_key(&numbered) {
                break numbered;
            }
        };
        warnings.push(Warning::SharedName { folder: team.folder.clone(), shown: team.display_name.clone() });
    }
}
