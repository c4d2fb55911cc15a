//! What the page needs to know of a match as a whole.

use ant_core::{Diagnostic, Report};
use ant_sim::{Colour, Position};

use super::charts;
use super::recording::Recording;
use super::wire::{Colony, Death, Match, SourceFile, Warning, World};
use crate::diagnostics;

pub fn overview(recording: &Recording) -> Match {
    let edition = &recording.edition;
    let world = edition.start.world();
    let deaths = recording.debugger.replay().deaths().iter().map(|death| {
        let Position { x, y } = death.position;
        Death { round: death.round, ant: death.ant, colour: death.colour as u8, x, y }
    });
    Match {
        version: edition.version,
        seed: edition.seed,
        rounds: recording.rounds(),
        planned: edition.planned,
        world: World {
            name: edition.world_name.clone(),
            width: world.width(),
            height: world.height(),
            terrain: world.tiles().iter().map(|tile| tile.symbol()).collect(),
        },
        colonies: Colour::ALL.map(|colour| colony(recording, colour)),
        charts: charts::whole(recording),
        deaths: deaths.collect(),
    }
}

fn colony(recording: &Recording, colour: Colour) -> Colony {
    let (side, listing) = (&recording.edition.sides[colour as usize], recording.debugger.listing(colour));
    let files = (0..).zip(&side.texts).map(|(file, text)| SourceFile {
        name: listing.sources()[file].name().to_owned(),
        text: text.clone(),
        library: !listing.is_own(file),
        stops: recording.debugger.stops(colour, file).collect(),
    });
    let warnings = &side.loaded.warnings;
    let warning = |warning: &Diagnostic| Warning {
        message: warning.message.clone(),
        text: diagnostics::plain(&Report::new(warnings.sources.clone(), vec![warning.clone()])),
        place: recording.place(colour, warning.span),
    };
    Colony {
        name: side.name.clone(),
        label: side.label.clone(),
        states: side.loaded.brain.states().len(),
        table: listing.is_table(),
        files: files.collect(),
        warnings: warnings.diagnostics.iter().map(warning).collect(),
    }
}
