//! Runs a teacher's tests on every entry, for a grid of teams and tests.
//!
//! ```
//! use ant_core::{Options, Source};
//! use ant_course::entries::{EntryPath, Submissions};
//! use ant_course::test_grid::TestGrid;
//! use ant_sim::testing::TestSuite;
//!
//! # let folder = tempfile::tempdir()?;
//! # let hand_ins = folder.path();
//! std::fs::write(hand_ins.join("walkers.ant"), "Move 0 0")?;
//! std::fs::write(hand_ins.join("spinners.ant"), "Turn Left 0")?;
//! let entries = Submissions::find(&[EntryPath::new(hand_ins)], &Default::default())?.compile(&Options::default());
//!
//! let text = r#"test "it walks" { world "r0 ."; expect ". r0" within 20 }"#;
//! let suite = TestSuite::new(Source::new("tests.ant", text), &Options::default())?;
//! let grid = TestGrid::run(&[(&suite, &suite.tests()[0])], &entries);
//! assert_eq!(grid.teams.iter().map(|team| team.passed).collect::<Vec<_>>(), [0, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use ant_sim::testing::{Test, TestSuite, TestVerdict};
use ant_sim::text::{align, row};
use rayon::prelude::*;
use serde::Serialize;

use crate::entries::{Entries, Entry, Verdict};

/// The result of each test on each entry. It displays as a table, followed by the titles of the tests.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestGrid {
    /// The tests, in the order of the columns.
    pub tests: Vec<GridTest>,
    /// A row for each entry.
    pub teams: Vec<GridTeam>,
}

/// One column of a [`TestGrid`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridTest {
    /// The title of the test.
    pub title: String,
    /// The name of the test's file.
    pub file: String,
    /// The line on which the test starts.
    pub line: usize,
}

/// One row of a [`TestGrid`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridTeam {
    /// The entry's [name](Entry::name).
    pub name: String,
    /// The entry's [label](Entry::label).
    pub label: String,
    /// The reason why the entry could not be tested, if it is broken.
    pub left_out: Option<String>,
    /// How many tests it passed.
    pub passed: usize,
    /// How many tests it failed.
    pub failed: usize,
    /// The result of each test. An entry that is left out has none.
    pub results: Vec<GridCell>,
}

/// The result of one test on one entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum GridCell {
    /// The entry passed.
    Passed,
    /// The entry failed.
    Failed {
        /// The line of the step that failed.
        line: usize,
        /// What was wrong there.
        message: String,
    },
    /// The test does not apply to an entry.
    Skipped {
        /// Why the test does not apply.
        reason: &'static str,
    },
}

impl TestGrid {
    /// Runs each of `tests`, which is a test of the suite beside it, on each entry. It uses all cores, and reads no
    /// file. The entries' own tests are not run.
    pub fn run(tests: &[(&TestSuite, &Test)], entries: &Entries) -> TestGrid {
        let column = |(suite, test): &(&TestSuite, &Test)| {
            let place = suite.sources().locate(test.span);
            GridTest { title: test.title.clone(), file: place.file.to_owned(), line: place.line }
        };
        let teams = entries.all().par_iter().map(|entry| GridTeam::run(tests, entry)).collect();
        TestGrid { tests: tests.iter().map(column).collect(), teams }
    }
}

impl GridTeam {
    fn run(tests: &[(&TestSuite, &Test)], entry: &Entry) -> GridTeam {
        let colony = match &entry.verdict {
            Verdict::Plays { entrant, .. } => {
                entrant.brain().loaded().map_err(|_| "its program does not compile again".to_owned())
            }
            Verdict::LeftOut { cause, .. } => Err(cause.clone()),
        };
        let mut results = Vec::new();
        if let Ok(colony) = &colony {
            for (suite, test) in tests {
                results.push(match suite.run_on(test, colony).verdict {
                    TestVerdict::Passed => GridCell::Passed,
                    TestVerdict::Failed(failure) => GridCell::Failed {
                        line: suite.sources().locate(failure.span).line,
                        message: failure.message,
                    },
                    TestVerdict::Skipped(reason) => GridCell::Skipped { reason },
                });
            }
        }
        GridTeam {
            name: entry.name.clone(),
            label: entry.label.clone(),
            left_out: colony.err(),
            passed: results.iter().filter(|cell| matches!(cell, GridCell::Passed)).count(),
            failed: results.iter().filter(|cell| matches!(cell, GridCell::Failed { .. })).count(),
            results,
        }
    }

    fn row(&self) -> Vec<String> {
        let share = match self.left_out {
            Some(_) => "left out".to_owned(),
            None => format!("{} of {}", self.passed, self.passed + self.failed),
        };
        let cells = self.results.iter().map(|cell| match cell {
            GridCell::Passed => "ok",
            GridCell::Failed { .. } => "FAIL",
            GridCell::Skipped { .. } => "-",
        });
        [self.label.clone(), share].into_iter().chain(cells.map(str::to_owned)).collect()
    }
}

impl fmt::Display for TestGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![row!["Team", "Passed"]];
        rows[0].extend((1..=self.tests.len()).map(|number| number.to_string()));
        rows.extend(self.teams.iter().map(GridTeam::row));
        writeln!(f, "{}", align(&rows, &[0]))?;

        let mut legend = Vec::new();
        for (index, GridTest { title, file, line }) in self.tests.iter().enumerate() {
            let skip = self.teams.iter().find_map(|team| match team.results.get(index)? {
                GridCell::Skipped { reason } => Some(format!("skipped: {reason}")),
                _ => None,
            });
            legend.push(row![index + 1, title, format!("{file}:{line}"), skip.unwrap_or_default()]);
        }
        f.write_str(&align(&legend, &[1, 2, 3]))?;

        let causes = self.teams.iter().filter_map(|team| Some((&team.label, team.left_out.as_ref()?)));
        let causes: Vec<_> = causes.map(|(label, cause)| row![label, format!("left out: {cause}")]).collect();
        if causes.is_empty() { Ok(()) } else { write!(f, "\n{}", align(&causes, &[0, 1])) }
    }
}
