//! What the viewer shows: a match, or the last game of a test.

use std::path::{Path, PathBuf};

use ant_core::{Loaded, Source};
use ant_sim::Colour;
use ant_sim::testing::{Test, TestGame, TestVerdict};
use ant_view::{MatchSetup, Settings, Side};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::match_args::{Match, MatchArgs};
use crate::testing::{FoundTests, Suite};
use crate::{diagnostics, rust_file};

/// The most titles that an error lists.
const LISTED_TITLES: usize = 10;

pub enum Subject {
    Match(MatchArgs),
    Test(TestSubject),
}

/// A test, and the colony to run it on if that is not its own program.
pub struct TestSubject {
    pub file: BrainName,
    pub title: String,
    pub on: Option<BrainName>,
    pub compile: CompileArgs,
}

impl Subject {
    /// Reads the subject's files. Returns the game to play, and every file that it was loaded from.
    pub fn load(&self, version: u64) -> Result<(MatchSetup, Vec<PathBuf>)> {
        match self {
            Subject::Match(args) => load_match(args, version),
            Subject::Test(test) => test.load(version),
        }
    }
}

fn load_match(args: &MatchArgs, version: u64) -> Result<(MatchSetup, Vec<PathBuf>)> {
    let Match { red, black, world, world_name, seed, rounds } = args.load_for_debugging()?;
    let mut files: Vec<_> =
        [&red, &black].into_iter().flat_map(|colony| files_of(&colony.name, colony.sources())).collect();
    files.extend(args.world.clone());
    let sides =
        [red, black].map(|Colony { name, label, loaded }| side(&name.to_string(), &label, loaded.into()));
    Ok((
        MatchSetup::new(sides, Settings { world: &world, world_name: &world_name, seed, rounds }, version),
        files,
    ))
}

impl TestSubject {
    fn load(&self, version: u64) -> Result<(MatchSetup, Vec<PathBuf>)> {
        let compile = if self.on.is_some() { self.compile.without_defines() } else { self.compile.clone() };
        let mut found = FoundTests::search(std::slice::from_ref(&self.file), &compile);
        if let Some(failure) = found.failures.pop() {
            return Err(failure);
        }
        let (suite, test) = self.choose(found.tests())?;
        let mut files = files_of(&suite.name, suite.suite.sources().files());
        let result = match &self.on {
            None => suite.suite.run(test),
            Some(name) => {
                let mut colony = self.compile.load(name)?;
                colony.loaded.read_table_sources();
                files.extend(files_of(name, colony.sources()));
                suite.suite.run_on(test, &colony.loaded)
            }
        };
        let TestGame { start, colonies, seed, rounds, .. } = match (result.game, &result.verdict) {
            (Some(game), _) => game,
            (None, TestVerdict::Failed(failure)) => return Err(failure.report.clone().into()),
            (None, TestVerdict::Skipped(reason)) => {
                return Err(Failure::new(format!("the test is skipped: {reason}")));
            }
            (None, TestVerdict::Passed) => return Err(Failure::new("the test passes, and plays no game")),
        };
        if let TestVerdict::Failed(failure) = &result.verdict {
            diagnostics::show(&failure.report);
        }
        let name = self.on.as_ref().unwrap_or(&suite.name).to_string();
        let sides =
            Colour::ALL.map(|colour| side(&name, &colour.to_string(), colonies[colour as usize].clone()));
        let world_name = format!("the test \"{}\", which {}", test.title, result.verdict);
        let settings =
            Settings { world: start.world(), world_name: &world_name, seed, rounds: rounds.max(1) };
        Ok((MatchSetup::new(sides, settings, version).starting_as(start), files))
    }

    /// Picks the test that has the title, or else the only test whose title contains it.
    fn choose<'a>(&self, all: Vec<(&'a Suite, &'a Test)>) -> Result<(&'a Suite, &'a Test)> {
        let having =
            |fits: &dyn Fn(&str) -> bool| all.iter().filter(|(_, test)| fits(&test.title)).copied().collect();
        let mut fitting: Vec<_> = having(&|title| title == self.title);
        if fitting.is_empty() {
            fitting = having(&|title| title.contains(&self.title));
        }
        let (problem, choices) = match fitting[..] {
            [only] => return Ok(only),
            [] if all.is_empty() => return Err(Failure::new(format!("{} has no tests", self.file))),
            [] => ("no test has", all),
            _ => ("several tests have", fitting),
        };
        let titles = choices
            .iter()
            .take(LISTED_TITLES)
            .map(|(suite, test)| format!("\"{}\" in {}", test.title, suite.name));
        let titles = titles.collect::<Vec<_>>().join(", ");
        Err(Failure::new(format!("{problem} `{}` in the title; there are {titles}", self.title)))
    }
}

fn side(name: &str, label: &str, loaded: std::sync::Arc<Loaded>) -> Side {
    Side::new(name, label, loaded, diagnostics::plain).showing(rust_file::whole_text)
}

/// Returns the files of a program. They include a Rust file whose macro only includes another file.
fn files_of(name: &BrainName, sources: &[Source]) -> Vec<PathBuf> {
    let named = rust_file::split(&name.path).0;
    sources.iter().filter_map(Source::path).chain([named]).map(Path::to_owned).collect()
}
