//! One version of the match, played through, and what the page needs to know of it as a whole.

use std::time::UNIX_EPOCH;

use ant_sim::{Colour, Game, Outcome, Position, Replay};
use serde_json::{Value, json};

use super::breakpoints::Stops;
use crate::brains::Colony;
use crate::match_args::Match;
use crate::rust_file;
use ant_sim::debug::Listing;

pub struct Recording {
    /// The time of recording, so that an open page also notices a new server on the same port.
    pub version: u64,
    pub replay: Replay,
    pub stops: [Stops; 2],
    game: Match,
    texts: [Vec<String>; 2],
}

impl Recording {
    pub fn new(game: Match) -> Self {
        let version = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let listings = [&game.red, &game.black].map(|colony| Listing(&colony.loaded));
        let texts = listings.map(|it| it.sources().files().iter().map(rust_file::whole_text).collect());
        let start = Game::new(&game.world, listings[0].brain(), listings[1].brain(), game.seed);
        Recording {
            version,
            replay: Replay::record(start, game.rounds),
            stops: listings.map(Stops::new),
            texts,
            game,
        }
    }

    pub fn listing(&self, colour: Colour) -> Listing<'_> {
        Listing(&self.colony(colour).loaded)
    }

    fn colony(&self, colour: Colour) -> &Colony {
        [&self.game.red, &self.game.black][colour as usize]
    }

    /// The page's `Match`.
    pub fn overview(&self) -> Value {
        let Match { world, world_name, seed, rounds, .. } = &self.game;
        let terrain: String = world.tiles().iter().map(|tile| tile.symbol()).collect();
        let deaths = self.replay.deaths().iter().map(|it| {
            let Position { x, y } = it.position;
            json!({ "round": it.round, "ant": it.ant, "colour": it.colour as u8, "x": x, "y": y })
        });
        json!({
            "version": self.version,
            "seed": seed,
            "rounds": rounds,
            "world": { "name": world_name, "width": world.width(), "height": world.height(), "terrain": terrain },
            "colonies": Colour::ALL.map(|colour| self.describe(colour)),
            "scores": self.replay.scores().iter().map(|&(round, outcome)| score(round, outcome)).collect::<Value>(),
            "deaths": deaths.collect::<Value>(),
        })
    }

    fn describe(&self, colour: Colour) -> Value {
        let (listing, index) = (self.listing(colour), colour as usize);
        let files = (0..).zip(&self.texts[index]).map(|(file, text)| {
            let (name, stops) = (listing.sources()[file].name(), self.stops[index].lines(file));
            json!({ "name": name, "text": text, "library": !listing.is_own(file), "stops": stops })
        });
        json!({
            "name": self.colony(colour).name.to_string(),
            "states": listing.0.brain.states().len(),
            "table": listing.is_table(),
            "files": files.collect::<Value>(),
        })
    }
}

/// The page's `Score`.
pub fn score(round: u32, Outcome { red, black }: Outcome) -> Value {
    json!({ "round": round, "food": [red.food, black.food], "alive": [red.alive, black.alive] })
}
