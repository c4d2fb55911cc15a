//! Takes the `Goto`s out of a brain that was read from a `.brain`.

use crate::brain::{Brain, Instruction, Op, StateId};

/// Makes each `Goto` do what its target does, so that it costs no round. This changes the colony's timing.
///
/// States keep their numbers. A loop of nothing but `Goto`s becomes a wait.
pub fn drop_gotos(brain: &Brain) -> Brain {
    let mut states = brain.states().to_vec();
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
        }
    }
    Brain::new(states).expect("no target is new").with_comments(brain.comments().iter().cloned())
}
