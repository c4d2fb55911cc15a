//! `antsc lsp`.

use crate::failure::Result;

/// Runs the language server, which an editor starts and talks to on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command in an editor's settings:
  antsc lsp --stdio")]
pub struct Args {
    /// Changes nothing, and is there for the editors that pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(_args: Args) -> Result {
    crate::lsp::serve()
}
