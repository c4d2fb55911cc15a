//! What each function costs in rounds and in states, read from the explored states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cfg::{FrameId, HALT};
use super::explore::{self, Explored, Passages};
use crate::analysis::names::FunctionId;
use crate::base::{Budget, Set, Span, filled};
use crate::brain::StateId;

/// What a program and its functions cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Costs {
    /// The states of the finished brain.
    pub states: usize,
    /// Each function that some ant calls, in the order of their places.
    pub functions: Vec<FunctionCost>,
}

/// What one function costs, with all that it calls, over all its calls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionCost {
    /// Its whole declaration.
    pub span: Span,
    /// The states of the finished brain that an ant can be in during a call. Other code may share them.
    pub states: usize,
    /// How many times its code is expanded, on the paths that ants take.
    pub copies: usize,
    /// The time from a call until the function ends, or leaves by `become`.
    pub rounds: Rounds,
    /// Whether a call can leave by `become`.
    pub changes_role: bool,
}

/// How long something takes, over every path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounds {
    /// The fewest and the most.
    Between(usize, usize),
    /// The fewest. There is no most, as some path goes on for ever.
    AtLeast(usize),
    /// No path ends.
    Endless,
}

impl Costs {
    /// The cost of the function with this declaration. `None` if no ant calls it.
    pub fn of(&self, declaration: Span) -> Option<&FunctionCost> {
        let index = self.functions.binary_search_by_key(&declaration, |function| function.span).ok()?;
        Some(&self.functions[index])
    }
}

/// The time of a path that does not end.
const NEVER: usize = usize::MAX;

/// One outcome of a state's instruction.
#[derive(Clone, Copy)]
struct Step {
    to: usize,
    rounds: usize,
    /// The calls up to this depth go on through it, and deeper ones end.
    depth: u32,
    /// Of those that end, the ones up to this depth do so by `become`.
    abandoned: u32,
}

/// A call that is still open at a state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    depth: u32,
    state: usize,
    function: FunctionId,
}

#[derive(Clone)]
struct Tally {
    frames: Set<FrameId>,
    entries: Vec<Entry>,
    fewest: usize,
    most: usize,
    changes_role: bool,
}

/// `None` if the budget runs out.
pub fn costs(explored: &Explored, merged: &[Option<StateId>], budget: &Budget) -> Option<Costs> {
    let mut passages = explore::passages(explored, budget)?;
    let (steps, entries) = steps(explored, &mut passages);
    let cfg = &explored.cfg;
    let blank =
        Tally { frames: Set::default(), entries: vec![], fewest: NEVER, most: 0, changes_role: false };
    let mut tallies = filled::<FunctionId, _>(cfg.functions.len(), blank);
    let open = passages.by_edge.iter().flat_map(|(_, passage)| &passage.open).copied();
    for frame in open.chain(cfg.frames.keys().filter(|&frame| passages.instants[frame].ends)) {
        let (tally, instant) = (&mut tallies[cfg.frames[frame].function?], passages.instants[frame]);
        tally.frames.insert(frame);
        tally.changes_role |= instant.changes_role;
        tally.fewest = if instant.ends { 0 } else { tally.fewest };
    }

    let mut search = Search::new(&steps, budget);
    for alike in entries.chunk_by(|a, b| a.depth == b.depth) {
        let inside = search.inside(alike)?;
        let (fewest, most) = search.times(&inside, alike[0].depth);
        for entry in alike {
            let (tally, index) = (&mut tallies[entry.function], search.index[entry.state]);
            (tally.fewest, tally.most) = (tally.fewest.min(fewest[index]), tally.most.max(most[index]));
            tally.entries.push(*entry);
        }
    }

    let mut functions = Vec::new();
    for (id, tally) in tallies.iter().filter(|(_, tally)| !tally.frames.is_empty()) {
        let inside = search.inside(&tally.entries)?;
        let leaves = |&(state, depth): &(usize, u32)| steps[state].iter().any(|step| step.abandoned >= depth);
        functions.push(FunctionCost {
            span: cfg.functions[id].span,
            states: inside.iter().filter_map(|&(state, _)| merged[state]).collect::<Set<_>>().len(),
            copies: tally.frames.len(),
            rounds: match (tally.fewest, tally.most) {
                (NEVER, _) => Rounds::Endless,
                (fewest, NEVER) => Rounds::AtLeast(fewest),
                (fewest, most) => Rounds::Between(fewest, most),
            },
            changes_role: tally.changes_role || inside.iter().any(leaves),
        });
    }
    functions.sort_by_key(|function| function.span);
    Some(Costs { states: merged.iter().flatten().max().map_or(0, |&last| last as usize + 1), functions })
}

