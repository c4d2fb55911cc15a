//! Bounds on the compiler's work, so that a program with no small table is refused in seconds.

use crate::compiler::MAX_STATES;

/// Each is a multiple of the most states that the brain may have, and never less than for the default.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// States before merging.
    pub explored_states: usize,
    /// Steps of the control-flow graph between two instructions.
    pub free_steps: usize,
    /// Nodes of the control-flow graph, in which every call is expanded.
    pub nodes: usize,
    /// Recursive calls inside one another.
    pub recursion: usize,
    /// All steps, and all values that are stored or found live.
    pub work: usize,
}

impl Limits {
    pub fn new(max_states: usize) -> Self {
        let times = |factor: usize| max_states.max(MAX_STATES).saturating_mul(factor);
        Limits {
            explored_states: times(30).min(u32::MAX as usize / 2),
            free_steps: times(500),
            nodes: times(100),
            recursion: times(1),
            work: times(10_000),
        }
    }
}

/// The work done so far, shared by the passes that can run more than once.
#[derive(Debug)]
pub struct Budget {
    pub limits: Limits,
    pub spent: usize,
}

/// What it costs to keep one value, in steps. It caps memory at a few hundred megabytes.
pub const STORAGE_COST: usize = 5;

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.spent > self.limits.work
    }
}

pub use crate::base::wording::thousands;
