//! Lowers loops, `wait` and `exactly`.

use super::*;
use crate::base::Code;
use crate::syntax::ast::{Block, Expr, Loop, LoopKind, Range};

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

    pub(super) fn loop_command(&mut self, it: &'a Loop, next: NodeId) -> NodeId {
        let again = self.again(if it.is_endless() { CycleKind::Endless } else { CycleKind::Loop }, it.header);
        let label = it.label.as_ref().map(|label| label.text.as_str());
        self.loops.push(Targets { label, exit: next, again, clock: self.context.clock });
        let body = self.block(&it.body, again);
        self.loops.pop();
        let head = match &it.kind {
            LoopKind::Forever => body,
            LoopKind::While(condition) => self.condition(condition, body, next),
            LoopKind::Repeat(count) => return self.count_down("repeat", count, body, again, next),
            LoopKind::ForRange(name, range) => return self.for_range(name, range, body, again, next),
            LoopKind::ForList(name, list) => return self.for_list(name, list, body, again, next),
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
        let left = self.counter(&format!("{keyword} count"), self.cfg.nodes[again].span);
        let step = self.add(left, Arithmetic::Subtract, count.span, body);
        let head = self.fork(Kind::Branch(Operand::Slot(left), Value::Int(0)), count.span, next, step);
        self.link(again, head);
        let checked = self.node(Kind::Check(Check::Count(Operand::Slot(left), keyword)), count.span, head);
        self.value(count, left, checked)
    }

    fn add(&mut self, slot: Slot, sign: Arithmetic, span: Span, next: NodeId) -> NodeId {
        self.compute(slot, Computation::Arithmetic(sign, Operand::Slot(slot), ONE), span, next)
    }

    fn for_range(
        &mut self,
        name: &Name,
        range: &'a Range,
        body: NodeId,
        again: NodeId,
        next: NodeId,
    ) -> NodeId {
        let (variable, position, end) =
            (self.slot_of(name), self.counter(&format!("for {}", name.text), name.span), self.temporary());
        let body = self.copy(variable, Operand::Slot(position), body);
        let within = if range.inclusive { Comparison::AtMost } else { Comparison::Less };
        let head = self.count_up(position, within, end, body, again, next);
        let head = self.value(&range.end, end, head);
        self.value(&range.start, position, head)
    }

    fn for_list(&mut self, name: &Name, list: &'a Expr, body: NodeId, again: NodeId, next: NodeId) -> NodeId {
        let (variable, position) =
            (self.slot_of(name), self.counter(&format!("for {}", name.text), name.span));
        let (items, length) = (self.temporary(), self.temporary());
        let item = Computation::Part(Operand::Slot(items), Step::Index(Operand::Slot(position)));
        let body = self.compute(variable, item, list.span, body);
        let head = self.count_up(position, Comparison::Less, length, body, again, next);
        let head = self.copy(position, ZERO, head);
        let head = self.compute(length, Computation::Len(Operand::Slot(items)), list.span, head);
        self.value(list, items, head)
    }

    fn count_up(
        &mut self,
        position: Slot,
        within: Comparison,
        end: Slot,
        body: NodeId,
        again: NodeId,
        next: NodeId,
    ) -> NodeId {
        let (inside, span) = (self.temporary(), self.cfg.nodes[again].span);
        let branch = self.fork(Kind::Branch(Operand::Slot(inside), Value::TRUE), span, body, next);
        let head = self.compute(
            inside,
            Computation::Compare(within, Operand::Slot(position), Operand::Slot(end)),
            span,
            branch,
        );
        let step = self.add(position, Arithmetic::Add, span, head);
        self.link(again, step);
        head
    }

    pub(super) fn leave_loop(&mut self, keyword: &str, label: Option<&Name>, span: Span) -> NodeId {
        let is_meant = |it: &&Targets| label.is_none_or(|label| it.label == Some(&label.text));
        let targets = *self.loops.iter().rfind(is_meant).expect("only a resolved program is lowered");
        let target = if keyword == "break" { targets.exit } else { targets.again };
        self.refuse_leaving_exactly(keyword, targets.clock, span).unwrap_or(target)
    }

    /// An error node, if a jump to code that is timed by `clock` would leave an `exactly`.
    pub(super) fn refuse_leaving_exactly(
        &mut self,
        keyword: &str,
        clock: Option<ClockId>,
        span: Span,
    ) -> Option<NodeId> {
        let left = self.context.clock.filter(|&inner| Some(inner) != clock)?;
        let error = Diagnostic::error(
            Code::BadOperand,
            span,
            format!("`{keyword}` jumps out of an `exactly`, past its padding"),
        );
        Some(self.fail(error.label(self.cfg.clocks[left].span, "every path must reach the end of this")))
    }

    pub(super) fn exactly(&mut self, count: &'a Expr, body: &'a Block, span: Span, next: NodeId) -> NodeId {
        let span = Span { end: count.span.end, ..span };
        let (left, rounds, outer) =
            (self.counter("exactly count", span), self.temporary(), self.context.clock);
        let clock = self.cfg.clocks.len();
        self.cfg.clocks.push(Clock { left, rounds: Operand::Slot(rounds), outer, span });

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
