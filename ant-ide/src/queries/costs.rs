//! Describes what code costs in rounds and states, for code lenses and hovers.

use std::path::Path;

use ant_core::wording::{counted, thousands};
use ant_core::{Costs, FunctionCost, Rounds, Span, VariableCost};

use crate::position::Range;
use crate::workspace::{AnalysedProgram, Cursor, ProgramFile, Workspace};

/// A figure to show beside the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lens {
    /// The head of a function, from `fun` to its body, or the start of a file or a macro.
    pub range: Range,
    /// Whether the lens is about the whole program, and not one function.
    pub is_total: bool,
    /// The figure, as plain text.
    pub text: String,
}

/// Returns a lens with the number of states of each program that contains a file, and a lens with the cost of each
/// function in the file, in order.
///
/// Returns `None` until those programs have been [compiled](AnalysedProgram::compile).
pub fn lenses(workspace: &Workspace, path: &Path) -> Option<Vec<Lens>> {
    let mut lenses = Vec::new();
    for unit in workspace.units(path) {
        let files = workspace.in_root_programs(&unit);
        if !files.iter().all(|file| file.program.is_compiled()) {
            return None;
        }
        let Some(ProgramFile { program, id: file }) = files.first() else { continue };
        let start = unit.body.as_ref().map_or(0, |body| body.start);
        let range = program.text(*file).range(start..start);
        for ProgramFile { program, .. } in files.iter().filter(|file| !file.program.root.is_library()) {
            let name = if program.root.key() == unit.key() {
                String::new()
            } else {
                format!("{}: ", program.root.name)
            };
            lenses.push(Lens { range, is_total: true, text: name + &total(program) });
        }
        let mut functions = Vec::new();
        let block = &program.analysis.syntax(*file).block;
        block.walk(&mut |command| functions.extend(command.function().map(|function| (command, function))));
        // No ant runs a `test fun`.
        functions.retain(|(command, _)| !program.analysis.syntax(*file).is_test_code(command.span));
        for (command, function) in functions {
            let head = Span { end: function.body.span.start, ..command.span };
            let length = program.text_of(head).trim_end().len() as u32;
            let range = program.locate(Span { end: head.start + length, ..head }).range;
            lenses.push(Lens { range, is_total: false, text: summary(&files, function.name.span.start) });
        }
    }
    Some(lenses)
}

fn total(program: &AnalysedProgram) -> String {
    let limit = program.analysis.max_states();
    match program.compiled().and_then(|compiled| compiled.costs.as_ref()) {
        Some(Costs { states, .. }) if *states > limit => {
            format!("{} states, over the limit of {}", thousands(*states), thousands(limit))
        }
        Some(Costs { states, .. }) => format!("{} of {} states", thousands(*states), thousands(limit)),
        None if program.has_errors() => "no count of states until the errors are fixed".to_owned(),
        None => "too many calls to count the states".to_owned(),
    }
}

/// The cost of a function in one program, or the reason why it is not known.
enum CostStatus<'a> {
    Cost(&'a FunctionCost),
    NotYet,
    HasErrors,
    TooDeep,
    NoProgram,
    NeverCalled,
    Overridden,
}

/// Returns the status of the function whose name is at a byte offset. Returns `None` if there is no name there, or if
/// the name is built in.
fn cost_status(ProgramFile { program, id: file }: &ProgramFile, offset: u32) -> Option<CostStatus<'_>> {
    let analysis = &program.analysis;
    let function = analysis.original(program.name_at(*file, offset)?.1);
    let declaration = analysis.definition(function).extent?;
    Some(match program.compiled().map(|compiled| &compiled.costs) {
        _ if analysis.override_of(function).is_some() => CostStatus::Overridden,
        _ if program.root.is_library() => CostStatus::NoProgram,
        None | Some(None) if program.has_errors() => CostStatus::HasErrors,
        None => CostStatus::NotYet,
        Some(None) => CostStatus::TooDeep,
        Some(Some(costs)) => costs.of(declaration).map_or(CostStatus::NeverCalled, CostStatus::Cost),
    })
}

/// Describes a function's cost in one line, using the first program that calls the function.
fn summary(files: &[ProgramFile], offset: u32) -> String {
    let statuses =
        files.iter().filter_map(|file| Some((cost_status(file, offset)?, &file.program.root.name)));
    // "No ant calls it" is true only if every program says so.
    let best = statuses.min_by_key(|(status, _)| match status {
        CostStatus::Cost(_) => 0,
        CostStatus::NeverCalled => 2,
        _ => 1,
    });
    match best {
        Some((CostStatus::Cost(cost), name)) => {
            let program = if files.len() > 1 { format!(", in {name}") } else { String::new() };
            format!("{}, {}{program}", counted(thousands(cost.states), "state"), short_rounds(cost.rounds))
        }
        Some((CostStatus::NeverCalled, _)) => "no ant calls it".to_owned(),
        Some((CostStatus::Overridden, name)) => format!("overridden in {name}"),
        Some((CostStatus::NoProgram, _)) => "no program uses it".to_owned(),
        _ => "not counted".to_owned(),
    }
}

