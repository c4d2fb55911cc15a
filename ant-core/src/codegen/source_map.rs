//! The source map, which leads from a state back to its source code, calls and variables.

use std::sync::OnceLock;

use super::cfg::{CARRYING, FrameId, FunctionInfo, HALT, HEADING, Node, NodeKind, Slot, SlotName};
use super::costs::Costs;
use super::explore::{Explored, Start, calls_made, can_fail, dead_inputs};
use super::roles::{ConstantArguments, RoleStates, constant_arguments};
use crate::analysis::Analysis;
use crate::analysis::values::Value;
use crate::base::{Budget, Map, Set, Sources, Span};
use crate::brain::{Brain, StateId};
use crate::syntax::ast::CommandKind;

/// Maps each state of a compiled program to its source code, its calls and its variables.
///
/// A merged state can stand for several places in the source. So the map describes the [`unmerged`](Self::unmerged)
/// brain, which plays exactly the same, and in which each state has one span and one value for each variable.
///
/// ```
/// use ant_core::{Options, Source, compile_with};
///
/// let source = Source::new("paint.ant", "for colour in 0..2 { mark colour }");
/// let map = compile_with(source, &Options::default())?.source_map;
/// let span = map.span(1).unwrap();
/// assert_eq!(map.sources().text(span), "mark colour");
/// assert!(map.variables(1).contains(&("colour".to_owned(), "1".to_owned())));
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct SourceMap {
    sources: Sources,
    explored: Explored,
    /// The state that each explored state is merged into.
    merged: Vec<Option<StateId>>,
    instructions: Vec<Span>,
    constant_arguments: ConstantArguments,
    /// The unmerged brain and its roles, computed on first use.
    role_states: OnceLock<RoleStates>,
    /// The globals that have one value in every state, computed on first use.
    constants: OnceLock<Set<Slot>>,
    /// The dead variables that each state's instruction was computed from, computed on first use.
    dead_inputs: OnceLock<Vec<Vec<(Slot, Value)>>>,
}

/// A call that an ant is inside. [`SourceMap::calls`] returns them.
///
/// ```
/// let map = ant_core::compile("fun veer() { turn Left } veer()")?.source_map()?;
/// let call = &map.calls(0)[0];
/// assert_eq!(call.function, "veer");
/// assert_eq!(map.sources().text(call.site.unwrap()), "veer()");
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActiveCall {
    /// The function that was called.
    pub function: String,
    /// The span of the call. `None` after a `become` or a recursive tail call, which leave no record of it.
    pub site: Option<Span>,
}

/// A stack frame: the top level, or one call that an ant is inside, with the variables that are declared there.
/// [`SourceMap::frames`] returns them.
///
/// ```
/// let map = ant_core::compile("fun paint(colour) { mark colour } paint(3)")?.source_map()?;
/// let frames = map.frames(0);
/// assert_eq!(frames[0].function.as_deref(), Some("paint"));
/// assert_eq!(frames[0].variables[0].name, "colour");
/// assert_eq!(frames[0].variables[0].value, "3");
/// assert_eq!(frames[1].function, None);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// The function that was called. `None` for the top level.
    pub function: Option<String>,
    /// The span of the call, as in [`ActiveCall::site`].
    pub site: Option<Span>,
    /// The live variables, in the order of declaration. A variable that the next instruction uses is included too,
    /// if it has only one possible value in this state.
    pub variables: Vec<Variable>,
}

/// A variable of a [`Frame`], with its value in one state. The example of [`Frame`] reads one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variable {
    /// The name of the variable.
    pub name: String,
    /// The value, in the language's syntax.
    pub value: String,
    /// Whether the variable is a global that has this value in every state.
    pub constant: bool,
}

/// A call that an ant makes on its way to its next instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CallMade {
    /// The state that the ant ran last, and whether its instruction succeeded. `None` before the first instruction.
    pub after: Option<(StateId, bool)>,
    /// The span of the call.
    pub site: Span,
}

impl SourceMap {
    pub(super) fn new(analysis: &Analysis, explored: Explored, merged: Vec<Option<StateId>>) -> Self {
        let instructions = instruction_spans(analysis, &explored);
        SourceMap {
            sources: analysis.sources().clone(),
            explored,
            merged,
            instructions,
            constant_arguments: constant_arguments(analysis),
            role_states: OnceLock::new(),
            constants: OnceLock::new(),
            dead_inputs: OnceLock::new(),
        }
    }

