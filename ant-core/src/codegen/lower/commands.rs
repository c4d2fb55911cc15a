//! Lowers blocks, actions and branches.

use super::bindings::Binding;
use super::{Lowering, Root, STEP_COST};
use crate::analysis::names::ranges_of;
use crate::base::{Code, Diagnostic, Span};
use crate::brain::Op;
use crate::codegen::cfg::{Action, DISCARD, HALT, NodeId, NodeKind, Operand};
use crate::syntax::ast::{Block, Branch, Command, CommandKind, Expr, File, Let, PatternKind};
use crate::syntax::token::TokenKind;

impl<'a> Lowering<'a> {
    /// Lowers the root file, and then the entry command if there is one.
    pub(super) fn program(&mut self, exit: NodeId) -> NodeId {
        let program = &self.analysis.program;
        let next = program.entry.map_or(exit, |entry| self.block(&program.file(entry).syntax.block, exit));
        self.file(&program.file(0).syntax, next)
    }

    /// Lowers the top level of a file. If the ants start at an entry command or a routine, only the commands that initialise
    /// globals are kept.
    pub(super) fn file(&mut self, file: &'a File, next: NodeId) -> NodeId {
        let has_entry = self.analysis.program.entry.is_some() || matches!(self.root, Root::Routine(..));
        let is_run = |command: &&Command| {
            !has_entry
                || matches!(command.kind, CommandKind::Let(_) | CommandKind::Def(..) | CommandKind::Use(_))
        };
        file.block.commands.iter().filter(is_run).rfold(next, |next, command| self.command(command, next))
    }

    pub(super) fn block(&mut self, block: &'a Block, mut next: NodeId) -> NodeId {
        for command in block.commands.iter().rev() {
            next = self.command(command, next);
        }
        next
    }

    fn command(&mut self, command: &'a Command, next: NodeId) -> NodeId {
        self.budget.spend(STEP_COST);
        self.budget.keep(size_of::<(Span, NodeId)>());
        let first = match &command.kind {
            CommandKind::Declare(_) | CommandKind::Test(_) => next,
            _ if self.omitted == Some(command.span) => next,
            _ if self.is_too_large() => return HALT,
            _ if self.is_invalid(command.span) => self.node(NodeKind::Invalid, command.span, HALT),
            _ => self.valid_command(command, next),
        };
        self.cfg.commands.push((command.span, first));
        first
    }

    pub(super) fn is_invalid(&self, command: Span) -> bool {
        !self.invalid_commands.is_empty() && self.invalid_commands.contains(&command)
    }

    fn valid_command(&mut self, command: &'a Command, next: NodeId) -> NodeId {
        let span = command.span;
        match &command.kind {
            CommandKind::Turn(side) => self.unary_instruction(|side, _| Action::Turn(side), side, span, next),
            CommandKind::Mark(bit) => self.unary_instruction(Action::Mark, bit, span, next),
            CommandKind::Unmark(bit) => self.unary_instruction(Action::Unmark, bit, span, next),
            CommandKind::Drop => self.fixed_instruction(Op::Drop, span, next),
            CommandKind::MoveN => self.fixed_instruction(Op::Move, span, next),
            CommandKind::PickupN => self.fixed_instruction(Op::PickUp, span, next),
            CommandKind::Wait(None) => self.fixed_instruction(Op::WAIT, span, next),
            CommandKind::Wait(Some(rounds)) => self.wait(rounds, span, next),
            CommandKind::Run(expr) => self.value(expr, DISCARD, next),
            CommandKind::Comment(_) => self.comment(span, next),
            CommandKind::If(branches, otherwise) => self.if_command(branches, otherwise.as_ref(), next),
            CommandKind::Match(value, arms) => {
                self.arms(value, arms, |lowering, body| lowering.block(body, next))
            }
            CommandKind::Loop(repeated) => self.loop_command(repeated, next),
            CommandKind::Scope(body) => self.block(body, next),
            CommandKind::Break(label) => self.leave_loop(TokenKind::Break, label.as_ref(), span),
            CommandKind::Continue(label) => self.leave_loop(TokenKind::Continue, label.as_ref(), span),
            CommandKind::Return(value) => self.return_command(value.as_ref(), span),
            CommandKind::Become(call) => self.become_command(call, span),
            CommandKind::Exactly(rounds, body) => self.exactly(rounds, body, span, next),
            CommandKind::Assert(claim) => self.assertion(claim, span, next),
            CommandKind::Def(name, value) => self.def(name, value, next),
            CommandKind::Let(declared) => self.let_command(declared, next),
            CommandKind::Assign(place, operator, value) => {
                self.assignment(place, *operator, value, span, next)
            }
            CommandKind::Use(_) => {
                self.analysis.program.loaded_by(command).rfold(next, |next, file| self.file(file, next))
            }
            CommandKind::Step(step) => self.step(step, span, next),
            CommandKind::Declare(_) | CommandKind::Test(_) | CommandKind::Error => next,
        }
    }

