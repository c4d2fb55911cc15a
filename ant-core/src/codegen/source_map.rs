//! From a state back to its place in the source.

use std::sync::OnceLock;

use super::cfg::{CARRYING, FrameId, FunctionInfo, HALT, HEADING, Kind, Label, Node, Slot};
use super::costs::{Costs, costs};
use super::explore::{Explored, Start, calls_made, can_fail, forgotten_inputs};
use crate::analysis::Analysis;
use crate::analysis::values::Value;
use crate::base::{Budget, Map, Set, Sources, Span};
use crate::brain::{Brain, StateId};
use crate::syntax::ast::CommandKind;

/// Where each state of a compiled program comes from.
///
/// A merged state stands for several places. So the map describes the [`unmerged`](Self::unmerged) brain,
/// which plays exactly the same, and in which each state has one place and one value for each variable.
#[derive(Clone, Debug)]
pub struct SourceMap {
    sources: Sources,
    explored: Explored,
    unmerged: Brain,
    merged: Vec<Option<StateId>>,
    instructions: Vec<Span>,
    constants: OnceLock<Set<Slot>>,
    forgotten_inputs: OnceLock<Vec<Vec<(Slot, Value)>>>,
}

/// A call that an ant is inside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActiveCall {
    /// The function that was called.
    pub function: String,
    /// The call. `become` and a recursive last call leave no record of it.
    pub site: Option<Span>,
}

/// The top level, or one call that an ant is inside, with the variables that are declared there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// The function that was called. `None` for the top level.
    pub function: Option<String>,
    /// The call, as in [`ActiveCall::site`].
    pub site: Option<Span>,
    /// Those that can still matter, and those that the next instruction uses if the state tells their values, in
    /// the order of their declarations.
    pub variables: Vec<Variable>,
}

/// Something that an ant remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CallMade {
    /// The state that it ran last, and whether that succeeded. `None` before its first instruction.
    pub after: Option<(StateId, bool)>,
    /// The call.
    pub site: Span,
}

