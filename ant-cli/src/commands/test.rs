//! `antsc test`, which runs `test` blocks on their own program or on other colonies.

use ant_core::{FileKind, Outline};
use ant_course::test_grid::TestGrid;
use ant_sim::testing::{Test, TestFailure};
use rayon::prelude::*;

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::diagnostics::MessageFormat;
use crate::entries::EntryArgs;
use crate::failure::{Failure, Result};
use crate::testing::report::{self, Ran, Totals};
use crate::testing::{FoundTests, Suite};
use crate::wording::{argument, quoted};
use crate::{diagnostics, files};

const NOTHING_APPLIES: &str =
    "every test was skipped; with --on, a test must leave out `red`, or say `red program` or `black program`";

/// Runs the test blocks of programs, on those programs or on other colonies
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc test colony.ant
  antsc test src/ --filter deliver
  antsc test tests.ant --on colony.brain
  antsc test tests.ant --on submissions/ --pick \"*.brain\"

Exit status: 1 if a test fails, if no test runs, or if a file or a hand-in has errors.")]
pub struct Args {
    /// The programs, modules and Rust files whose tests to run; a folder is searched for them
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    files: Vec<BrainName>,

    /// Runs only the tests whose titles contain TEXT
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Plays this colony in place of the tests' own program, and skips each test that starts only at routines.
    /// For a folder of hand-ins, or if repeated, prints a grid of teams and tests
    #[arg(long, value_name = "BRAIN_OR_DIR", value_hint = clap::ValueHint::AnyPath)]
    on: Vec<BrainName>,

    /// Prints the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    entries: EntryArgs,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    // With --on, `-D` is for the colonies under test.
    let compile = if args.on.is_empty() { args.compile.clone() } else { args.compile.without_defines() };
    let found = FoundTests::search(&args.files, &compile);
    found.failures.iter().for_each(Failure::show);
    let mut tests = found.tests();
    let count = tests.len();
    tests.retain(|(_, test)| args.filter.as_ref().is_none_or(|text| test.title.contains(text)));

    match (&args.on[..], &args.filter) {
        _ if tests.is_empty() && !found.failures.is_empty() => {}
        (_, Some(text)) if tests.is_empty() && count > 0 => {
            return Err(Failure::new(format!("no test has `{text}` in its title")));
        }
        _ if tests.is_empty() => {
            return Err(Failure::new("there is no test to run; write one as `test \"title\" { ... }`"));
        }
        ([], _) => run_each(&args, &tests, None)?,
        ([name], _) if !name.path.is_dir() => {
            let mut colony = args.compile.load(name)?;
            colony.loaded.read_table_sources();
            diagnostics::show(&colony.loaded.warnings);
            run_each(&args, &tests, Some(&colony))?
        }
        _ => run_grid(&args, &tests)?,
    }
    if found.failures.is_empty() { Ok(()) } else { Err(Failure::Shown) }
}

/// Runs the tests on their own programs or on one colony, and prints each failure in full.
fn run_each(args: &Args, tests: &[(&Suite, &Test)], colony: Option<&Colony>) -> Result {
    let results: Vec<Ran> = tests
        .par_iter()
        .map(|&(suite, test)| {
            let mut result = match colony {
                Some(colony) => suite.suite.run_on(test, &colony.loaded),
                None => suite.suite.run(test),
            };
            // The game holds both source maps, which would add up over many tests.
            let view_command = result.game.take().map(|_| view_command(args, suite, test, colony));
            Ran { suite, result, view_command }
        })
        .collect();
    if args.json {
        files::print_json(&report::json(&results))?;
    } else {
        files::print(&report::text(&results))?;
    }
    if colony.is_none() && results.iter().any(failed_without_a_program) {
        diagnostics::status(
            "These tests have no program of their own. To run them on a colony, name it after --on.",
        );
    }
    match Totals::of(&results) {
        Totals { failed: 1.., .. } => Err(Failure::Shown),
        Totals { passed: 0, .. } => Err(Failure::new(NOTHING_APPLIES)),
        _ => Ok(()),
    }
}

/// Returns whether a test failed with ants that have nothing to run, in a file that holds only declarations.
fn failed_without_a_program(Ran { suite, result, .. }: &Ran) -> bool {
    let Some(TestFailure { ants, .. }) = result.failure() else { return false };
    let outline = Outline::of(&suite.suite.sources()[0]);
    let is_alone = outline.kind == FileKind::Module && outline.uses.is_empty();
    is_alone && !ants.is_empty() && ants.iter().all(|ant| ant.frames.is_empty())
}

fn view_command(args: &Args, suite: &Suite, test: &Test, colony: Option<&Colony>) -> String {
    let mut command =
        format!("antsc view {} --test {}", argument(&suite.name.to_string()), quoted(&test.title));
    if let Some(colony) = colony {
        command += &format!(" --on {}", argument(&colony.name.to_string()));
    }
    if let Some(limit) = args.compile.max_states {
        command += &format!(" --max-states {limit}");
    }
    command
}

/// Runs the tests on every entry of a tournament that the names after --on would make.
fn run_grid(args: &Args, tests: &[(&Suite, &Test)]) -> Result {
    let entries = args.entries.load(&args.on, &args.compile, MessageFormat::Human)?;
    if entries.all().is_empty() {
        return Err(Failure::new("there is no entry to test: no subfolder, and no .ant or .brain file"));
    }
    let tests: Vec<_> = tests.iter().map(|&(suite, test)| (&suite.suite, test)).collect();
    let grid = TestGrid::run(&tests, &entries);
    if args.json {
        files::print_json(&grid)?;
    } else {
        files::print(&grid.to_string())?;
    }
    entries.fail_if_any_left_out()?;
    if grid.teams.iter().any(|team| team.failed > 0 || team.left_out.is_some()) {
        diagnostics::status("To see a failure in full, name that team's file after --on.");
        return Err(Failure::Shown);
    }
    if grid.teams.iter().all(|team| team.passed == 0) { Err(Failure::new(NOTHING_APPLIES)) } else { Ok(()) }
}
