//! `antsc lsp`.

use crate::failure::Result;
use crate::lsp::Options;

/// Runs the language server, which an editor starts and talks to on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command in an editor's settings:
  antsc lsp --stdio")]
pub struct Args {
    /// Changes nothing, and is there for the editors that pass it
    #[arg(long)]
    stdio: bool,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result {
    crate::lsp::serve(args.options)
}