    fn fixed_instruction(&mut self, op: Op, span: Span, next: NodeId) -> NodeId {
        self.instruction(Action::Fixed(op), span, next, next)
    }

    /// Lowers an instruction that has one operand.
    fn unary_instruction(
        &mut self,
        action: fn(Operand, Span) -> Action,
        operand: &'a Expr,
        span: Span,
        next: NodeId,
    ) -> NodeId {
        self.with_operands(&[operand], |lowering, values| {
            lowering.instruction(action(values[0], operand.span), span, next, next)
        })
    }

    /// Lowers a comment that is kept in the table.
    fn comment(&mut self, span: Span, next: NodeId) -> NodeId {
        let frame = &self.cfg.frames[self.context.frame];
        let in_recursion = frame.function.is_some_and(|id| self.analysis.names.functions[id].is_recursive);
        // A comment must not stop the call before it from being a tail call.
        if in_recursion && next == frame.exit { next } else { self.node(NodeKind::Comment, span, next) }
    }

    fn if_command(&mut self, branches: &'a [Branch], otherwise: Option<&'a Block>, next: NodeId) -> NodeId {
        let mut rest = otherwise.map_or(next, |body| self.block(body, next));
        for Branch { keyword, condition, body, .. } in branches.iter().rev() {
            let taken = body.as_ref().map_or(next, |body| self.block(body, next));
            rest = match condition {
                Some(condition) => self.condition(condition, taken, rest),
                None => {
                    let is_move = matches!(keyword.kind, TokenKind::Move | TokenKind::MovIf);
                    let op = if is_move { Op::Move } else { Op::PickUp };
                    self.instruction(Action::Fixed(op), keyword.span, taken, rest)
                }
            };
        }
        rest
    }

    fn let_command(&mut self, Let { pattern, value, .. }: &'a Let, next: NodeId) -> NodeId {
        if let PatternKind::Variable(name) = &pattern.kind {
            let slot = self.slot_of(name);
            return self.initialise(self.variable(name), value, slot, next);
        }
        let whole = self.temporary();
        let ranges = ranges_of(self.analysis.names.annotated_lets.get(&pattern.span));
        let next = self.pattern(pattern, Operand::Slot(whole), next, HALT);
        let checks = self.checks(ranges, || format!("`{}`", self.analysis.sources().text(pattern.span)));
        self.with_checks(checks, value.span, whole, next, |lowering, slot, next| {
            lowering.value(value, slot, next)
        })
    }

    /// Lowers `assert`. Its error shows the values of the variables that the claim mentions.
    fn assertion(&mut self, claim: &'a Expr, span: Span, next: NodeId) -> NodeId {
        let names = &self.analysis.names;
        let slot = |binding| if let Binding::Slot(slot) = binding { Some(slot) } else { None };
        let variables = claim.descendants().filter_map(|part| names.variable(part.name()?));
        let shown_slots = variables.filter_map(|id| slot(self.binding(id))).collect();
        let error = Box::new(Diagnostic::error(Code::AssertFails, span, "this `assert` fails"));
        let failure = self.node(NodeKind::Fail(error, shown_slots), span, HALT);
        self.without_instructions(span, "assert", |lowering| lowering.condition(claim, next, failure))
    }
}
