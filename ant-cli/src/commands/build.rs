//! `antsc build`.

use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_core::table::{self, Layout, TooLarge};
use ant_core::wording::counted;
use ant_core::{Loaded, Origin, Source, StateId, load, minimise};
use clap::ValueEnum;

use crate::brains::{BrainName, CompileArgs};
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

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

    /// The format of the table [default: icfp if OUT ends in .ant, or else brain]
    #[arg(long)]
    format: Option<Format>,

    /// How much to optimise the table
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
    /// Keeps every state, and joins the blocks of a .brain with Gotos, which take a round each
    None,
    /// Merges equal states, and copies blocks instead of adding Gotos; every instruction runs in the same round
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
    let text = match args.emit {
        Some(stage) => emit(&args, stage)?,
        None => {
            let colony = args.compile.load(&args.file)?;
            diagnostics::show(&colony.loaded.warnings);
            protect_inputs(&args, colony.sources())?;
            write_table(&args, &colony.loaded)?
        }
    };
    files::write(args.out.as_deref(), &text)
}

fn emit(args: &Args, stage: Stage) -> Result<String> {
    let source = args.file.read()?;
    if table::detect(&source).is_some() && !matches!(stage, Stage::Dot) {
        return Err(Failure::new(format!(
            "{} is a table, and --emit needs a program, except for dot",
            source.name()
        )));
    }
    let print = match stage {
        Stage::Tokens => ant_core::emit::tokens,
        Stage::Ast => ant_core::emit::ast,
        Stage::Types => ant_core::emit::types,
        Stage::Cfg => ant_core::emit::cfg,
        Stage::States => ant_core::emit::states,
        Stage::Dot => ant_core::emit::dot,
    };
    let options = args.compile.options(&args.file, &source);
    if args.out.as_deref().is_some_and(Path::is_file) {
        // An early stage reads only some of the program's files.
        let report = load(source.clone(), &options).map_or_else(|errors| errors, |built| built.warnings);
        protect_inputs(args, report.sources.files())?;
    }
    Ok(print(source, &options)?)
}

fn write_table(args: &Args, loaded: &Loaded) -> Result<String> {
    let brain = if args.drop_gotos { table::drop_gotos(&loaded.brain) } else { loaded.brain.clone() };
    // The compiler has merged a program's states already.
    let (brain, merged) = if args.opt == Opt::Exact && matches!(loaded.origin, Origin::Table { .. }) {
        let minimised = minimise(&brain);
        (minimised.brain, minimised.merged)
    } else {
        let unchanged = (0..brain.states().len() as StateId).map(Some).collect();
        (brain, unchanged)
    };
    let named_ant = args.out.as_ref().is_some_and(|out| files::has_extension(out, &["ant"]));
    let format = args.format.unwrap_or(if named_ant { Format::Icfp } else { Format::Brain });
    let written = match (format, args.opt) {
        (Format::Icfp, _) => table::try_write_numbered(&brain, args.compile.state_limit()),
        (Format::Brain, Opt::None) => table::try_write_labelled(&brain, Layout::Plain),
        (Format::Brain, Opt::Exact) => table::try_write_labelled(&brain, Layout::Copied),
    };
    let written = written.map_err(|cause| too_large(&args.file, cause))?;
    match args.opt {
        _ if written.gotos.is_empty() => {}
        Opt::Exact => diagnostics::show(&loaded.goto_warnings(&merged, &written.gotos)),
        Opt::None => diagnostics::warn(format!(
            "--opt none adds a `Goto` before {}. Each takes a round, so this .brain plays differently; \
             --opt exact and --format icfp keep the timing",
            counted(written.gotos.len(), "instruction"),
        )),
    }
    Ok(written.text)
}

fn too_large(name: &BrainName, cause: TooLarge) -> Failure {
    Failure::new(match cause {
        TooLarge::States { .. } => format!("as a numbered table, {name} {cause}; --max-states raises it"),
        TooLarge::Instructions(_) => format!("as a .brain, {name} {cause}"),
        TooLarge::Text => format!("as a table with its comments, {name} {cause}"),
    })
}

/// Refuses to write over a file of the program, whatever it is named.
fn protect_inputs(args: &Args, inputs: &[Source]) -> Result {
    let Some(out) = args.out.as_deref().filter(|out| out.is_file()) else { return Ok(()) };
    let target = identify(out);
    if inputs.iter().filter_map(Source::path).any(|input| identify(input) == target) {
        return Err(Failure::cannot("write", out, "it is a source file of this build"));
    }
    Ok(())
}
