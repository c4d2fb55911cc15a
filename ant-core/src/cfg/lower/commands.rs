//! Lowers blocks, actions and branches.

use super::*;
use crate::base::Code;
use crate::syntax::ast::{self, Block, Command, CommandKind, Expr};

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, block: &'a Block, mut next: NodeId) -> NodeId {
        for command in block.commands.iter().rev() {
            next = self.command(command, next);
            self.cfg.commands.push((command.span, next));
        }
        next
    }

    fn command(&mut self, command: &'a Command, next: NodeId) -> NodeId {
        let span = command.span;
        match &command.kind {
            CommandKind::Turn(side) => self.action(Action::Turn, side, span, next),
            CommandKind::Mark(bit) => self.action(Action::Mark, bit, span, next),
            CommandKind::Unmark(bit) => self.action(Action::Unmark, bit, span, next),
            CommandKind::Drop => self.act(Action::Fixed(Op::Drop), span, next, next),
            CommandKind::Wait(None) => self.act(Action::Fixed(Op::WAIT), span, next, next),
            CommandKind::Wait(Some(rounds)) => self.wait(rounds, span, next),
            CommandKind::Run(expr) => self.value(expr, DISCARD, next),
            CommandKind::Comment(text) => self.comment(text, span, next),
            CommandKind::If(arms, otherwise) => self.if_command(arms, otherwise.as_ref(), next),
            CommandKind::Match(value, arms) => self.arms(value, arms, |it, body| it.block(body, next)),
            CommandKind::Loop(it) => self.loop_command(it, next),
            CommandKind::Break(label) => self.leave_loop("break", label.as_ref(), span),
            CommandKind::Continue(label) => self.leave_loop("continue", label.as_ref(), span),
            CommandKind::Return(value) => self.return_command(value.as_ref(), span),
            CommandKind::Become(call) => self.change_role(call, span),
            CommandKind::Exactly(rounds, body) => self.exactly(rounds, body, span, next),
            CommandKind::Assert(claim) => self.assertion(claim, span, next),
            CommandKind::Def(name, value) => self.def(name, value, next),
            CommandKind::Let(ast::Binding { name, .. }, value) => {
                let slot = self.slot_of(name);
                self.initialise(self.variable(name), value, slot, next)
            }
            CommandKind::Assign(place, operator, value) => {
                self.assignment(place, *operator, value, span, next)
            }
            CommandKind::Use(_, Some(file)) => self.block(file, next),
            CommandKind::Use(_, None) | CommandKind::Declare(_) | CommandKind::Error => next,
        }
    }

    fn action(
        &mut self,
        action: fn(Operand) -> Action,
        operand: &'a Expr,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        self.with_operands(&[operand], |it, operands| it.act(action(operands[0]), span, next, next))
    }

    fn comment(&mut self, text: &str, span: Span, next: NodeId) -> NodeId {
        let frame = &self.cfg.frames[self.context.frame];
        let in_recursion = frame.function.is_some_and(|id| self.names.functions[id].recursive);
        // A comment must not stop the call before it from being a last call.
        if text.is_empty() || in_recursion && next == frame.exit {
            return next;
        }
        self.node(Kind::Comment(text.to_owned()), span, next)
    }

    fn if_command(
        &mut self,
        arms: &'a [(Expr, Block)],
        otherwise: Option<&'a Block>,
        next: NodeId,
    ) -> NodeId {
        let mut rest = otherwise.map_or(next, |body| self.block(body, next));
        for (condition, body) in arms.iter().rev() {
            let taken = self.block(body, next);
            rest = self.condition(condition, taken, rest);
        }
        rest
    }

    fn assertion(&mut self, claim: &'a Expr, span: Span, next: NodeId) -> NodeId {
        let variables: Vec<_> =
            claim.descendants().filter_map(|it| self.names.variable(it.name()?)).collect();
        let slot = |binding| if let Binding::Slot(slot) = binding { Some(slot) } else { None };
        let witnesses = variables.into_iter().filter_map(|id| slot(self.binding(id))).collect();
        let error = Box::new(Diagnostic::error(Code::BadOperand, span, "this `assert` fails"));
        let failure = self.node(Kind::Fail(error, witnesses), span, HALT);
        self.timeless(span, "assert", |it| it.condition(claim, next, failure))
    }
}
