//! The locals and loops around one point of a function or of the top level.

use super::{DefinitionId, FunctionId, VariableId};
use crate::base::{Map, Span};

/// How an argument is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Bare,
    Bracketed,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub function: Option<FunctionId>,
    /// The locals of each name, innermost last.
    locals: Map<&'a str, Vec<VariableId>>,
    /// The names in `locals`, in the order in which they were declared.
    declared: Vec<&'a str>,
    /// The innermost block or arm, where a new local's life ends.
    pub region: Span,
    /// Every mention of a local so far, from which an argument's captures are read.
    pub mentions: Vec<VariableId>,
    /// How each argument was first read.
    pub spellings: Map<VariableId, (Spelling, Span)>,
    /// The labels of the loops that a `break` can leave.
    pub loops: Vec<Option<(&'a str, DefinitionId)>>,
    pub in_block_argument: bool,
    pub in_constant: bool,
}

impl<'a> Scope<'a> {
    pub fn of(function: FunctionId, region: Span) -> Self {
        Scope { function: Some(function), region, ..Scope::default() }
    }

    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.locals.get(name)?.last().copied()
    }

    pub fn visible(&self) -> &[&'a str] {
        &self.declared
    }

    pub fn add(&mut self, name: &'a str, variable: VariableId) {
        self.locals.entry(name).or_default().push(variable);
        self.declared.push(name);
    }

    /// Forgets all but the first `count` locals.
    pub fn leave_to(&mut self, count: usize) {
        for name in self.declared.drain(count..) {
            self.locals.get_mut(&name).and_then(Vec::pop);
        }
    }
}
