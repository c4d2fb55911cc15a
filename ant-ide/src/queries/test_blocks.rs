//! Lists the `test` blocks of a file, and runs them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard, PoisonError};

use ant_core::syntax::ast::CommandKind;
use ant_core::{Options, Report, Span};
use ant_sim::testing::TestSuite;

use super::diagnostics::{Problem, problem};
use crate::position::Range;
use crate::workspace::units::SourceUnit;
use crate::workspace::{AnalysedProgram, ProgramFile, Workspace};

/// The result of each test that has been run, by its span: nothing if it passed, and otherwise its failure with the
/// file that the failure is in.
pub(crate) type TestOutcomes = std::collections::BTreeMap<Span, Option<(PathBuf, Problem)>>;

/// One test of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestItem {
    /// The title.
    pub title: String,
    /// The range of the whole block.
    pub range: Range,
    /// The range of the title, with its quotes.
    pub title_range: Range,
    /// Whether the test passed. `None` if it has not been run since its program last changed.
    pub passed: Option<bool>,
    unit: SourceUnit,
    program: Arc<AnalysedProgram>,
    span: Span,
}

/// Returns the tests of a file, or of the macros of a Rust file, in order.
pub fn tests(workspace: &Workspace, path: &Path) -> Vec<TestItem> {
    let mut items = Vec::new();
    for unit in workspace.units(path) {
        let Some(ProgramFile { program, id }) = workspace.in_root_programs(&unit).into_iter().next() else {
            continue;
        };
        for command in &program.analysis.syntax(id).block.commands {
            let CommandKind::Test(test) = &command.kind else { continue };
            items.push(TestItem {
                title: test.title.clone(),
                range: program.locate(command.span).range,
                title_range: program.locate(test.title_span).range,
                passed: program.test_outcomes().get(&command.span).map(Option::is_none),
                unit: unit.clone(),
                program: Arc::clone(&program),
                span: command.span,
            });
        }
    }
    items.retain(|item| !item.title.is_empty());
    items
}

/// Some tests that are ready to run. Running them takes long, and any thread may do it.
#[derive(Debug)]
pub struct TestJob(Vec<(TestItem, Arc<AnalysedProgram>)>);

impl TestJob {
    /// Prepares to run `items`.
    pub fn new(workspace: &Workspace, items: Vec<TestItem>) -> TestJob {
        let with_own_program = |item: TestItem| {
            // The tests of an imported module run with that module as the root.
            let is_own = item.program.analysis.test_blocks().any(|(span, _)| span == item.span);
            let program = if is_own { Arc::clone(&item.program) } else { workspace.program(&item.unit)? };
            Some((item, program))
        };
        TestJob(items.into_iter().filter_map(with_own_program).collect())
    }

    /// Runs the tests, and returns how many passed and how many failed. From then on the failures are among the
    /// [`diagnostics`](crate::diagnostics), until a file of the program changes.
    ///
    /// # Errors
    ///
    /// Returns the reason if a program has errors, or changes while its tests run.
    pub fn run(self) -> Result<(usize, usize), String> {
        let mut failed = 0;
        for same_program in self.0.chunk_by(|(_, first), (_, second)| Arc::ptr_eq(first, second)) {
            let (first, program) = &same_program[0];
            let suite = suite_of(program, &first.program).map_err(|_| "the program has errors")?;
            for (item, _) in same_program {
                let test =
                    suite.tests().iter().find(|test| test.title == item.title).ok_or("the test has gone")?;
                let result = suite.run(test);
                if item.program.is_outdated() {
                    return Err("the program changed while its tests ran".to_owned());
                }
                let outcome = result.failure().map(|failure| {
                    let mut found =
                        problem(&failure.report.diagnostics[0], failure.span, |span| program.locate(span));
                    found.message =
                        format!("{}\nin the test \"{}\"\n{}", found.message, item.title, failure.details());
                    found.message.truncate(found.message.trim_end().len());
                    (program.locate(failure.span).path, found)
                });
                failed += usize::from(outcome.is_some());
                item.program.test_outcomes().insert(item.span, outcome);
            }
        }
        Ok((self.0.len() - failed, failed))
    }
}

/// Returns the tests of `program`, which stop when `shown` becomes outdated.
fn suite_of(program: &AnalysedProgram, shown: &AnalysedProgram) -> Result<TestSuite, Report> {
    let sources = program.analysis.sources();
    let options = Options {
        loader: Some(sources.snapshot()),
        prefer_macro_limit: true,
        cancel: shown.cancel.clone(),
        ..Options::default()
    };
    TestSuite::new(sources[0].clone(), &options)
}

impl AnalysedProgram {
    pub(crate) fn test_outcomes(&self) -> MutexGuard<'_, TestOutcomes> {
        self.test_outcomes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
