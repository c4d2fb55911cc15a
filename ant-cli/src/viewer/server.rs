//! The routes. Every file of the page is inside the program, and no request names one on the disk.

use std::io;
use std::net::TcpListener;

use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::breakpoints::Search;
use super::frame::Frame;
use super::live::{Latest, Live};

/// Each file's path, content type and text.
macro_rules! page {
    ($($kind:literal: $($file:literal)+;)+) => {
        &[$($((concat!("/", $file), $kind, include_str!(concat!("../../viewer/page/", $file))),)+)+]
    };
}

const PAGE: &[(&str, &str, &str)] = page! {
    "text/html; charset=utf-8": "index.html";
    "text/css; charset=utf-8": "style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8":
        "address.js" "api.js" "board.js" "breakpoints.js" "camera.js" "commands.js" "dom.js" "hex.js"
        "highlight.js" "inspector.js" "main.js" "markers.js" "paint.js" "player.js" "source.js" "timeline.js";
};

const HEADERS: [(header::HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Serves until the program is stopped.
pub fn serve(listener: TcpListener, live: Live) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(live)).await })
}

fn routes(live: Live) -> Router {
    let page = PAGE.iter().fold(Router::new(), |router, &(path, kind, text)| {
        let path = path.trim_end_matches("index.html");
        router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    });
    page.route("/api/status", get(status))
        .route("/api/match", get(async |State(live)| answer(live, |it| it.recording.overview()).await))
        .route("/api/frame", get(frame))
        .route("/api/search", post(search))
        .layer(middleware::from_fn(guard))
        .with_state(live)
}

/// Another site can point its own name at this machine, and so read the sources, but it cannot hide that name.
/// Any port will do, so that the page works through `ssh -L`.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    if !host.is_some_and(|it| ["127.0.0.1", "localhost", "[::1]"].contains(&it.host())) {
        return (StatusCode::FORBIDDEN, "antsc view answers only to 127.0.0.1 and localhost\n")
            .into_response();
    }
    (HEADERS, next.run(request).await).into_response()
}

async fn status(State(live): State<Live>) -> Response {
    let Latest { recording, error } = live.latest();
    Json(json!({ "version": recording.version, "error": error })).into_response()
}

#[derive(Deserialize)]
struct Moment {
    round: u32,
    ant: Option<usize>,
}

async fn frame(State(live): State<Live>, Query(Moment { round, ant }): Query<Moment>) -> Response {
    answer(live, move |it| Frame::new(&it.recording, round, ant)).await
}

async fn search(State(live): State<Live>, Json(search): Json<Search>) -> Response {
    answer(live, move |it| search.run(&it.recording)).await
}

/// Does the work on another thread, so that a long search does not hold up the frames.
async fn answer<T: Serialize>(live: Live, work: impl FnOnce(Latest) -> T + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(move || Json(work(live.latest())).into_response()).await;
    done.map_err(|cause| (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())).into_response()
}
