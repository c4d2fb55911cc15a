//! What runs in the playground's workers: one [`Session`] each, which takes JSON and gives JSON.
//!
//! | Module | Job |
//! |---|---|
//! | `protocol` | The requests and their answers, from which the page's types are generated |
//! | `files` | Reading what the user opens, compiling it and writing tables |
//! | `editor` | The queries of `ant_ide` |
//! | `arena` | One match, with the answers of `ant_view` |
//! | `exports` | The functions that the worker calls |

#![warn(missing_debug_implementations)]

mod arena;
mod editor;
#[cfg(target_family = "wasm")]
mod exports;
mod files;
mod protocol;

use serde::Serialize;

use crate::arena::Arena;
use crate::editor::Editor;
use crate::protocol::Request;

/// The message is for the user.
type Result<T> = std::result::Result<T, String>;

/// What is kept between requests.
#[derive(Debug, Default)]
pub struct Session {
    editor: Editor,
    arena: Arena,
}

impl Session {
    /// Answers a request with `{"ok": ...}`, or with `{"error": "..."}`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|cause| cause.to_string());
        match request.and_then(|request| self.dispatch(request)) {
            Ok(answer) => format!(r#"{{"ok":{answer}}}"#),
            Err(message) => format!(r#"{{"error":{}}}"#, json(message)),
        }
    }

    fn dispatch(&mut self, request: Request) -> Result<String> {
        let Session { editor, arena } = self;
        Ok(match request {
            Request::Read(upload) => json(files::read(upload)?),
            Request::Table(request) => json(files::table(request)?),
            Request::Check(request) => json(editor.check(request)),
            Request::Hover(cursor) => json(editor.hover(cursor)),
            Request::Complete(cursor) => json(editor.complete(cursor)),
            Request::Define(cursor) => json(editor.define(cursor)),
            Request::Format(cursor) => json(editor.format(cursor)?),
            Request::Load(fixture) => json(arena.load(*fixture)?),
            Request::Score(()) => json(arena.score()?),
            Request::Record(version) => json(arena.record(version)?),
            Request::View(question) => arena.view(question)?,
        })
    }
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("an answer is plain data")
}
