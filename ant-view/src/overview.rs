//! Builds the data that the page loads once for each match: its world, colonies, charts and deaths.

use ant_core::{Diagnostic, FileId, Source};
use ant_sim::debug::Listing;
use ant_sim::{Colour, Position};

use crate::charts;
use crate::playthrough::Playthrough;
use crate::wire::{Colony, Death, Language, Match, SourceFile, Warning, World};

pub fn overview(played: &Playthrough) -> Match {
    let setup = &played.setup;
    Match {
        version: setup.version,
        seed: setup.seed,
        rounds: played.rounds(),
        planned: setup.total_rounds,
        world: world(setup.start.world(), &setup.world_name),
        colonies: Colour::ALL.map(|colour| colony(played, colour)),
        charts: charts::whole(played),
        deaths: deaths(played.debugger.replay().deaths()),
    }
}

pub fn world(world: &ant_sim::World, name: &str) -> World {
    World {
        name: name.to_owned(),
        width: world.width(),
        height: world.height(),
        terrain: world.tiles().iter().map(|tile| tile.symbol()).collect(),
    }
}

pub fn deaths(deaths: &[ant_sim::Death]) -> Vec<Death> {
    let death = |death: &ant_sim::Death| {
        let Position { x, y } = death.position;
        Death { round: death.round, ant: death.ant, colour: death.colour as u8, x, y }
    };
    deaths.iter().map(death).collect()
}

fn colony(played: &Playthrough, colour: Colour) -> Colony {
    let side = &played.setup.sides[colour as usize];
    let listing = played.debugger.listing(colour);
    let files =
        (0..).zip(listing.sources().files()).zip(&side.texts).map(|((file, source), text)| SourceFile {
            name: source.name().to_owned(),
            id: file_id(source),
            text: text.clone(),
            language: language(listing, file),
            macro_bytes: source.is_in_rust().then(|| (source.code_start(), source.text().len())),
            library: !listing.is_own(file),
            stops: played.debugger.stops(colour, file).collect(),
        });
    let mut labels = side.loaded.brain.labels().to_vec();
    labels.dedup_by_key(|(state, _)| *state);
    let warning = |(warning, text): (&Diagnostic, &String)| Warning {
        message: warning.message.clone(),
        text: text.clone(),
        place: played.line_span(colour, warning.span),
    };
    Colony {
        name: side.name.clone(),
        label: side.label.clone(),
        states: side.loaded.brain.states().len(),
        files: files.collect(),
        labels,
        warnings: side.loaded.warnings.diagnostics.iter().zip(&side.warnings).map(warning).collect(),
    }
}

/// Returns a text that identifies a file, whichever path led to it.
pub fn file_id(source: &Source) -> String {
    source.identity().map_or_else(|| source.name().to_owned(), |path| path.display().to_string())
}

pub fn language(listing: Listing, file: FileId) -> Language {
    match file {
        _ if !listing.is_table() => Language::Ant,
        0 => Language::Table,
        _ => Language::Other,
    }
}
