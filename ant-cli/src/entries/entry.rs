//! The entries of a command, once they are loaded.

use std::collections::HashMap;

use ant_core::Report;
use ant_sim::tournament::Entrant;

use crate::brains::Identity;
use crate::failure::{Failure, Result};
use crate::wording::counted;

/// A file that was named, or a hand-in of a folder.
pub struct Entry {
    /// The path of its file or, with none to play, of its folder.
    pub name: String,
    pub label: String,
    /// The path of its file within its hand-in, if it has one.
    pub file: String,
    /// The entrant, or why it is left out, in words that quote no source.
    pub fate: Result<Entrant, String>,
    /// What the compiler had to say, if anything.
    pub messages: Option<Report>,
    pub(super) identity: Identity,
}

/// The entries of a command, each once.
pub struct Entries(pub Vec<Entry>);

impl Entries {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut entries = Entries(entries);
        entries.tell_apart();
        entries
    }

    /// Those that play.
    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().filter_map(|entry| entry.fate.as_ref().ok())
    }

    /// The first other entry with the same table.
    pub fn twin(&self, entry: &Entry) -> Option<&Entry> {
        let own = entry.fate.as_ref().ok()?;
        let mut others = self.0.iter().filter(|other| other.identity != entry.identity);
        others.find(|other| other.fate.as_ref().is_ok_and(|other| other.plays_like(own)))
    }

    /// The name and the label of each.
    pub fn labels(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|entry| (&*entry.name, &*entry.label)).collect()
    }

    /// Gives its whole name to each entry whose label another has too.
    fn tell_apart(&mut self) {
        let mut counts = HashMap::<String, usize>::new();
        self.0.iter().for_each(|entry| *counts.entry(entry.label.clone()).or_default() += 1);
        for entry in self.0.iter_mut().filter(|entry| counts[&entry.label] > 1) {
            entry.label.clone_from(&entry.name);
        }
    }

    /// Adds the entries of `field` that are not here, and returns all its entrants. A file that is on both sides
    /// keeps its first spelling, and so does not meet itself.
    pub fn join(&mut self, field: Entries) -> Vec<Entrant> {
        let ours: HashMap<_, _> = self.0.iter().map(|entry| (&entry.identity, &entry.fate)).collect();
        let fates = field.0.iter().map(|entry| ours.get(&entry.identity).copied().unwrap_or(&entry.fate));
        let entrants = fates.flatten().cloned().collect();
        let new = Vec::from_iter(field.0.into_iter().filter(|entry| !ours.contains_key(&entry.identity)));
        self.0.extend(new);
        self.tell_apart();
        entrants
    }

    /// How a command ends that has done its work with those that play.
    pub fn verdict(&self) -> Result {
        let broken: Vec<&str> =
            self.0.iter().filter(|entry| entry.fate.is_err()).map(|entry| &*entry.label).collect();
        if broken.is_empty() {
            return Ok(());
        }
        let count = counted(broken.len(), "broken entry was", "broken entries were");
        Err(Failure::new(format!("{count} left out: {}", broken.join(", "))))
    }
}
