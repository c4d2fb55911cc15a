//! Lowers loops, `wait` and `exactly`.

use super::Lowering;
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Span};
use crate::brain::Op;
use crate::codegen::cfg::{
    Action, Check, Computation, Cycle, CycleKind, HALT, NodeId, NodeKind, Operand, Projection, Slot,
    SlotName, Timer, TimerId,
};
use crate::syntax::ast::{Arithmetic, Block, ComparisonOperator, Expr, Loop, LoopKind, Name, Pattern, Range};
use crate::syntax::token::TokenKind;

const ZERO: Operand = Operand::Constant(Value::Int(0));
const ONE: Operand = Operand::Constant(Value::Int(1));

/// Where `break` and `continue` jump to in one loop.
#[derive(Clone, Copy)]
pub(super) struct LoopTargets<'a> {
    label: Option<&'a str>,
    exit: NodeId,
    back_edge: NodeId,
    timer: Option<TimerId>,
}

impl<'a> Lowering<'a> {
    /// Adds the back edge of a loop. The caller links it to the loop's head once that exists.
    pub(super) fn back_edge(&mut self, kind: CycleKind, span: Span) -> NodeId {
        self.node(NodeKind::BackEdge(Cycle { kind, timer: self.context.timer }), span, HALT)
    }

    pub(super) fn loop_command(&mut self, repeated: &'a Loop, next: NodeId) -> NodeId {
        let kind = if repeated.is_endless() { CycleKind::Endless } else { CycleKind::Loop };
        let back_edge = self.back_edge(kind, repeated.header);
        let label = repeated.label.as_ref().map(|label| label.text.as_str());
        self.loops.push(LoopTargets { label, exit: next, back_edge, timer: self.context.timer });
        let body = self.block(&repeated.body, back_edge);
        self.loops.pop();
        let head = match &repeated.kind {
            LoopKind::Forever => body,
            LoopKind::While(condition) => self.condition(condition, body, next),
            LoopKind::Repeat(count) => return self.count_down("repeat", count, body, back_edge, next),
            LoopKind::ForRange(pattern, range) => {
                return self.for_range(pattern, range, body, back_edge, next);
            }
            LoopKind::ForList(pattern, list) => return self.for_list(pattern, list, body, back_edge, next),
        };
        self.link(back_edge, head);
        head
    }

    pub(super) fn wait(&mut self, rounds: &'a Expr, span: Span, next: NodeId) -> NodeId {
        let back_edge = self.back_edge(CycleKind::Loop, span);
        let body = self.instruction(Action::Fixed(Op::WAIT), span, back_edge, back_edge);
        self.count_down("wait", rounds, body, back_edge, next)
    }

    /// Lowers the head of `repeat` or `wait`, which runs `body` `count` times.
    fn count_down(
        &mut self,
        keyword: &'static str,
        count: &'a Expr,
        body: NodeId,
        back_edge: NodeId,
        next: NodeId,
    ) -> NodeId {
        let left = self.counter(SlotName {
            name: format!("{keyword} count"),
            span: self.cfg.nodes[back_edge].span,
            is_hidden: false,
        });
        let step = self.step_counter(left, Arithmetic::Subtract, count.span, body);
        let head = self.fork(NodeKind::Branch(Operand::Slot(left), Value::Int(0)), count.span, next, step);
        self.link(back_edge, head);
        let checked =
            self.node(NodeKind::Check(Check::Count(Operand::Slot(left), keyword)), count.span, head);
        self.value(count, left, checked)
    }

    /// Adds a node that adds 1 to `slot` or subtracts 1 from it.
    fn step_counter(&mut self, slot: Slot, sign: Arithmetic, span: Span, next: NodeId) -> NodeId {
        self.compute(slot, Computation::Arithmetic(sign, Operand::Slot(slot), ONE), span, next)
    }

    /// Returns a slot for the hidden counter of a `for`.
    fn for_counter(&mut self, pattern: &Pattern) -> Slot {
        let name = format!("for {}", self.analysis.sources().text(pattern.span));
        self.counter(SlotName { name, span: pattern.span, is_hidden: true })
    }

