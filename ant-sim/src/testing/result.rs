//! The result of a test, as data and as text.

use std::fmt;
use std::sync::Arc;

use ant_core::wording::counted;
use ant_core::{Loaded, Report, Span};
use serde::Serialize;

use super::simulator::{EndCause, Playing, TestSimulator};
use super::suite::Test;
use crate::debug::Listing;
use crate::scenario::drawing::write_cells;
use crate::scenario::notation::{self, DrawnWorld};
use crate::scenario::stacks::{self, AntFrame};
use crate::{Ant, AntId, Drawing, Game, Position};

/// The widest world whose drawing has a word for each cell, unless a drawing was expected of it.
const MAX_DETAILED_WIDTH: usize = 40;
/// The most ants that the text of a failure describes.
const SHOWN_ANTS: usize = 12;
/// The most differing cells that a failure lists.
const SHOWN_DIFFERENCES: usize = 8;

/// What [`TestSuite::run`](super::TestSuite::run) found. It displays as a line with the title and the verdict,
/// followed by the failure if there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test that was run.
    pub test: Test,
    /// Whether it passed.
    pub verdict: TestVerdict,
    /// The last game that the test played, if it played any.
    pub game: Option<TestGame>,
}

/// Whether a test passed. It displays as `passed`, `failed` or `skipped`.
#[derive(Clone, Debug)]
pub enum TestVerdict {
    /// Every step succeeded.
    Passed,
    /// A step failed, and the steps after it were not run.
    Failed(Box<TestFailure>),
    /// The test does not apply to the colony that it was [run on](super::TestSuite::run_on), for this reason.
    Skipped(&'static str),
}

/// A game of a test, ready to be played again in a debugger.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestGame {
    /// The game before its first round. Each colour plays the brain of its colony's [`Listing`].
    pub start: Game,
    /// The red colony and the black one.
    pub colonies: [Arc<Loaded>; 2],
    /// The seed of `flip`.
    pub seed: u32,
    /// How many rounds the test played.
    pub rounds: u32,
}

/// Why a test failed, and the state of its game at that moment. It displays as the report, followed by the
/// [details](Self::details).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestFailure {
    /// The span of the step that failed, or of the first error if the code of the ants does not compile.
    pub span: Span,
    /// What is wrong there, in one line.
    pub message: String,
    /// The failure as a diagnostic, with the calls that led to it and the values of the test's variables.
    pub report: Report,
    /// How many rounds of the current game had been played. `None` if there was no game.
    pub round: Option<u32>,
    /// The drawing that was expected, if the step compares drawings.
    pub expected: Option<String>,
    /// The drawing of the game. That of a wide world is [compact](Drawing::compact), unless one was expected.
    pub actual: Option<String>,
    /// Each ant of the game, in the order of their ids.
    pub ants: Vec<AntStatus>,
}

/// One ant at the moment at which a test failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AntStatus {
    /// The ant's number.
    pub id: AntId,
    /// The ant. Its state is one of its colony's [`Listing`].
    #[serde(flatten)]
    pub ant: Ant,
    /// The ant's next instruction, and then each call that the instruction is inside. An ant that is dead, or that
    /// stands still for good, has none.
    pub frames: Vec<AntFrame>,
}

impl TestResult {
    /// Returns the failure, if the test failed.
    pub fn failure(&self) -> Option<&TestFailure> {
        if let TestVerdict::Failed(failure) = &self.verdict { Some(failure) } else { None }
    }
}

impl TestFailure {
    pub(super) fn new(mut report: Report, simulator: &TestSimulator) -> Self {
        let playing = simulator.playing();
        let mut expected = None;
        match (&simulator.cause, playing) {
            (Some(EndCause::Errors(errors)), _) => report = errors.clone(),
            (Some(EndCause::Mismatch(drawing)), Some(Playing { game, .. })) => {
                report.diagnostics[0].notes.extend(differences(game, drawing));
                expected = Some(Expected(drawing).to_string());
            }
            _ => {}
        }
        let actual = playing.map(|Playing { game, .. }| {
            let drawing = Drawing::new(game);
            let is_too_wide = expected.is_none() && game.world().width() > MAX_DETAILED_WIDTH;
            if is_too_wide { drawing.compact().to_string() } else { drawing.without_ants().to_string() }
        });
        TestFailure {
            span: report.diagnostics[0].span,
            message: report.diagnostics[0].message.clone(),
            report,
            round: playing.map(|playing| playing.game.round()),
            expected,
            actual,
            ants: playing.map(ants_of).unwrap_or_default(),
        }
    }