    fn role_states(&self) -> &RoleStates {
        self.role_states.get_or_init(|| RoleStates::new(&self.explored, &self.constant_arguments))
    }

    /// Returns the number of explored states. Any later state of the unmerged brain is a copy of one of those.
    pub(crate) fn explored_states(&self) -> usize {
        self.merged.len()
    }

    /// Returns the explored state that `state` is, or is a copy of.
    fn original(&self, state: StateId) -> usize {
        let state = state as usize;
        if state < self.explored_states() { state } else { self.role_states().originals[state] as usize }
    }

    fn node(&self, state: StateId) -> &Node {
        &self.explored.cfg.nodes[self.explored.graph.states[self.original(state)].node]
    }

    /// Returns every file of the program, including those of the standard library.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Returns the brain before merging. The other methods take the states of this brain.
    pub fn unmerged(&self) -> &Brain {
        &self.role_states().brain
    }

    /// Returns the role of an ant in `state`, or `None` if it is in no function. A role is the outermost function that
    /// the ant is in. If that function is called with several constants, the name shows them, as in `follow(Soldier)`.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn role(&self, state: StateId) -> Option<&str> {
        self.role_states().role(state)
    }

    /// Returns the state of the finished brain that `state` was merged into.
    ///
    /// A state that only [another start](Self::start) leads to is not in that brain, and gives 0.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn merged(&self, state: StateId) -> StateId {
        self.merged[self.original(state)].unwrap_or_default()
    }

    /// Returns the span of the action or test that `state` runs, or `None` if the ant stands still for ever.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn span(&self, state: StateId) -> Option<Span> {
        (self.explored.graph.states[self.original(state)].node != HALT).then(|| self.node(state).span)
    }

    /// Returns the calls that an ant in `state` is inside, innermost first.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn calls(&self, state: StateId) -> Vec<ActiveCall> {
        let cfg = &self.explored.cfg;
        let call = |(frame, name): (FrameId, &str)| {
            let frame = &cfg.frames[frame];
            ActiveCall { function: name.to_owned(), site: (!frame.shared).then_some(frame.site) }
        };
        cfg.stack(self.node(state).frame).map(call).collect()
    }

    /// Returns the first state of an ant that starts in this way, or `None` if the program was not compiled for
    /// that start. [`Brain::source_map_for`] compiles for other starts.
    pub fn start(&self, start: Start) -> Option<StateId> {
        let position = self.explored.graph.starts.iter().position(|(known, _)| *known == start)?;
        Some(self.role_states().starts[position])
    }

    /// Keeps the values that are known and whose slots have a name, and adds that name.
    fn named(
        &self,
        values: impl Iterator<Item = (Slot, Value)>,
    ) -> impl Iterator<Item = (Slot, &SlotName, Value)> {
        let known = values.filter(|(_, value)| !matches!(value, Value::Unknown | Value::Unset));
        known.filter_map(|(slot, value)| Some((slot, self.explored.cfg.slot_name(slot)?, value)))
    }

    /// Returns the live variables of `state`, and the variables that its instruction was computed from.
    fn visible(&self, state: usize) -> impl Iterator<Item = (Slot, &SlotName, Value)> {
        let Explored { liveness, graph, .. } = &self.explored;
        let inputs = &self.dead_inputs.get_or_init(|| dead_inputs(&self.explored))[state];
        self.named(graph.values(state, liveness).chain(inputs.iter().copied()))
    }

    /// Returns the name and value of each variable that is live in `state`, which means that it can still affect
    /// what the ant does.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn variables(&self, state: StateId) -> Vec<(String, String)> {
        let Explored { cfg, liveness, graph } = &self.explored;
        self.named(graph.values(self.original(state), liveness))
            .map(|(_, slot_name, value)| (slot_name.name.clone(), graph.show(value, cfg)))
            .collect()
    }

    /// Returns a frame for each call that an ant in `state` is inside, innermost first, and then the top level's
    /// frame.
    ///
    /// The first call of this method is slow, since it follows all the program's paths again.
    ///
    /// # Panics
    ///
    /// Panics if `state` is not a state of the [unmerged](Self::unmerged) brain.
    pub fn frames(&self, state: StateId) -> Vec<Frame> {
        let Explored { cfg, graph, .. } = &self.explored;
        let stack: Vec<_> = cfg.stack(self.node(state).frame).map(|(id, _)| id).collect();
        let mut frames = Vec::new();
        for call in self.calls(state) {
            frames.push(Frame { function: Some(call.function), site: call.site, variables: vec![] });
        }
        frames.push(Frame { function: None, site: None, variables: vec![] });
        let mut shown: Vec<_> =
            self.visible(self.original(state)).filter(|(_, slot_name, _)| !slot_name.is_hidden).collect();
        // The built-in variables come first.
        shown.sort_by_key(|&(slot, slot_name, _)| (!matches!(slot, HEADING | CARRYING), slot_name.span));
        for (slot, slot_name, value) in shown {
            let depth = stack.iter().position(|&id| id == cfg.slots[slot].frame).unwrap_or(stack.len());
            let name = slot_name.name.clone();
            let constant = self.constants().contains(&slot);
            frames[depth].variables.push(Variable { name, value: graph.show(value, cfg), constant });
        }
        frames
    }

    /// Returns the globals that have one value in every state.
    fn constants(&self) -> &Set<Slot> {
        self.constants.get_or_init(|| {
            let mut first = Map::default();
            let mut changing = Set::default();
            for (slot, _, value) in (0..self.merged.len()).flat_map(|state| self.visible(state)) {
                if *first.entry(slot).or_insert(value) != value {
                    changing.insert(slot);
                }
            }
            self.explored.cfg.globals.iter().copied().filter(|slot| !changing.contains(slot)).collect()
        })
    }

    /// Returns every call that an ant makes between two instructions, including calls that run no instruction.
    ///
    /// Each call of this method follows all the program's paths again, so keep the result.
    pub fn calls_made(&self) -> Vec<CallMade> {
        let mut sites_after = Map::<_, Vec<Span>>::default();
        for (after, site) in calls_made(&self.explored) {
            sites_after.entry(after).or_default().push(site);
        }
        let mut calls = Vec::new();
        let mut add = |after, explored_edge| {
            calls.extend(
                sites_after.get(&explored_edge).into_iter().flatten().map(|&site| CallMade { after, site }),
            );
        };
        add(None, None);
        for (state, instruction) in (0..).zip(self.unmerged().states()) {
            let original = self.original(state) as StateId;
            add(Some((state, true)), Some((original, true)));
            if instruction.op.is_test() {
                // Where both outcomes of a test go on to the same code, the explorer follows only its success.
                add(Some((state, false)), Some((original, !can_fail(instruction.op, self.node(state)))));
            }
        }
        calls.sort_by_key(|call| (call.after, call.site));
        calls
    }

    pub(crate) fn costs(&self, analysis: &Analysis, budget: &Budget) -> Option<Costs> {
        Costs::new(analysis, &self.explored, &self.merged, budget)
    }

    /// Returns every function, in the order of declaration.
    pub fn functions(&self) -> &[FunctionInfo] {
        self.explored.cfg.functions.values().as_slice()
    }

    /// Returns the span of every action and test in the program, whether or not an ant can reach it.
    pub fn instructions(&self) -> &[Span] {
        &self.instructions
    }
}

/// Returns the sorted spans of every action and test in the program. One in a `test` block counts only if an ant
/// reaches it.
fn instruction_spans(analysis: &Analysis, Explored { cfg, graph, .. }: &Explored) -> Vec<Span> {
    let mut spans = Vec::new();
    // Only the graph has the reads of a `def` that run its tests, and the padding of an `exactly`.
    for (id, node) in cfg.nodes.iter() {
        if graph.reached[id] && matches!(node.kind, NodeKind::Instruction(..)) {
            spans.push(node.span);
        }
    }
    // Only the tree has the code that no ant reaches.
    analysis.program.walk(&mut |command| {
        let is_in_test = analysis.syntax(command.span.file).is_test_code(command.span);
        if is_in_test || matches!(command.kind, CommandKind::Def(..)) {
            return;
        }
        command.each_action(&mut |span| spans.push(span));
        command.walk_expressions(&mut |expr| {
            if expr.is_test() {
                spans.push(expr.span);
            }
        });
    });
    spans.sort();
    spans.dedup();
    spans
}
