//! The command that runs tests, and the lenses and code actions that offer it.

use ant_core::wording::counted;
use ant_ide::{TestItem, TestJob};
use gen_lsp_types::{self as lsp, Uri};
use lsp_server::ErrorCode;
use serde_json::json;

use crate::convert;
use crate::documents::uri_in;
use crate::requests::RequestError;
use crate::session::Session;

/// The name of the command. Its arguments are a document's URI and, to run only one test, that test's title.
pub const RUN_TESTS: &str = "antsc.runTests";

fn tests_of(session: &Session, uri: &Uri) -> Vec<TestItem> {
    ant_ide::tests(&session.workspace, &session.documents.path(uri))
}

fn command(title: String, uri: &Uri, test: Option<&TestItem>) -> lsp::Command {
    let arguments = [json!(uri)].into_iter().chain(test.map(|test| json!(test.title)));
    lsp::Command {
        title,
        command: RUN_TESTS.to_owned(),
        arguments: Some(arguments.collect()),
        ..Default::default()
    }
}

/// Returns the command that runs all of a document's tests, if it has several.
fn run_all(uri: &Uri, tests: &[TestItem]) -> Option<lsp::Command> {
    (tests.len() > 1).then(|| command(format!("Run all {} tests", tests.len()), uri, None))
}

/// Returns a lens on each test, and one more on the first that runs them all.
pub fn lenses(session: &Session, uri: &Uri) -> Vec<lsp::CodeLens> {
    let tests = tests_of(session, uri);
    let lens = |test: &TestItem, command| lsp::CodeLens {
        range: convert::range(test.title_range),
        command: Some(command),
        data: None,
    };
    let mut lenses = Vec::new();
    for test in &tests {
        let title = match test.passed {
            None => "Run test",
            Some(true) => "Passed",
            Some(false) => "Failed",
        };
        lenses.push(lens(test, command(title.to_owned(), uri, Some(test))));
    }
    lenses.extend(run_all(uri, &tests).map(|command| lens(&tests[0], command)));
    lenses
}

/// Returns the actions for a range that touches a test: running that test, and running them all.
pub fn actions(session: &Session, uri: &Uri, range: lsp::Range) -> Vec<lsp::CodeActionResponse> {
    let tests = tests_of(session, uri);
    let Some(test) = tests.iter().find(|test| test.range.touches(convert::from_range(range))) else {
        return vec![];
    };
    let run_one = command(format!("Run the test \"{}\"", test.title), uri, Some(test));
    let action = |command: lsp::Command| {
        lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
            title: command.title.clone(),
            kind: Some(lsp::CodeActionKind::Source),
            command: Some(command),
            ..Default::default()
        })
    };
    [run_one].into_iter().chain(run_all(uri, &tests)).map(action).collect()
}

/// Handles `workspace/executeCommand`. The tests run on another thread, and the result is a line for the user.
pub fn execute(
    session: &mut Session,
    params: lsp::ExecuteCommandParams,
) -> Result<Option<serde_json::Value>, RequestError> {
    let arguments = params.arguments.unwrap_or_default();
    let Some(uri) = arguments.first().and_then(uri_in).filter(|_| params.command == RUN_TESTS) else {
        let message = format!("the only command is `{RUN_TESTS}`, which takes the URI of a document");
        return Err(RequestError::Failed(ErrorCode::InvalidParams, message));
    };
    let mut tests = tests_of(session, &uri);
    if let Some(title) = arguments.get(1) {
        tests.retain(|test| *title == test.title);
    }
    let job = TestJob::new(&session.workspace, tests);
    Err(RequestError::Deferred(Box::new(move || {
        let (passed, failed) = job.run().map_err(|cause| format!("cannot run the tests: {cause}"))?;
        Ok(json!(format!("{}: {passed} passed, {failed} failed", counted(passed + failed, "test"))))
    })))
}
