//! Computes what each function costs in rounds and in states.
//!
//! The pass takes the explored state graph, and replays it to find the edges on which each call starts and ends.
//! The fewest rounds of a call come from Dijkstra's algorithm, and the most from longest paths in reverse
//! topological order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::merged_pairs;
use crate::analysis::names::FunctionId;
use crate::base::{Budget, Set, Span, filled};
use crate::brain::StateId;
use crate::codegen::cfg::{FrameId, HALT};
use crate::codegen::explore::{self, CallTrace, Explored};

/// What one function costs over all its calls, including the functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionCost {
    /// The function's name.
    pub name: String,
    /// The span of the whole declaration.
    pub span: Span,
    /// The number of states of the finished brain that an ant can be in during a call. Other code may share them.
    pub states: usize,
    /// How many of those states run the function's own instructions.
    pub own_states: usize,
    /// How many inlined copies of the function ants can reach.
    pub copies: usize,
    /// The time from a call until the function ends, or leaves by `become`.
    pub rounds: Rounds,
    /// Whether a call can leave by `become`.
    pub changes_role: bool,
}

/// How long something takes, over every path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounds {
    /// The fewest and the most rounds.
    Between(usize, usize),
    /// The fewest rounds. There is no maximum, as some path goes on for ever.
    AtLeast(usize),
    /// No path ends.
    Endless,
}

/// The time of a path that does not end.
const NEVER: usize = usize::MAX;

/// One outcome of a state's instruction.
#[derive(Clone, Copy)]
struct Transition {
    /// The next state.
    to: usize,
    rounds: usize,
    /// The least call depth on the way. Calls at this depth or less continue, and deeper calls end.
    depth: u32,
    /// Among the calls that end, those at this depth or less end by `become`.
    become_depth: u32,
}

/// A call, with the first state that an ant reaches inside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CallEntry {
    depth: u32,
    state: usize,
    function: FunctionId,
}

/// The totals of one function, while they are being collected.
#[derive(Clone)]
struct FunctionTotals {
    frames: Set<FrameId>,
    entries: Vec<CallEntry>,
    own_states: Set<StateId>,
    fewest: usize,
    most: usize,
    changes_role: bool,
}

/// Returns the cost of each function that some ant calls, in source order. Returns `None` if the budget runs out.
pub fn function_costs(
    explored: &Explored,
    merged: &[Option<StateId>],
    budget: &Budget,
) -> Option<Vec<FunctionCost>> {
    let mut call_trace = explore::trace_calls(explored, budget)?;
    let (transitions, entries) = transitions(explored, &mut call_trace);
    let cfg = &explored.cfg;
    let blank = FunctionTotals {
        frames: Set::default(),
        entries: vec![],
        own_states: Set::default(),
        fewest: NEVER,
        most: 0,
        changes_role: false,
    };
    let mut by_function = filled::<FunctionId, _>(cfg.functions.len(), blank);
    for (state, into) in merged_pairs(merged) {
        if let Some(function) = cfg.frames[cfg.nodes[explored.graph.states[state].node].frame].function {
            by_function[function].own_states.insert(into);
        }
    }
    // Find the frames that ants enter. A call that runs no instruction takes no rounds.
    let open = call_trace.by_edge.values().flat_map(|edge_calls| &edge_calls.open).copied();
    let instant = cfg.frames.keys().filter(|&frame| call_trace.instant_calls[frame].ends);
    for frame in open.chain(instant) {
        let totals = &mut by_function[cfg.frames[frame].function?];
        let instant = call_trace.instant_calls[frame];
        totals.frames.insert(frame);
        totals.changes_role |= instant.changes_role;
        if instant.ends {
            totals.fewest = 0;
        }
    }

    // Whether a transition ends a call depends only on the call's depth, so calls at one depth are timed together.
    let mut search = PathSearch::new(&transitions, budget);
    for same_depth in entries.chunk_by(|a, b| a.depth == b.depth) {
        let inside = search.inside(same_depth)?;
        let (fewest, most) = search.times(&inside, same_depth[0].depth);
        for entry in same_depth {
            let totals = &mut by_function[entry.function];
            let index = search.index[entry.state];
            totals.fewest = totals.fewest.min(fewest[index]);
            totals.most = totals.most.max(most[index]);
            totals.entries.push(*entry);
        }
    }

    let mut functions = Vec::new();
    for (id, totals) in by_function.iter().filter(|(_, totals)| !totals.frames.is_empty()) {
        let inside = search.inside(&totals.entries)?;
        let leaves = |&(state, depth): &(usize, u32)| {
            transitions[state].iter().any(|transition| transition.become_depth >= depth)
        };
        functions.push(FunctionCost {
            name: cfg.functions[id].name.clone(),
            span: cfg.functions[id].span,
            own_states: totals.own_states.len(),
            states: inside.iter().filter_map(|&(state, _)| merged[state]).collect::<Set<_>>().len(),
            copies: totals.frames.len(),
            rounds: match (totals.fewest, totals.most) {
                (NEVER, _) => Rounds::Endless,
                (fewest, NEVER) => Rounds::AtLeast(fewest),
                (fewest, most) => Rounds::Between(fewest, most),
            },
            changes_role: totals.changes_role || inside.iter().any(leaves),
        });
    }
    functions.sort_by_key(|function| function.span);
    Some(functions)
}

