//! Adds nodes to the graph. Each is charged to the budget here.

use super::{Lowering, defs};
use crate::base::{Diagnostic, Span};
use crate::codegen::cfg::{Action, Computation, DISCARD, HALT, Kind, Node, NodeId, Operand, Slot};

impl Lowering<'_> {
    pub(super) fn fork(&mut self, kind: Kind, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        self.budget.keep(size_of::<Node>() + kind.held_bytes());
        self.cfg.nodes.push(Node { kind, yes, no, span, frame: self.context.frame })
    }

    pub(super) fn node(&mut self, kind: Kind, span: Span, next: NodeId) -> NodeId {
        self.fork(kind, span, next, next)
    }

    /// Sets the way on from a node that was made before what follows it.
    pub(super) fn link(&mut self, node: NodeId, next: NodeId) {
        let node = &mut self.cfg.nodes[node];
        (node.yes, node.no) = (next, next);
    }

    pub(super) fn compute(
        &mut self,
        target: Slot,
        computation: Computation,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        self.node(Kind::Assign(target, computation), span, next)
    }

    pub(super) fn copy(&mut self, target: Slot, value: Operand, next: NodeId) -> NodeId {
        if target == DISCARD {
            next
        } else {
            self.compute(target, Computation::Copy(value), Span::default(), next)
        }
    }

    pub(super) fn fail(&mut self, error: Diagnostic) -> NodeId {
        let span = error.span;
        self.node(Kind::Fail(Box::new(error), vec![]), span, HALT)
    }

    pub(super) fn act(&mut self, action: Action, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        match self.context.timeless {
            Some(inside) => self.fail(defs::takes_time(inside, span)),
            None => self.fork(Kind::Act(action, self.context.clock), span, yes, no),
        }
    }
}
