//! From a state back to its place in the source.

use crate::brain::Brain;
use crate::cfg::{HALT, Kind, Node};
use crate::explore::Explored;
use crate::instruction::StateId;
use crate::source::{Sources, Span};
use crate::syntax::ast::{CommandKind, Expr, Program};
use crate::value::Value;

/// Where each state of a compiled program comes from.
///
/// A merged state stands for several places. So the map describes the [`unmerged`](Self::unmerged) brain,
/// which plays exactly the same, and in which each state has one place and one value for each variable.
#[derive(Clone, Debug)]
pub struct SourceMap {
    sources: Sources,
    explored: Explored,
    unmerged: Brain,
    merged: Vec<StateId>,
    instructions: Vec<Span>,
}

/// A function of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// The whole declaration.
    pub span: Span,
}

/// A call that an ant is inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function that was called.
    pub function: String,
    /// The call. `become` and a recursive last call leave no record of it.
    pub site: Option<Span>,
}

impl SourceMap {
    pub(crate) fn new(
        sources: Sources,
        program: &Program,
        explored: Explored,
        unmerged: Brain,
        merged: Vec<StateId>,
    ) -> Self {
        // The graph has the reads of a `def` that run its tests, and the padding of an `exactly`.
        let nodes = explored.cfg.nodes.iter().zip(&explored.graph.reached);
        let acts = nodes.filter(|(node, reached)| **reached && matches!(node.kind, Kind::Act(..)));
        let mut instructions: Vec<_> = acts.map(|(node, _)| node.span).collect();
        program.main.walk(&mut |command| {
            use CommandKind::*;
            if matches!(command.kind, Turn(_) | Mark(_) | Unmark(_) | Drop | Wait(_)) {
                instructions.push(command.span);
            }
            if !matches!(command.kind, Def(..)) {
                let parts = command.expressions().into_iter().flat_map(Expr::descendants);
                instructions.extend(parts.filter(|it| it.is_test()).map(|it| it.span));
            }
        });
        instructions.sort_unstable();
        instructions.dedup();
        SourceMap { sources, explored, unmerged, merged, instructions }
    }

    fn node(&self, state: StateId) -> &Node {
        &self.explored.cfg.nodes[self.explored.graph.states[state as usize].node]
    }

    /// Every file of the program, the standard library's included.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The brain before merging. The other methods take its states.
    pub fn unmerged(&self) -> &Brain {
        &self.unmerged
    }

    /// The state of the finished brain that `state` became.
    pub fn merged(&self, state: StateId) -> StateId {
        self.merged[state as usize]
    }

    /// The action or test that `state` runs. `None` once the ant stands still for good.
    pub fn span(&self, state: StateId) -> Option<Span> {
        (self.explored.graph.states[state as usize].node != HALT).then(|| self.node(state).span)
    }

    /// The calls that the ant is inside, innermost first.
    pub fn calls(&self, state: StateId) -> Vec<Call> {
        let cfg = &self.explored.cfg;
        let call = |(frame, name): (usize, &str)| {
            let frame = &cfg.frames[frame];
            Call { function: name.to_owned(), site: (!frame.shared).then_some(frame.site) }
        };
        cfg.stack(self.node(state).frame).map(call).collect()
    }

    /// The name and value of each variable that can still matter in `state`.
    pub fn variables(&self, state: StateId) -> Vec<(String, String)> {
        let Explored { cfg, liveness, graph } = &self.explored;
        let known = graph
            .values(state as usize, liveness)
            .filter(|(_, it)| !matches!(it, Value::Unknown | Value::Unset));
        known
            .filter_map(|(slot, value)| Some((cfg.label(slot)?.name.clone(), graph.show(value, cfg))))
            .collect()
    }

    /// Every function, in the order of declaration.
    pub fn functions(&self) -> &[Function] {
        &self.explored.cfg.functions
    }

    /// Every action and test that is written in the program, whether or not an ant can reach it.
    pub fn instructions(&self) -> &[Span] {
        &self.instructions
    }
}
