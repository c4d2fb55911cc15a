//! The routes. Every file of the page is inside the program, and no request names one on the disk.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use ant_core::MAX_SOURCE_BYTES;
use ant_sim::AntId;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::live::Live;
use super::recording::Recording;
use super::secret::Secret;
use super::wire::Status;
use super::{charts, edits, frame, overview, search};

/// Each file's path, content type and text.
macro_rules! page {
    ($($kind:literal: $($file:literal)+;)+) => {
        &[$($(($file, $kind, include_str!(concat!("../../viewer/page/", $file))),)+)+]
    };
}

const PAGE: &[(&str, &str, &str)] = page! {
    "text/html; charset=utf-8": "index.html";
    "text/css; charset=utf-8": "style.css" "presenter.css" "board/style.css" "debugger/style.css" "timeline/style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8":
        "address.js" "app.js" "canvas.js" "commands.js" "dom.js" "main.js" "messages.js" "panes.js" "player.js"
        "round-field.js" "scoreboard.js" "server.js" "storage.js"
        "board/board.js" "board/camera.js" "board/cell.js" "board/gestures.js" "board/heat.js" "board/hex.js"
        "board/markers.js" "board/paint.js"
        "debugger/breakpoints.js" "debugger/highlight.js" "debugger/inspector.js" "debugger/places.js"
        "debugger/source.js" "debugger/tabs.js" "debugger/warnings.js"
        "timeline/charts.js" "timeline/lane.js" "timeline/readout.js" "timeline/timeline.js";
};

const HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "no-referrer"),
];

/// How long a request for the status waits for it to change.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// An edit holds two texts, each longer for being JSON.
const MAX_REQUEST_BYTES: usize = 4 * MAX_SOURCE_BYTES;

/// Serves until the program is stopped.
pub fn serve(listener: TcpListener, secret: Secret, live: Live) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(8).build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(secret, live)).await
    })
}

/// Each path starts with the secret. A cookie would not do, since a browser sends it to every port.
fn routes(secret: Secret, live: Live) -> Router {
    let page = PAGE.iter().map(|&(file, kind, text)| {
        (file.trim_end_matches("index.html"), get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    });
    let api = [
        ("api/status", post(status)),
        ("api/match", get(async |State(live)| answer(live, overview::overview).await)),
        ("api/frame", get(frame)),
        ("api/charts", question(charts::zoomed)),
        ("api/heat", question(charts::heat)),
        ("api/step", question(|recording, request| search::step(&recording.debugger, request))),
        ("api/search", question(|recording, request| search::search(&recording.debugger, request))),
        ("api/follow", question(|_, edit| edits::follow(&edit))),
    ];
    let root = format!("/{}", secret.as_str());
    let add_slash = Redirect::temporary(&format!("{root}/"));
    page.chain(api)
        .fold(Router::new(), |router, (path, route)| router.route(&format!("{root}/{path}"), route))
        .route(&root, get(async move || add_slash))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(secret, guard))
        .with_state(live)
}

/// Another site can point its own name at this machine, but it cannot hide that name. Any port will do, so that
/// the page works through `ssh -L`.
async fn guard(State(secret): State<Secret>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |host: Authority| {
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
    };
    let refusal = if !host.is_some_and(is_local) {
        "antsc view answers only to 127.0.0.1 and localhost\n"
    } else if !secret.is(request.uri().path().split('/').nth(1).unwrap_or_default()) {
        "Open the whole address that antsc view printed, with the secret after the port\n"
    } else {
        return (HEADERS, next.run(request).await).into_response();
    };
    (StatusCode::FORBIDDEN, HEADERS, refusal).into_response()
}

async fn status(State(live): State<Live>, Json(known): Json<Option<Status>>) -> Json<Status> {
    if let Some(known) = known {
        // If nothing changes, the page asks again.
        let _ = tokio::time::timeout(LONGEST_WAIT, live.change_from(&known)).await;
    }
    Json(live.status())
}

#[derive(Deserialize)]
struct FrameQuery {
    round: u32,
    ant: Option<AntId>,
}

async fn frame(State(live): State<Live>, Query(FrameQuery { round, ant }): Query<FrameQuery>) -> Response {
    answer(live, move |recording| frame::frame(recording, round, ant)).await
}

/// A route that takes JSON and gives JSON.
fn question<Q, A>(work: fn(&Recording, Q) -> A) -> MethodRouter<Live>
where
    Q: DeserializeOwned + Send + 'static,
    A: Serialize + 'static,
{
    post(move |State(live), Json(request)| answer(live, move |recording| work(recording, request)))
}

/// Does the work on another thread, so that a long search does not hold up the frames.
async fn answer<T: Serialize>(live: Live, work: impl FnOnce(&Recording) -> T + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(move || Json(work(&live.recording())).into_response()).await;
    done.map_err(|cause| (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())).into_response()
}
