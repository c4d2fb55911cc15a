//! Merges the states that no ant could tell apart, by Hopcroft's algorithm.

use super::instruction::{Instruction, Op, StateId};
use super::machine::Brain;
use crate::base::Map;

/// The result of [`minimise`]: the smallest brain that runs the same instructions as the original.
#[non_exhaustive]
#[derive(Clone, Debug)]
pub struct Minimised {
    /// The minimised brain. Each state has the comments and labels of all the states that were merged into it.
    pub brain: Brain,
    /// The new number of each original state, or `None` for a state that cannot be reached.
    pub merged: Vec<Option<StateId>>,
}

/// Merges equal states and drops those that cannot be reached, in O(n log n) time.
///
/// No instruction is added, dropped or reordered on any path. States are numbered depth first, success
/// before failure, so two brains that run the same instructions give the same table.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Brain, Instruction, Op, minimise};
///
/// let twice = Brain::new(vec![Instruction::then(Op::Drop, 1), Instruction::then(Op::Drop, 0)])?;
/// assert_eq!(minimise(&twice).brain.states(), [Instruction::then(Op::Drop, 0)]);
/// # Ok::<(), ant_lang::InvalidBrain>(())
/// ```
pub fn minimise(brain: &Brain) -> Minimised {
    let states = brain.states();
    let classes = equal_states(states);

    // The classes are numbered by a depth-first search over the classes. A search over the original states
    // would give another order, because it goes on past a class that it has already met.
    let mut number = vec![None; classes.count()];
    let mut kept = Vec::new();
    let mut stack = vec![0];
    while let Some(state) = stack.pop() {
        let class = classes.class_of(state);
        if number[class].is_none() {
            number[class] = Some(kept.len() as StateId);
            let instruction = states[state as usize];
            kept.push(instruction);
            stack.push(instruction.no);
            stack.push(instruction.yes);
        }
    }

    let mut merged = vec![None; states.len()];
    for state in reachable(states) {
        merged[state as usize] = number[classes.class_of(state)];
    }
    let renumber =
        |state: StateId| merged[state as usize].expect("a reachable state's targets are reachable");
    let kept = kept.iter().map(|it| Instruction::new(it.op, renumber(it.yes), renumber(it.no))).collect();
    let comments =
        brain.comments().iter().filter_map(|(state, text)| Some((merged[*state as usize]?, text.clone())));
    let labels =
        brain.labels().iter().filter_map(|(state, name)| Some((merged[*state as usize]?, name.clone())));
    let smallest = Brain::new(kept).expect("merging keeps a brain valid");
    let brain = smallest.with_comments(comments).with_labels(labels).with_program_of(brain);
    Minimised { brain, merged }
}

/// Returns the states that an ant can reach, in depth-first order. A jump past the last state is ignored.
pub(super) fn reachable(states: &[Instruction]) -> Vec<StateId> {
    let mut seen = vec![false; states.len()];
    let mut found = Vec::new();
    let mut stack = vec![0];
    while let Some(state) = stack.pop() {
        let index = state as usize;
        if index < states.len() && !seen[index] {
            seen[index] = true;
            found.push(state);
            stack.push(states[index].no);
            stack.push(states[index].yes);
        }
    }
    found
}

/// Returns the coarsest partition in which the states of a class have the same operation, and their targets
/// for each outcome are in the same class.
fn equal_states(states: &[Instruction]) -> Partition {
    let outcomes =
        [Predecessors::new(states, |state| state.yes), Predecessors::new(states, |state| state.no)];
    let mut partition = Partition::by_op(states);
    let mut splitter = Vec::new();
    // A split gives the new number to the smaller half, so using each number once visits a state at most
    // log n times.
    let mut class = 0;
    while class < partition.count() {
        splitter.clear();
        splitter.extend_from_slice(partition.members(class));
        for Predecessors { first, next } in &outcomes {
            for &target in &splitter {
                let mut state = first[target as usize];
                while state != NONE {
                    partition.mark(state);
                    state = next[state as usize];
                }
            }
            partition.split_marked();
        }
        class += 1;
    }
    partition
}

