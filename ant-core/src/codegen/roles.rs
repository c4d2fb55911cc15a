//! Gives each state a role: the outermost function that an ant is in, with the constant arguments of that call.
//!
//! `follow(Soldier)` and `follow(Worker)` can lead to the same state, once the argument is dead. Such a state is split,
//! with a copy for each role, so that a debugger can tell an ant's role from its state alone.

use super::cfg::{Cfg, FrameId, MAIN, Slot, SlotNameId};
use super::explore::{Edge, Explored, can_fail, visit_edges};
use crate::analysis::Analysis;
use crate::analysis::names::{FunctionId, Symbol};
use crate::analysis::values::Value;
use crate::base::{Map, PrimaryMap, Set, filled};
use crate::brain::{Brain, StateId};
use crate::syntax::ast::{CommandKind, Expr, ExprKind};

/// The most roles that one function is split into. An argument that would make more is not shown.
const MAX_ROLES_OF_FUNCTION: usize = 12;

/// The arguments of each function that a role's name may show. An argument that is never shown is `None`.
pub type ConstantArguments = Map<FunctionId, Vec<Option<SlotNameId>>>;

/// The values of a call's arguments as text, where they are known.
type Arguments = Vec<Option<String>>;

/// Returns the arguments for which some call passes a constant, and which their function never assigns to.
pub fn constant_arguments(analysis: &Analysis) -> ConstantArguments {
    let names = &analysis.names;
    let is_constant = |part: &Expr| {
        let is_variable = part.name().is_some_and(|name| matches!(names.symbol(name), Symbol::Variable(_)));
        !(is_variable
            || part.is_test()
            || names.calls_function(part)
            || matches!(part.kind, ExprKind::Block(_)))
    };
    let mut given_constants = Set::default();
    let mut assigned = Set::default();
    analysis.program.walk(&mut |command| {
        if let CommandKind::Assign(place, ..) = &command.kind {
            assigned.extend(place.descendants().find_map(|part| names.variable(part.name()?)));
        }
        command.walk_expressions(&mut |expr| {
            if let ExprKind::Call(call) = &expr.kind
                && let Some(function) = names.function(call)
            {
                for (value, &argument) in call.arguments.iter().zip(&names.functions[function].arguments) {
                    if value.descendants().all(is_constant) {
                        given_constants.insert(argument);
                    }
                }
            }
        });
    });
    let mut shown = Map::default();
    for (id, function) in names.functions.iter() {
        let is_shown = |argument: &_| given_constants.contains(argument) && !assigned.contains(argument);
        if function.arguments.iter().any(is_shown) {
            let name = |argument: &_| is_shown(argument).then(|| SlotNameId::of(*argument));
            shown.insert(id, function.arguments.iter().map(name).collect());
        }
    }
    shown
}

/// The unmerged brain, in which each state has one role.
///
/// It starts with the explored states, under their own numbers. The copies of split states follow.
#[derive(Clone, Debug)]
pub struct RoleStates {
    pub brain: Brain,
    /// The explored state that each state is, or is a copy of.
    pub originals: Vec<StateId>,
    /// The first state for each of the graph's starts.
    pub starts: Vec<StateId>,
    /// The position in `names` of each state's role.
    roles: Vec<usize>,
    /// The name of each role, or `None` for the top level.
    names: Vec<Option<String>>,
}

impl RoleStates {
    pub fn new(explored: &Explored, constant_arguments: &ConstantArguments) -> Self {
        let Explored { cfg, graph, .. } = explored;
        let outermost = outermost_frames(cfg);
        let frames: Vec<FrameId> =
            graph.states.iter().map(|state| outermost[cfg.nodes[state.node].frame]).collect();
        let passed = PassedArguments::find(explored, constant_arguments, &frames);

        // A role is a function and its arguments. The search visits each pair of an explored state and a role.
        let mut roles = Set::<(Option<FunctionId>, Arguments)>::default();
        let mut reached = Set::<(StateId, usize)>::default();
        let mut arrive =
            |reached: &mut Set<_>, from: Option<usize>, to: StateId, passed: Option<&Arguments>| {
                let function = cfg.frames[frames[to as usize]].function;
                let same_function = from.filter(|&role| roles[role].0 == function);
                let role = match (same_function, passed) {
                    (Some(role), None) => role,
                    _ => {
                        let earlier =
                            |position: usize| roles[same_function?].1.get(position).cloned().flatten();
                        let arguments = passed.into_iter().flatten().enumerate();
                        let arguments =
                            arguments.map(|(position, value)| value.clone().or_else(|| earlier(position)));
                        let role = (function, arguments.collect());
                        roles.insert_full(role).0
                    }
                };
                reached.insert_full((to, role)).0
            };
        let starts = graph.starts.iter().zip(&passed.at_starts);
        let starts: Vec<usize> =
            starts.map(|(&(_, first), passed)| arrive(&mut reached, None, first, passed.as_ref())).collect();
        let mut successors = Vec::new();
        while let Some(&(state, role)) = reached.get_index(successors.len()) {
            let own = &graph.states[state as usize];
            let has_two_edges = can_fail(own.instruction.op, &cfg.nodes[own.node]);
            successors.push([(true, own.instruction.yes), (!has_two_edges, own.instruction.no)].map(
                |(outcome, to)| arrive(&mut reached, Some(role), to, passed.on_edges.get(&(state, outcome))),
            ));
        }

        // The first pair with each explored state keeps that state's number.
        let mut originals: Vec<StateId> = (0..graph.states.len() as StateId).collect();
        let mut is_taken = vec![false; originals.len()];
        let mut numbers = Vec::new();
        for &(state, _) in &reached {
            if std::mem::replace(&mut is_taken[state as usize], true) {
                numbers.push(originals.len() as StateId);
                originals.push(state);
            } else {
                numbers.push(state);
            }
        }
        let mut instructions: Vec<_> =
            originals.iter().map(|&state| graph.states[state as usize].instruction).collect();
        let mut role_of_state = vec![0; originals.len()];
        for ((&(_, role), &number), [yes, no]) in reached.iter().zip(&numbers).zip(successors) {
            instructions[number as usize].yes = numbers[yes];
            instructions[number as usize].no = numbers[no];
            role_of_state[number as usize] = role;
        }
        RoleStates {
            brain: Brain::new(instructions).expect("every jump leads to a state that was reached"),
            originals,
            starts: starts.into_iter().map(|start| numbers[start]).collect(),
            roles: role_of_state,
            names: roles
                .iter()
                .map(|(function, arguments)| Some(name(cfg, (*function)?, arguments)))
                .collect(),
        }
    }

