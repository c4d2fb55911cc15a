//! Lowers loops, `wait` and `exactly`.

use super::Lowering;
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Span};
use crate::brain::Op;
use crate::codegen::cfg::{
    Action, Check, Clock, ClockId, Computation, Cycle, CycleKind, HALT, Kind, Label, NodeId, Operand, Slot,
    Step,
};
use crate::syntax::ast::{Arithmetic, Block, ComparisonOperator, Expr, Loop, LoopKind, Name, Pattern, Range};
use crate::syntax::token::TokenKind;

const ZERO: Operand = Operand::Constant(Value::Int(0));
const ONE: Operand = Operand::Constant(Value::Int(1));

/// Where `break` and `continue` go.
#[derive(Clone, Copy)]
pub(super) struct Targets<'a> {
    label: Option<&'a str>,
    exit: NodeId,
    again: NodeId,
    clock: Option<ClockId>,
}

impl<'a> Lowering<'a> {
    /// The end of a loop's body. It is linked to the loop's head once that exists.
    pub(super) fn again(&mut self, kind: CycleKind, span: Span) -> NodeId {
        self.node(Kind::Again(Cycle { kind, clock: self.context.clock }), span, HALT)
    }

    pub(super) fn loop_command(&mut self, repeated: &'a Loop, next: NodeId) -> NodeId {
        let again = self
            .again(if repeated.is_endless() { CycleKind::Endless } else { CycleKind::Loop }, repeated.header);
        let label = repeated.label.as_ref().map(|label| label.text.as_str());
        self.loops.push(Targets { label, exit: next, again, clock: self.context.clock });
        let body = self.block(&repeated.body, again);
        self.loops.pop();
        let head = match &repeated.kind {
            LoopKind::Forever => body,
            LoopKind::While(condition) => self.condition(condition, body, next),
            LoopKind::Repeat(count) => return self.count_down("repeat", count, body, again, next),
            LoopKind::ForRange(pattern, range) => return self.for_range(pattern, range, body, again, next),
            LoopKind::ForList(pattern, list) => return self.for_list(pattern, list, body, again, next),
        };
        self.link(again, head);
        head
    }

    pub(super) fn wait(&mut self, rounds: &'a Expr, span: Span, next: NodeId) -> NodeId {
        let again = self.again(CycleKind::Loop, span);
        let body = self.act(Action::Fixed(Op::WAIT), span, again, again);
        self.count_down("wait", rounds, body, again, next)
    }

    fn count_down(
        &mut self,
        keyword: &'static str,
        count: &'a Expr,
        body: NodeId,
        again: NodeId,
        next: NodeId,
    ) -> NodeId {
        let left = self.counter(Label {
            name: format!("{keyword} count"),
            span: self.cfg.nodes[again].span,
            is_hidden: false,
        });
        let step = self.add(left, Arithmetic::Subtract, count.span, body);
        let head = self.fork(Kind::Branch(Operand::Slot(left), Value::Int(0)), count.span, next, step);
        self.link(again, head);
        let checked = self.node(Kind::Check(Check::Count(Operand::Slot(left), keyword)), count.span, head);
        self.value(count, left, checked)
    }

    fn add(&mut self, slot: Slot, sign: Arithmetic, span: Span, next: NodeId) -> NodeId {
        self.compute(slot, Computation::Arithmetic(sign, Operand::Slot(slot), ONE), span, next)
    }

    fn position(&mut self, pattern: &Pattern) -> Slot {
        let name = format!("for {}", self.analysis.sources().text(pattern.span));
        self.counter(Label { name, span: pattern.span, is_hidden: true })
    }

