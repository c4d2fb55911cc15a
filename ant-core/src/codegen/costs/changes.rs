//! Compares the costs of two versions of a program.
//!
//! An edit moves the code after it, so the parts of the two versions are paired by their names and not by their spans.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::hash::Hash;

use super::{Costs, ReadCost, VariableCost};
use crate::base::{Map, Sources, Span};

/// Where the difference in states between two versions comes from. Each list has its largest change first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The reads that only one version has, with the states that each costs alone. The name is the variable's.
    pub reads: Vec<Change>,
    /// The variables whose cost differs.
    pub variables: Vec<Change>,
    /// The calls that only one version has. The name is that of the function that is called.
    pub calls: Vec<Change>,
    /// The functions whose own states differ.
    pub functions: Vec<Change>,
}

/// A part of a program whose cost differs between two versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The name of the part.
    pub name: String,
    /// The function that the part is in, if it is in one.
    pub function: Option<String>,
    /// The part's span in the new version, or in the old one if `new` is `None`.
    pub span: Option<Span>,
    /// The states in the old version, if the part costs any there.
    pub old: Option<usize>,
    /// The states in the new version, if the part costs any there.
    pub new: Option<usize>,
}

impl Change {
    /// Returns how many more states the part costs in the new version.
    pub fn growth(&self) -> i64 {
        self.new.unwrap_or(0) as i64 - self.old.unwrap_or(0) as i64
    }
}

/// How many lines before and after a part's own line must be equal, in each attempt to pair it.
const SURROUNDINGS: [(usize, usize); 6] = [(3, 3), (0, 3), (3, 0), (0, 1), (1, 0), (0, 0)];
/// The most bytes on either side of a part that count as its surroundings, since lines may be very long.
const MAX_SURROUNDING_BYTES: usize = 400;

/// A part of one version.
struct Part<'a> {
    name: &'a str,
    function: Option<&'a str>,
    /// Text that tells the part from others with the same name and function.
    context: &'a str,
    /// Ever less of the text around the part, which decides between parts that are otherwise alike.
    surroundings: [&'a str; SURROUNDINGS.len()],
    span: Option<Span>,
    states: usize,
}

impl<'a> Part<'a> {
    /// Returns what must be equal for two parts to be paired. The last attempt ignores the surroundings.
    fn key(&self, attempt: usize) -> impl Hash + Eq + use<'a> {
        (self.name, self.function, self.context, self.surroundings.get(attempt).copied())
    }
}

impl Changes {
    /// Compares the costs of the old and the new version. Each version comes with its sources.
    pub(crate) fn between(versions: [(&Costs, &Sources); 2]) -> Self {
        let is_in_one = |change: &Change| change.old.is_none() || change.new.is_none();
        let differs = |change: &Change| change.growth() != 0;
        Changes {
            reads: changes(versions.map(|(costs, sources)| costs.read_parts(sources)), is_in_one),
            variables: changes(versions.map(|(costs, _)| costs.variable_parts()), differs),
            calls: changes(versions.map(|(costs, sources)| costs.call_parts(sources)), is_in_one),
            functions: changes(versions.map(|(costs, _)| costs.function_parts()), differs),
        }
    }
}

impl Costs {
    fn read_parts<'a>(&'a self, sources: &'a Sources) -> Vec<Part<'a>> {
        let part = |variable: &'a VariableCost, read: &ReadCost| Part {
            name: &variable.name,
            function: self.function_around(read.span),
            // The rest of a command may be a long block, which an edit could change.
            context: sources.text(Span { start: read.command.start, ..read.span }),
            surroundings: surroundings(sources, read.span),
            span: Some(read.span),
            states: read.states,
        };
        let variables = self.variables.iter();
        variables.flat_map(|variable| variable.reads.iter().map(|read| part(variable, read))).collect()
    }

    fn variable_parts<'a>(&'a self) -> Vec<Part<'a>> {
        let part = |variable: &'a VariableCost| Part {
            name: &variable.name,
            function: variable.function.as_deref(),
            // A variable of the standard library is listed once for each call, so the caller tells those apart.
            context: variable.span.and_then(|span| self.function_around(span)).unwrap_or(""),
            surroundings: Default::default(),
            span: variable.span,
            states: variable.states,
        };
        self.variables.iter().map(part).collect()
    }

    fn call_parts<'a>(&'a self, sources: &'a Sources) -> Vec<Part<'a>> {
        let calls = self.calls.iter();
        calls
            .map(|call| Part {
                name: &call.function,
                function: call.caller.as_deref(),
                context: sources.text(call.span),
                surroundings: surroundings(sources, call.span),
                span: Some(call.span),
                states: call.states,
            })
            .collect()
    }

    fn function_parts(&self) -> Vec<Part<'_>> {
        let functions = self.functions.iter();
        functions
            .map(|cost| Part {
                name: &cost.name,
                function: None,
                context: "",
                surroundings: Default::default(),
                span: Some(cost.span),
                states: cost.own_states,
            })
            .collect()
    }
}

fn surroundings(sources: &Sources, span: Span) -> [&str; SURROUNDINGS.len()] {
    let text = sources[span.file].text();
    let at = span.start as usize;
    let first =
        (at.saturating_sub(MAX_SURROUNDING_BYTES)..).find(|&at| text.is_char_boundary(at)).unwrap_or(at);
    let last = (0..=at + MAX_SURROUNDING_BYTES).rfind(|&at| text.is_char_boundary(at)).unwrap_or(at);
    SURROUNDINGS.map(|(before, after)| {
        let start =
            text[first..at].rmatch_indices('\n').nth(before).map_or(first, |(end, _)| first + end + 1);
        let end = text[at..last].match_indices('\n').nth(after).map_or(last, |(end, _)| at + end);
        text[start..end].trim()
    })
}

/// Pairs the parts of the old and the new version, and returns the changes that are `wanted`.
///
/// Of the parts that look alike, those with the same surroundings are paired first, and the rest in source order.
fn changes(mut versions: [Vec<Part>; 2], wanted: impl Fn(&Change) -> bool) -> Vec<Change> {
    let change = |part: &Part, old, new| Change {
        name: part.name.to_owned(),
        function: part.function.map(str::to_owned),
        span: part.span,
        old,
        new,
    };
    versions.iter_mut().for_each(|parts| parts.sort_by_key(|part| part.span));
    let [mut old, mut new] = versions;
    let mut changes = Vec::new();
    for attempt in 0..=SURROUNDINGS.len() {
        let mut unpaired = Map::<_, VecDeque<_>>::default();
        for part in old {
            unpaired.entry(part.key(attempt)).or_default().push_back(part);
        }
        new.retain(|part| {
            let paired = unpaired.get_mut(&part.key(attempt)).and_then(VecDeque::pop_front);
            changes.extend(paired.as_ref().map(|old| change(part, Some(old.states), Some(part.states))));
            paired.is_none()
        });
        old = unpaired.into_values().flatten().collect();
        old.sort_by_key(|part| part.span);
    }
    changes.extend(new.iter().map(|part| change(part, None, Some(part.states))));
    changes.extend(old.iter().map(|part| change(part, Some(part.states), None)));
    changes.retain(wanted);
    changes.sort_by_key(|change| Reverse(change.growth().abs()));
    changes
}
