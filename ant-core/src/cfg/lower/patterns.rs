//! Lowers `match`, as a command or as an expression.

use super::*;
use crate::names::Symbol;
use crate::syntax::ast::{Expr, Pattern, PatternKind};

/// With more cases than this, a `match` halves them before it tries them in turn.
const FEW_CASES: usize = 8;

/// One choice of an arm's pattern, and the code of that arm.
type Case<'a> = (&'a Pattern, NodeId);

impl<'a> Lowering<'a> {
    /// `body` lowers what is after each `=>`.
    pub(super) fn arms<T>(
        &mut self,
        value: &'a Expr,
        arms: &'a [(Pattern, T)],
        body: impl Fn(&mut Self, &'a T) -> NodeId,
    ) -> NodeId {
        self.with_operands(&[value], |it, operands| {
            let mut cases = Vec::new();
            for (pattern, result) in arms {
                let taken = body(it, result);
                match &pattern.kind {
                    PatternKind::Either(choices) => {
                        cases.extend(choices.iter().map(|choice| (choice, taken)))
                    }
                    _ => cases.push((pattern, taken)),
                }
            }
            it.cases(&mut cases, operands[0])
        })
    }

    fn cases(&mut self, cases: &mut [Case<'a>], value: Operand) -> NodeId {
        let count = cases.iter().take_while(|(pattern, _)| self.head(pattern).is_some()).count();
        let (with_heads, others) = cases.split_at_mut(count);
        // The arms are exhaustive, so no path gets past the last.
        let otherwise = self.in_turn(others, value, HALT);
        with_heads.sort_by_key(|(pattern, _)| self.head(pattern).map(Value::rank));
        self.by_halves(with_heads, value, otherwise)
    }

    /// A search of `cases`, which are sorted by their heads.
    fn by_halves(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        let head = |(pattern, _): &Case| self.head(pattern).unwrap_or(Value::Unknown);
        let middle = cases.get(cases.len() / 2).map_or(Value::Unknown, head);
        let (below, rest) = cases.split_at(cases.partition_point(|it| head(it).rank() < middle.rank()));
        if cases.len() <= FEW_CASES || below.is_empty() {
            return self.in_turn(cases, value, otherwise);
        }
        let [yes, no] = [below, rest].map(|half| self.by_halves(half, value, otherwise));
        self.fork(Kind::Below(value, middle), rest[0].0.span, yes, no)
    }

    fn in_turn(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        cases.iter().rfold(otherwise, |rest, &(pattern, taken)| self.pattern(pattern, value, taken, rest))
    }

    /// The one `int` or constructor that a pattern takes, if there is just one.
    fn head(&self, pattern: &Pattern) -> Option<Value> {
        match &pattern.kind {
            PatternKind::Int(number) => Some(Value::Int(*number)),
            PatternKind::Bool(truth) => Some(Value::bool(*truth)),
            PatternKind::Named(name, _) => self.constant(name),
            PatternKind::Any | PatternKind::Either(_) => None,
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern, value: Operand, mut yes: NodeId, no: NodeId) -> NodeId {
        match &pattern.kind {
            PatternKind::Either(choices) => {
                return choices.iter().rfold(no, |rest, it| self.pattern(it, value, yes, rest));
            }
            PatternKind::Named(name, _) if matches!(self.names.symbol(name), Symbol::Variable(_)) => {
                let slot = self.slot_of(name);
                return self.copy(slot, value, yes);
            }
            PatternKind::Named(_, fields) => {
                for (index, field) in fields.iter().enumerate().rev() {
                    let (part, step) = (self.temporary(), Step::Field(index as u32));
                    yes = self.pattern(field, Operand::Slot(part), yes, no);
                    yes = self.compute(part, Computation::Part(value, step), field.span, yes);
                }
            }
            _ => {}
        }
        self.head(pattern).map_or(yes, |case| self.fork(Kind::Branch(value, case), pattern.span, yes, no))
    }
}
