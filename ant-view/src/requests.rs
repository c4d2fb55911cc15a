//! Dispatches the page's requests, by the names that the methods of `Feed` have in `web/page/feed.d.ts`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::playthrough::Playthrough;
use crate::wire::FrameRequest;
use crate::{charts, follow, frame, overview, profile, search};

/// The reason why a request could not be answered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// No request has this name.
    #[error("there is no request `{0}`")]
    Unknown(String),
    /// The parameters are not of the type that the request takes.
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
}

/// Answers one request of the page, and returns the response as JSON.
///
/// # Errors
///
/// Fails if `name` is none of `match`, `frame`, `charts`, `heat`, `profile`, `step`, `search` and `follow`, or if
/// `params` does not fit that request.
pub fn answer(played: &Playthrough, name: &str, params: Value) -> Result<String, RequestError> {
    match name {
        "match" => handle(params, |()| overview::overview(played)),
        "frame" => handle(params, |FrameRequest { round, ant }| frame::frame(played, round, ant)),
        "charts" => handle(params, |range| charts::zoomed(played, range)),
        "heat" => handle(params, |request| charts::heat(played, request)),
        "profile" => handle(params, |()| profile::line_profile(played)),
        "step" => handle(params, |request| search::step(&played.debugger, request)),
        "search" => handle(params, |request| search::search(&played.debugger, request)),
        "follow" => handle(params, |request| follow::follow(played, &request)),
        _ => Err(RequestError::Unknown(name.to_owned())),
    }
}

fn handle<Request: DeserializeOwned, Response: Serialize>(
    params: Value,
    handler: impl FnOnce(Request) -> Response,
) -> Result<String, RequestError> {
    let request = serde_json::from_value(params)?;
    Ok(serde_json::to_string(&handler(request))?)
}