    /// Returns the drawings and the ants as text, for a tool that shows the report in its own way.
    pub fn details(&self) -> String {
        let mut text = String::new();
        if let Some(expected) = &self.expected {
            text += &format!("Expected:\n{expected}");
        }
        if let (Some(round), Some(actual)) = (self.round, &self.actual) {
            text += &format!("Actual, after round {round}:\n{actual}");
        }
        let mut ants: Vec<_> = self.ants.iter().collect();
        if ants.len() > SHOWN_ANTS {
            // The ants that still run code are more likely to explain the failure.
            ants.sort_by_key(|ant| ant.frames.is_empty());
        }
        text.extend(ants.into_iter().take(SHOWN_ANTS).map(AntStatus::to_string));
        if self.ants.len() > SHOWN_ANTS {
            text += &format!("and {}\n", counted(self.ants.len() - SHOWN_ANTS, "more ant"));
        }
        text
    }
}

/// Returns a line for each of the first cells in which a game differs from a drawing.
fn differences(game: &Game, drawing: &DrawnWorld) -> Vec<String> {
    let mut all = notation::differences(game, drawing);
    let mut lines: Vec<_> = all.by_ref().take(SHOWN_DIFFERENCES).map(|cell| format!("at {cell}")).collect();
    let rest = all.count();
    if rest > 0 {
        lines.push(format!("and in {}", counted(rest, "more cell")));
    }
    lines
}

fn ants_of(Playing { game, colonies, .. }: &Playing) -> Vec<AntStatus> {
    let status = |(id, ant): (AntId, Ant)| {
        let listing = Listing(&colonies[ant.colour as usize]);
        let frames = match listing.source_map() {
            _ if !ant.alive => Vec::new(),
            Some(map) => stacks::frames(map, ant.state),
            None => vec![AntFrame::new(listing.sources(), listing.span(ant.state))],
        };
        AntStatus { id, ant, frames }
    };
    game.ants().enumerate().map(status).collect()
}

/// Displays an expected drawing in the layout of a [`Drawing`].
struct Expected<'a>(&'a DrawnWorld);

impl fmt::Display for Expected<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DrawnWorld { width, cells, .. } = self.0;
        let word = |Position { x, y }| cells[y * width + x].map_or("?".to_owned(), |cell| cell.to_string());
        write_cells(f, Position::default(), Position::new(width - 1, self.0.height() - 1), word)
    }
}

impl fmt::Display for TestResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "test \"{}\" {}", self.test.title, self.verdict)?;
        match &self.verdict {
            TestVerdict::Passed => Ok(()),
            TestVerdict::Failed(failure) => write!(f, "\n{failure}"),
            TestVerdict::Skipped(reason) => write!(f, ": {reason}"),
        }
    }
}

impl fmt::Display for TestVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TestVerdict::Passed => "passed",
            TestVerdict::Failed(_) => "failed",
            TestVerdict::Skipped(_) => "skipped",
        })
    }
}

impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.report, self.details())
    }
}

impl fmt::Display for AntStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ant { colour, position, alive, resting, .. } = self.ant;
        write!(f, "ant {}: {colour} at {position}", self.id)?;
        match (alive, resting) {
            (false, _) => return writeln!(f, ", dead"),
            _ if self.frames.is_empty() => return writeln!(f, ", stands still for good"),
            (true, 0) => writeln!(f)?,
            (true, _) => writeln!(f, ", rests {resting}")?,
        }
        self.frames.iter().try_for_each(|frame| writeln!(f, "    {frame}"))
    }
}
