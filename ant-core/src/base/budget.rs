//! The budget of work and memory for one compilation, which keeps any program from exhausting the machine.
//!
//! Whatever can grow faster than the text is charged where it grows: nodes of the tree and of the graph, values,
//! types, and diagnostics. Each loop that can go on for long asks whether the budget [is spent](Budget::is_spent).

use std::cell::Cell;

use super::options::{Cancel, MAX_STATES};

/// The most bytes that a compilation may hold, whatever its options.
pub const MAX_MEMORY: usize = 640 << 20;

/// The largest factor by which a raised `max_states` scales the [`Limits`]. More would not fit in
/// [`MAX_MEMORY`].
const MAX_SCALE: usize = 20;

/// The steps that may be spent on suggestions and other improvements to messages, such as comparing a
/// misspelt name with all other names.
const SUGGESTION_BUDGET: usize = 5_000_000;

/// The cost of storing one value, in steps.
pub const STORAGE_COST: usize = 5;

/// The limits on a compilation. Each is a multiple of `max_states`, and is never lower than for the default
/// `max_states`.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most states before merging.
    pub explored_states: usize,
    /// The most steps through the control-flow graph between two instructions.
    pub free_steps: usize,
    /// The most nodes in the control-flow graph, in which every call is expanded.
    pub nodes: usize,
    /// The greatest depth of recursive calls.
    pub recursion: usize,
    /// The most steps of work in all phases together.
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

/// The reason why a compilation has to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Work,
    Memory,
    Cancelled,
}

/// Counts the work and the memory that a compilation has used. All its phases share one budget.
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Cell<Limits>,
    work: Cell<usize>,
    memory: Cell<usize>,
    suggestion_work: Cell<usize>,
    cancel: Cancel,
}

impl Budget {
    pub fn new(max_states: usize, cancel: Cancel) -> Self {
        let limits = Cell::new(Limits::new(max_states));
        Budget { limits, work: Cell::new(0), memory: Cell::new(0), suggestion_work: Cell::new(0), cancel }
    }

    /// Returns an unspent budget with the same limits, which is cancelled together with this one.
    pub fn renewed(&self) -> Self {
        Budget { limits: self.limits.clone(), ..Budget::new(MAX_STATES, self.cancel.clone()) }
    }

    pub fn limits(&self) -> Limits {
        self.limits.get()
    }

    /// Changes the limits, for a program that sets its own `max_states`.
    pub fn scale_to(&self, max_states: usize) {
        self.limits.set(Limits::new(max_states));
    }

    /// Charges for `steps` of work.
    pub fn spend(&self, steps: usize) {
        self.work.set(self.work.get().saturating_add(steps));
    }

    /// Charges for memory, and for the work of filling it.
    pub fn keep(&self, bytes: usize) {
        self.memory.set(self.memory.get().saturating_add(bytes));
        self.spend(bytes / 64);
    }

    /// Refunds the charge for memory that has been freed.
    pub fn release(&self, bytes: usize) {
        self.memory.set(self.memory.get() - bytes);
    }

    /// Charges `steps` to the suggestion budget, and returns whether that budget covers them.
    pub fn try_spend_on_suggestion(&self, steps: usize) -> bool {
        self.suggestion_work.set(self.suggestion_work.get().saturating_add(steps));
        self.suggestion_work.get() <= SUGGESTION_BUDGET
    }

    /// Returns the bytes that are charged at present.
    pub fn memory(&self) -> usize {
        self.memory.get()
    }

    /// Returns the reason why the compilation must stop, if there is one.
    pub fn stop_reason(&self) -> Option<StopReason> {
        if self.cancel.is_cancelled() {
            Some(StopReason::Cancelled)
        } else if self.memory.get() > MAX_MEMORY {
            Some(StopReason::Memory)
        } else if self.work.get() > self.limits.get().work {
            Some(StopReason::Work)
        } else {
            None
        }
    }

    pub fn is_spent(&self) -> bool {
        self.stop_reason().is_some()
    }
}
