//! `antsc build`.

use std::path::{Path, PathBuf};

use ant_core::table::{self, AddedGoto, GotoCause, Layout};
use ant_core::{Code, Diagnostic, Loaded, Report, Source, StateId, minimise};
use clap::ValueEnum;

use crate::brains::{BrainName, CompileArgs};
use crate::failure::{Failure, Result};
use crate::{diagnostics, files, rust_file};

/// Compiles a program to a table, or converts and shrinks a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc build colony.ant -o colony.brain
  antsc build colony.ant --format icfp -D patience=20 > table.ant
  antsc build colony.ant --emit dot | dot -Tsvg > colony.svg")]
pub struct Args {
    /// A program, a numbered table or a .brain
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: BrainName,

    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,

    /// What to write [default: icfp if OUT ends in .ant, or else brain]
    #[arg(long)]
    format: Option<Format>,

    /// How to optimise
    #[arg(long, default_value = "exact")]
    opt: Opt,

    /// Removes the Gotos of a .brain, and so the rounds that they take
    #[arg(long)]
    drop_gotos: bool,

    /// Prints a stage of the compiler instead of a table
    #[arg(long, value_name = "STAGE", conflicts_with_all = ["format", "drop_gotos"])]
    emit: Option<Stage>,

    #[command(flatten)]
    compile: CompileArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Labelled blocks, for the ENS Rennes simulator
    Brain,
    /// The contest's numbered table
    Icfp,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Opt {
    /// Keeps every state, and every Goto between blocks
    None,
    /// Merges equal states and copies blocks over Gotos; every instruction keeps its round
    Exact,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// The tokens
    Tokens,
    /// The syntax tree
    Ast,
    /// The type of every function and variable
    Types,
    /// The control-flow graph
    Cfg,
    /// The explored states, before merging
    States,
    /// The finished brain as a Graphviz graph
    Dot,
}

pub fn run(mut args: Args) -> Result {
    args.compile.merge = args.opt == Opt::Exact;
    let (text, inputs) = match args.emit {
        Some(stage) => emit(&args, stage)?,
        None => {
            let colony = args.compile.load(&args.file)?;
            diagnostics::show(&colony.loaded.warnings);
            (write_table(&args, &colony.loaded)?, colony.sources().to_vec())
        }
    };
    if let Some(out) = &args.out {
        refuse_to_overwrite(out, &inputs)?;
    }
    files::write(args.out.as_deref(), &text)
}

fn emit(args: &Args, stage: Stage) -> Result<(String, Vec<Source>)> {
    let source = rust_file::read_brain(&args.file.path)?;
    if table::detect(&source).is_some() {
        return Err(Failure::new(format!("{} is a table, and --emit needs a program", source.name())));
    }
    let print = match stage {
        Stage::Tokens => ant_core::emit::tokens,
        Stage::Ast => ant_core::emit::ast,
        Stage::Types => ant_core::emit::types,
        Stage::Cfg => ant_core::emit::cfg,
        Stage::States => ant_core::emit::states,
        Stage::Dot => ant_core::emit::dot,
    };
    Ok((print(source.clone(), &args.compile.options(&args.file))?, vec![source]))
}

fn write_table(args: &Args, loaded: &Loaded) -> Result<String> {
    let brain = if args.drop_gotos { table::drop_gotos(&loaded.brain) } else { loaded.brain.clone() };
    let (brain, merged) = match args.opt {
        Opt::None => (brain, Vec::new()),
        Opt::Exact => {
            let minimised = minimise(&brain);
            (minimised.brain, minimised.merged)
        }
    };
    let named_ant = args.out.as_ref().is_some_and(|out| files::has_extension(out, &["ant"]));
    match (args.format.unwrap_or(if named_ant { Format::Icfp } else { Format::Brain }), args.opt) {
        (Format::Icfp, _) => {
            let (states, limit) = (brain.states().len(), args.compile.options(&args.file).max_states);
            if states > limit {
                let cause = format!("has {states} states, over the limit of {limit}; --max-states raises it");
                return Err(Failure::new(format!("as a numbered table, {} {cause}", args.file)));
            }
            Ok(table::write_numbered(&brain))
        }
        (Format::Brain, Opt::None) => Ok(table::write_labelled(&brain, Layout::Plain).text),
        (Format::Brain, Opt::Exact) => {
            let written = table::write_labelled(&brain, Layout::Copied);
            diagnostics::show(&goto_warnings(loaded, &merged, &written.gotos));
            Ok(written.text)
        }
    }
}

/// Points at each instruction that now waits a round for a `Goto`. `merged` maps loaded states to written ones.
fn goto_warnings(loaded: &Loaded, merged: &[Option<StateId>], gotos: &[AddedGoto]) -> Report {
    let mut places = vec![None; merged.len()];
    for (state, span) in merged.iter().zip(loaded.spans()) {
        if let Some(state) = *state {
            places[state as usize] = places[state as usize].or(span);
        }
    }
    let warn = |goto: &AddedGoto| {
        let (message, note) = match goto.cause {
            GotoCause::Loop => (
                "this loop has no `sense` or `flip`, so the .brain closes it with a `Goto`",
                "the loop is unrolled, but now and then the `Goto` costs a round that a numbered table does not",
            ),
            GotoCause::Size => (
                "the .brain reaches this instruction through a `Goto`, which costs a round",
                "a copy in its place would pass the limit on the file's growth",
            ),
        };
        Diagnostic::warning(Code::Goto, places[goto.state as usize].unwrap_or_default(), message).note(note)
    };
    Report::new(loaded.warnings.sources.clone(), gotos.iter().map(warn).collect())
}

fn refuse_to_overwrite(out: &Path, inputs: &[Source]) -> Result {
    let target = files::identity(out);
    if out.is_file() && inputs.iter().filter_map(Source::path).any(|input| files::identity(input) == target) {
        return Err(Failure::cannot("write", out, "it is a source file of this build"));
    }
    Ok(())
}
