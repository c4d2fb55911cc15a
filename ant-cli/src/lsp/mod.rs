//! The language server: the protocol, the disk and a second thread, round the queries of `ant-ide`.
//!
//! One thread takes the messages in order, and analyses. Only compiling is left to the [`background`].

mod background;
mod capabilities;
mod convert;
mod disk;
mod documents;
mod library;
mod requests;
mod server;
mod session;

use std::thread;

use lsp_server::Connection;
use lsp_types::InitializeParams;
use serde_json::json;

use crate::failure::{Failure, Result};
use background::STACK_BYTES;
use server::{Ending, Server};

/// Serves one client, until it says `exit` or goes away.
pub fn serve() -> Result {
    let (connection, threads) = Connection::stdio();
    let serving = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || converse(connection));
    let ending = serving.map_err(Failure::new)?.join().map_err(|_| Failure::Shown)?;
    match ending {
        // The reader's own error says more, and it has ended already.
        Err(Ending::Disconnected) => {
            threads.join().map_err(Failure::new)?;
            Err(Failure::new("the editor left without `shutdown` and `exit`"))
        }
        Err(Ending::Broken(cause)) => Err(Failure::new(cause)),
        Ok(()) => threads.join().map_err(Failure::new),
    }
}

fn converse(connection: Connection) -> std::result::Result<(), Ending> {
    let (id, params) = connection.initialize_start()?;
    let params: InitializeParams = serde_json::from_value(params)
        .map_err(|cause| Ending::Broken(format!("cannot read the editor's `initialize`: {cause}")))?;
    let about = json!({ "name": "antsc", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities::offered(), "serverInfo": about }))?;
    Server::new(connection, &params).run()
}
