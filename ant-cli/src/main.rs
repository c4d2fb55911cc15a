//! The `antsc` program.

mod brains;
mod commands;
mod comparison;
mod diagnostics;
mod entries;
mod failure;
mod files;
mod ledger;
mod match_args;
mod picture;
mod profiler;
mod progress;
mod ranking;
mod replay;
mod roster;
mod rust_file;
mod strictness;
mod tables;
mod testing;
mod viewer;
#[cfg(windows)]
mod wildcards;
mod wording;
mod world_kinds;
mod worlds;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::*;

/// Builds, plays, tunes and debugs colonies for the ICFP 2004 ant game.
///
/// A brain can be a program, a numbered table or a .brain file, or `-` for standard input. It can also be a Rust file
/// that holds an ant!, ant_program! or include_ant!; write FILE.rs:NAME if the file holds several.
/// FILE@name=value,name=value sets the params of one program. The opponents builtin:idle, builtin:wanderer,
/// builtin:homer, builtin:forager and builtin:champion need no file.
#[derive(Parser)]
// The help is never wrapped, so that an example stays one line that can be copied.
#[command(name = "antsc", version, after_help = EXAMPLES, term_width = 0)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  antsc run colony.ant rival.ant
  antsc build colony.ant -o colony.brain
  antsc help tournament

Exit status: 0 for success, 1 for bad input, 2 for a bad command line.";

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Check(check::Args),
    Test(test::Args),
    States(states::Args),
    Fmt(fmt::Args),
    Run(run::Args),
    World(world::Args),
    Tournament(tournament::Args),
    Standings(standings::Args),
    Compare(compare::Args),
    Equiv(equiv::Args),
    Tune(tune::Args),
    Profile(profile::Args),
    Trace(trace::Args),
    View(view::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let arguments = std::env::args_os();
    #[cfg(windows)]
    let arguments = wildcards::expand(arguments);
    let result = match Cli::parse_from(arguments).command {
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Test(args) => test::run(args),
        Command::States(args) => states::run(args),
        Command::Fmt(args) => fmt::run(args),
        Command::Run(args) => run::run(args),
        Command::World(args) => world::run(args),
        Command::Tournament(args) => tournament::run(args),
        Command::Standings(args) => standings::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Equiv(args) => equiv::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Trace(args) => trace::run(args),
        Command::View(args) => view::run(args),
        Command::Lsp(args) => lsp::run(args),
        Command::Completions(args) => completions::run::<Cli>(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.show();
            ExitCode::FAILURE
        }
    }
}
