//! Errors and warnings, with their fixes.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use ant_core::analysis::Kind;
use ant_core::{Code, Diagnostic, Options, Severity, Span, load};

use crate::position::{Change, Location, Range, Text};
use crate::workspace::units::{Role, Unit};
use crate::workspace::{MAX_JUDGES, Part, Program, Workspace};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The tokens at fault.
    pub range: Range,
    /// Error or warning.
    pub severity: Severity,
    /// What kind of mistake it is.
    pub code: Code,
    /// What is wrong, then any notes and help, each on a line of its own. It is plain text.
    pub message: String,
    /// Other places that explain it.
    pub related: Vec<(Location, String)>,
    /// Ways to mend it.
    pub fixes: Vec<QuickFix>,
}

/// One way to mend a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickFix {
    /// What it does, for a menu.
    pub title: String,
    /// The changes, in order.
    pub changes: Vec<Change>,
    /// Whether it is surely what the author meant.
    pub is_certain: bool,
}

/// The problems of the open documents and of the other files of their programs, by file and in order of place.
///
/// Those that need the states are among them once their program has been [measured](Program::measure).
pub fn diagnostics(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<Problem>> {
    let programs = workspace.judges_of_open_units();
    let (mut problems, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
    for path in programs.iter().flat_map(|program| program.paths()).filter(|path| seen.insert(*path)) {
        for unit in workspace.units(path) {
            let (judges, count) = judges(workspace, &unit, &programs);
            let verdicts = judges.iter().map(|part| (&*part.program, verdict(&part.program, part.file)));
            problems.entry(unit.path).or_default().extend(combine(verdicts.collect(), count));
        }
    }
    for unit in workspace.open_units().filter(|unit| unit.role == Role::Table) {
        problems.insert(
            unit.path.clone(),
            workspace.text(&unit.path).map_or(vec![], |text| of_table(unit, &text)),
        );
    }
    problems.retain(|_, problems| !problems.is_empty());
    problems.values_mut().for_each(|problems| problems.sort_by_key(|problem| problem.range));
    problems
}

/// The programs that speak about a unit, and how many it has. For one that is not open, no others are analysed.
fn judges(workspace: &Workspace, unit: &Unit, at_hand: &[Arc<Program>]) -> (Vec<Part>, usize) {
    let count = workspace.roots(unit).iter().filter(|root| !root.is_library()).count();
    if workspace.is_open(&unit.path) {
        let parts = workspace.judges(unit);
        let count = if parts.len() < MAX_JUDGES { parts.len() } else { count };
        return (parts, count);
    }
    let programs = at_hand.iter().filter(|program| count == 0 || !program.root.is_library());
    (programs.filter_map(|program| Part::of(Arc::clone(program), unit)).collect(), count)
}

/// What one program has to say about one of its files.
fn verdict(program: &Program, file: u32) -> Vec<Problem> {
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
                changes: fix.edits.iter().map(|edit| program.change(edit)).collect(),
                is_certain: fix.is_certain,
            });
            Problem { fixes: fixes.collect(), ..problem(diagnostic, span, |span| program.locate(span)) }
        })
    });
    problems.collect()
}

/// What is found in the standard library is shown in the user's own code.
fn visible_span(program: &Program, diagnostic: &Diagnostic) -> Span {
    let mut spans = [diagnostic.span].into_iter().chain(diagnostic.labels.iter().map(|(span, _)| *span));
    spans.find(|span| !program.analysis.is_standard(span.file)).unwrap_or_default()
}

/// A file that only declares things is there for programs yet to be written, unless it means to run a `main`.
fn is_expected_of_library(program: &Program, diagnostic: &Diagnostic) -> bool {
    let is_offered = |(_, id)| {
        let (definition, kind) = (program.analysis.definition(id), program.analysis.kind(id));
        definition.scope.is_none() && !(kind == Kind::Function && definition.name == "main")
    };
    program.root.is_library()
        && match diagnostic.code {
            Code::UnusedName => {
                program.name_at(diagnostic.span.file, diagnostic.span.start).is_some_and(is_offered)
            }
            code => code == Code::StandsStill,
        }
}

/// Code is dead only if no program runs it. Any other problem counts, and names the programs that have it.
fn combine(verdicts: Vec<(&Program, Vec<Problem>)>, count: usize) -> Vec<Problem> {
    let count = count.max(verdicts.len());
    let mut all = BTreeMap::<_, (Problem, Vec<&str>)>::new();
    for (program, problems) in verdicts {
        for problem in problems {
            let key = (problem.range, problem.message.clone());
            all.entry(key).or_insert((problem, vec![])).1.push(&program.root.name);
        }
    }
    let combined = all.into_values().filter_map(|(mut problem, programs)| {
        if programs.len() < count {
            problem.message += &format!("\nnote: as part of {}", programs.join(" and of "));
        }
        (programs.len() == count || !matches!(problem.code, Code::UnusedName | Code::Unreachable))
            .then_some(problem)
    });
    combined.collect()
}

fn of_table(unit: &Unit, text: &Text) -> Vec<Problem> {
    let report =
        load(text.source.clone(), &Options::default()).map_or_else(|errors| errors, |table| table.warnings);
    let locate = |span: Span| Location { path: unit.path.clone(), range: text.range(span.range()) };
    let problems = report.diagnostics.iter().flat_map(|diagnostic| {
        let spans = [&diagnostic.span].into_iter().chain(&diagnostic.repeats);
        spans.map(move |&span| problem(diagnostic, span, locate))
    });
    problems.collect()
}

fn problem(diagnostic: &Diagnostic, span: Span, locate: impl Fn(Span) -> Location) -> Problem {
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
