//! Merges the states that no ant could tell apart, by Hopcroft's algorithm.

use super::instruction::{Instruction, Op, StateId};
use super::machine::Brain;
use crate::base::Map;

/// The smallest brain that runs the same instructions as another.
#[derive(Clone, Debug)]
pub struct Minimised {
    /// The brain. Each state has the comments of all the states that it stands for.
    pub brain: Brain,
    /// What each of the original states became, or `None` if it cannot be reached.
    pub merged: Vec<Option<StateId>>,
}

/// Merges equal states and drops those that cannot be reached, in O(n log n) time.
///
/// No instruction is added, dropped or reordered on any path. States are numbered depth first, success
/// before failure, so two brains that run the same instructions give the same table.
///
/// ```
/// use ant_core::{Brain, Instruction, Op, minimise};
///
/// let twice = Brain::new(vec![Instruction::then(Op::Drop, 1), Instruction::then(Op::Drop, 0)])?;
/// assert_eq!(minimise(&twice).brain.states(), [Instruction::then(Op::Drop, 0)]);
/// # Ok::<(), ant_core::InvalidBrain>(())
/// ```
pub fn minimise(brain: &Brain) -> Minimised {
    let states = brain.states();
    let classes = equal_states(states);

    // A depth-first walk of the states meets the classes in the order of a walk of the merged brain only
    // until it repeats one, so the classes get a walk of their own.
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
    let brain =
        Brain::new(kept).expect("merging keeps a brain valid").with_comments(comments).with_program_of(brain);
    Minimised { brain, merged }
}

/// The states that an ant can reach, depth first. A jump past the end leads nowhere.
pub(crate) fn reachable(states: &[Instruction]) -> Vec<StateId> {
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

/// The coarsest partition in which the states of a class have one op, and their targets share classes.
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

const NONE: StateId = StateId::MAX;

/// For one outcome, a linked list for each state of the states that lead to it.
struct Predecessors {
    first: Vec<StateId>,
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

/// A run of [`Partition::order`], whose members before `unmarked` are marked.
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
    order: Vec<StateId>,
    members: Vec<Member>,
    classes: Vec<Class>,
    touched: Vec<u32>,
}

impl Partition {
    fn by_op(states: &[Instruction]) -> Self {
        let mut groups = Map::<Op, Vec<StateId>>::default();
        for (state, instruction) in (0..).zip(states) {
            groups.entry(instruction.op).or_default().push(state);
        }
        let (mut order, mut classes) = (Vec::with_capacity(states.len()), Vec::new());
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
        } else if class.unmarked == class.start {
            self.touched.push(id);
        }
        let (to, displaced) = (class.unmarked, order[class.unmarked as usize]);
        class.unmarked += 1;
        (order[from as usize], members[displaced as usize].position) = (displaced, from);
        (order[to as usize], members[state as usize].position) = (state, to);
    }

    /// Separates the marked states of each class from the others, and clears the marks.
    fn split_marked(&mut self) {
        while let Some(id) = self.touched.pop() {
            let (new, class) = (self.classes.len() as u32, &mut self.classes[id as usize]);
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
