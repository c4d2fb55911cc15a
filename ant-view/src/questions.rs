//! The page's questions, by the names that they have in its `feed.d.ts`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::playthrough::Playthrough;
use crate::wire::FrameRequest;
use crate::{charts, edits, frame, overview, search};

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BadQuestion {
    /// The page has no question of this name.
    #[error("there is no question `{0}`")]
    Unknown(String),
    /// Its details are not what that question takes.
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
}

/// The answer, as JSON, to `match`, `frame`, `charts`, `heat`, `step`, `search` or `follow`.
pub fn answer(played: &Playthrough, question: &str, details: Value) -> Result<String, BadQuestion> {
    match question {
        "match" => reply(details, |()| overview::overview(played)),
        "frame" => reply(details, |FrameRequest { round, ant }| frame::frame(played, round, ant)),
        "charts" => reply(details, |window| charts::zoomed(played, window)),
        "heat" => reply(details, |request| charts::heat(played, request)),
        "step" => reply(details, |request| search::step(&played.debugger, request)),
        "search" => reply(details, |request| search::search(&played.debugger, request)),
        "follow" => reply(details, |edit| edits::follow(&edit)),
        _ => Err(BadQuestion::Unknown(question.to_owned())),
    }
}

fn reply<Q: DeserializeOwned, A: Serialize>(
    details: Value,
    work: impl FnOnce(Q) -> A,
) -> Result<String, BadQuestion> {
    Ok(serde_json::to_string(&work(serde_json::from_value(details)?))?)
}
