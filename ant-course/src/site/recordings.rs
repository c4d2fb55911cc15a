//! Records the matches that can be watched: each entrant's best and worst, and one between the two best entrants.

use std::collections::HashMap;
use std::fmt;

use ant_core::Brain;
use ant_sim::tournament::{Conditions, Encounter, NamedWorld, Standing};
use ant_sim::{Colour, play};
use ant_view::Settings;
use ant_view::recording::record;
use rayon::prelude::*;

use super::notes::ListedMatch;
use super::page_names::{self, FINAL_PAGE, FRONT_PAGE};
use super::pages::{DOCTYPE, Pages};
use crate::entries::Entries;
use crate::names::short_name;
use crate::output_folder::{OutputError, OutputFolder, OutputWarning};
use crate::results::TournamentResults;

/// The most worlds on which the two best entrants play again, to find a typical match.
const SAMPLED_WORLDS: usize = 20;

/// What is needed to play a tournament's matches again and record them.
#[derive(Clone, Copy)]
pub struct RecordingInput<'a> {
    /// The entries that played.
    pub entries: &'a Entries,
    /// The worlds, the seeds and the length of the tournament's matches.
    pub conditions: &'a Conditions,
    /// A function that is called after each recording, from any thread, with the total number of recordings.
    pub on_recorded: &'a (dyn Fn(usize) + Sync),
}

impl fmt::Debug for RecordingInput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordingInput").field("conditions", self.conditions).finish_non_exhaustive()
    }
}

/// Identifies one match of the tournament.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MatchKey {
    /// The indices of red and of black in the standings.
    players: [usize; 2],
    world: String,
    seed: u32,
}

impl MatchKey {
    pub fn new(results: &TournamentResults, standing: &Standing, encounter: &Encounter) -> Self {
        let ListedMatch { red, black, world, seed, .. } = ListedMatch::new(results, standing, encounter);
        MatchKey { players: [results.index_of(red), results.index_of(black)], world: world.to_owned(), seed }
    }
}

/// The file name of each match that was recorded.
#[derive(Default)]
pub struct Recordings(HashMap<MatchKey, String>);

impl Recordings {
    /// Records the matches into `folder`. A match that is too long to record gives only a warning, since that is no
    /// reason to withhold the standings.
    pub fn write(
        folder: &OutputFolder,
        pages: &Pages,
        input: RecordingInput,
        warnings: &mut Vec<OutputWarning>,
    ) -> Result<Self, OutputError> {
        let recorder = Recorder::new(pages, input);
        let mut files = HashMap::new();
        if let Some(key) = recorder.typical_final()? {
            files.insert(key, FINAL_PAGE.to_owned());
        }
        for standing in pages.entrants {
            for (kind, encounters) in [("best", &standing.best), ("worst", &standing.worst)] {
                let Some(encounter) = encounters.first() else { continue };
                let file = page_names::of_recording(kind, pages.file(standing));
                files.entry(MatchKey::new(pages.results, standing, encounter)).or_insert(file);
            }
        }

        let attempts = files.par_iter().map(|(key, file)| {
            let warning = recorder.write(folder, key, file)?;
            (input.on_recorded)(files.len());
            Ok((key.clone(), warning))
        });
        let attempts: Vec<_> = attempts.collect::<Result<_, OutputError>>()?;
        for (key, warning) in attempts {
            if let Some(warning) = warning {
                files.remove(&key);
                warnings.push(warning);
            }
        }
        Ok(Recordings(files))
    }

    pub fn file(&self, key: &MatchKey) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Returns the file of the match between the two best entrants, if it was recorded.
    pub fn final_file(&self) -> Option<&str> {
        self.files().find(|file| *file == FINAL_PAGE)
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(String::as_str)
    }
}

/// Plays matches again.
struct Recorder<'a> {
    entrants: &'a [Standing],
    conditions: &'a Conditions,
    /// The public name and the brain of each entrant and opponent, in the order of the standings.
    colonies: Vec<(&'a str, &'a Brain)>,
}

impl<'a> Recorder<'a> {
    fn new(pages: &'a Pages, input: RecordingInput<'a>) -> Self {
        let brains: HashMap<_, _> =
            input.entries.entrants().map(|entrant| (entrant.name(), entrant.brain())).collect();
        let everyone = pages.results.standings.everyone();
        let colonies = everyone.map(|standing| (pages.name(standing), brains[&*standing.name])).collect();
        Recorder { entrants: pages.entrants, conditions: input.conditions, colonies }
    }

    /// Returns the match in which the best entrant has its median lead over the second, if the two met.
    fn typical_final(&self) -> Result<Option<MatchKey>, OutputError> {
        if !matches!(self.entrants, [first, second, ..] if first.against.contains_key(&second.name)) {
            return Ok(None);
        }
        let named_worlds = self.conditions.named_worlds.par_iter().take(SAMPLED_WORLDS);
        let sample = named_worlds
            .flat_map_iter(|named_world| Colour::ALL.map(|colour| self.play_final(named_world, colour)));
        let mut matches = sample.collect::<Result<Vec<_>, _>>()?;
        matches.sort_by_key(|(lead, _)| *lead);
        Ok(matches.get(matches.len() / 2).map(|(_, key)| key.clone()))
    }

    /// Plays the best entrant, as `colour`, against the second. Returns its lead in food, and the match.
    fn play_final(&self, named_world: &NamedWorld, colour: Colour) -> Result<(i64, MatchKey), OutputError> {
        let players = if colour == Colour::Red { [0, 1] } else { [1, 0] };
        let [red, black] = players.map(|index| self.colonies[index].1);
        let seed = *self.conditions.seeds.start();
        let result = play(&*named_world.world()?, red, black, seed, self.conditions.rounds);
        let red_lead = i64::from(result[Colour::Red].food) - i64::from(result[Colour::Black].food);
        let lead = if colour == Colour::Red { red_lead } else { -red_lead };
        Ok((lead, MatchKey { players, world: named_world.name().to_owned(), seed }))
    }

    /// Writes the recording of one match, or returns a warning if the match is too long.
    fn write(
        &self,
        folder: &OutputFolder,
        key: &MatchKey,
        file: &str,
    ) -> Result<Option<OutputWarning>, OutputError> {
        let named_world =
            self.conditions.named_worlds.iter().find(|named_world| named_world.name() == key.world);
        let settings = Settings {
            world: &*named_world.expect("the standings name the tournament's worlds").world()?,
            world_name: &short_name(&key.world),
            seed: key.seed,
            rounds: self.conditions.rounds,
        };
        match record(key.players.map(|index| self.colonies[index]), settings) {
            Ok(recording) => {
                folder.write_page(file, &ant_view::export::page_of_site(DOCTYPE, &recording, FRONT_PAGE))?;
                Ok(None)
            }
            Err(cause) => Ok(Some(OutputWarning::NotRecorded { file: file.to_owned(), cause })),
        }
    }
}