/// Both steps of each state, and each call that is open at the end of the step on which it began, shallowest first.
fn steps(Explored { cfg, graph, .. }: &Explored, passages: &mut Passages) -> (Vec<[Step; 2]>, Vec<Entry>) {
    let mut entries = Vec::new();
    let mut arrive = |edge, to: StateId, rounds| {
        let (to, node) = (to as usize, graph.states[to as usize].node);
        let frame = cfg.nodes[node].frame;
        match passages.by_edge.get(&edge) {
            None => return Step { to, rounds, depth: passages.depths[frame], abandoned: 0 },
            Some(passage) if passage.stands_still => {}
            Some(_) => drop(passages.visit(edge, frame)),
        }
        let passage = &passages.by_edge[&edge];
        entries.extend(passage.open.iter().filter_map(|&call| {
            Some(Entry { depth: passages.depths[call], state: to, function: cfg.frames[call].function? })
        }));
        Step { to, rounds, depth: passage.shallowest, abandoned: passage.abandoned }
    };
    arrive(None, graph.starts[0].1, 0);
    let steps = (0..).zip(&graph.states).map(|(id, state)| {
        let instruction = state.instruction;
        let mut step =
            |outcome, to| arrive(Some((id, outcome)), to, explore::rounds(instruction.op, outcome) as usize);
        if state.node == HALT {
            return [Step { to: id as usize, rounds: 1, depth: u32::MAX, abandoned: 0 }; 2];
        }
        let yes = step(true, instruction.yes);
        [
            yes,
            if explore::can_fail(instruction.op, &cfg.nodes[state.node]) {
                step(false, instruction.no)
            } else {
                yes
            },
        ]
    });
    let steps = steps.collect();
    entries.sort();
    entries.dedup();
    (steps, entries)
}

struct Search<'a> {
    steps: &'a [[Step; 2]],
    budget: &'a Budget,
    /// Where each state is in the latest list of [`Self::inside`]. For any other state it is left over.
    index: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(steps: &'a [[Step; 2]], budget: &'a Budget) -> Self {
        Search { steps, budget, index: vec![0; steps.len()] }
    }

    /// Each state that is reached during these calls, with the least depth of a call that reaches it.
    fn inside(&mut self, entries: &[Entry]) -> Option<Vec<(usize, u32)>> {
        let mut found: Vec<(usize, u32)> = Vec::new();
        for &Entry { state, depth, .. } in entries {
            let mut pending = vec![state];
            while let Some(state) = pending.pop() {
                if found.get(self.index[state]).is_none_or(|&(known, _)| known != state) {
                    self.index[state] = found.len();
                    found.push((state, depth));
                    pending.extend(
                        self.steps[state].iter().filter(|step| step.depth >= depth).map(|step| step.to),
                    );
                }
            }
        }
        self.budget.spend(found.len());
        (!self.budget.is_spent()).then_some(found)
    }

    /// For each of those states, the fewest and the most rounds until a call at this depth ends.
    fn times(&self, inside: &[(usize, u32)], depth: u32) -> (Vec<usize>, Vec<usize>) {
        let end = inside.len();
        let mut arrivals = vec![Vec::new(); end + 1];
        for (from, &(state, _)) in inside.iter().enumerate() {
            for step in &self.steps[state] {
                arrivals[if step.depth >= depth { self.index[step.to] } else { end }]
                    .push((from, step.rounds));
            }
        }

        // Dijkstra's search, back from the end.
        let (mut fewest, mut queue) = (vec![NEVER; end + 1], BinaryHeap::from([Reverse((0, end))]));
        while let Some(Reverse((time, state))) = queue.pop() {
            if fewest[state] == NEVER {
                fewest[state] = time;
                queue.extend(arrivals[state].iter().map(|&(from, rounds)| Reverse((time + rounds, from))));
            }
        }

        // A state has its longest time once both its steps have. One that leads to a cycle never does.
        let (mut most, mut by_first_step, mut ready) =
            (vec![NEVER; end + 1], vec![None; end], vec![(end, 0)]);
        while let Some((state, time)) = ready.pop() {
            most[state] = time;
            for &(from, rounds) in &arrivals[state] {
                let other = by_first_step[from].replace(time + rounds);
                ready.extend(other.map(|other: usize| (from, other.max(time + rounds))));
            }
        }
        (fewest, most)
    }
}
