//! The language server: the protocol, the disk and a second thread, round the queries of `ant-ide`.
//!
//! One thread takes the messages in order, and analyses. Only compiling is left to the [`background`].

mod background;
mod capabilities;
mod cargo_check;
mod convert;
mod disk;
mod documents;
mod library;
mod requests;
mod rustfmt;
mod server;
mod session;

use std::thread;

use lsp_server::Connection;
use lsp_types::InitializeParams;
use serde_json::json;

use crate::failure::{Failure, Result};
use background::STACK_BYTES;
use server::{Ending, Server};

/// How the server shares Rust files with rust-analyzer.
#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Formats the whole of a Rust file, with rustfmt, and not only its macros
    #[arg(long)]
    rustfmt: bool,

    /// Reports only the unsaved mistakes of a Rust file, for an editor that shows the rest from `cargo check`
    #[arg(long)]
    beside_cargo_check: bool,
}

/// Serves one client, until it says `exit` or goes away.
pub fn serve(options: Options) -> Result {
    let (connection, threads) = Connection::stdio();
    let serving = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || converse(connection, options));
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

fn converse(connection: Connection, options: Options) -> std::result::Result<(), Ending> {
    let (id, params) = connection.initialize_start()?;
    let params: InitializeParams = serde_json::from_value(params)
        .map_err(|cause| Ending::Broken(format!("cannot read the editor's `initialize`: {cause}")))?;
    let about = json!({ "name": "antsc", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities::offered(), "serverInfo": about }))?;
    Server::new(connection, &params, options).run()
}
