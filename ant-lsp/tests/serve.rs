//! The errors with which a session can end. The tests of `antsc lsp` cover the requests.

use ant_lsp::{Connection, Options, ServeError, serve};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

fn initialize(params: Value) -> Message {
    Request::new(1.into(), "initialize".to_owned(), params).into()
}

fn notification(method: &str) -> Message {
    Notification::new(method.to_owned(), json!({})).into()
}

/// Serves an editor that sends these messages and then disconnects.
fn error_after(messages: &[Message]) -> ServeError {
    let (server, Connection { sender, receiver: _responses }) = Connection::memory();
    for message in messages {
        sender.send(message.clone()).unwrap();
    }
    drop(sender);
    serve(server, Options::default()).unwrap_err()
}

#[test]
fn each_bad_end_has_its_own_error() {
    let start = || initialize(json!({ "capabilities": {} }));
    assert!(matches!(error_after(&[]), ServeError::Disconnected));
    assert!(matches!(error_after(&[start(), notification("initialized")]), ServeError::Disconnected));
    assert!(matches!(error_after(&[notification("exit")]), ServeError::Handshake(_)));
    let early_exit = [start(), notification("initialized"), notification("exit")];
    assert!(matches!(error_after(&early_exit), ServeError::ExitBeforeShutdown));
}
