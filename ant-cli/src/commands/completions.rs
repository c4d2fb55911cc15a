//! `antsc completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Result;
use crate::files;

/// Prints a script that completes antsc's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc completions bash > ~/.local/share/bash-completion/completions/antsc
  antsc completions fish > ~/.config/fish/completions/antsc.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run<Cli: CommandFactory>(args: Args) -> Result {
    // The generator panics if a write fails, as it may on a pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "antsc", &mut script);
    files::stream(|out| out.write_all(&script))
}
