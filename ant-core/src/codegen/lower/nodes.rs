//! Adds nodes to the graph, and charges the budget for each.

use super::{Lowering, defs};
use crate::base::{Diagnostic, Span};
use crate::codegen::cfg::{Action, Computation, DISCARD, HALT, Node, NodeId, NodeKind, Operand, Slot};

impl Lowering<'_> {
    /// Adds a node that has two successors.
    pub(super) fn fork(&mut self, kind: NodeKind, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        self.budget.keep(size_of::<Node>() + kind.heap_bytes());
        self.cfg.nodes.push(Node { kind, yes, no, span, frame: self.context.frame })
    }

    /// Adds a node that has one successor.
    pub(super) fn node(&mut self, kind: NodeKind, span: Span, next: NodeId) -> NodeId {
        self.fork(kind, span, next, next)
    }

    /// Sets the successor of a node that was created before the code that follows it.
    pub(super) fn link(&mut self, node: NodeId, next: NodeId) {
        let node = &mut self.cfg.nodes[node];
        node.yes = next;
        node.no = next;
    }

    pub(super) fn compute(
        &mut self,
        target: Slot,
        computation: Computation,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        self.node(NodeKind::Assign(target, computation), span, next)
    }

    /// Adds a node that copies `value` into `target`, unless the target is [`DISCARD`]. `span` is the code that reads
    /// the value.
    pub(super) fn read(&mut self, target: Slot, value: Operand, span: Span, next: NodeId) -> NodeId {
        if target == DISCARD { next } else { self.compute(target, Computation::Copy(value), span, next) }
    }

    /// Adds a [`read`](Self::read) that stands for no code.
    pub(super) fn copy(&mut self, target: Slot, value: Operand, next: NodeId) -> NodeId {
        self.read(target, value, Span::default(), next)
    }

    /// Adds a node that reports `error` if a path reaches it.
    pub(super) fn fail(&mut self, error: Diagnostic) -> NodeId {
        let span = error.span;
        self.node(NodeKind::Fail(Box::new(error), vec![]), span, HALT)
    }

    /// Adds an instruction, or an error node if instructions are not allowed here.
    pub(super) fn instruction(&mut self, action: Action, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        match self.context.without_instructions {
            Some(inside) => self.fail(defs::takes_time(inside, span)),
            None => self.fork(NodeKind::Instruction(action, self.context.timer), span, yes, no),
        }
    }
}
