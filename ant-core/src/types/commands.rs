//! The typing rules of functions and commands.

use super::Checker;
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::data::Type;
use crate::names::FunctionId;
use crate::syntax::ast::*;

impl Checker<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        self.function = Some(id);
        let Function { name, body, .. } = self.names.functions[id].syntax;
        self.block(body);
        let result = self.types.results[id];
        let declared = self.names.functions[id].result.is_some();
        if (can_finish(body) || !declared && !returns(body)) && !self.unifier.unify(result, Type::NOTHING) {
            let message =
                format!("`{}` returns {}, but can end without a `return`", name.text, self.show(result));
            let end = Span { start: body.span.end - 1, ..body.span };
            self.errors.push(
                Diagnostic::error(Code::TypeMismatch, name.span, message).label(end, "it can get here"),
            );
        }
    }

    pub(super) fn block(&mut self, block: &Block) {
        block.commands.iter().for_each(|command| self.command(command));
    }

    fn command(&mut self, command: &Command) {
        match &command.kind {
            CommandKind::Turn(side) => self.operand(side, Type::SIDE, "turn"),
            CommandKind::Mark(bit) => self.operand(bit, Type::INT, "mark"),
            CommandKind::Unmark(bit) => self.operand(bit, Type::INT, "unmark"),
            CommandKind::Wait(Some(rounds)) => self.operand(rounds, Type::INT, "wait"),
            CommandKind::Exactly(rounds, _) => self.operand(rounds, Type::INT, "exactly"),
            CommandKind::Run(expr) => drop(self.expr(expr)),
            CommandKind::Become(call) => drop(self.call(call)),
            CommandKind::If(arms, _) => {
                arms.iter().for_each(|(condition, _)| self.operand(condition, Type::BOOL, "if"))
            }
            CommandKind::Match(value, arms) => {
                self.patterns(value, arms.iter().map(|(case, _)| case).collect())
            }
            CommandKind::Loop(it) => self.loop_header(&it.kind),
            CommandKind::Return(value) => self.returned(value.as_ref(), command.span),
            CommandKind::Assert(claim) => self.assertion(claim),
            CommandKind::Def(name, value) | CommandKind::Let(Binding { name, .. }, value) => {
                self.stored(name, value)
            }
            CommandKind::Assign(place, operator, value) => self.assignment(place, *operator, value),
            _ => {}
        }
        command.blocks().into_iter().for_each(|block| self.block(block));
    }

    fn loop_header(&mut self, kind: &LoopKind) {
        match kind {
            LoopKind::Forever => {}
            LoopKind::While(condition) => self.operand(condition, Type::BOOL, "while"),
            LoopKind::Repeat(count) => self.operand(count, Type::INT, "repeat"),
            LoopKind::ForRange(name, range) => {
                [&range.start, &range.end].into_iter().for_each(|end| self.operand(end, Type::INT, ".."));
                let counter = self.variable(name);
                self.unifier.unify(counter, Type::INT);
            }
            LoopKind::ForList(name, list) => {
                let item = self.variable(name);
                self.operand(list, item.list(), "for");
            }
        }
    }

    fn returned(&mut self, value: Option<&Expr>, span: Span) {
        let found = value.map_or(Type::NOTHING, |value| self.expr(value));
        if let Some(id) = self.function {
            let who = || format!("the result of `{}`", self.names.functions[id].syntax.name.text);
            self.require(found, self.types.results[id], value.map_or(span, |it| it.span), who);
        }
    }

    fn assertion(&mut self, claim: &Expr) {
        self.operand(claim, Type::BOOL, "assert");
        if let Some(test) = claim.descendants().find(|it| it.is_test()) {
            let error = Diagnostic::error(
                Code::TypeMismatch,
                test.span,
                "`assert` is checked while compiling, so it cannot hold a test",
            );
            self.errors.push(error.help("store the result with `let`, and assert on that"));
        }
    }

    fn stored(&mut self, name: &Name, value: &Expr) {
        let mut found = self.expr(value);
        if self.unifier.resolve(found) == Type::NOTHING {
            let error = Diagnostic::error(
                Code::TypeMismatch,
                value.span,
                format!("`{}` needs a value, but this has none", name.text),
            );
            self.errors.push(error.help("only `return` gives a function its result"));
            found = Type::ERROR;
        }
        self.require(found, self.variable(name), value.span, || format!("`{}`", name.text));
    }

    fn assignment(&mut self, place: &Expr, operator: Option<Arithmetic>, value: &Expr) {
        if let Some(operator) = operator {
            let symbol = format!("{}=", operator.symbol());
            return [place, value].into_iter().for_each(|side| self.operand(side, Type::INT, &symbol));
        }
        let (wanted, found) = (self.expr(place), self.expr(value));
        let who = || place.name().map_or("the assignment".to_owned(), |name| format!("`{}`", name.text));
        self.require(found, wanted, value.span, who);
    }
}

fn returns(block: &Block) -> bool {
    let returns_in =
        |it: &Command| matches!(it.kind, CommandKind::Return(_)) || it.blocks().into_iter().any(returns);
    block.commands.iter().any(returns_in)
}

/// Whether control can reach the end of a block, judged by its shape alone.
fn can_finish(block: &Block) -> bool {
    block.commands.iter().all(|command| match &command.kind {
        CommandKind::Return(_) | CommandKind::Become(_) | CommandKind::Error => false,
        CommandKind::Break(_) | CommandKind::Continue(_) => false,
        CommandKind::Assert(claim) => !matches!(claim.kind, ExprKind::Bool(false)),
        CommandKind::If(_, Some(_)) | CommandKind::Match(..) => command.blocks().into_iter().any(can_finish),
        CommandKind::Loop(it) if it.is_endless() => breaks(&it.body, it.label.as_ref(), true),
        _ => true,
    })
}

/// Whether a `break` in `block` leaves the loop with `label`. A plain one does if that is the `innermost`.
fn breaks(block: &Block, label: Option<&Name>, innermost: bool) -> bool {
    block.commands.iter().any(|command| match &command.kind {
        CommandKind::Break(None) => innermost,
        CommandKind::Break(Some(target)) => label.is_some_and(|label| label.text == target.text),
        CommandKind::Loop(inner) => breaks(&inner.body, label, false),
        _ => command.blocks().into_iter().any(|block| breaks(block, label, innermost)),
    })
}
