//! Takes the `Goto`s out of a brain that was read from a `.brain`.

use super::annotations::SourceReference;
use crate::brain::{Brain, Instruction, Op, StateId};

/// Makes each jump to a `Goto` go straight to the `Goto`'s target, so that it costs no round. This changes the
/// colony's timing.
///
/// States keep their numbers, and a `Goto` itself becomes a copy of its target. A loop of nothing but `Goto`s becomes
/// a wait.
pub fn drop_gotos(brain: &Brain) -> Brain {
    let mut states = brain.states().to_vec();
    // For each state, the first state from there on that is not a `Goto`.
    let mut targets: Vec<StateId> = (0..states.len() as StateId).collect();
    let mut chain = Vec::new();
    for mut state in 0..states.len() {
        while states[state].op == Op::Goto {
            chain.push(state);
            // Replacing the `Goto` with a wait also ends this loop if the chain is a cycle.
            let wait = Instruction::then(Op::WAIT, state as StateId);
            state = std::mem::replace(&mut states[state], wait).yes as usize;
        }
        for goto in chain.drain(..) {
            states[goto] = states[state];
            targets[goto] = targets[state];
        }
    }
    // Without this, a target that only `Goto`s lead to could not be reached, and merging would drop its comments.
    for instruction in &mut states {
        instruction.yes = targets[instruction.yes as usize];
        instruction.no = targets[instruction.no as usize];
    }
    // An ant starts in state 0, so that state stands for its target too.
    let states_of = |state: StateId| [Some(targets[state as usize]), (state == targets[0]).then_some(0)];
    let mut comments = Vec::new();
    for (state, text) in brain.comments() {
        // The source line of a `Goto` is not that of its target.
        if targets[*state as usize] != *state && SourceReference::parse(text).is_some() {
            continue;
        }
        comments.extend(states_of(*state).into_iter().flatten().map(|state| (state, text.clone())));
    }
    let labels = brain.labels().iter().map(|(state, name)| (targets[*state as usize], name.clone()));
    Brain::new(states).expect("no target is new").with_comments(comments).with_labels(labels)
}
