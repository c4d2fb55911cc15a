//! All that a tournament has to show, whatever the form.

use std::collections::HashMap;

use ant_sim::tournament::{Standing, Standings};
use serde::Serialize;

use crate::entries::Entries;
use crate::roster::Roster;
use crate::wording::counted;

/// The standings under their display names, and everyone who is not in them.
#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub standings: Standings,
    pub left_out: Vec<LeftOut>,
    /// How many matches the standings lack.
    pub missing: u64,
    /// What a command needs, besides the match, to play one again.
    #[serde(skip)]
    pub replay_flags: String,
    /// The labels that the entrants and the opponents had before the roster's, by their places.
    #[serde(skip)]
    pub folders: Vec<String>,
    /// The roster's names for them, by their places.
    #[serde(skip)]
    display_names: Vec<Option<String>>,
    #[serde(skip)]
    places: HashMap<String, usize>,
}

#[derive(Serialize)]
pub struct LeftOut {
    pub name: String,
    pub label: String,
    pub cause: String,
    #[serde(skip)]
    pub folder: String,
}

impl Outcome {
    /// Results files come with no `entries`, and tell nothing of those that were left out.
    pub fn new(mut standings: Standings, entries: Option<&Entries>, roster: &Roster) -> Self {
        let folders = standings.everyone().map(|standing| standing.label.clone()).collect();
        let display_names =
            standings.everyone().map(|own| roster.public_name(&own.name).map(str::to_owned)).collect();
        for standing in standings.entrants.iter_mut().chain(&mut standings.opponents) {
            standing.label = roster.display_name(&standing.name).unwrap_or(&standing.label).to_owned();
        }
        let broken = entries.iter().flat_map(|entries| &entries.0).filter_map(|entry| {
            Some(LeftOut {
                cause: entry.fate.as_ref().err()?.clone(),
                name: entry.name.clone(),
                label: roster.display_name(&entry.name).unwrap_or(&entry.label).to_owned(),
                folder: entry.label.clone(),
            })
        });
        let cause =
            if entries.is_some() { HANDED_IN_NOTHING } else { "no results: left out, or handed in nothing" };
        let absent = roster.absent.iter().map(|(folder, shown)| LeftOut {
            name: folder.clone(),
            label: shown.clone(),
            cause: cause.to_owned(),
            folder: folder.clone(),
        });
        Outcome {
            left_out: broken.chain(absent).collect(),
            missing: 0,
            replay_flags: String::new(),
            folders,
            display_names,
            places: standings.everyone().map(|standing| standing.name.clone()).zip(0..).collect(),
            standings,
        }
    }

    /// Where the entrant or opponent of this name stands in [`Standings::everyone`].
    pub fn place(&self, name: &str) -> usize {
        self.places[name]
    }

    /// The entrant or opponent of this name.
    pub fn standing(&self, name: &str) -> &Standing {
        let Standings { entrants, opponents, .. } = &self.standings;
        let place = self.place(name);
        entrants.get(place).unwrap_or_else(|| &opponents[place - entrants.len()])
    }

    /// The first other entrant with the same table.
    pub fn twin(&self, standing: &Standing) -> Option<&Standing> {
        Some(self.standing(standing.same_table_as.as_ref()?))
    }

    /// For each place, the label of the hand-in and the roster's name for it.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.folders
            .iter()
            .zip(&self.display_names)
            .map(|(folder, shown)| (folder.as_str(), shown.as_deref()))
    }

    pub fn has_groups(&self) -> bool {
        self.standings.entrants.last().is_some_and(|last| last.group > 1)
    }

    /// Each table of the standings, with what it calls its rows.
    pub fn tables(&self) -> Vec<(String, &[Standing])> {
        let mut tables = Vec::new();
        for group in self.standings.groups() {
            let heading =
                if self.has_groups() { format!("Group {}", group[0].group) } else { "Entrant".to_owned() };
            tables.push((heading, group));
        }
        if !self.standings.opponents.is_empty() {
            tables.push(("Opponent".to_owned(), &self.standings.opponents));
        }
        tables
    }

    /// The columns of a head-to-head grid: everyone that an entrant met.
    pub fn columns(&self) -> Vec<&Standing> {
        let was_met = |other: &&Standing| other.against.keys().any(|name| self.standing(name).rank > 0);
        self.standings.everyone().filter(was_met).collect()
    }

    /// What stands for a row under `#`, and above its column: an entrant's rank, or an opponent's letter.
    pub fn marker(&self, standing: &Standing) -> String {
        if standing.rank == 0 {
            letters(self.place(&standing.name) - self.standings.entrants.len())
        } else if self.has_groups() {
            format!("{}.{}", standing.group, standing.rank)
        } else {
            standing.rank.to_string()
        }
    }

    /// The sentence that every form of incomplete standings starts with.
    pub fn incomplete(&self) -> Option<String> {
        let count = counted(self.missing, "match is", "matches are");
        (self.missing > 0).then(|| format!("These standings are not final: {count} missing."))
    }
}

/// Counts like a spreadsheet's columns: A to Z, and then AA.
fn letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

pub const GROUPS_NOTE: &str = "The groups met different opponents, so each is ranked on its own.";

pub const HANDED_IN_NOTHING: &str = "handed in nothing";
