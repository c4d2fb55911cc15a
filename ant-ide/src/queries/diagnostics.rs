//! Errors and warnings, with their fixes.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use ant_core::analysis::Kind;
use ant_core::{Code, Diagnostic, Options, Severity, Span, load};

use crate::position::{Change, IndexedSource, Location, Range};
use crate::workspace::units::{SourceUnit, UnitKind};
use crate::workspace::{AnalysedProgram, MAX_ROOT_PROGRAMS, ProgramFile, Workspace};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The tokens at fault.
    pub range: Range,
    /// Whether the problem is an error or a warning.
    pub severity: Severity,
    /// The kind of mistake.
    pub code: Code,
    /// The message as plain text, followed by any notes and help, each on a line of its own.
    pub message: String,
    /// Other locations that explain the problem, each with a label.
    pub related: Vec<(Location, String)>,
    /// The ways to fix the problem.
    pub fixes: Vec<QuickFix>,
}

/// One way to fix a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickFix {
    /// A description of the fix, for a menu.
    pub title: String,
    /// The changes, in order.
    pub changes: Vec<Change>,
    /// Whether the fix is certainly what the author meant.
    pub is_certain: bool,
}

/// Returns the problems of the open documents and of the other files of their programs, by file and sorted by position.
///
/// The problems that only a compile finds are included once the program has been [compiled](AnalysedProgram::compile),
/// and the failures of tests once they have been [run](crate::TestJob::run).
pub fn diagnostics(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<Problem>> {
    let programs = workspace.programs_of_open_units();
    let mut problems = BTreeMap::<_, Vec<_>>::new();
    let mut seen = HashSet::new();
    for path in programs.iter().flat_map(|program| program.paths()).filter(|path| seen.insert(*path)) {
        for unit in workspace.units(path) {
            let (files, count) = programs_to_report(workspace, &unit, &programs);
            let by_program = files.iter().map(|file| (&*file.program, problems_in(&file.program, file.id)));
            problems.entry(unit.path).or_default().extend(combine(by_program.collect(), count));
        }
    }
    for unit in workspace.open_units().filter(|unit| unit.kind == UnitKind::Table) {
        problems.insert(
            unit.path.clone(),
            workspace.text(&unit.path).map_or(vec![], |text| table_problems(unit, &text)),
        );
    }
    for program in &programs {
        for (path, failure) in program.test_outcomes().values().flatten() {
            problems.entry(path.clone()).or_default().push(failure.clone());
        }
    }
    problems.retain(|_, problems| !problems.is_empty());
    for in_one_file in problems.values_mut() {
        in_one_file.sort_by_key(|problem| problem.range);
    }
    problems
}

/// Returns `unit` in each program whose problems are reported, and the number of programs that contain the unit.
///
/// For a unit that is not open, only `open_programs` are used, so that no further program has to be analysed.
fn programs_to_report(
    workspace: &Workspace,
    unit: &SourceUnit,
    open_programs: &[Arc<AnalysedProgram>],
) -> (Vec<ProgramFile>, usize) {
    let count = workspace.roots(unit).iter().filter(|root| !root.is_library()).count();
    if workspace.is_open(&unit.path) {
        let files = workspace.in_root_programs(unit);
        let count = if files.len() < MAX_ROOT_PROGRAMS { files.len() } else { count };
        return (files, count);
    }
    let programs = open_programs.iter().filter(|program| count == 0 || !program.root.is_library());
    (programs.filter_map(|program| ProgramFile::of(Arc::clone(program), unit)).collect(), count)
}

/// Returns the problems that one program has in one of its files.
fn problems_in(program: &AnalysedProgram, file: u32) -> Vec<Problem> {
    let mut seen = HashSet::new();
    let problems = program.diagnostics().filter_map(|diagnostic| {
        let span = visible_span(program, diagnostic);
        let is_shown = span.file == file
            && !program.analysis.is_standard(file)
            && !is_expected_of_library(program, diagnostic)
            && seen.insert((span, &diagnostic.message));
        is_shown.then(|| {
            let fixes = diagnostic.fixes.iter().map(|fix| QuickFix {
                title: fix.title.clone(),
                changes: fix.edits.iter().map(|edit| program.to_change(edit)).collect(),
                is_certain: fix.is_certain,
            });
            Problem { fixes: fixes.collect(), ..problem(diagnostic, span, |span| program.locate(span)) }
        })
    });
    problems.collect()
}

/// Returns the span at which to show a diagnostic. A problem inside the standard library is shown at its first label in
/// the user's own code.
fn visible_span(program: &AnalysedProgram, diagnostic: &Diagnostic) -> Span {
    let mut spans = [diagnostic.span].into_iter().chain(diagnostic.labels.iter().map(|(span, _)| *span));
    spans.find(|span| !program.analysis.is_standard(span.file)).unwrap_or_default()
}

/// Returns whether a diagnostic is normal for a library that is analysed alone. A library has no commands, and its
/// globals are there for other programs to use. An unused `main` is still reported, since it was meant to be called.
fn is_expected_of_library(program: &AnalysedProgram, diagnostic: &Diagnostic) -> bool {
    let is_exported = |(_, id)| {
        let (definition, kind) = (program.analysis.definition(id), program.analysis.kind(id));
        definition.scope.is_none() && !(kind == Kind::Function && definition.name == "main")
    };
    program.root.is_library()
        && match diagnostic.code {
            Code::UnusedName => {
                program.name_at(diagnostic.span.file, diagnostic.span.start).is_some_and(is_exported)
            }
            code => code == Code::StandsStill,
        }
}

/// Merges the problems that several programs have in one unit. `count` programs contain the unit.
///
/// Dead code is reported only if it is dead in every program. Any other problem is always reported, with a note that
/// names the programs if only some of them have it.
fn combine(by_program: Vec<(&AnalysedProgram, Vec<Problem>)>, count: usize) -> Vec<Problem> {
    let count = count.max(by_program.len());
    let mut distinct = BTreeMap::<_, (Problem, Vec<&str>)>::new();
    for (program, problems) in by_program {
        for problem in problems {
            let key = (problem.range, problem.message.clone());
            let (_, programs) = distinct.entry(key).or_insert((problem, vec![]));
            programs.push(&program.root.name);
        }
    }
    let mut combined = Vec::new();
    for (mut problem, programs) in distinct.into_values() {
        if programs.len() < count {
            problem.message += &format!("\nnote: as part of {}", programs.join(" and of "));
        }
        let is_dead_code = matches!(problem.code, Code::UnusedName | Code::Unreachable);
        if programs.len() == count || !is_dead_code {
            combined.push(problem);
        }
    }
    combined
}

fn table_problems(unit: &SourceUnit, text: &IndexedSource) -> Vec<Problem> {
    let report =
        load(text.source.clone(), &Options::default()).map_or_else(|errors| errors, |table| table.warnings);
    let locate = |span: Span| Location { path: unit.path.clone(), range: text.range(span.range()) };
    let problems = report.diagnostics.iter().flat_map(|diagnostic| {
        let spans = [&diagnostic.span].into_iter().chain(&diagnostic.repeats);
        spans.map(move |&span| problem(diagnostic, span, locate))
    });
    problems.collect()
}

pub(super) fn problem(diagnostic: &Diagnostic, span: Span, locate: impl Fn(Span) -> Location) -> Problem {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {help}"));
    Problem {
        range: locate(span).range,
        severity: diagnostic.severity,
        code: diagnostic.code,
        message: [diagnostic.message.clone()].into_iter().chain(notes).chain(help).collect(),
        related: diagnostic.labels.iter().map(|(span, label)| (locate(*span), label.to_string())).collect(),
        fixes: vec![],
    }
}
