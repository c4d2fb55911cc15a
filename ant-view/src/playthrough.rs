//! One version of the match, played as far as it has got.

use std::ops::ControlFlow;
use std::sync::Arc;

use ant_core::Span;
use ant_sim::Colour;
use ant_sim::debug::{Debugger, Survey};

use crate::edition::Edition;
use crate::wire::Place;

/// A long match is played in stages, each from the start and this many times as far. That adds a third to the
/// work, and leaves each stage's checkpoints evenly spaced.
const GROWTH: u32 = 4;

/// A match that the page can [ask](crate::answer) about. A long one is played in stages.
#[derive(Debug)]
pub struct Playthrough {
    pub(crate) edition: Arc<Edition>,
    pub(crate) debugger: Debugger,
    pub(crate) survey: Survey,
}

impl Playthrough {
    /// Plays the first stage, which is all of a contest match.
    pub fn new(edition: Edition) -> Self {
        let rounds = edition.quick_rounds();
        Playthrough::until(edition, rounds)
    }

    /// Plays it all at once, however long that takes.
    pub fn whole(edition: Edition) -> Self {
        Playthrough::until(edition, u32::MAX)
    }

    /// The next stage. `progress` is given a percentage, and may give up.
    pub fn longer(&self, progress: impl FnMut(u8) -> ControlFlow<()>) -> ControlFlow<(), Self> {
        Playthrough::play(self.edition.clone(), self.rounds().saturating_mul(GROWTH), progress)
    }

    /// That of its edition.
    pub fn version(&self) -> u64 {
        self.edition.version
    }

    /// How many rounds have been played.
    pub fn rounds(&self) -> u32 {
        self.debugger.replay().rounds()
    }

    /// Whether no stage is left.
    pub fn is_complete(&self) -> bool {
        self.rounds() == self.edition.planned
    }

    /// The part of a span that is on its first line.
    pub(crate) fn place(&self, colour: Colour, span: Span) -> Place {
        let sources = self.debugger.listing(colour).sources();
        let at = sources.locate(span);
        let length = sources.text(span).chars().take_while(|&character| character != '\n').count();
        Place { file: span.file, line: at.line, start: at.column - 1, end: at.column - 1 + length }
    }

    fn until(edition: Edition, rounds: u32) -> Self {
        let played = Playthrough::play(Arc::new(edition), rounds, |_| ControlFlow::Continue(()));
        played.continue_value().expect("nothing stops it")
    }

    fn play(
        edition: Arc<Edition>,
        rounds: u32,
        mut progress: impl FnMut(u8) -> ControlFlow<()>,
    ) -> ControlFlow<(), Self> {
        let rounds = rounds.min(edition.planned);
        let mut progress = |round| progress((100 * u64::from(round) / u64::from(rounds)) as u8);
        let (survey, replay) =
            Survey::with_replay(edition.start.clone(), edition.listings(), rounds, &mut progress)?;
        let [red, black] = edition.sides.each_ref().map(|side| side.loaded.clone());
        ControlFlow::Continue(Playthrough {
            debugger: Debugger::from_replay(replay, red, black),
            survey,
            edition,
        })
    }
}
