//! Builds the data that the page loads once for each match: its world, colonies, charts and deaths.

use ant_core::Diagnostic;
use ant_sim::{Colour, Position};

use crate::charts;
use crate::playthrough::Playthrough;
use crate::wire::{Colony, Death, Match, SourceFile, Warning, World};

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
    let files = (0..).zip(&side.texts).map(|(file, text)| SourceFile {
        name: listing.sources()[file].name().to_owned(),
        text: text.clone(),
        library: !listing.is_own(file),
        stops: played.debugger.stops(colour, file).collect(),
    });
    let warning = |(warning, text): (&Diagnostic, &String)| Warning {
        message: warning.message.clone(),
        text: text.clone(),
        place: played.line_span(colour, warning.span),
    };
    Colony {
        name: side.name.clone(),
        label: side.label.clone(),
        states: side.loaded.brain.states().len(),
        table: listing.is_table(),
        files: files.collect(),
        warnings: side.loaded.warnings.diagnostics.iter().zip(&side.warnings).map(warning).collect(),
    }
}
