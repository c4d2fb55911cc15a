//! Counts down the rounds of an `exactly`, and measures the paths that take too long.
//!
//! A clock that runs out is forgotten, and the search goes on to the end of the block, where the path stops.
//! The longest way from there to a dead end is then the rest of the longest path.

use super::graph::{Arrival, NOWHERE, State};
use super::{Explorer, rounds};
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Map};
use crate::brain::StateId;
use crate::codegen::cfg::ClockId;

/// An instruction that ends after its block should have.
pub(super) struct Overrun {
    clock: ClockId,
    allowed: i64,
    taken: i64,
    edge: Arrival,
}

/// The length of a path that can loop.
const ENDLESS: i64 = i64::MAX;

impl Explorer<'_> {
    pub(super) fn tick(&mut self, innermost: ClockId, rounds: i64) {
        for (id, clock) in self.cfg.clocks_from(Some(innermost)) {
            self.memory.work += 1;
            let Value::Int(left) = self.memory.get(clock.left) else { continue };
            self.memory
                .set(clock.left, if left >= rounds { Value::Int(left - rounds) } else { Value::Unknown });
            if left < rounds {
                let allowed = self.memory.read(clock.rounds).int().unwrap_or_default();
                self.overruns.push(Overrun {
                    clock: id,
                    allowed,
                    taken: allowed - left + rounds,
                    edge: self.arrival,
                });
            }
        }
    }

    pub(super) fn report_overruns(&mut self) {
        let (mut longest_from, mut worst) = (Map::default(), Map::default());
        for overrun in &self.overruns {
            let Some((state, outcome)) = overrun.edge.from else { continue };
            let State { instruction, node, .. } = self.graph.states[state as usize];
            let next = if outcome { instruction.yes } else { instruction.no };
            let length = overrun.taken.saturating_add(longest(&self.graph.states, next, &mut longest_from));
            let span = self.cfg.clocks[overrun.clock].span;
            let known = worst.entry(span).or_insert((length, overrun, node));
            if length - overrun.allowed > known.0 - known.1.allowed {
                *known = (length, overrun, node);
            }
        }
        for (span, (length, overrun, node)) in worst {
            let longest = match length {
                ENDLESS => "a path through it can loop for ever".to_owned(),
                _ if self.graph.exhausted.is_some() => format!("a path through it takes at least {length}"),
                _ => format!("its longest path takes {length}"),
            };
            let error = Diagnostic::error(
                Code::Exactly,
                span,
                format!("`exactly` allows {} rounds, but {longest}", overrun.allowed),
            )
            .label(self.cfg.nodes[node].span, "time runs out here");
            let error = self.with_path(self.with_calls(error, node, overrun.edge), overrun.edge);
            self.diagnostics.push(error);
        }
    }
}

/// The most rounds from `start` to a dead end. A state that is still being measured counts as [`ENDLESS`].
fn longest(states: &[State], start: StateId, known: &mut Map<StateId, i64>) -> i64 {
    known.insert(NOWHERE, 0);
    let mut stack = vec![(start, false)];
    while let Some((id, successors_known)) = stack.pop() {
        if successors_known {
            let step = states[id as usize].instruction;
            let through = |next, outcome| known[&next].saturating_add(rounds(step.op, outcome));
            let length = through(step.yes, true).max(through(step.no, false));
            known.insert(id, length);
        } else if known.get(&id).is_none() {
            known.insert(id, ENDLESS);
            let step = states[id as usize].instruction;
            stack.extend([(id, true), (step.yes, false), (step.no, false)]);
        }
    }
    known[&start]
}
