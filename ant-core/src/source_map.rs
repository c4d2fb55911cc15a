//! From a state back to its place in the source.

use crate::base::{Sources, Span};
use crate::brain::Brain;
use crate::brain::StateId;
use crate::cfg::{HALT, Kind, Node};
use crate::explore::Explored;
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
    constants: std::sync::OnceLock<Vec<usize>>,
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

/// The top level, or one call that an ant is inside, with the variables that are declared there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The function that was called. `None` for the top level.
    pub function: Option<String>,
    /// The call, as in [`Call::site`].
    pub site: Option<Span>,
    /// Those that can still matter, in the order of their declarations.
    pub variables: Vec<Variable>,
}

/// Something that an ant remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its value, as a program would spell it.
    pub value: String,
    /// Whether it is a global that has this one value in every state.
    pub constant: bool,
}

/// A call that an ant makes on its way to its next instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallMade {
    /// The state that it ran last, and whether that succeeded. `None` before its first instruction.
    ///
    /// Where both outcomes lead on to the same code, only success may be listed.
    pub after: Option<(StateId, bool)>,
    /// The call.
    pub site: Span,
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
        SourceMap { sources, explored, unmerged, merged, instructions, constants: Default::default() }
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

    /// The calls that the ant is inside, innermost first, and then the top level.
    pub fn frames(&self, state: StateId) -> Vec<Frame> {
        let Explored { cfg, liveness, graph } = &self.explored;
        let stack: Vec<_> = cfg.stack(self.node(state).frame).map(|(id, _)| id).collect();
        let calls = self.calls(state).into_iter().map(|call| (Some(call.function), call.site));
        let mut frames: Vec<_> = calls
            .chain([(None, None)])
            .map(|(function, site)| Frame { function, site, variables: vec![] })
            .collect();
        let known = graph
            .values(state as usize, liveness)
            .filter(|(_, value)| !matches!(value, Value::Unknown | Value::Unset));
        let mut known: Vec<_> =
            known.filter_map(|(slot, value)| Some((cfg.label(slot)?, slot, value))).collect();
        known.sort_by_key(|(label, ..)| label.span);
        for (label, slot, value) in known.into_iter().filter(|(label, ..)| !label.name.starts_with("for ")) {
            let depth = stack.iter().position(|&id| id == cfg.owners[slot]).unwrap_or(stack.len());
            let (name, constant) = (label.name.clone(), self.constants().contains(&slot));
            frames[depth].variables.push(Variable { name, value: graph.show(value, cfg), constant });
        }
        frames
    }

    fn constants(&self) -> &[usize] {
        self.constants.get_or_init(|| {
            let Explored { cfg, liveness, graph } = &self.explored;
            let mut constants: Vec<_> = cfg.initial.iter().skip(2).map(|&(slot, _)| slot).collect();
            let mut first = std::collections::HashMap::new();
            for (slot, value) in (0..graph.states.len()).flat_map(|state| graph.values(state, liveness)) {
                if !matches!(value, Value::Unknown | Value::Unset)
                    && *first.entry(slot).or_insert(value) != value
                {
                    constants.retain(|&constant| constant != slot);
                }
            }
            constants
        })
    }

    /// Every call that an ant makes between two instructions, whether or not the call runs any. This follows
    /// all the paths again, which takes about a third of the time of compiling.
    pub fn calls_made(&self) -> Vec<CallMade> {
        let Explored { cfg, liveness, .. } = &self.explored;
        let mut budget = crate::limits::Budget { limits: crate::limits::Limits::new(usize::MAX), spent: 0 };
        let calls = crate::explore::explore(cfg, liveness, &mut budget, true).calls;
        calls.into_iter().flatten().map(|(after, site)| CallMade { after, site }).collect()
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
