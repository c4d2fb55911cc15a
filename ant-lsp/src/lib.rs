//! The ant language's server for the Language Server Protocol. `antsc lsp` runs it on standard input and output.
//!
//! The answers come from the queries of `ant-ide`. This crate adds the protocol, the disk and threads. One thread
//! handles the messages in order and analyses programs. Others compile them and run Cargo and rustfmt, so that only the
//! answers that need such work wait for it.
//!
//! ```
//! use ant_lsp::{Connection, Options};
//! use lsp_server::{Message, Notification, Request};
//! use serde_json::json;
//!
//! let (server, editor) = Connection::memory();
//! editor.sender.send(Request::new(1.into(), "initialize".into(), json!({ "capabilities": {} })).into())?;
//! editor.sender.send(Notification::new("initialized".into(), json!({})).into())?;
//! editor.sender.send(Request::new(2.into(), "shutdown".into(), ()).into())?;
//! editor.sender.send(Notification::new("exit".into(), ()).into())?;
//! ant_lsp::serve(server, Options::default())?;
//!
//! let Message::Response(response) = editor.receiver.recv()? else { panic!("expected a response") };
//! assert_eq!(response.response_result.unwrap()["capabilities"]["hoverProvider"], true);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod background;
mod capabilities;
mod cargo_check;
mod convert;
mod disk;
mod documents;
mod error;
mod inbox;
mod options;
mod publisher;
mod requests;
mod rustfmt;
mod server;
mod session;
mod std_files;
mod test_blocks;
mod transport;

use std::thread;

pub use error::ServeError;
pub use lsp_server::Connection;
pub use options::Options;
pub use transport::connect;

use background::STACK_BYTES;
use server::Server;

/// Serves one editor, from its `initialize` request until it sends `exit` or disconnects.
///
/// If a request makes the server panic, the editor gets an error response and the server continues. The program's
/// panic hook runs as usual.
///
/// # Errors
///
/// Returns an error if the session ends in any other way than by `shutdown` and then `exit`.
pub fn serve(connection: Connection, options: Options) -> Result<(), ServeError> {
    // The caller's stack may be too small to analyse a deeply nested program.
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let server = builder.spawn(move || Server::initialize(connection, options)?.run());
    server.map_err(ServeError::Thread)?.join().map_err(|_| ServeError::Panicked)?
}
