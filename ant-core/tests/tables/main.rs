//! The table formats, their layout, and minimisation.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "tests read their samples from the disk"
)]

mod corpus;
mod detection;
mod layout;
mod properties;
mod reading;

use std::collections::HashSet;

use ant_core::{Brain, Loaded, Op, Options, Report, Source, StateId};

fn load(text: &str) -> Result<Loaded, Report> {
    ant_core::load(Source::new("t", text), &Options::default())
}

fn brain(text: &str) -> Brain {
    load(text).unwrap().brain
}

/// Whether two brains run the same instructions, whatever their tests answer.
fn same_traces(a: &Brain, b: &Brain) -> bool {
    let mut seen: HashSet<(StateId, StateId)> = HashSet::new();
    let mut pending = vec![(0, 0)];
    while let Some(pair) = pending.pop() {
        let x = a.states()[pair.0 as usize];
        let y = b.states()[pair.1 as usize];
        if x.op != y.op {
            return false;
        }
        if seen.insert(pair) {
            pending.extend([(x.yes, y.yes), (x.no, y.no)]);
        }
    }
    true
}

fn count(brain: &Brain, op: Op) -> usize {
    brain.states().iter().filter(|it| it.op == op).count()
}
