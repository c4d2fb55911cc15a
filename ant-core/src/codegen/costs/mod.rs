//! Computes what a program's functions, calls and variables cost. It takes the explored state graph, and the state
//! that each of its states is merged into. Every count is of states after merging.

mod calls;
mod changes;
mod functions;
mod reads;
mod savings;
mod variables;

pub use calls::{CallCost, call_costs};
pub use changes::{Change, Changes};
pub use functions::{FunctionCost, Rounds};
pub use variables::{ReadCost, VariableCost, variable_costs};

use super::explore::Explored;
use crate::analysis::Analysis;
use crate::base::{Budget, Span};
use crate::brain::StateId;

/// What a program and its parts cost. The parts overlap, so their states do not add up to the total.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Costs {
    /// The number of states of the finished brain.
    pub states: usize,
    /// Each function that some ant calls, in source order.
    pub functions: Vec<FunctionCost>,
    /// Each call in the user's files that copies its function, the largest first.
    pub calls: Vec<CallCost>,
    /// Each variable and loop counter that costs states, the costliest first.
    pub variables: Vec<VariableCost>,
}

impl Costs {
    /// Returns the costs of a program, or `None` if the budget runs out.
    pub(crate) fn new(
        analysis: &Analysis,
        explored: &Explored,
        merged: &[Option<StateId>],
        budget: &Budget,
    ) -> Option<Self> {
        Some(Costs {
            states: merged.iter().flatten().max().map_or(0, |&last| last as usize + 1),
            functions: functions::function_costs(explored, merged, budget)?,
            calls: call_costs(analysis, explored, merged, budget)?,
            variables: variable_costs(analysis, explored, merged, budget)?,
        })
    }

    /// Returns the cost of the function with this declaration, or `None` if no ant calls it.
    pub fn of(&self, declaration: Span) -> Option<&FunctionCost> {
        let index = self.functions.binary_search_by_key(&declaration, |function| function.span).ok()?;
        Some(&self.functions[index])
    }

    /// Returns the name of the innermost function whose text holds `span`.
    pub fn function_around(&self, span: Span) -> Option<&str> {
        let earlier = &self.functions[..self.functions.partition_point(|function| function.span <= span)];
        earlier.iter().rfind(|function| function.span.contains(span)).map(|function| &*function.name)
    }
}

/// Returns each explored state that is in the finished brain, with the state that it is merged into.
fn merged_pairs(merged: &[Option<StateId>]) -> impl Iterator<Item = (usize, StateId)> {
    merged.iter().enumerate().filter_map(|(state, into)| Some((state, (*into)?)))
}
