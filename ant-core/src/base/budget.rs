//! One allowance of work and memory for a whole job, so that no source can run away with the machine.
//!
//! Whatever can grow faster than the text is charged where it grows: nodes of the tree and of the graph, values,
//! types, and diagnostics. Each loop that can go on for long asks whether the budget [is spent](Budget::is_spent).

use std::cell::Cell;

use super::options::{Cancel, MAX_STATES};

/// The most memory that a job may keep, whatever its options.
pub const MAX_MEMORY: usize = 640 << 20;

/// How far the other limits grow with the states that are allowed. More would not fit in [`MAX_MEMORY`].
const MAX_SCALE: usize = 20;

/// The steps that may go into making messages better, such as by comparing a misspelt name with all others.
const COURTESY: usize = 5_000_000;

/// What it costs to keep one value, in steps.
pub const STORAGE_COST: usize = 5;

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
    /// The steps of all the phases.
    pub work: usize,
}

impl Limits {
    pub fn new(max_states: usize) -> Self {
        let states = max_states.clamp(MAX_STATES, MAX_STATES * MAX_SCALE);
        Limits {
            explored_states: states * 30,
            free_steps: states * 500,
            nodes: states * 100,
            recursion: states,
            work: states * 12_000,
        }
    }
}

/// Why a job has to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spent {
    Work,
    Memory,
    Cancelled,
}

#[derive(Debug)]
pub struct Budget {
    limits: Cell<Limits>,
    work: Cell<usize>,
    memory: Cell<usize>,
    courtesy: Cell<usize>,
    cancel: Cancel,
}

impl Budget {
    pub fn new(max_states: usize, cancel: Cancel) -> Self {
        let limits = Cell::new(Limits::new(max_states));
        Budget { limits, work: Cell::new(0), memory: Cell::new(0), courtesy: Cell::new(0), cancel }
    }

    pub fn limits(&self) -> Limits {
        self.limits.get()
    }

    /// For a program that sets its own `max_states`.
    pub fn scale_to(&self, max_states: usize) {
        self.limits.set(Limits::new(max_states));
    }

    pub fn spend(&self, steps: usize) {
        self.work.set(self.work.get().saturating_add(steps));
    }

    /// Charges for memory, and for the work of filling it.
    pub fn keep(&self, bytes: usize) {
        self.memory.set(self.memory.get().saturating_add(bytes));
        self.spend(bytes / 64);
    }

    /// Gives back memory that has been dropped.
    pub fn release(&self, bytes: usize) {
        self.memory.set(self.memory.get() - bytes);
    }

    /// Whether there are `steps` left for work that only makes a message better. If so, they are spent.
    pub fn can_spare(&self, steps: usize) -> bool {
        self.courtesy.set(self.courtesy.get().saturating_add(steps));
        self.courtesy.get() <= COURTESY
    }

    pub fn memory(&self) -> usize {
        self.memory.get()
    }

    pub fn spent(&self) -> Option<Spent> {
        if self.cancel.is_cancelled() {
            Some(Spent::Cancelled)
        } else if self.memory.get() > MAX_MEMORY {
            Some(Spent::Memory)
        } else if self.work.get() > self.limits.get().work {
            Some(Spent::Work)
        } else {
            None
        }
    }

    pub fn is_spent(&self) -> bool {
        self.spent().is_some()
    }
}
