//! The matches that can be watched: each entrant's best and worst, and one between the first two.

use std::collections::HashMap;

use ant_core::Brain;
use ant_sim::tournament::{Conditions, Encounter, Standing, Venue};
use ant_sim::{Colour, play};
use ant_view::Settings;
use ant_view::recording::record;
use rayon::prelude::*;

use super::layout::{DOCTYPE, Site};
use super::names::PublicNames;
use crate::entries::Entries;
use crate::failure::Result;
use crate::output_folder::OutputFolder;
use crate::{diagnostics, progress};

const FINAL_PAGE: &str = "match-of-the-first-two.html";

/// The most worlds on which the first two play again, to find a typical match.
const SAMPLED_WORLDS: usize = 20;

/// Every file that the recordings of these entrants could have.
pub fn possible_files(names: &PublicNames) -> impl Iterator<Item = String> {
    let own = names.pages().iter().flat_map(|page| [file_name("best", page), file_name("worst", page)]);
    own.chain([FINAL_PAGE.to_owned()])
}

fn file_name(kind: &str, entrant_page: &str) -> String {
    format!("match-{kind}-of-{entrant_page}")
}

/// What it takes to play a tournament's matches again.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub entries: &'a Entries,
    pub conditions: &'a Conditions,
}

/// Which match it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fixture {
    /// The places of red and of black in the standings.
    places: [usize; 2],
    world: String,
    seed: u32,
}

impl Fixture {
    pub fn of(
        site: &Site,
        own: &Standing,
        Encounter { opponent, colour, world, seed, .. }: &Encounter,
    ) -> Self {
        let names = if *colour == Colour::Red { [&own.name, opponent] } else { [opponent, &own.name] };
        Fixture { places: names.map(|name| site.outcome.place(name)), world: world.clone(), seed: *seed }
    }
}

/// The file of each match that was recorded.
#[derive(Default)]
pub struct Recordings(HashMap<Fixture, String>);

impl Recordings {
    pub fn write(folder: &OutputFolder, site: &Site, field: Field) -> Result<Self> {
        let recorder = Recorder::new(site, field);
        let mut wanted = HashMap::new();
        if let Some(fixture) = recorder.typical_of_the_first_two()? {
            wanted.insert(fixture, FINAL_PAGE.to_owned());
        }
        for own in site.entrants {
            for (kind, encounters) in [("best", &own.best), ("worst", &own.worst)] {
                let Some(encounter) = encounters.first() else { continue };
                let file = file_name(kind, site.file(own));
                wanted.entry(Fixture::of(site, own, encounter)).or_insert(file);
            }
        }
        let bar = progress::bar(wanted.len() as u64);
        let written = wanted.into_par_iter().map(|(fixture, file)| {
            let is_written = recorder.write(folder, &fixture, &file)?;
            bar.inc(1);
            Ok(is_written.then_some((fixture, file)))
        });
        written.filter_map(Result::transpose).collect::<Result<_>>().map(Recordings)
    }

    pub fn file(&self, fixture: &Fixture) -> Option<&str> {
        self.0.get(fixture).map(String::as_str)
    }

    pub fn of_the_first_two(&self) -> Option<&str> {
        self.0.values().map(String::as_str).find(|file| *file == FINAL_PAGE)
    }

    pub fn files(&self) -> Vec<String> {
        self.0.values().cloned().collect()
    }
}

/// Plays matches again.
struct Recorder<'a> {
    site: &'a Site<'a>,
    conditions: &'a Conditions,
    /// The public name and the brain of each, in the order of the standings.
    colonies: Vec<(&'a str, &'a Brain)>,
}

impl<'a> Recorder<'a> {
    fn new(site: &'a Site, Field { entries, conditions }: Field<'a>) -> Self {
        let by_name: HashMap<_, _> =
            entries.entrants().map(|entrant| (entrant.name(), entrant.brain())).collect();
        let colonies = site.outcome.standings.everyone().map(|own| (site.name(own), by_name[&*own.name]));
        Recorder { site, conditions, colonies: colonies.collect() }
    }

    /// The match in which the first has its median lead, if the two met.
    fn typical_of_the_first_two(&self) -> Result<Option<Fixture>> {
        if !matches!(self.site.entrants, [first, second, ..] if first.against.contains_key(&second.name)) {
            return Ok(None);
        }
        let Conditions { venues, seeds, rounds } = self.conditions;
        let lead = |(venue, places): (&Venue, [usize; 2])| {
            let [red, black] = places.map(|place| self.colonies[place].1);
            let outcome = play(&*venue.world()?, red, black, *seeds.start(), *rounds);
            let [own, other] = places.map(|colour| i64::from(outcome[Colour::ALL[colour]].food));
            Ok((own - other, Fixture { places, world: venue.name().to_owned(), seed: *seeds.start() }))
        };
        let sample =
            venues.par_iter().take(SAMPLED_WORLDS).flat_map_iter(|venue| [(venue, [0, 1]), (venue, [1, 0])]);
        let mut matches = sample.map(lead).collect::<Result<Vec<_>>>()?;
        matches.sort_by_key(|(lead, _)| *lead);
        Ok(matches.get(matches.len() / 2).map(|(_, fixture)| fixture.clone()))
    }

    /// Whether it could be recorded. One that is too long is no reason to withhold the standings.
    fn write(
        &self,
        folder: &OutputFolder,
        Fixture { places, world, seed }: &Fixture,
        file: &str,
    ) -> Result<bool> {
        let venue = self.conditions.venues.iter().find(|venue| venue.name() == world);
        let settings = Settings {
            world: &*venue.expect("the standings name the tournament's worlds").world()?,
            world_name: &crate::public_name::public_name(world),
            seed: *seed,
            rounds: self.conditions.rounds,
        };
        match record(places.map(|place| self.colonies[place]), settings) {
            Ok(recording) => {
                folder.write_page(file, &ant_view::export::page(DOCTYPE, &recording))?;
                Ok(true)
            }
            Err(cause) => {
                diagnostics::warn(format!("the site has no {file}: {cause}"));
                Ok(false)
            }
        }
    }
}
