//! `antsc view`.

use std::net::{Ipv4Addr, TcpListener};

use crate::failure::{Failure, Result};
use crate::match_args::MatchArgs;
use crate::{diagnostics, files, viewer};

/// Shows a match in the browser, with a debugger. Saving a source reloads it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc view colony.ant
  antsc view colony.ant rival.brain --world maze.world --seed 7
  antsc view src/main.rs:FORAGER --port 8004 --no-open")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// The port to serve on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,

    /// Prints the page's address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Result {
    let cannot_serve = |cause| Failure::new(format!("cannot serve on port {}: {cause}", args.port));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(cannot_serve)?;
    let address = listener.local_addr().map_err(cannot_serve)?;
    let live = viewer::Live::start(args.game)?;
    let secret = viewer::Secret::for_port(address.port()).map_err(cannot_serve)?;
    let url = format!("http://{address}/{}/", secret.as_str());

    files::print(&format!("{url}\n"))?;
    if !args.no_open
        && let Err(cause) = viewer::open_in_browser(&url)
    {
        diagnostics::warn(format!("cannot open a browser, so open that address yourself: {cause}"));
    }
    diagnostics::status("Whoever has that address can read both colonies. Press Ctrl-C to stop.");
    viewer::serve(listener, secret, live).map_err(cannot_serve)
}
