//! Finds the tests in files and folders, and the program that each belongs to.
//!
//! A file that is part of a larger program may not compile alone, and several programs may include it. So its tests
//! are run once, as part of the first program that includes it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use ant_core::loader::identify;
use ant_core::{FileKind, Outline, Source, SourceKey};
use ant_ide::disk::{is_source, search};
use ant_ide::is_rust;
use ant_sim::testing::{Test, TestSuite};

use crate::brains::{BrainName, CompileArgs};
use crate::failure::{Failure, Result};
use crate::rust_file;

/// A program, with those of its tests that are to be run.
pub struct Suite {
    /// The name by which another command finds the same program, with the same values of `param`s.
    pub name: BrainName,
    pub suite: TestSuite,
    pub tests: Vec<Test>,
}

/// The tests of some files and folders.
#[derive(Default)]
pub struct FoundTests {
    pub suites: Vec<Suite>,
    /// Why some of the files could not be searched for tests.
    pub failures: Vec<Failure>,
}

/// A file or a macro that may be the root of a program with tests.
struct Candidate {
    name: BrainName,
    source: Source,
    outline: Outline,
    /// Whether the user named it. Its errors are then reported even if it seems to have no tests.
    is_named: bool,
}

impl FoundTests {
    pub fn search(names: &[BrainName], compile: &CompileArgs) -> FoundTests {
        let mut found = FoundTests::default();
        let mut candidates = Vec::new();
        for name in names {
            found.add_candidates(name, &mut candidates);
        }
        let with_tests = reaching_tests(&candidates);
        let parts = parts_of_programs(&candidates);
        let is_part = |candidate: &Candidate| parts.contains(&candidate.source.key());
        // Whole programs come first, and among them an `include_ant!` whose settings the program may need.
        candidates.sort_by_key(|candidate| {
            (is_part(candidate), candidate.extends_a_program(), candidate.source.settings().is_none())
        });

        let mut done = HashSet::new();
        for candidate in candidates {
            let is_wanted = if is_part(&candidate) {
                candidate.outline.has_tests
            } else {
                candidate.is_named || with_tests.contains(&candidate.source.key())
            };
            if is_wanted && !done.contains(&candidate.source.key()) {
                found.add_suite(candidate, compile, &mut done);
            }
        }
        found
    }

    /// Returns each test with its program.
    pub fn tests(&self) -> Vec<(&Suite, &Test)> {
        self.suites.iter().flat_map(|suite| suite.tests.iter().map(move |test| (suite, test))).collect()
    }

    fn add_candidates(&mut self, name: &BrainName, candidates: &mut Vec<Candidate>) {
        let is_named = !name.path.is_dir();
        let mut files = Vec::new();
        if is_named {
            files.push(name.path.clone());
        } else {
            for path in search(&name.path, usize::MAX) {
                match path {
                    Ok(path) if is_source(&path) => files.push(path),
                    Ok(_) => {}
                    Err(cause) => self.failures.push(Failure::cannot("read", &name.path, cause)),
                }
            }
        }
        for path in files {
            for source in sources_in(&path, name) {
                match source {
                    Ok((path, source)) => {
                        let name = BrainName { path, ..name.clone() };
                        candidates.push(Candidate { name, outline: Outline::of(&source), source, is_named });
                    }
                    Err(failure) => self.failures.push(failure),
                }
            }
        }
    }

    /// Analyses a program. `done` holds the files whose tests or errors have been found already.
    fn add_suite(&mut self, candidate: Candidate, compile: &CompileArgs, done: &mut HashSet<SourceKey>) {
        let Candidate { name, source, outline, is_named } = candidate;
        done.insert(source.key());
        if outline.kind == FileKind::Table {
            if is_named {
                let message =
                    format!("{name} is a table, so it has no tests; to test a table, name it after --on");
                self.failures.push(Failure::new(message));
            }
            return;
        }
        let root = source.key();
        let options = compile.options(&name, &source);
        match TestSuite::new(source, &options) {
            Ok(suite) => {
                let file_of = |test: &Test| suite.sources()[test.span.file].key();
                let is_new = |test: &&Test| file_of(test) == root || !done.contains(&file_of(test));
                let tests: Vec<Test> = suite.tests().iter().filter(is_new).cloned().collect();
                done.extend(tests.iter().map(file_of));
                self.suites.push(Suite { name: BrainName { params: options.params, ..name }, suite, tests });
            }
            Err(errors) => {
                done.extend(errors.sources.files().iter().map(Source::key));
                self.failures.push(errors.into());
            }
        }
    }
}

impl Candidate {
    fn extends_a_program(&self) -> bool {
        self.outline.is_test_file || self.outline.is_variant
    }

    fn uses(&self) -> impl Iterator<Item = SourceKey> {
        self.outline.uses.iter().map(|path| SourceKey::File(identify(path)))
    }
}

/// Returns the text of a file, or that of each ant macro of a Rust file, with the path that names it.
fn sources_in(path: &Path, name: &BrainName) -> Vec<Result<(PathBuf, Source)>> {
    if is_rust(rust_file::split(path).0) {
        return rust_file::read_macros(path).unwrap_or_else(|failure| vec![Err(failure)]);
    }
    let source = BrainName { path: path.to_owned(), ..name.clone() }.read();
    vec![source.map(|source| (path.to_owned(), source))]
}

/// Returns the files that other candidates use as parts of themselves. That excludes a program which is only tested or
/// overridden by others.
fn parts_of_programs(candidates: &[Candidate]) -> HashSet<SourceKey> {
    let with_commands = candidates.iter().filter(|candidate| candidate.outline.kind == FileKind::Program);
    let with_commands: HashSet<_> = with_commands.map(|candidate| candidate.source.key()).collect();
    let mut parts = HashSet::new();
    for user in candidates.iter().filter(|user| !user.outline.is_variant) {
        parts.extend(user.uses().filter(|used| !user.outline.is_test_file || !with_commands.contains(used)));
    }
    parts
}

/// Returns the candidates that have tests, or that use such a candidate directly or indirectly.
fn reaching_tests(candidates: &[Candidate]) -> HashSet<SourceKey> {
    let mut users = HashMap::<SourceKey, Vec<SourceKey>>::new();
    for candidate in candidates {
        for used in candidate.uses() {
            users.entry(used).or_default().push(candidate.source.key());
        }
    }
    let with_tests = candidates.iter().filter(|candidate| candidate.outline.has_tests);
    let mut pending: Vec<_> = with_tests.map(|candidate| candidate.source.key()).collect();
    let mut reached = HashSet::new();
    while let Some(key) = pending.pop() {
        pending.extend(users.remove(&key).unwrap_or_default());
        reached.insert(key);
    }
    reached
}
