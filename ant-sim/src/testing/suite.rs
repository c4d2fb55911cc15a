//! Lists the tests of a program, and runs them.

use ant_core::{Analysis, Diagnostic, Loaded, Options, Report, Source, Sources, Span, analyse};

use super::colonies::{Colonies, ProgramCache};
use super::result::{TestFailure, TestResult, TestVerdict};
use super::simulator::{EndCause, TestSimulator};

/// The tests of one program. Threads can share a suite. The [module's documentation](super) has an example.
#[derive(Debug)]
pub struct TestSuite {
    analysis: Analysis,
    options: Options,
    tests: Vec<Test>,
    /// The whole program, which most tests play and which may take long to compile.
    program: ProgramCache,
}

/// One `test` block of a [`TestSuite`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The title, which no other test of the suite has.
    pub title: String,
    /// The span of the whole block, in the [sources](TestSuite::sources) of the suite.
    pub span: Span,
    /// The span of the title, with its quotes.
    pub title_span: Span,
    sets_params: bool,
}

impl TestSuite {
    /// Finds the tests of a program or a module. Those of the files that it includes with `use "..."` count too, but
    /// those of the modules that it imports do not.
    ///
    /// For a brain, pass the source and the options of its [program](ant_core::Brain::program).
    ///
    /// # Errors
    ///
    /// Returns the errors that [`analyse`] finds. An error on a path of an ant is found later, and fails each test
    /// that plays the code.
    pub fn new(source: Source, options: &Options) -> Result<TestSuite, Report> {
        let analysis = analyse(source, options);
        if analysis.has_errors() {
            let errors = analysis.diagnostics().iter().filter(|found| Diagnostic::is_error(found));
            return Err(Report::new(analysis.sources().clone(), errors.cloned().collect()));
        }
        let tests = analysis.test_blocks().map(|(span, block)| Test {
            title: block.title.clone(),
            span,
            title_span: block.title_span,
            sets_params: !block.params.is_empty(),
        });
        Ok(TestSuite {
            tests: tests.collect(),
            analysis,
            options: options.clone(),
            program: ProgramCache::default(),
        })
    }

    /// Returns the tests: first those of the main file, and within a file in the order of the text.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// Returns the files that the spans of the tests and of their failures point into.
    pub fn sources(&self) -> &Sources {
        self.analysis.sources()
    }

    /// Runs a test. [`Options::cancel`] stops it, and the test then fails.
    ///
    /// # Panics
    ///
    /// Panics if `test` is not one of this suite's [`tests`](Self::tests).
    pub fn run(&self, test: &Test) -> TestResult {
        // A test that sets `param`s plays another program than the other tests do.
        let own_cache = ProgramCache::default();
        let cache = if test.sets_params { &own_cache } else { &self.program };
        self.run_with(test, Colonies::new(cache, None)).0
    }

    /// Runs a test with `colony` in place of the suite's own program. The colony may be a program or a table.
    ///
    /// A test is [skipped](TestVerdict::Skipped) if it says nothing about the colony: if it sets `param`s, plays no
    /// game, or plays a game in which both colours run routines of the suite.
    ///
    /// # Panics
    ///
    /// Panics if `test` is not one of this suite's [`tests`](Self::tests).
    pub fn run_on(&self, test: &Test, colony: &Loaded) -> TestResult {
        let skipped =
            |reason| TestResult { test: test.clone(), verdict: TestVerdict::Skipped(reason), game: None };
        if test.sets_params {
            return skipped("it sets `param`s of its own program");
        }
        match self.run_with(test, Colonies::new(&ProgramCache::default(), Some(colony))) {
            (_, Some(reason)) => skipped(reason),
            (result, None) => result,
        }
    }

    /// Runs a test. Also returns the reason why the result says nothing about the program, if that is so.
    fn run_with(&self, test: &Test, colonies: Colonies) -> (TestResult, Option<&'static str>) {
        let mut simulator = TestSimulator::new(colonies, &self.options.cancel);
        let outcome = ant_core::testing::run(&self.analysis, &self.options, test.span, &mut simulator);
        let irrelevance = match simulator.cause {
            Some(EndCause::NoProgram) => Some("it starts at a routine of its own program"),
            _ if simulator.games == 0 => Some("it plays no game"),
            _ => None,
        };
        let verdict = match outcome {
            Ok(()) => TestVerdict::Passed,
            Err(report) => TestVerdict::Failed(Box::new(TestFailure::new(report, &simulator))),
        };
        (TestResult { test: test.clone(), verdict, game: simulator.last_game() }, irrelevance)
    }
}
