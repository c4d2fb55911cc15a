//! Records what each variable stands for in the copy of a function that is being lowered.

use crate::analysis::names::VariableId;
use crate::base::{PrimaryMap, filled, ids};
use crate::codegen::cfg::{DISCARD, JobId, NodeId, Slot};

ids! {
    /// A by-name argument, together with the bindings of the variables that it captures.
    ClosureId;
}

/// What a variable stands for in one inlined copy of its function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binding {
    Slot(Slot),
    Closure(ClosureId),
}

pub struct Bindings {
    /// The last binding of each variable, with the job that made it. A local's binding is valid only in that job.
    pub latest: PrimaryMap<VariableId, (Option<JobId>, Binding)>,
    /// For each slot, the node past which it is out of scope. A global has none.
    pub scope_ends: PrimaryMap<Slot, Option<NodeId>>,
}

impl Bindings {
    pub fn new(variables: usize) -> Self {
        Bindings { latest: filled(variables, (None, Binding::Slot(DISCARD))), scope_ends: PrimaryMap::new() }
    }
}
