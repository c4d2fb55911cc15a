//! The queue of code that is waiting to be lowered.

use std::collections::VecDeque;

use super::Context;
use super::bindings::{Binding, ClosureId};
use super::indirect_calls::IndirectCallId;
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
    /// The branches of an indirect call, for the functions that it has no branch for yet.
    Dispatch(IndirectCallId),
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
        // A dispatch waits until a function is found that it may call.
        let is_queued = !matches!(job.task, Task::Dispatch(_));
        let id = self.all.push(job);
        let queue = if is_speculative { &mut self.speculative } else { &mut self.eager };
        if is_queued {
            queue.push_back(id);
        }
    }

    pub fn next_eager(&mut self) -> Option<JobId> {
        self.eager.pop_front()
    }

    pub fn next_speculative(&mut self) -> Option<JobId> {
        self.speculative.pop_front()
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