fn short_rounds(rounds: Rounds) -> String {
    match rounds {
        Rounds::Between(fewest, most) if fewest == most => counted(thousands(most), "round"),
        Rounds::Between(fewest, most) => format!("{} to {} rounds", thousands(fewest), thousands(most)),
        Rounds::AtLeast(fewest) => format!("{} to unbounded rounds", thousands(fewest)),
        Rounds::Endless => "never ends".to_owned(),
    }
}

/// Describes the cost of the function at the cursor for a hover, in one paragraph for each program.
pub(super) fn function_paragraphs(cursor: &Cursor) -> Vec<String> {
    let files = &cursor.files;
    let paragraphs = files.iter().filter_map(|file| {
        let text = match cost_status(file, cursor.offset)? {
            CostStatus::Cost(cost) => sentences(cost, file.program.analysis.max_states()),
            CostStatus::NotYet => "Its rounds and states are being counted.".to_owned(),
            CostStatus::HasErrors => {
                "Its rounds and states are not known until the errors are fixed.".to_owned()
            }
            CostStatus::TooDeep => {
                "This program has too many calls inside one another to count them.".to_owned()
            }
            CostStatus::NoProgram => {
                "No program uses it, so there are no rounds or states to count.".to_owned()
            }
            CostStatus::Overridden => "It is overridden, so its callers run the override.".to_owned(),
            CostStatus::NeverCalled => "No ant calls it, so it takes no rounds and no states.".to_owned(),
        };
        Some(if files.len() > 1 { format!("In {}: {text}", file.program.root.name) } else { text })
    });
    paragraphs.collect()
}

fn sentences(cost: &FunctionCost, limit: usize) -> String {
    let rounds = match cost.rounds {
        Rounds::Between(fewest, most) if fewest == most => format!("always {}", thousands(most)),
        Rounds::Between(fewest, most) => format!("fewest {}, most {}", thousands(fewest), thousands(most)),
        Rounds::AtLeast(fewest) => format!("fewest {}, most unbounded", thousands(fewest)),
        Rounds::Endless => "unbounded, as it never ends".to_owned(),
    };
    let ending = if cost.changes_role { ", up to its end or a `become`" } else { "" };
    let copies =
        if cost.copies > 1 { format!(", for {} copies", thousands(cost.copies)) } else { String::new() };
    let states = thousands(cost.states);
    let limit = thousands(limit);
    format!("Rounds: {rounds}{ending}. States: {states} of the {limit} allowed{copies}.")
}

/// Describes the cost of the variable at the cursor for a hover, in one paragraph for each program that is compiled.
pub(super) fn variable_paragraphs(cursor: &Cursor) -> Vec<String> {
    let files = &cursor.files;
    let paragraphs = files.iter().filter_map(|ProgramFile { program, id: file }| {
        let analysis = &program.analysis;
        let (name, id) = program.name_at(*file, cursor.offset)?;
        let definition = analysis.definition(analysis.original(id));
        // The library's variables are counted under the calls in the user's files.
        if program.root.is_library() || definition.span.is_some_and(|span| analysis.is_standard(span.file)) {
            return None;
        }
        let costs = program.compiled()?.costs.as_ref()?;
        // The counter of a `for` has the span of the whole pattern, which may declare several variables.
        let is_meant = |cost: &&VariableCost| match (cost.span, definition.span) {
            (Some(span), Some(declared)) => {
                span == declared || cost.name.starts_with("for ") && span.contains(declared)
            }
            (None, None) => cost.name == definition.name,
            _ => false,
        };
        let text =
            match costs.variables.iter().filter(is_meant).min_by_key(|cost| cost.span != definition.span) {
                Some(cost) => variable_sentences(cost, costs.states, name),
                None => "It costs no states.".to_owned(),
            };
        Some(if files.len() > 1 { format!("In {}: {text}", program.root.name) } else { text })
    });
    paragraphs.collect()
}

/// Describes a variable's cost, and that of the read at `name` if there is one.
fn variable_sentences(cost: &VariableCost, total: usize, name: Span) -> String {
    let [states, total, values] = [cost.states, total, cost.values].map(thousands);
    let mut text = format!("States: {states} of the program's {total}, to tell its {values} values apart.");
    if let Some(read) = cost.reads.iter().find(|read| read.span.contains(name)) {
        let alive_in = counted(thousands(read.live_in), "state");
        text +=
            &format!(" This read keeps it alive in {alive_in}, and alone costs {}.", thousands(read.states));
    }
    text
}
