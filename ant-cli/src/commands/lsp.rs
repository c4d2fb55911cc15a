//! `antsc lsp`: connects the language server to standard input and output.

use std::io;

use ant_lsp::{Options, ServeError};

use crate::failure::{Failure, Result};

/// Runs the language server, which an editor starts and talks to on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command in an editor's settings:
  antsc lsp --stdio")]
pub struct Args {
    /// Has no effect. It is accepted because some editors always pass it
    #[arg(long)]
    stdio: bool,

    /// Formats the whole of a Rust file, with rustfmt, and not only its macros
    #[arg(long)]
    rustfmt: bool,

    /// Reports only the unsaved mistakes of a Rust file, for an editor that shows the rest from `cargo check`
    #[arg(long)]
    beside_cargo_check: bool,
}

pub fn run(args: Args) -> Result {
    let mut options = Options::default();
    options.rustfmt = args.rustfmt;
    options.beside_cargo_check = args.beside_cargo_check;

    let (connection, writer) = ant_lsp::connect(io::stdin(), io::stdout()).map_err(Failure::new)?;
    let outcome = ant_lsp::serve(connection, options);
    // After a panic, the panic hook has printed the message.
    let written = writer.join().map_err(|_| Failure::Shown)?;
    match outcome {
        Ok(()) => written.map_err(Failure::new),
        Err(ServeError::Panicked) => Err(Failure::Shown),
        Err(error) => Err(Failure::new(error)),
    }
}
