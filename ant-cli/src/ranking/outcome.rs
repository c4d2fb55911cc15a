//! All that a tournament has to show, whatever the form.

use std::collections::HashMap;

use ant_sim::tournament::{Standing, Standings};
use serde::Serialize;

use crate::entries::Entries;
use crate::roster::Roster;

/// The standings under their display names, and everyone who is not in them.
#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub standings: Standings,
    pub left_out: Vec<LeftOut>,
    /// How many matches the standings lack.
    #[serde(skip)]
    pub missing: u64,
    /// What a command needs, besides the match, to play one again.
    #[serde(skip)]
    pub replay_flags: String,
    /// The labels that the entrants had before the roster's, in their order.
    #[serde(skip)]
    pub folders: Vec<String>,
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
        let folders = standings.entrants.iter().map(|standing| standing.label.clone()).collect();
        for standing in &mut standings.entrants {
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
            places: standings.entrants.iter().map(|standing| standing.name.clone()).zip(0..).collect(),
            standings,
        }
    }

    /// Where the entrant of this name stands in the list.
    pub fn place(&self, name: &str) -> usize {
        self.places[name]
    }

    /// The first other entrant with the same table.
    pub fn twin(&self, standing: &Standing) -> Option<&Standing> {
        Some(&self.standings.entrants[self.place(standing.same_table_as.as_ref()?)])
    }
}

pub const HANDED_IN_NOTHING: &str = "handed in nothing";
