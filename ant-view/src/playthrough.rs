//! Plays a match, and keeps the checkpoints and statistics that the page's requests are answered from.

use std::ops::ControlFlow;
use std::sync::Arc;

use ant_core::Span;
use ant_sim::Colour;
use ant_sim::debug::{Debugger, Survey};

use crate::setup::MatchSetup;
use crate::wire::LineSpan;

/// Each stage of a long match starts again at round 0, and plays this many times as many rounds as the stage before.
/// Starting again adds a third to the work, but keeps each stage's checkpoints evenly spaced.
const STAGE_GROWTH: u32 = 4;

/// A match that has been played, from which [`answer`](crate::answer) serves the page. A long match is played in
/// stages, so that the page can show its start at once.
#[derive(Debug)]
pub struct Playthrough {
    pub(crate) setup: Arc<MatchSetup>,
    pub(crate) debugger: Debugger,
    pub(crate) survey: Survey,
}

impl Playthrough {
    /// Plays the first stage, which is all of a contest match.
    pub fn new(setup: MatchSetup) -> Self {
        let rounds = setup.rounds_without_delay();
        Playthrough::until(setup, rounds)
    }

    /// Plays the whole match at once, however long that takes.
    pub fn whole(setup: MatchSetup) -> Self {
        Playthrough::until(setup, u32::MAX)
    }

    /// Plays the next stage. `progress` is called with a percentage, and can cancel the stage by returning `Break`.
    pub fn longer(&self, progress: impl FnMut(u8) -> ControlFlow<()>) -> ControlFlow<(), Self> {
        Playthrough::play(self.setup.clone(), self.rounds().saturating_mul(STAGE_GROWTH), progress)
    }

    /// Returns the version that was given to [`MatchSetup::new`].
    pub fn version(&self) -> u64 {
        self.setup.version
    }

    /// Returns how many rounds have been played.
    pub fn rounds(&self) -> u32 {
        self.debugger.replay().rounds()
    }

    /// Returns whether all the rounds of the match have been played.
    pub fn is_complete(&self) -> bool {
        self.rounds() == self.setup.total_rounds
    }

    /// Returns the part of a span that is on its first line.
    pub(crate) fn line_span(&self, colour: Colour, span: Span) -> LineSpan {
        let sources = self.debugger.listing(colour).sources();
        let location = sources.locate(span);
        let length = sources.text(span).chars().take_while(|&character| character != '\n').count();
        let start = location.column - 1;
        LineSpan { file: span.file, line: location.line, start, end: start + length }
    }

    fn until(setup: MatchSetup, rounds: u32) -> Self {
        let played = Playthrough::play(Arc::new(setup), rounds, |_| ControlFlow::Continue(()));
        played.continue_value().expect("the progress callback never cancels")
    }

    fn play(
        setup: Arc<MatchSetup>,
        rounds: u32,
        mut progress: impl FnMut(u8) -> ControlFlow<()>,
    ) -> ControlFlow<(), Self> {
        let rounds = rounds.min(setup.total_rounds);
        let mut progress = |round| progress((100 * u64::from(round) / u64::from(rounds)) as u8);
        let (survey, replay) =
            Survey::with_replay(setup.start.clone(), setup.listings(), rounds, &mut progress)?;
        let [red, black] = setup.sides.each_ref().map(|side| side.loaded.clone());
        ControlFlow::Continue(Playthrough {
            debugger: Debugger::from_replay(replay, red, black),
            survey,
            setup,
        })
    }
}
