//! From a state back to its place in the source.

use crate::brain::Brain;
use crate::instruction::StateId;
use crate::source::{Sources, Span};

/// Where each state of a compiled program comes from.
///
/// A merged state stands for several places. So the map describes the [`unmerged`](Self::unmerged) brain,
/// which plays exactly the same, and in which each state has one place and one value for each variable.
#[derive(Clone, Debug)]
pub struct SourceMap {
    pub(crate) sources: Sources,
    pub(crate) unmerged: Brain,
    pub(crate) merged: Vec<StateId>,
    pub(crate) functions: Vec<Function>,
    pub(crate) instructions: Vec<Span>,
}

/// A function of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// The whole declaration.
    pub span: Span,
}

/// A call that an ant is inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function that was called.
    pub function: String,
    /// The call. `become` and a recursive last call leave no record of it.
    pub site: Option<Span>,
}

impl SourceMap {
    /// Every file of the program, the standard library's included.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The brain before merging. The other methods take its states.
    pub fn unmerged(&self) -> &Brain {
        &self.unmerged
    }

    /// The state of the finished brain that `state` became.
    pub fn merged(&self, state: StateId) -> StateId {
        self.merged[state as usize]
    }

    /// The action or test that `state` runs. `None` once the ant stands still for good.
    pub fn span(&self, _state: StateId) -> Option<Span> {
        todo!()
    }

    /// The calls that the ant is inside, innermost first.
    pub fn calls(&self, _state: StateId) -> Vec<Call> {
        todo!()
    }

    /// The name and value of each variable that can still matter in `state`.
    pub fn variables(&self, _state: StateId) -> Vec<(String, String)> {
        todo!()
    }

    /// Every function, in the order of declaration.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// Every action and test that is written in the program, whether or not an ant can reach it.
    pub fn instructions(&self) -> &[Span] {
        &self.instructions
    }
}
