//! Runs the `test` blocks in all of a colony's files.

use std::collections::HashSet;
use std::path::PathBuf;

use ant_core::{Outline, Source};
use ant_sim::testing::{Test, TestFailure, TestSuite};

use crate::protocol::{Colony, Problem, TestResults};
use crate::{Result, files, problems};

/// Runs each test of a colony once. Fails if a file that has tests has errors.
pub fn run(colony: &Colony) -> Result<TestResults> {
    let mut results = TestResults { passed: 0, failures: vec![] };
    let mut tested_files = HashSet::new();
    for name in starting_files(colony)? {
        if tested_files.contains(name) {
            continue;
        }
        let (source, options) = files::source_of(&colony.files, name)?;
        let suite = TestSuite::new(source, &options)
            .map_err(|errors| format!("{} has errors:\n{errors}", colony.name))?;
        // A suite also has the tests of the files that it includes, which an earlier suite may have run.
        let file_of = |test: &Test| problems::locate(suite.sources(), test.span).file;
        for test in suite.tests().iter().filter(|test| !tested_files.contains(&file_of(test))) {
            match suite.run(test).failure() {
                Some(failure) => results.failures.push(to_problem(test, failure)),
                None => results.passed += 1,
            }
        }
        tested_files.extend(suite.tests().iter().map(file_of));
    }
    Ok(results)
}

/// Returns the entry file, then the files with tests that no file uses, and then the other files with tests. In this
/// order, the tests of an included file run as part of the program that includes it, whose names they may need.
fn starting_files(colony: &Colony) -> Result<Vec<&String>> {
    let (entry_file, others) = colony.files.split_first().ok_or("the colony has no file")?;
    let mut used = HashSet::new();
    let mut names = vec![];
    for file in others {
        let source = Source::new(&file.name, &file.text).with_path(&file.name, None);
        let outline = Outline::of(&source);
        used.extend(outline.uses);
        if outline.has_tests {
            names.push(&file.name);
        }
    }
    names.sort_by_key(|name| used.contains(&PathBuf::from(name)));
    names.insert(0, &entry_file.name);
    Ok(names)
}

fn to_problem(test: &Test, failure: &TestFailure) -> Problem {
    let report = &failure.report;
    let problem = problems::from_diagnostic(&report.sources, &report.diagnostics[0], failure.span);
    Problem {
        message: format!("the test \"{}\" fails: {}", test.title, problem.message),
        details: Some(failure.details()),
        ..problem
    }
}
