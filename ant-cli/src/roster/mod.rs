//! The list of a class, from a spreadsheet: which folder is whose.

mod folders;
mod sheet;

use std::collections::HashMap;
use std::path::Path;

use self::folders::{Folders, key};
use self::sheet::Sheet;
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

/// Who is who. Without a file, it names nobody.
#[derive(Default)]
pub struct Roster {
    /// By the entry's name.
    display_names: HashMap<String, String>,
    /// The folder and the display name of each that has no entry.
    pub absent: Vec<(String, String)>,
}

impl Roster {
    /// Reads it for these entries, each a name and a label.
    pub fn read_if_given(path: Option<&Path>, entries: &[(&str, &str)]) -> Result<Roster> {
        let Some(path) = path else { return Ok(Roster::default()) };
        let source = files::read(path)?;
        let refuse = |(line, cause)| Failure::new(format!("{}:{line}: {cause}", source.name()));
        let folders = Folders::new(entries);
        let sheet = Sheet::read(source.text(), &folders).map_err(refuse)?;

        // Each folder once, with the names from all its rows.
        let (mut teams, mut places) = (Vec::<(_, Option<usize>, Vec<String>)>::new(), HashMap::new());
        for row in &sheet.rows {
            let (folder, name) = (row.cell(sheet.folder_column), sheet.display_name(row));
            let entry = match folders.find(folder) {
                [] => None,
                [only] => Some(*only),
                _ => {
                    return Err(refuse((
                        row.line,
                        format!("`{folder}` fits several hand-ins; write its whole name"),
                    )));
                }
            };
            let folder = if folder.is_empty() { name.clone() } else { folder.to_owned() };
            if folder.is_empty() {
                continue;
            }
            let at = *places.entry(entry.ok_or_else(|| key(&folder))).or_insert(teams.len());
            teams.extend((at == teams.len()).then(|| (folder, entry, Vec::new())));
            if !name.is_empty() && !teams[at].2.contains(&name) {
                teams[at].2.push(name);
            }
        }

        let mut roster = Roster::default();
        for (folder, entry, names) in teams {
            let shown = if names.is_empty() { folder.clone() } else { names.join(", ") };
            match entry {
                Some(at) => drop(roster.display_names.insert(entries[at].0.to_owned(), shown)),
                None => roster.absent.push((folder, shown)),
            }
        }
        roster.tell_apart(entries);
        let strangers = entries
            .iter()
            .filter(|(name, _)| roster.display_name(name).is_none() && !name.starts_with("builtin:"));
        let strangers = Vec::from_iter(strangers.map(|(_, label)| *label));
        if !strangers.is_empty() {
            diagnostics::warn(format!("{} has no line for {}", source.name(), strangers.join(", ")));
        }
        Ok(roster)
    }

    /// What the entry of this name is to be called.
    pub fn display_name(&self, name: &str) -> Option<&str> {
        self.display_names.get(name).map(String::as_str)
    }

    /// Puts the folder after a display name that two share.
    fn tell_apart(&mut self, entries: &[(&str, &str)]) {
        let mut counts = HashMap::<String, usize>::new();
        let present = entries.iter().map(|(name, label)| self.display_name(name).unwrap_or(label));
        for shown in present.chain(self.absent.iter().map(|(_, shown)| &**shown)) {
            *counts.entry(shown.to_owned()).or_default() += 1;
        }
        let mark = |shown: &mut String, folder: &str| {
            if counts[shown] > 1 {
                *shown = format!("{shown} ({folder})");
            }
        };
        for (name, label) in entries {
            self.display_names.get_mut(*name).into_iter().for_each(|shown| mark(shown, label));
        }
        self.absent.iter_mut().for_each(|(folder, shown)| mark(shown, folder));
    }
}
