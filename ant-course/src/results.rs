//! Joins a tournament's standings with the roster, and with the entries that did not play.

use std::collections::HashMap;

use ant_core::wording::counted_with_verb;
use ant_sim::tournament::{Standing, Standings};
use serde::Serialize;

use crate::entries::{Entries, EntryLabel, Verdict};
use crate::names::PublicNames;
use crate::roster::Roster;

pub(crate) const GROUPS_NOTE: &str = "The groups met different opponents, so each is ranked on its own.";

pub(crate) const HANDED_IN_NOTHING: &str = "handed in nothing";

/// The standings under their display names, and every team that is not in them.
///
/// It serializes as the output of `antsc tournament --json`.
#[derive(Debug, Serialize)]
pub struct TournamentResults {
    #[serde(flatten)]
    pub(crate) standings: Standings,
    pub(crate) left_out: Vec<LeftOut>,
    /// How many of the tournament's matches have no result yet.
    #[serde(rename = "missing")]
    missing_matches: u64,
    /// The name of each hand-in's folder or file, in the order of [`Standings::everyone`]. These were the labels in
    /// the standings until the display names replaced them.
    #[serde(skip)]
    pub(crate) folder_names: Vec<String>,
    /// The names on the public website, in the order of [`Standings::everyone`]. Unlike a display name, a public name
    /// is anonymous where it could identify a student.
    #[serde(skip)]
    pub(crate) public_names: PublicNames,
    #[serde(skip)]
    index_by_name: HashMap<String, usize>,
}

/// A team that did not play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The path of its entry or, if it handed in nothing, the roster's name for its folder.
    pub name: String,
    /// The name that the teacher sees: the roster's, or else the name of its hand-in.
    pub label: String,
    /// Why it did not play, in one line that contains none of the team's source code.
    pub cause: String,
    /// The name of its hand-in's folder or file.
    #[serde(skip)]
    pub folder: String,
}

impl TournamentResults {
    /// Puts the roster's names into the standings, and lists the teams that did not play.
    ///
    /// `entries` is `None` for standings from results files, which do not tell who was left out.
    pub fn new(mut standings: Standings, entries: Option<&Entries>, roster: &Roster) -> Self {
        let folder_names = standings.everyone().map(|standing| standing.label.clone()).collect();
        let public_names = PublicNames::new(standings.everyone().map(EntryLabel::from), roster);
        let index_by_name = standings.everyone().map(|standing| standing.name.clone()).zip(0..).collect();
        for standing in standings.entrants.iter_mut().chain(&mut standings.opponents) {
            if let Some(display_name) = roster.display_name(&standing.name) {
                standing.label = display_name.to_owned();
            }
        }
        TournamentResults {
            standings,
            left_out: left_out(entries, roster),
            missing_matches: 0,
            folder_names,
            public_names,
            index_by_name,
        }
    }

    /// Records how many matches the standings lack, so that every output format can say that they are not final.
    pub fn with_missing_matches(self, missing_matches: u64) -> Self {
        TournamentResults { missing_matches, ..self }
    }

    /// Returns the standings, in which each label is a display name.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Returns the broken entries, and then the teams that handed in nothing.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Returns the position in [`Standings::everyone`], which lists the ranked entrants and then the unranked
    /// opponents, of the colony with this name.
    pub(crate) fn index_of(&self, name: &str) -> usize {
        self.index_by_name[name]
    }

    /// Returns the standing of the entrant or unranked opponent with this name.
    pub(crate) fn standing(&self, name: &str) -> &Standing {
        let Standings { entrants, opponents, .. } = &self.standings;
        let index = self.index_of(name);
        entrants.get(index).unwrap_or_else(|| &opponents[index - entrants.len()])
    }

    /// Returns what the public website calls the entrant or unranked opponent with this name.
    pub(crate) fn public_name(&self, name: &str) -> &str {
        &self.public_names.names[self.index_of(name)]
    }

    /// Returns the columns of a head-to-head grid, which are everyone that a ranked entrant met.
    pub(crate) fn grid_columns(&self) -> Vec<&Standing> {
        let met_an_entrant =
            |standing: &&Standing| standing.against.keys().any(|name| is_ranked(self.standing(name)));
        self.standings.everyone().filter(met_an_entrant).collect()
    }

    /// Returns the sentence that warns of missing matches, if any are missing.
    pub(crate) fn incomplete_notice(&self) -> Option<String> {
        if self.missing_matches == 0 {
            return None;
        }
        Some(format!(
            "These standings are not final: {} missing.",
            counted_with_verb(self.missing_matches, "match")
        ))
    }
}

/// Returns whether a standing is an entrant's. An opponent from `--against` is not ranked, and has the rank 0.
pub(crate) fn is_ranked(standing: &Standing) -> bool {
    standing.rank > 0
}

fn left_out(entries: Option<&Entries>, roster: &Roster) -> Vec<LeftOut> {
    let mut left_out = Vec::new();
    for entry in entries.map(Entries::all).unwrap_or_default() {
        if let Verdict::LeftOut { cause, .. } = &entry.verdict {
            left_out.push(LeftOut {
                name: entry.name.clone(),
                label: roster.display_name(&entry.name).unwrap_or(&entry.label).to_owned(),
                cause: cause.clone(),
                folder: entry.label.clone(),
            });
        }
    }
    let cause =
        if entries.is_some() { HANDED_IN_NOTHING } else { "no results: left out, or handed in nothing" };
    for team in roster.absent() {
        left_out.push(LeftOut {
            name: team.folder.clone(),
            label: team.display_name.clone(),
            cause: cause.to_owned(),
            folder: team.folder.clone(),
        });
    }
    left_out
}