/// The end of a linked list in [`Predecessors`].
const NONE: StateId = StateId::MAX;

/// The predecessors of each state for one outcome, success or failure, as linked lists.
struct Predecessors {
    /// The first predecessor of each state.
    first: Vec<StateId>,
    /// For each state, the next state that has the same target.
    next: Vec<StateId>,
}

impl Predecessors {
    fn new(states: &[Instruction], target: fn(&Instruction) -> StateId) -> Self {
        let mut first = vec![NONE; states.len()];
        let mut next = Vec::with_capacity(states.len());
        for instruction in states {
            let state = next.len() as StateId;
            next.push(std::mem::replace(&mut first[target(instruction) as usize], state));
        }
        Predecessors { first, next }
    }
}

/// A range of [`Partition::order`]. The states before `unmarked` are marked.
#[derive(Clone, Copy)]
struct Class {
    start: u32,
    unmarked: u32,
    end: u32,
}

/// A state's class, and its position in [`Partition::order`].
#[derive(Clone, Copy)]
struct Member {
    class: u32,
    position: u32,
}

/// Classes of states, which can be split in time proportional to the marked part.
struct Partition {
    /// All states, arranged so that those of a class are adjacent.
    order: Vec<StateId>,
    members: Vec<Member>,
    classes: Vec<Class>,
    /// The classes that have a marked state.
    touched: Vec<u32>,
}

impl Partition {
    fn by_op(states: &[Instruction]) -> Self {
        let mut groups = Map::<Op, Vec<StateId>>::default();
        for (state, instruction) in (0..).zip(states) {
            groups.entry(instruction.op).or_default().push(state);
        }
        let mut order = Vec::with_capacity(states.len());
        let mut classes = Vec::new();
        let mut members = vec![Member { class: 0, position: 0 }; states.len()];
        for (_, group) in groups {
            let start = order.len() as u32;
            for state in group {
                members[state as usize] =
                    Member { class: classes.len() as u32, position: order.len() as u32 };
                order.push(state);
            }
            classes.push(Class { start, unmarked: start, end: order.len() as u32 });
        }
        Partition { order, members, classes, touched: Vec::new() }
    }

    fn count(&self) -> usize {
        self.classes.len()
    }

    fn class_of(&self, state: StateId) -> usize {
        self.members[state as usize].class as usize
    }

    fn members(&self, class: usize) -> &[StateId] {
        let Class { start, end, .. } = self.classes[class];
        &self.order[start as usize..end as usize]
    }

    /// Moves an unmarked state to the front of its class.
    fn mark(&mut self, state: StateId) {
        let Partition { order, members, .. } = self;
        let Member { class: id, position: from } = members[state as usize];
        let class = &mut self.classes[id as usize];
        if class.start + 1 == class.end {
            return;
        }
        if class.unmarked == class.start {
            self.touched.push(id);
        }
        let to = class.unmarked;
        class.unmarked += 1;
        let displaced = order[to as usize];
        order.swap(from as usize, to as usize);
        members[displaced as usize].position = from;
        members[state as usize].position = to;
    }

    /// Separates the marked states of each class from the others, and clears the marks.
    fn split_marked(&mut self) {
        while let Some(id) = self.touched.pop() {
            let new = self.classes.len() as u32;
            let class = &mut self.classes[id as usize];
            let Class { start, unmarked: middle, end } = *class;
            let (small, large) = if middle - start < end - middle {
                (start..middle, middle..end)
            } else {
                (middle..end, start..middle)
            };
            *class = Class { start: large.start, unmarked: large.start, end: large.end };
            if small.start < small.end {
                for &state in &self.order[small.start as usize..small.end as usize] {
                    self.members[state as usize].class = new;
                }
                self.classes.push(Class { start: small.start, unmarked: small.start, end: small.end });
            }
        }
    }
}
