//! The code that is still to be lowered.

use std::collections::VecDeque;

use super::Context;
use super::closures::ClosureId;
use super::variables::Binding;
use crate::analysis::names::FunctionId;
use crate::base::PrimaryMap;
use crate::codegen::cfg::{JobId, NodeId, Slot};

#[derive(Clone)]
pub struct Job {
    pub task: Task,
    pub placeholder: NodeId,
    /// Where its value goes, and where control goes after it.
    pub result: Slot,
    pub exit: NodeId,
    pub(super) context: Context,
}

#[derive(Clone)]
pub enum Task {
    Main,
    Body(FunctionId, Vec<Binding>),
    Evaluate(ClosureId),
    /// Turns an argument into a formula for a `def`, without running its tests.
    Hold(ClosureId),
}

#[derive(Default)]
pub struct Jobs {
    all: PrimaryMap<JobId, Job>,
    /// Jobs that are expanded without asking, and recursive ones that are expanded on a guess.
    certain: VecDeque<JobId>,
    guesses: VecDeque<JobId>,
    current: Option<JobId>,
}

impl Jobs {
    pub fn next_key(&self) -> JobId {
        self.all.next_key()
    }

    pub fn add(&mut self, job: Job, is_guess: bool) {
        let id = self.all.push(job);
        if is_guess { &mut self.guesses } else { &mut self.certain }.push_back(id);
    }

    pub fn next(&mut self, may_guess: bool) -> Option<JobId> {
        self.certain.pop_front().or_else(|| self.guesses.pop_front().filter(|_| may_guess))
    }

    /// Those that still wait are left until an ant reaches them.
    pub fn forget_waiting(&mut self) {
        self.certain.clear();
        self.guesses.clear();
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
