//! The HTTP server. The page's files are embedded in the program, so no request can name a file on the disk.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use ant_core::MAX_SOURCE_BYTES;
use ant_sim::AntId;
use ant_view::{RequestError, Status};
use axum::extract::{DefaultBodyLimit, Path, Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::live::LiveMatch;
use super::secret::Secret;

const HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "no-referrer"),
];

/// How long a request for the status waits for it to change.
const LONG_POLL_TIMEOUT: Duration = Duration::from_secs(10);

/// The largest request holds two versions of a source file, and escaping them as JSON can double their size.
const MAX_REQUEST_BYTES: usize = 4 * MAX_SOURCE_BYTES;

/// Serves until the program is stopped.
pub fn serve(listener: TcpListener, secret: Secret, live: LiveMatch) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(8).build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(secret, live)).await
    })
}

/// Builds the routes. Each path starts with the secret. A cookie would not keep it secret, because a browser sends a
/// cookie to every port of a host.
fn routes(secret: Secret, live: LiveMatch) -> Router {
    let page = ant_view::page::assets().into_iter().map(|asset| {
        let route = get(async move || ([(header::CONTENT_TYPE, asset.content_type)], asset.text));
        (asset.path.trim_end_matches("index.html"), route)
    });
    let api = [
        ("api/status", post(status)),
        ("api/match", get(async |State(live)| answer(live, "match".to_owned(), Value::Null).await)),
        ("api/frame", get(frame)),
        ("api/{name}", post(async |State(live), Path(name), Json(params)| answer(live, name, params).await)),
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

/// Refuses a request that lacks the secret, or whose `Host` is not this machine. The check of the host stops DNS
/// rebinding, in which another site points its own name at this machine. Any port is accepted, so that the page works
/// through `ssh -L`.
async fn guard(State(secret): State<Secret>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |host: Authority| {
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
    };
    let refusal = if !host.is_some_and(is_local) {
        "antsc view answers only to 127.0.0.1 and localhost\n"
    } else if !secret.matches(request.uri().path().split('/').nth(1).unwrap_or_default()) {
        "Open the whole address that antsc view printed, with the secret after the port\n"
    } else {
        return (HEADERS, next.run(request).await).into_response();
    };
    (StatusCode::FORBIDDEN, HEADERS, refusal).into_response()
}

/// Answers a long poll: waits for the status to differ from the one that the page knows.
async fn status(State(live): State<LiveMatch>, Json(known): Json<Option<Status>>) -> Json<Status> {
    if let Some(known) = known {
        // If nothing changes, the page asks again.
        let _ = tokio::time::timeout(LONG_POLL_TIMEOUT, live.wait_for_change(&known)).await;
    }
    Json(live.status())
}

#[derive(Deserialize)]
struct FrameQuery {
    round: u32,
    ant: Option<AntId>,
}

async fn frame(
    State(live): State<LiveMatch>,
    Query(FrameQuery { round, ant }): Query<FrameQuery>,
) -> Response {
    answer(live, "frame".to_owned(), json!({ "round": round, "ant": ant })).await
}

/// Answers a request on another thread, so that a long search does not hold up the frames.
async fn answer(live: LiveMatch, name: String, params: Value) -> Response {
    match tokio::task::spawn_blocking(move || ant_view::answer(&live.played(), &name, params)).await {
        Ok(Ok(json)) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Ok(Err(RequestError::Unknown(_))) => StatusCode::NOT_FOUND.into_response(),
        Ok(Err(cause)) => (StatusCode::UNPROCESSABLE_ENTITY, cause.to_string()).into_response(),
        Err(cause) => (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response(),
    }
}
