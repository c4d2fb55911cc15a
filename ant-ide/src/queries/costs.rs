//! What code costs in rounds and states, in words.

use std::path::Path;

use ant_core::wording::{counted, thousands};
use ant_core::{Costs, FunctionCost, Rounds, Span};

use crate::position::Range;
use crate::workspace::{Cursor, Part, Program, Workspace};

/// A figure to show beside the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lens {
    /// The head of a function, from `fun` to its body, or the start of a file or a macro.
    pub range: Range,
    /// Whether it is about the whole program.
    pub is_total: bool,
    /// Plain text.
    pub text: String,
}

/// The states of each program that a file is part of, and the cost of each of its functions, in order.
///
/// `None` until those programs have been [measured](Program::measure).
pub fn lenses(workspace: &Workspace, path: &Path) -> Option<Vec<Lens>> {
    let mut lenses = Vec::new();
    for unit in workspace.units(path) {
        let parts = workspace.judges(&unit);
        if !parts.iter().all(|part| part.program.is_measured()) {
            return None;
        }
        let Some(Part { program, file }) = parts.first() else { continue };
        let start = unit.body.as_ref().map_or(0, |body| body.start);
        let range = program.text(*file).range(start..start);
        for Part { program, .. } in parts.iter().filter(|part| !part.program.root.is_library()) {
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
        for (command, function) in functions {
            let head = Span { end: function.body.span.start, ..command.span };
            let length = program.spelling(head).trim_end().len() as u32;
            let range = program.locate(Span { end: head.start + length, ..head }).range;
            lenses.push(Lens { range, is_total: false, text: summary(&parts, function.name.span.start) });
        }
    }
    Some(lenses)
}

fn total(program: &Program) -> String {
    let limit = program.analysis.max_states();
    match program.measured().and_then(|measured| measured.costs.as_ref()) {
        Some(Costs { states, .. }) if *states > limit => {
            format!("{} states, over the limit of {}", thousands(*states), thousands(limit))
        }
        Some(Costs { states, .. }) => format!("{} of {} states", thousands(*states), thousands(limit)),
        None if program.has_errors() => "no count of states until the errors are fixed".to_owned(),
        None => "too many calls to count the states".to_owned(),
    }
}

/// What one program knows of the cost of a function.
enum Known<'a> {
    Cost(&'a FunctionCost),
    NotYet,
    HasErrors,
    TooDeep,
    NoProgram,
    NeverCalled,
}

/// For the function that is named at a byte of the part. `None` if there is none, or it is built in.
fn known(Part { program, file }: &Part, offset: u32) -> Option<Known<'_>> {
    let analysis = &program.analysis;
    let declaration = analysis.definition(analysis.original(program.name_at(*file, offset)?.1)).extent?;
    Some(match program.measured().map(|measured| &measured.costs) {
        _ if program.root.is_library() => Known::NoProgram,
        None | Some(None) if program.has_errors() => Known::HasErrors,
        None => Known::NotYet,
        Some(None) => Known::TooDeep,
        Some(Some(costs)) => costs.of(declaration).map_or(Known::NeverCalled, Known::Cost),
    })
}

/// One line, from the first program that calls the function.
fn summary(parts: &[Part], offset: u32) -> String {
    let known = parts.iter().filter_map(|part| Some((known(part, offset)?, &part.program.root.name)));
    let best = known
        .min_by_key(|(known, _)| (!matches!(known, Known::Cost(_)), matches!(known, Known::NeverCalled)));
    match best {
        Some((Known::Cost(cost), name)) => {
            let program = if parts.len() > 1 { format!(", in {name}") } else { String::new() };
            format!("{}, {}{program}", counted(cost.states, "state"), short_rounds(cost.rounds))
        }
        Some((Known::NeverCalled, _)) => "no ant calls it".to_owned(),
        Some((Known::NoProgram, _)) => "no program uses it".to_owned(),
        _ => "not counted".to_owned(),
    }
}

fn short_rounds(rounds: Rounds) -> String {
    match rounds {
        Rounds::Between(fewest, most) if fewest == most => counted(most, "round"),
        Rounds::Between(fewest, most) => format!("{} to {} rounds", thousands(fewest), thousands(most)),
        Rounds::AtLeast(fewest) => format!("{} to unbounded rounds", thousands(fewest)),
        Rounds::Endless => "never ends".to_owned(),
    }
}

/// For a hover on the name of a function: a paragraph for each program.
pub(super) fn paragraphs(cursor: &Cursor) -> Vec<String> {
    let parts = &cursor.parts;
    let paragraphs = parts.iter().filter_map(|part| {
        let text = match known(part, cursor.offset)? {
            Known::Cost(cost) => sentences(cost, part.program.analysis.max_states()),
            Known::NotYet => "Its rounds and states are being counted.".to_owned(),
            Known::HasErrors => "Its rounds and states are not known until the errors are fixed.".to_owned(),
            Known::TooDeep => "This program has too many calls inside one another to count them.".to_owned(),
            Known::NoProgram => "No program uses it, so there are no rounds or states to count.".to_owned(),
            Known::NeverCalled => "No ant calls it, so it takes no rounds and no states.".to_owned(),
        };
        Some(if parts.len() > 1 { format!("In {}: {text}", part.program.root.name) } else { text })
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
    let (states, limit) = (thousands(cost.states), thousands(limit));
    format!("Rounds: {rounds}{ending}. States: {states} of the {limit} allowed{copies}.")
}
