//! Counts down the timers of `exactly` blocks, and reports the paths that take too many rounds.
//!
//! An expired timer becomes unknown, and the search continues to the end of the block, where the path stops. The
//! longest path from the point of expiry to such a dead end then tells how long the block can take.

use super::Explorer;
use super::graph::{Arrival, NOWHERE, State, rounds};
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Map};
use crate::brain::StateId;
use crate::codegen::cfg::TimerId;

/// An instruction during which a timer expired.
pub(super) struct Timeout {
    timer: TimerId,
    /// The rounds that the `exactly` allows.
    allowed: i64,
    /// The rounds that the block had taken by the end of the instruction.
    taken: i64,
    edge: Arrival,
}

/// The length of a path that can loop.
const ENDLESS: i64 = i64::MAX;

impl Explorer<'_> {
    /// Subtracts `rounds` from the timer `innermost` and from the timers around it, and records each that expires.
    pub(super) fn count_down_timers(&mut self, innermost: TimerId, rounds: i64) {
        for (id, timer) in self.cfg.timers_from(Some(innermost)) {
            self.memory.work += 1;
            let Value::Int(left) = self.memory.get(timer.left) else { continue };
            if left >= rounds {
                self.memory.set(timer.left, Value::Int(left - rounds));
            } else {
                self.memory.set(timer.left, Value::Unknown);
                let allowed = self.memory.read(timer.rounds).int().unwrap_or_default();
                self.timeouts.push(Timeout {
                    timer: id,
                    allowed,
                    taken: allowed - left + rounds,
                    edge: self.arrival,
                });
            }
        }
    }

    /// Reports one error for each `exactly` that expired, on the path that exceeds its limit the most.
    pub(super) fn report_timeouts(&mut self) {
        let mut longest_from = Map::default();
        let mut worst = Map::default();
        for timeout in &self.timeouts {
            let Some((state, outcome)) = timeout.edge.from else { continue };
            let State { instruction, node, .. } = self.graph.states[state as usize];
            let next = if outcome { instruction.yes } else { instruction.no };
            let length = timeout.taken.saturating_add(longest(&self.graph.states, next, &mut longest_from));
            let span = self.cfg.timers[timeout.timer].span;
            let known = worst.entry(span).or_insert((length, timeout, node));
            let (known_length, known_timeout, _) = *known;
            if length - timeout.allowed > known_length - known_timeout.allowed {
                *known = (length, timeout, node);
            }
        }
        for (span, (length, timeout, node)) in worst {
            let longest = match length {
                ENDLESS => "a path through it can loop for ever".to_owned(),
                _ if self.graph.limit_exceeded.is_some() => {
                    format!("a path through it takes at least {length}")
                }
                _ => format!("its longest path takes {length}"),
            };
            let error = Diagnostic::error(
                Code::Exactly,
                span,
                format!("`exactly` allows {} rounds, but {longest}", timeout.allowed),
            )
            .label(self.cfg.nodes[node].span, "time runs out here");
            let error = self.with_path(self.with_calls(error, node, timeout.edge), timeout.edge);
            self.diagnostics.push(error);
        }
    }
}

/// Returns the most rounds from `start` to a dead end, by a depth-first search whose results are cached in `known`.
/// A state counts as [`ENDLESS`] while it is being measured, so a cycle gives that length.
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
