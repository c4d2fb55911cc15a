//! One version of the match, played as far as it has got.

use std::ops::ControlFlow;
use std::sync::Arc;

use ant_core::{Loaded, Span};
use ant_sim::debug::{Debugger, Listing, Replay, Survey};
use ant_sim::{Colour, Game, MATCH_ROUNDS};

use super::wire::Place;
use crate::brains::Colony;
use crate::match_args::Match;
use crate::rust_file;

/// The ants of a contest match, which is played in a moment.
const CONTEST_ANTS: usize = 182;

/// A long match is played in stages, each from the start and this many times as far. That adds a third to the
/// work, and leaves each stage's checkpoints evenly spaced.
const GROWTH: u32 = 4;

/// What the files said when they were read.
pub struct Edition {
    pub version: u64,
    pub sides: [Side; 2],
    pub world_name: String,
    pub seed: u32,
    pub planned: u32,
    pub start: Game,
}

pub struct Side {
    pub name: String,
    pub label: String,
    pub loaded: Arc<Loaded>,
    /// The text to show for each of its files.
    pub texts: Vec<String>,
}

pub struct Recording {
    pub edition: Arc<Edition>,
    pub debugger: Debugger,
    pub survey: Survey,
}

impl Edition {
    pub fn new(Match { red, black, world, world_name, seed, rounds, .. }: Match, version: u64) -> Self {
        let start = Game::new(&world, Listing(&red.loaded).brain(), Listing(&black.loaded).brain(), seed);
        let sides = [red, black].map(|Colony { name, label, loaded, .. }| Side {
            name: name.to_string(),
            label,
            texts: Listing(&loaded).sources().files().iter().map(rust_file::whole_text).collect(),
            loaded: Arc::new(loaded),
        });
        Edition { version, sides, world_name, seed, planned: rounds, start }
    }

    pub fn listings(&self) -> [Listing<'_>; 2] {
        self.sides.each_ref().map(|side| Listing(&side.loaded))
    }

    /// How many rounds can be played while the user waits.
    pub fn quick_rounds(&self) -> u32 {
        let share = CONTEST_ANTS as f64 / self.start.ants().len().max(CONTEST_ANTS) as f64;
        (f64::from(MATCH_ROUNDS) * share).ceil() as u32
    }
}

impl Recording {
    /// The first stage.
    pub fn new(edition: Edition) -> Self {
        let rounds = edition.quick_rounds();
        let played = Recording::play(Arc::new(edition), rounds, |_| ControlFlow::Continue(()));
        played.continue_value().expect("nothing stops it")
    }

    /// The next stage. `progress` is given a percentage, and may give up.
    pub fn longer(&self, progress: impl FnMut(u8) -> ControlFlow<()>) -> ControlFlow<(), Self> {
        Recording::play(self.edition.clone(), self.rounds().saturating_mul(GROWTH), progress)
    }

    pub fn rounds(&self) -> u32 {
        self.debugger.replay().rounds()
    }

    pub fn is_complete(&self) -> bool {
        self.rounds() == self.edition.planned
    }

    /// The part of a span that is on its first line.
    pub fn place(&self, colour: Colour, span: Span) -> Place {
        let sources = self.debugger.listing(colour).sources();
        let at = sources.locate(span);
        let length = sources.text(span).chars().take_while(|&character| character != '\n').count();
        Place { file: span.file, line: at.line, start: at.column - 1, end: at.column - 1 + length }
    }

    fn play(
        edition: Arc<Edition>,
        rounds: u32,
        mut progress: impl FnMut(u8) -> ControlFlow<()>,
    ) -> ControlFlow<(), Self> {
        let rounds = rounds.min(edition.planned);
        let mut survey = Survey::new(&edition.start, edition.listings());
        let replay =
            Replay::record_observed(edition.start.clone(), rounds, &mut survey.observer(), |round| {
                progress((100 * u64::from(round) / u64::from(rounds)) as u8)
            })?;
        let [red, black] = edition.sides.each_ref().map(|side| side.loaded.clone());
        ControlFlow::Continue(Recording {
            debugger: Debugger::from_replay(replay, red, black),
            survey,
            edition,
        })
    }
}