/// Returns the two transitions of each state, and the entry of each call that reaches a state, shallowest first.
fn transitions(
    Explored { cfg, graph, .. }: &Explored,
    call_trace: &mut CallTrace,
) -> (Vec<[Transition; 2]>, Vec<CallEntry>) {
    let mut entries = Vec::new();
    let mut arrive = |edge, to: StateId, rounds| {
        let to = to as usize;
        let frame = cfg.nodes[graph.states[to].node].frame;
        match call_trace.by_edge.get(&edge) {
            None => return Transition { to, rounds, depth: call_trace.depths[frame], become_depth: 0 },
            Some(edge_calls) if edge_calls.stands_still => {}
            Some(_) => {
                call_trace.visit(edge, frame);
            }
        }
        let edge_calls = &call_trace.by_edge[&edge];
        for &call in &edge_calls.open {
            if let Some(function) = cfg.frames[call].function {
                entries.push(CallEntry { depth: call_trace.depths[call], state: to, function });
            }
        }
        Transition { to, rounds, depth: edge_calls.min_depth, become_depth: edge_calls.become_depth }
    };
    arrive(None, graph.starts[0].1, 0);
    let transitions = (0..).zip(&graph.states).map(|(id, state)| {
        let instruction = state.instruction;
        let mut transition =
            |outcome, to| arrive(Some((id, outcome)), to, explore::rounds(instruction.op, outcome) as usize);
        if state.node == HALT {
            return [Transition { to: id as usize, rounds: 1, depth: u32::MAX, become_depth: 0 }; 2];
        }
        let yes = transition(true, instruction.yes);
        let can_fail = explore::can_fail(instruction.op, &cfg.nodes[state.node]);
        let no = if can_fail { transition(false, instruction.no) } else { yes };
        [yes, no]
    });
    let transitions = transitions.collect();
    entries.sort();
    entries.dedup();
    (transitions, entries)
}

struct PathSearch<'a> {
    transitions: &'a [[Transition; 2]],
    budget: &'a Budget,
    /// The position of each state in the last list that [`Self::inside`] returned. The entry of a state that is not
    /// in that list is stale, so the vector never needs clearing.
    index: Vec<usize>,
}

impl<'a> PathSearch<'a> {
    fn new(transitions: &'a [[Transition; 2]], budget: &'a Budget) -> Self {
        PathSearch { transitions, budget, index: vec![0; transitions.len()] }
    }

    /// Returns each state that is reached during these calls, with the least depth of a call that reaches it.
    /// Returns `None` if the budget runs out.
    fn inside(&mut self, entries: &[CallEntry]) -> Option<Vec<(usize, u32)>> {
        let mut found: Vec<(usize, u32)> = Vec::new();
        for &CallEntry { state, depth, .. } in entries {
            let mut pending = vec![state];
            while let Some(state) = pending.pop() {
                if found.get(self.index[state]).is_none_or(|&(known, _)| known != state) {
                    self.index[state] = found.len();
                    found.push((state, depth));
                    for transition in &self.transitions[state] {
                        if transition.depth >= depth {
                            pending.push(transition.to);
                        }
                    }
                }
            }
        }
        self.budget.spend(found.len());
        (!self.budget.is_spent()).then_some(found)
    }

    /// Returns, for each state of `inside`, the fewest and the most rounds until a call at `depth` ends.
    fn times(&self, inside: &[(usize, u32)], depth: u32) -> (Vec<usize>, Vec<usize>) {
        // An extra node, `end`, stands for the end of the call.
        let end = inside.len();
        let mut arrivals = vec![Vec::new(); end + 1];
        for (from, &(state, _)) in inside.iter().enumerate() {
            for transition in &self.transitions[state] {
                let to = if transition.depth >= depth { self.index[transition.to] } else { end };
                arrivals[to].push((from, transition.rounds));
            }
        }

        // Find the shortest times with Dijkstra's algorithm, backwards from the end.
        let mut fewest = vec![NEVER; end + 1];
        let mut queue = BinaryHeap::from([Reverse((0, end))]);
        while let Some(Reverse((time, state))) = queue.pop() {
            if fewest[state] == NEVER {
                fewest[state] = time;
                queue.extend(arrivals[state].iter().map(|&(from, rounds)| Reverse((time + rounds, from))));
            }
        }

        // A state's longest time is known once the times of both its transitions are. A state that can reach a
        // cycle never gets one, and keeps `NEVER`.
        let mut most = vec![NEVER; end + 1];
        let mut by_first_transition: Vec<Option<usize>> = vec![None; end];
        let mut ready = vec![(end, 0)];
        while let Some((state, time)) = ready.pop() {
            most[state] = time;
            for &(from, rounds) in &arrivals[state] {
                if let Some(other) = by_first_transition[from].replace(time + rounds) {
                    ready.push((from, other.max(time + rounds)));
                }
            }
        }
        (fewest, most)
    }
}
