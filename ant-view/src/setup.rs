//! The inputs of a match: its colonies and its settings.

use std::sync::Arc;

use ant_core::{Diagnostic, Loaded, Report, Source};
use ant_sim::debug::Listing;
use ant_sim::{Game, MATCH_ROUNDS, World};

/// The number of ants in a contest match, which has two anthills of 91 cells with an ant on each cell. A match of that
/// size plays without a noticeable wait.
const CONTEST_ANTS: usize = 2 * 91;

/// The settings of a match, which are all its inputs except the colonies.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// The world that the match is played in.
    pub world: &'a World,
    /// The name to show for the world.
    pub world_name: &'a str,
    /// The seed of the random number generator.
    pub seed: u32,
    /// The number of rounds to play.
    pub rounds: u32,
}

/// One colony of a match, with the names, sources and warnings that the viewer's web page shows for it.
///
/// This is a side as in a sport, red or black. It has nothing to do with the side to which an ant turns.
#[derive(Clone, Debug)]
pub struct Side {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) loaded: Arc<Loaded>,
    /// The text to show for each of the colony's files.
    pub(crate) texts: Vec<String>,
    /// The rendered text of each of the colony's warnings.
    pub(crate) warnings: Vec<String>,
}

impl Side {
    /// Creates a side. `label` is a short form of `name`, and `render` turns a report of one warning into text.
    pub fn new(name: &str, label: &str, loaded: Arc<Loaded>, render: impl Fn(&Report) -> String) -> Self {
        let Report { sources, diagnostics, .. } = &loaded.warnings;
        let render_one = |warning: &Diagnostic| render(&Report::new(sources.clone(), vec![warning.clone()]));
        let warnings = diagnostics.iter().map(render_one).collect();
        let side = Side { name: name.to_owned(), label: label.to_owned(), loaded, texts: vec![], warnings };
        side.showing(|source| source.text().to_owned())
    }

    /// Returns this side with another text to display for each file, so that a macro can be shown inside its whole Rust
    /// file. The new text must keep the colony's code on the same lines.
    pub fn showing(self, text: impl Fn(&Source) -> String) -> Self {
        Side { texts: Listing(&self.loaded).sources().files().iter().map(text).collect(), ..self }
    }
}

/// One version of a match, ready to be played. Each reload of the match's files makes a new setup.
#[derive(Debug)]
pub struct MatchSetup {
    pub(crate) version: u64,
    pub(crate) sides: [Side; 2],
    pub(crate) world_name: String,
    pub(crate) seed: u32,
    /// The number of rounds in the complete match.
    pub(crate) total_rounds: u32,
    /// The game at round 0.
    pub(crate) start: Game,
}

impl MatchSetup {
    /// Sets up a match between red and black, in that order. The viewer reloads it when `version` changes.
    pub fn new(sides: [Side; 2], settings: Settings, version: u64) -> Self {
        let Settings { world, world_name, seed, rounds } = settings;
        let [red, black] = sides.each_ref().map(|side| Listing(&side.loaded).brain());
        let start = Game::new(world, red, black, seed);
        MatchSetup { version, sides, world_name: world_name.to_owned(), seed, total_rounds: rounds, start }
    }

    /// Returns this setup with another game at round 0, such as that of a test. Each colour of `start` must play the
    /// brain of its side's [`Listing`].
    pub fn starting_as(self, start: Game) -> Self {
        MatchSetup { start, ..self }
    }

    /// Returns the debugger's view of each colony: its brain, its sources, and the source of each state.
    pub(crate) fn listings(&self) -> [Listing<'_>; 2] {
        self.sides.each_ref().map(|side| Listing(&side.loaded))
    }

    /// Returns how many rounds can be played without a noticeable wait, which is fewer when there are more ants.
    pub(crate) fn rounds_without_delay(&self) -> u32 {
        let share = CONTEST_ANTS as f64 / self.start.ants().len().max(CONTEST_ANTS) as f64;
        (f64::from(MATCH_ROUNDS) * share).ceil() as u32
    }
}