    fn for_range(
        &mut self,
        pattern: &'a Pattern,
        range: &'a Range,
        body: NodeId,
        back_edge: NodeId,
        next: NodeId,
    ) -> NodeId {
        let position = self.for_counter(pattern);
        let end = self.temporary();
        let span = self.cfg.nodes[back_edge].span;
        let body = self.pattern(pattern, Operand::Slot(position), body, HALT);
        let ends = [position, end].map(Operand::Slot);
        let head = if range.inclusive {
            // The counter is compared before it is incremented, since the end may be the largest `int`.
            let step = self.step_counter(position, Arithmetic::Add, span, body);
            let goes_on = self.comparison(ComparisonOperator::Less, ends, span, step, next);
            self.link(back_edge, goes_on);
            self.comparison(ComparisonOperator::AtMost, ends, span, body, next)
        } else {
            self.count_up(position, end, body, back_edge, next)
        };
        let head = self.value(&range.end, end, head);
        self.value(&range.start, position, head)
    }

    fn for_list(
        &mut self,
        pattern: &'a Pattern,
        list: &'a Expr,
        body: NodeId,
        back_edge: NodeId,
        next: NodeId,
    ) -> NodeId {
        let position = self.for_counter(pattern);
        let items = self.temporary();
        let length = self.temporary();
        let item = self.temporary();
        let body = self.pattern(pattern, Operand::Slot(item), body, HALT);
        let element = Computation::Part(Operand::Slot(items), Projection::Index(Operand::Slot(position)));
        let body = self.compute(item, element, list.span, body);
        let head = self.count_up(position, length, body, back_edge, next);
        let head = self.copy(position, ZERO, head);
        let head = self.compute(length, Computation::Len(Operand::Slot(items)), list.span, head);
        self.value(list, items, head)
    }

    /// Lowers the head of a loop that runs `body` while `position` is less than `end`, and increments `position`
    /// after each iteration.
    fn count_up(
        &mut self,
        position: Slot,
        end: Slot,
        body: NodeId,
        back_edge: NodeId,
        next: NodeId,
    ) -> NodeId {
        let span = self.cfg.nodes[back_edge].span;
        let head =
            self.comparison(ComparisonOperator::Less, [position, end].map(Operand::Slot), span, body, next);
        let step = self.step_counter(position, Arithmetic::Add, span, head);
        self.link(back_edge, step);
        head
    }

    /// Lowers `break` or `continue`.
    pub(super) fn leave_loop(&mut self, keyword: TokenKind, label: Option<&Name>, span: Span) -> NodeId {
        let is_meant = |targets: &&LoopTargets| label.is_none_or(|label| targets.label == Some(&label.text));
        let targets = *self.loops.iter().rfind(is_meant).expect("a jump with no loop is not lowered");
        let target = if keyword == TokenKind::Break { targets.exit } else { targets.back_edge };
        self.error_if_leaving_exactly(keyword, targets.timer, span).unwrap_or(target)
    }

    /// Returns an error node if a jump would leave an `exactly`. `timer` is the timer that runs at the jump's
    /// target.
    pub(super) fn error_if_leaving_exactly(
        &mut self,
        keyword: TokenKind,
        timer: Option<TimerId>,
        span: Span,
    ) -> Option<NodeId> {
        let left = self.context.timer.filter(|&inner| Some(inner) != timer)?;
        let error = Diagnostic::error(
            Code::Exactly,
            span,
            format!("`{}` jumps out of an `exactly`, past its padding", keyword.spelling()),
        );
        Some(self.fail(error.label(self.cfg.timers[left].span, "every path must reach the end of this")))
    }

    /// Lowers `exactly`: it starts a timer, runs the body, checks that the timer has not expired, and waits out the
    /// remaining rounds.
    pub(super) fn exactly(&mut self, count: &'a Expr, body: &'a Block, span: Span, next: NodeId) -> NodeId {
        let span = Span { end: count.outer.end, ..span };
        let left = self.counter(SlotName { name: "exactly count".to_owned(), span, is_hidden: false });
        let rounds = self.temporary();
        let outer = self.context.timer;
        let timer = self.cfg.timers.push(Timer { left, rounds: Operand::Slot(rounds), outer, span });

        self.context.timer = Some(timer);
        let pad = self.instruction(Action::Fixed(Op::WAIT), span, HALT, HALT);
        let padding = self.fork(NodeKind::Branch(Operand::Slot(left), Value::Int(0)), span, next, pad);
        self.link(pad, padding);
        let end = self.node(NodeKind::Check(Check::InTime(timer)), span, padding);
        let start = self.block(body, end);
        self.context.timer = outer;

        let start = self.copy(left, Operand::Slot(rounds), start);
        let start =
            self.node(NodeKind::Check(Check::Count(Operand::Slot(rounds), "exactly")), count.span, start);
        self.value(count, rounds, start)
    }
}