impl SourceMap {
    pub(super) fn new(
        analysis: &Analysis,
        explored: Explored,
        unmerged: Brain,
        merged: Vec<Option<StateId>>,
    ) -> Self {
        // The graph has the reads of a `def` that run its tests, and the padding of an `exactly`.
        let nodes = explored.cfg.nodes.values().zip(explored.graph.reached.values());
        let acts = nodes.filter(|(node, reached)| **reached && matches!(node.kind, Kind::Act(..)));
        let mut instructions: Vec<_> = acts.map(|(node, _)| node.span).collect();
        analysis.program.walk(&mut |command| {
            use CommandKind::*;
            match &command.kind {
                Def(..) => return,
                Turn(_) | Mark(_) | Unmark(_) | Drop | Wait(_) | MoveN | PickupN => {
                    instructions.push(command.span)
                }
                If(branches, _) => {
                    instructions.extend(
                        branches
                            .iter()
                            .filter(|branch| branch.condition.is_none())
                            .map(|branch| branch.keyword.span),
                    );
                }
                _ => {}
            }
            command.walk_expressions(&mut |expr| {
                if expr.is_test() {
                    instructions.push(expr.span);
                }
            });
        });
        instructions.sort();
        instructions.dedup();
        SourceMap {
            sources: analysis.sources().clone(),
            explored,
            unmerged,
            merged,
            instructions,
            constants: OnceLock::new(),
            forgotten_inputs: OnceLock::new(),
        }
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
    ///
    /// A state that only [another start](Self::start) leads to is not in that brain, and gives 0.
    pub fn merged(&self, state: StateId) -> StateId {
        self.merged[state as usize].unwrap_or_default()
    }

    /// The action or test that `state` runs. `None` once the ant stands still for good.
    pub fn span(&self, state: StateId) -> Option<Span> {
        (self.explored.graph.states[state as usize].node != HALT).then(|| self.node(state).span)
    }

    /// The calls that the ant is inside, innermost first.
    pub fn calls(&self, state: StateId) -> Vec<ActiveCall> {
        let cfg = &self.explored.cfg;
        let call = |(frame, name): (FrameId, &str)| {
            let frame = &cfg.frames[frame];
            ActiveCall { function: name.to_owned(), site: (!frame.shared).then_some(frame.site) }
        };
        cfg.stack(self.node(state).frame).map(call).collect()
    }

    /// The first state of an ant that starts in this way, if the program was compiled for that.
    pub fn start(&self, start: Start) -> Option<StateId> {
        self.explored.graph.starts.iter().find(|(known, _)| *known == start).map(|&(_, state)| state)
    }

    /// Those of `values` that are known and have a name.
    fn labelled(
        &self,
        values: impl Iterator<Item = (Slot, Value)>,
    ) -> impl Iterator<Item = (Slot, &Label, Value)> {
        let known = values.filter(|(_, value)| !matches!(value, Value::Unknown | Value::Unset));
        known.filter_map(|(slot, value)| Some((slot, self.explored.cfg.label(slot)?, value)))
    }

    /// What can still matter in `state`, and what its instruction was computed from.
    fn visible(&self, state: usize) -> impl Iterator<Item = (Slot, &Label, Value)> {
        let Explored { liveness, graph, .. } = &self.explored;
        let inputs = &self.forgotten_inputs.get_or_init(|| forgotten_inputs(&self.explored))[state];
        self.labelled(graph.values(state, liveness).chain(inputs.iter().copied()))
    }

    /// The name and value of each variable that can still matter in `state`.
    pub fn variables(&self, state: StateId) -> Vec<(String, String)> {
        let Explored { cfg, liveness, graph } = &self.explored;
        self.labelled(graph.values(state as usize, liveness))
            .map(|(_, label, value)| (label.name.clone(), graph.show(value, cfg)))
            .collect()
    }

    /// The calls that the ant is inside, innermost first, and then the top level. The first use follows all
    /// the paths again.
    pub fn frames(&self, state: StateId) -> Vec<Frame> {
        let Explored { cfg, graph, .. } = &self.explored;
        let stack: Vec<_> = cfg.stack(self.node(state).frame).map(|(id, _)| id).collect();
        let calls = self.calls(state).into_iter().map(|call| (Some(call.function), call.site));
        let mut frames: Vec<_> = calls
            .chain([(None, None)])
            .map(|(function, site)| Frame { function, site, variables: vec![] })
            .collect();
        let mut shown: Vec<_> =
            self.visible(state as usize).filter(|(_, label, _)| !label.is_hidden).collect();
        shown.sort_by_key(|&(slot, label, _)| (!matches!(slot, HEADING | CARRYING), label.span));
        for (slot, label, value) in shown {
            let depth = stack.iter().position(|&id| id == cfg.slots[slot].frame).unwrap_or(stack.len());
            let (name, constant) = (label.name.clone(), self.constants().contains(&slot));
            frames[depth].variables.push(Variable { name, value: graph.show(value, cfg), constant });
        }
        frames
    }

    /// The globals that have one value in every state.
    fn constants(&self) -> &Set<Slot> {
        self.constants.get_or_init(|| {
            let (mut first, mut changing) = (Map::default(), Set::default());
            for (slot, _, value) in (0..self.merged.len()).flat_map(|state| self.visible(state)) {
                if *first.entry(slot).or_insert(value) != value {
                    changing.insert(slot);
                }
            }
            self.explored.cfg.globals.iter().copied().filter(|slot| !changing.contains(slot)).collect()
        })
    }

    /// Every call that an ant makes between two instructions, whether or not the call runs any. This follows
    /// all the paths again, so keep the answer.
    pub fn calls_made(&self) -> Vec<CallMade> {
        let mut calls: Vec<_> = calls_made(&self.explored).iter().copied().collect();
        // Where both outcomes of a test go on to the same code, the explorer follows only its success.
        let ignores_outcome = |state: StateId| {
            let op = self.unmerged.states()[state as usize].op;
            op.is_test() && !can_fail(op, self.node(state))
        };
        let failures: Vec<_> = calls
            .iter()
            .filter_map(|&(after, site)| {
                let (state, _) = after?;
                ignores_outcome(state).then_some((Some((state, false)), site))
            })
            .collect();
        calls.extend(failures);
        calls.sort();
        calls.into_iter().map(|(after, site)| CallMade { after, site }).collect()
    }

    pub(crate) fn costs(&self, budget: &Budget) -> Option<Costs> {
        costs(&self.explored, &self.merged, budget)
    }

    /// Every function, in the order of declaration.
    pub fn functions(&self) -> &[FunctionInfo] {
        self.explored.cfg.functions.values().as_slice()
    }

    /// Every action and test that is written in the program, whether or not an ant can reach it.
    pub fn instructions(&self) -> &[Span] {
        &self.instructions
    }
}
