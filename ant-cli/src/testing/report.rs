//! Prints the results of tests, as text or as JSON.

use ant_core::wording::counted;
use ant_sim::testing::{TestFailure, TestResult, TestVerdict};
use ant_sim::text::printable;
use serde_json::{Value, json};

use super::Suite;
use crate::diagnostics::{self, location, printable_lines};

/// The result of one test.
pub struct Ran<'a> {
    pub suite: &'a Suite,
    pub result: TestResult,
    /// The command that opens the test in the debugger, if it played a game.
    pub view_command: Option<String>,
}

/// How many tests have each verdict.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Totals {
    pub fn of(tests: &[Ran]) -> Totals {
        let mut totals = Totals::default();
        for test in tests {
            match test.result.verdict {
                TestVerdict::Passed => totals.passed += 1,
                TestVerdict::Failed(_) => totals.failed += 1,
                TestVerdict::Skipped(_) => totals.skipped += 1,
            }
        }
        totals
    }
}

/// Returns a line for each test, then each failure in full, and then the totals.
pub fn text(tests: &[Ran]) -> String {
    let mut text = String::new();
    for Ran { suite, result, .. } in tests {
        let place = suite.suite.sources().locate(result.test.span);
        let (verdict, remark) = match result.verdict {
            TestVerdict::Passed => ("ok", String::new()),
            TestVerdict::Failed(_) => ("FAILED", String::new()),
            TestVerdict::Skipped(reason) => ("skipped", format!(" ({reason})")),
        };
        text +=
            &printable(&format!("{verdict:<8}{}:{}  {}{remark}", place.file, place.line, result.test.title));
        text.push('\n');
    }
    for Ran { result, view_command, .. } in tests {
        let Some(failure) = result.failure() else { continue };
        text += &format!("\n== {} ==\n{}\n", result.test.title, diagnostics::plain(&failure.report));
        let details = failure.details();
        if !details.is_empty() {
            text += &format!("\n{}\n", printable_lines(&details));
        }
        if let Some(command) = view_command {
            text += &format!("\nTo open it in the debugger: {}\n", printable(command));
        }
    }
    let Totals { passed, failed, skipped } = Totals::of(tests);
    let skipped = if skipped == 0 { String::new() } else { format!(", {skipped} skipped") };
    text + &format!("\n{}: {passed} passed, {failed} failed{skipped}\n", counted(tests.len(), "test"))
}

pub fn json(tests: &[Ran]) -> Value {
    let Totals { passed, failed, skipped } = Totals::of(tests);
    let tests: Value = tests.iter().map(test_json).collect();
    json!({ "passed": passed, "failed": failed, "skipped": skipped, "tests": tests })
}

fn test_json(Ran { suite, result, view_command }: &Ran) -> Value {
    let place = suite.suite.sources().locate(result.test.span);
    let reason = if let TestVerdict::Skipped(reason) = result.verdict { Some(reason) } else { None };
    json!({
        "title": result.test.title,
        "file": place.file,
        "line": place.line,
        "verdict": result.verdict.to_string(),
        "reason": reason,
        "failure": result.failure().map(failure_json),
        "view": view_command,
    })
}

fn failure_json(failure: &TestFailure) -> Value {
    json!({
        "message": failure.message,
        "span": location(failure.span, &failure.report.sources),
        "notes": failure.report.diagnostics[0].notes,
        "round": failure.round,
        "expected": failure.expected,
        "actual": failure.actual,
        "ants": failure.ants,
    })
}
