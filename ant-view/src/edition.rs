//! A match that is ready to be played.

use std::sync::Arc;

use ant_core::{Diagnostic, Loaded, Report, Source};
use ant_sim::debug::Listing;
use ant_sim::{Game, MATCH_ROUNDS, World};

/// The ants of a contest match, which is played in a moment.
const CONTEST_ANTS: usize = 182;

/// All of a match but its colonies.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// Where it is played.
    pub world: &'a World,
    /// What the page calls that.
    pub world_name: &'a str,
    /// The seed of its random numbers.
    pub seed: u32,
    /// Its length.
    pub rounds: u32,
}

/// One colony, with the words that the page shows of it.
#[derive(Clone, Debug)]
pub struct Side {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) loaded: Arc<Loaded>,
    /// The text to show for each of its files.
    pub(crate) texts: Vec<String>,
    /// The whole text of each of its warnings.
    pub(crate) warnings: Vec<String>,
}

impl Side {
    /// `label` is a short form of `name`, and `describe` words a report of one warning.
    pub fn new(name: &str, label: &str, loaded: Arc<Loaded>, describe: impl Fn(&Report) -> String) -> Self {
        let Report { sources, diagnostics, .. } = &loaded.warnings;
        let alone = |warning: &Diagnostic| describe(&Report::new(sources.clone(), vec![warning.clone()]));
        let warnings = diagnostics.iter().map(alone).collect();
        let side = Side { name: name.to_owned(), label: label.to_owned(), loaded, texts: vec![], warnings };
        side.showing(|source| source.text().to_owned())
    }

    /// Shows another text for each file, with the same lines: for a macro, the whole Rust file.
    pub fn showing(self, text: impl Fn(&Source) -> String) -> Self {
        Side { texts: Listing(&self.loaded).sources().files().iter().map(text).collect(), ..self }
    }
}

/// What the files of a match said when they were read.
#[derive(Debug)]
pub struct Edition {
    pub(crate) version: u64,
    pub(crate) sides: [Side; 2],
    pub(crate) world_name: String,
    pub(crate) seed: u32,
    pub(crate) planned: u32,
    pub(crate) start: Game,
}

impl Edition {
    /// Red and black. The page loads a match again when its `version` is another.
    pub fn new(sides: [Side; 2], settings: Settings, version: u64) -> Self {
        let Settings { world, world_name, seed, rounds } = settings;
        let [red, black] = sides.each_ref().map(|side| Listing(&side.loaded).brain());
        let start = Game::new(world, red, black, seed);
        Edition { version, sides, world_name: world_name.to_owned(), seed, planned: rounds, start }
    }

    pub(crate) fn listings(&self) -> [Listing<'_>; 2] {
        self.sides.each_ref().map(|side| Listing(&side.loaded))
    }

    /// How many rounds can be played while the user waits.
    pub(crate) fn quick_rounds(&self) -> u32 {
        let share = CONTEST_ANTS as f64 / self.start.ants().len().max(CONTEST_ANTS) as f64;
        (f64::from(MATCH_ROUNDS) * share).ceil() as u32
    }
}