    fn for_range(
        &mut self,
        pattern: &'a Pattern,
        range: &'a Range,
        body: NodeId,
        again: NodeId,
        next: NodeId,
    ) -> NodeId {
        let (position, end, span) = (self.position(pattern), self.temporary(), self.cfg.nodes[again].span);
        let (body, ends) =
            (self.pattern(pattern, Operand::Slot(position), body, HALT), [position, end].map(Operand::Slot));
        let head = if range.inclusive {
            // The count stops at its end, and not past it, which may be the largest `int`.
            let step = self.add(position, Arithmetic::Add, span, body);
            let goes_on = self.comparison(ComparisonOperator::Less, ends, span, step, next);
            self.link(again, goes_on);
            self.comparison(ComparisonOperator::AtMost, ends, span, body, next)
        } else {
            self.count_up(position, end, body, again, next)
        };
        let head = self.value(&range.end, end, head);
        self.value(&range.start, position, head)
    }

    fn for_list(
        &mut self,
        pattern: &'a Pattern,
        list: &'a Expr,
        body: NodeId,
        again: NodeId,
        next: NodeId,
    ) -> NodeId {
        let (position, items, length, item) =
            (self.position(pattern), self.temporary(), self.temporary(), self.temporary());
        let body = self.pattern(pattern, Operand::Slot(item), body, HALT);
        let element = Computation::Part(Operand::Slot(items), Step::Index(Operand::Slot(position)));
        let body = self.compute(item, element, list.span, body);
        let head = self.count_up(position, length, body, again, next);
        let head = self.copy(position, ZERO, head);
        let head = self.compute(length, Computation::Len(Operand::Slot(items)), list.span, head);
        self.value(list, items, head)
    }

    fn count_up(&mut self, position: Slot, end: Slot, body: NodeId, again: NodeId, next: NodeId) -> NodeId {
        let span = self.cfg.nodes[again].span;
        let head =
            self.comparison(ComparisonOperator::Less, [position, end].map(Operand::Slot), span, body, next);
        let step = self.add(position, Arithmetic::Add, span, head);
        self.link(again, step);
        head
    }

    pub(super) fn leave_loop(&mut self, keyword: TokenKind, label: Option<&Name>, span: Span) -> NodeId {
        let is_meant = |targets: &&Targets| label.is_none_or(|label| targets.label == Some(&label.text));
        let targets = *self.loops.iter().rfind(is_meant).expect("a jump with no loop is not lowered");
        let target = if keyword == TokenKind::Break { targets.exit } else { targets.again };
        self.refuse_leaving_exactly(keyword, targets.clock, span).unwrap_or(target)
    }

    /// An error node, if a jump to code that is timed by `clock` would leave an `exactly`.
    pub(super) fn refuse_leaving_exactly(
        &mut self,
        keyword: TokenKind,
        clock: Option<ClockId>,
        span: Span,
    ) -> Option<NodeId> {
        let left = self.context.clock.filter(|&inner| Some(inner) != clock)?;
        let error = Diagnostic::error(
            Code::Exactly,
            span,
            format!("`{}` jumps out of an `exactly`, past its padding", keyword.spelling()),
        );
        Some(self.fail(error.label(self.cfg.clocks[left].span, "every path must reach the end of this")))
    }

    pub(super) fn exactly(&mut self, count: &'a Expr, body: &'a Block, span: Span, next: NodeId) -> NodeId {
        let span = Span { end: count.outer.end, ..span };
        let (left, rounds, outer) = (
            self.counter(Label { name: "exactly count".to_owned(), span, is_hidden: false }),
            self.temporary(),
            self.context.clock,
        );
        let clock = self.cfg.clocks.push(Clock { left, rounds: Operand::Slot(rounds), outer, span });

        self.context.clock = Some(clock);
        let pad = self.act(Action::Fixed(Op::WAIT), span, HALT, HALT);
        let padding = self.fork(Kind::Branch(Operand::Slot(left), Value::Int(0)), span, next, pad);
        self.link(pad, padding);
        let end = self.node(Kind::Check(Check::InTime(clock)), span, padding);
        let start = self.block(body, end);
        self.context.clock = outer;

        let start = self.copy(left, Operand::Slot(rounds), start);
        let start = self.node(Kind::Check(Check::Count(Operand::Slot(rounds), "exactly")), count.span, start);
        self.value(count, rounds, start)
    }
}
