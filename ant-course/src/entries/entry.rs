//! The entries of a tournament, once each has its verdict.

use std::collections::HashMap;
use std::fmt;

use ant_core::Report;
use ant_core::wording::counted;
use ant_sim::label;
use ant_sim::tournament::{Entrant, Standing};

use super::submission::{CompileError, EntryPath};

/// A hand-in, or a file that the user named, with its verdict.
#[derive(Debug)]
pub struct Entry {
    /// The path of its file, or of its folder if it has no file to play. Standings know the entry by this name.
    pub name: String,
    /// A short name that no other entry has, such as the name of the hand-in's folder.
    pub label: String,
    /// The path of its file within the hand-in. It is empty if there is no file to play.
    pub file: String,
    /// Whether the entry plays.
    pub verdict: Verdict,
    /// The absolute path, which is equal for all the spellings of one entry.
    pub(super) absolute_path: EntryPath,
}

/// Whether an entry plays. It displays as one line, such as `plays, with 702 states`.
#[derive(Debug)]
pub enum Verdict {
    /// The entry compiled.
    Plays {
        /// The entry's brain, ready for a tournament.
        entrant: Entrant,
        /// The compiler's warnings, if there are any.
        warnings: Option<Report>,
    },
    /// The entry is broken.
    LeftOut {
        /// The cause in one line, which quotes no source.
        cause: String,
        /// The whole error.
        error: CompileError,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Plays { entrant, .. } => {
                write!(f, "plays, with {}", counted(entrant.brain().states().len(), "state"))
            }
            Verdict::LeftOut { cause, .. } => write!(f, "left out: {cause}"),
        }
    }
}

impl Entry {
    /// Returns the entrant, unless the entry is left out.
    pub fn entrant(&self) -> Option<&Entrant> {
        match &self.verdict {
            Verdict::Plays { entrant, .. } => Some(entrant),
            Verdict::LeftOut { .. } => None,
        }
    }

    /// Returns the compiler's errors and warnings, if there are any.
    pub fn diagnostics(&self) -> Option<&Report> {
        match &self.verdict {
            Verdict::Plays { warnings, .. } => warnings.as_ref(),
            Verdict::LeftOut { error: CompileError::Diagnostics(errors), .. } => Some(errors),
            Verdict::LeftOut { .. } => None,
        }
    }
}

/// The two names by which a roster finds an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryLabel<'a> {
    /// The entry's [name](Entry::name).
    pub name: &'a str,
    /// The entry's [label](Entry::label).
    pub label: &'a str,
}

impl<'a> From<&'a Standing> for EntryLabel<'a> {
    fn from(standing: &'a Standing) -> Self {
        EntryLabel { name: &standing.name, label: &standing.label }
    }
}

/// The entries of a tournament, each once.
#[derive(Debug)]
pub struct Entries {
    entries: Vec<Entry>,
    modules: Vec<String>,
}

impl Entries {
    pub(super) fn new(entries: Vec<Entry>, modules: Vec<String>) -> Self {
        let mut entries = Entries { entries, modules };
        entries.make_labels_distinct();
        entries
    }

    /// Returns every entry, including those that are left out.
    pub fn all(&self) -> &[Entry] {
        &self.entries
    }

    /// Returns the entrants of the entries that play.
    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.entries.iter().filter_map(Entry::entrant)
    }

    /// Returns the named files that are not entries, because they are modules of other named files.
    pub fn modules(&self) -> &[String] {
        &self.modules
    }

    /// Returns the name and the label of each entry.
    pub fn labels(&self) -> Vec<EntryLabel<'_>> {
        self.entries.iter().map(|entry| EntryLabel { name: &entry.name, label: &entry.label }).collect()
    }

    /// Returns the first other entry whose table is the same as that of `entry`.
    pub fn same_table_as(&self, entry: &Entry) -> Option<&Entry> {
        let entrant = entry.entrant()?;
        let mut others = self.entries.iter().filter(|other| other.absolute_path != entry.absolute_path);
        others.find(|other| other.entrant().is_some_and(|other| other.plays_like(entrant)))
    }

    /// Adds the `opponents` that are not here yet, and returns the entrants of all the opponents.
    ///
    /// A file that is on both sides keeps the name that it has here, so that it does not play against itself.
    pub fn add_opponents(&mut self, opponents: Entries) -> Vec<Entrant> {
        let known: HashMap<_, _> = self.entries.iter().map(|entry| (&entry.absolute_path, entry)).collect();
        let mut entrants = Vec::new();
        let mut new_entries = Vec::new();
        for opponent in opponents.entries {
            if let Some(entry) = known.get(&opponent.absolute_path) {
                entrants.extend(entry.entrant().cloned());
            } else {
                entrants.extend(opponent.entrant().cloned());
                new_entries.push(opponent);
            }
        }
        self.entries.extend(new_entries);
        self.modules.extend(opponents.modules);
        self.make_labels_distinct();
        entrants
    }

    /// Checks that every entry plays.
    ///
    /// # Errors
    ///
    /// If any entry is left out.
    pub fn fail_if_any_left_out(&self) -> Result<(), BrokenEntries> {
        let broken = self.entries.iter().filter(|entry| entry.entrant().is_none());
        let labels: Vec<String> = broken.map(|entry| entry.label.clone()).collect();
        if labels.is_empty() { Ok(()) } else { Err(BrokenEntries { labels }) }
    }

    fn make_labels_distinct(&mut self) {
        let labels = label::made_distinct(self.entries.iter().map(|entry| (&*entry.name, &*entry.label)));
        for (entry, label) in self.entries.iter_mut().zip(labels) {
            entry.label = label;
        }
    }
}

/// The error that some entries were left out.
#[derive(Debug, thiserror::Error)]
#[error(
    "{} broken {} left out: {}",
    labels.len(),
    if labels.len() == 1 { "entry was" } else { "entries were" },
    labels.join(", ")
)]
pub struct BrokenEntries {
    /// The labels of the entries that were left out.
    pub labels: Vec<String>,
}
