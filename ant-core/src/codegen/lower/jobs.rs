//! The queue of code that is waiting to be lowered.

use std::collections::VecDeque;

use super::Context;
use super::bindings::{Binding, ClosureId};
use crate::analysis::names::FunctionId;
use crate::base::PrimaryMap;
use crate::codegen::cfg::{JobId, NodeId, Slot};

/// A piece of code to lower, which replaces a placeholder node.
#[derive(Clone)]
pub struct Job {
    pub task: Task,
    pub placeholder: NodeId,
    /// The slot that receives the code's value.
    pub result: Slot,
    /// The node that follows the code.
    pub exit: NodeId,
    pub(super) context: Context,
}

#[derive(Clone)]
pub enum Task {
    /// The top level of the program.
    Main,
    /// The body of a function, with the bindings of its arguments.
    Body(FunctionId, Vec<Binding>),
    /// One read of a by-name argument.
    Evaluate(ClosureId),
    /// Turns a by-name argument into a formula for a `def`, without running its tests.
    DeferTest(ClosureId),
}

#[derive(Default)]
pub struct Jobs {
    all: PrimaryMap<JobId, Job>,
    /// The jobs that are lowered whether or not an ant is known to reach them.
    eager: VecDeque<JobId>,
    /// The jobs of recursive calls, which may never end. Only a limited number are lowered before an ant is known
    /// to reach them.
    speculative: VecDeque<JobId>,
    current: Option<JobId>,
}

impl Jobs {
    pub fn next_key(&self) -> JobId {
        self.all.next_key()
    }

    pub fn add(&mut self, job: Job, is_speculative: bool) {
        let id = self.all.push(job);
        let queue = if is_speculative { &mut self.speculative } else { &mut self.eager };
        queue.push_back(id);
    }

    /// Returns the next job to lower. Speculative jobs come last, and only if `may_speculate` is set.
    pub fn next(&mut self, may_speculate: bool) -> Option<JobId> {
        match self.eager.pop_front() {
            None if may_speculate => self.speculative.pop_front(),
            job => job,
        }
    }

    /// Empties the queues. A job that was waiting is lowered later only if an ant reaches its placeholder.
    pub fn clear_queues(&mut self) {
        self.eager.clear();
        self.speculative.clear();
    }

    pub fn start(&mut self, id: JobId) -> &Job {
        self.current = Some(id);
        &self.all[id]
    }

    pub fn current_id(&self) -> Option<JobId> {
        self.current
    }

    pub fn current(&self) -> &Job {
        &self.all[self.current.expect("code is lowered inside a job")]
    }
}