    /// Returns the name of a state's role, or `None` at the top level.
    pub fn role(&self, state: StateId) -> Option<&str> {
        self.names[self.roles[state as usize]].as_deref()
    }
}

/// Returns a name such as `follow(Soldier, _)`, or only the function's name if no argument is known.
fn name(cfg: &Cfg, function: FunctionId, arguments: &Arguments) -> String {
    let name = &cfg.functions[function].name;
    if arguments.iter().all(Option::is_none) {
        return name.clone();
    }
    let arguments: Vec<_> = arguments.iter().map(|value| value.as_deref().unwrap_or("_")).collect();
    format!("{name}({})", arguments.join(", "))
}

/// Returns the outermost call that each frame is inside, or [`MAIN`] for the top level.
fn outermost_frames(cfg: &Cfg) -> PrimaryMap<FrameId, FrameId> {
    let mut outermost = filled(cfg.frames.len(), MAIN);
    // A frame is created after its caller.
    for (id, frame) in cfg.frames.iter() {
        outermost[id] = if frame.caller == MAIN { id } else { outermost[frame.caller] };
    }
    outermost
}

/// The arguments that are passed to a role on the way to a state.
struct PassedArguments {
    at_starts: Vec<Option<Arguments>>,
    on_edges: Map<Edge, Arguments>,
}

impl PassedArguments {
    /// Follows the edges again, if some role has an argument to show. `frames` has the outermost frame of each state.
    fn find(explored: &Explored, constant_arguments: &ConstantArguments, frames: &[FrameId]) -> Self {
        let Explored { cfg, liveness, graph } = explored;
        let slots = argument_slots(cfg, constant_arguments);
        let mut found = Vec::new();
        if !slots.is_empty() {
            visit_edges(explored, |edge, to, memory| {
                let frame = frames[to as usize];
                // A value that the last state held already was not passed on this edge.
                let passed = |slot: &Option<Slot>| {
                    let held = slot.map(|slot| (slot, memory.get(slot)))?;
                    let is_old = edge.is_some_and(|(from, _)| {
                        graph.values(from as usize, liveness).any(|old| old == held)
                    });
                    (!is_old && held.1 != Value::Unknown).then(|| held.1.show(&memory.interner, &cfg.data))
                };
                let arguments: Arguments = slots.get(&frame).into_iter().flatten().map(passed).collect();
                if edge.is_none() || arguments.iter().any(Option::is_some) {
                    found.push((edge, cfg.frames[frame].function, arguments));
                }
            });
        }

        let mut values = Map::<_, Set<String>>::default();
        for (_, function, arguments) in &found {
            for (position, value) in arguments.iter().enumerate() {
                values.entry((*function, position)).or_default().extend(value.clone());
            }
        }
        // An argument that always has the same value tells no roles apart.
        let mut roles = Map::default();
        values.retain(|&(function, _), values| {
            let count: &mut usize = roles.entry(function).or_insert(1);
            let is_shown = values.len() > 1 && *count * values.len() <= MAX_ROLES_OF_FUNCTION;
            if is_shown {
                *count *= values.len();
            }
            is_shown
        });

        let mut passed = PassedArguments { at_starts: vec![], on_edges: Map::default() };
        for (edge, function, mut arguments) in found {
            for (position, value) in arguments.iter_mut().enumerate() {
                value.take_if(|_| !values.contains_key(&(function, position)));
            }
            let arguments = arguments.iter().any(Option::is_some).then_some(arguments);
            match edge {
                Some(edge) => passed.on_edges.extend(arguments.map(|arguments| (edge, arguments))),
                None => passed.at_starts.push(arguments),
            }
        }
        passed.at_starts.resize(graph.starts.len(), None);
        passed
    }
}

/// Returns the slots of the constant arguments of each outermost frame that has any.
fn argument_slots(cfg: &Cfg, constant_arguments: &ConstantArguments) -> Map<FrameId, Vec<Option<Slot>>> {
    let mut slots = Map::default();
    for (slot, info) in cfg.slots.iter() {
        let frame = &cfg.frames[info.frame];
        if frame.caller == MAIN
            && info.name.is_some()
            && let Some(names) = frame.function.and_then(|function| constant_arguments.get(&function))
            && let Some(position) = names.iter().position(|&name| name == info.name)
        {
            slots.entry(info.frame).or_insert_with(|| vec![None; names.len()])[position] = Some(slot);
        }
    }
    slots
}
