//! The code that runs in the playground's web workers, as WebAssembly. Each worker has one [`RequestHandler`],
//! which takes requests and returns responses, both as JSON.
//!
//! | Module | Job |
//! |---|---|
//! | `protocol` | The requests and responses, from which the page's TypeScript types are generated |
//! | `files` | Reads the files that the user opens, compiles colonies and writes tables |
//! | `problems` | Converts the compiler's reports to the editor's problems |
//! | `editor` | Answers the editor's queries with `ant_ide` |
//! | `testing`, `equiv` | Run a colony's tests, and compare two colonies, with `ant_sim` |
//! | `match_runner` | Plays one match, and answers the viewer's requests with `ant_view` |
//! | `exports` | The function that the worker's script calls, through `wasm-bindgen` |

#![warn(missing_debug_implementations)]

mod editor;
mod equiv;
#[cfg(target_family = "wasm")]
mod exports;
mod files;
mod match_runner;
mod problems;
mod protocol;
mod testing;

use serde::Serialize;

use crate::editor::Editor;
use crate::match_runner::MatchRunner;
use crate::protocol::Request;

/// A result whose error is a message that the page shows to the user.
type Result<T> = std::result::Result<T, String>;

/// Handles the requests of one worker, and holds the state that lasts from one request to the next.
#[derive(Debug, Default)]
pub struct RequestHandler {
    editor: Editor,
    runner: MatchRunner,
}

impl RequestHandler {
    /// Handles a request in JSON. Returns `{"ok": ...}`, or `{"error": "..."}` if the request is malformed or fails.
    pub fn handle(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|cause| cause.to_string());
        match request.and_then(|request| self.dispatch(request)) {
            Ok(response) => format!(r#"{{"ok":{response}}}"#),
            Err(message) => format!(r#"{{"error":{}}}"#, to_json(message)),
        }
    }

    /// Returns the response as JSON text, which is the form in which `ant_view` gives its responses.
    fn dispatch(&mut self, request: Request) -> Result<String> {
        let RequestHandler { editor, runner } = self;
        Ok(match request {
            Request::Read(upload) => to_json(files::read(upload)?),
            Request::Table(request) => to_json(files::write_table(request)?),
            Request::Test(colony) => to_json(testing::run(&colony)?),
            Request::Equiv(colonies) => to_json(equiv::compare(&colonies)?),
            Request::Check(request) => to_json(editor.check(request)),
            Request::Hover(request) => to_json(editor.hover(request)),
            Request::Complete(request) => to_json(editor.completions(request)),
            Request::Define(request) => to_json(editor.definition(request)),
            Request::Format(request) => to_json(editor.format(request)?),
            Request::Load(setup) => to_json(runner.load(*setup)?),
            Request::Score(()) => to_json(runner.score()?),
            Request::Record(version) => to_json(runner.record(version)?),
            Request::View(request) => runner.answer_viewer(request)?,
        })
    }
}

fn to_json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("a response is plain data")
}
