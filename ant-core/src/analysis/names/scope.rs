//! Tracks the local variables and loops that are in scope at one point of a function or of the top level.

use super::{DefinitionId, FunctionId, VariableId};
use crate::base::{Map, Span};

/// How an argument is read: as `name` or as `[name]`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadForm {
    Bare,
    Bracketed,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// The function that is being resolved, or `None` at the top level.
    pub function: Option<FunctionId>,
    /// The locals of each name, innermost last.
    locals: Map<&'a str, Vec<VariableId>>,
    /// The names in `locals`, in the order in which they were declared.
    declared: Vec<&'a str>,
    /// The innermost block or arm. The scope of a new local ends where it ends.
    pub region: Span,
    /// Every mention of a local so far, from which the captures of an argument are computed.
    pub mentions: Vec<VariableId>,
    /// The loops that a `break` can leave, innermost last, each with its label if it has one.
    pub loops: Vec<Option<(&'a str, DefinitionId)>>,
    /// Whether the code is in a block that is passed as an argument, which `break` and `return` cannot leave.
    pub in_block_argument: bool,
    /// Whether the code is in an expression that must be constant.
    pub in_constant: bool,
}

impl<'a> Scope<'a> {
    pub fn of(function: FunctionId, region: Span) -> Self {
        Scope { function: Some(function), region, ..Scope::default() }
    }

    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.locals.get(name)?.last().copied()
    }

    /// Returns the names of the locals in scope, in the order of declaration.
    pub fn visible(&self) -> &[&'a str] {
        &self.declared
    }

    pub fn add(&mut self, name: &'a str, variable: VariableId) {
        self.locals.entry(name).or_default().push(variable);
        self.declared.push(name);
    }

    /// Forgets all but the first `count` locals.
    pub fn truncate(&mut self, count: usize) {
        for name in self.declared.drain(count..) {
            self.locals.get_mut(&name).and_then(Vec::pop);
        }
    }
}
