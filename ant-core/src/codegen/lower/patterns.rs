//! Lowers `match`, as a command or as an expression, and the patterns of `let` and `for`.

use super::{Lowering, STEP_COST};
use crate::analysis::values::{Interner, Value};
use crate::base::Span;
use crate::codegen::cfg::{Computation, HALT, NodeId, NodeKind, Operand, Projection};
use crate::syntax::ast::{Arm, ComparisonOperator, Expr, Name, Pattern, PatternKind, Range};

/// With more cases than this, a `match` uses binary search before it tries them in turn.
const FEW_CASES: usize = 8;

/// One alternative of an arm's pattern.
struct Case<'a> {
    pattern: &'a Pattern,
    /// The only `int` or constructor that the pattern matches, if there is just one.
    head: Option<Value>,
    /// The first node of the arm's guard or body.
    taken: NodeId,
}

impl Case<'_> {
    fn discriminant(&self) -> Option<i64> {
        self.head.map(Value::discriminant)
    }
}

impl<'a> Lowering<'a> {
    /// Lowers a `match` on `value`. `body` lowers what follows each `=>`.
    pub(super) fn arms<T>(
        &mut self,
        value: &'a Expr,
        arms: &'a [Arm<T>],
        body: impl Fn(&mut Self, &'a T) -> NodeId,
    ) -> NodeId {
        let choose = |lowering: &mut Self, value: &[Operand]| {
            // The arms are exhaustive, so no path gets past the last.
            let mut rest = HALT;
            for run in arms.chunk_by(|a, b| a.guard.is_none() && b.guard.is_none()).rev() {
                rest = lowering.arm_group(run, value[0], &body, rest);
            }
            rest
        };
        if arms.iter().all(|arm| arm.guard.is_none()) {
            return self.with_operands(&[value], choose);
        }
        // A guard may assign to the variable that is matched, so the arms match a copy.
        let copy = self.temporary();
        let next = choose(self, &[Operand::Slot(copy)]);
        self.value(value, copy, next)
    }

    /// Lowers either one arm with a guard or consecutive arms with none. A guard runs once, however many
    /// alternatives of its pattern match.
    fn arm_group<T>(
        &mut self,
        arms: &'a [Arm<T>],
        value: Operand,
        body: &impl Fn(&mut Self, &'a T) -> NodeId,
        otherwise: NodeId,
    ) -> NodeId {
        let mut cases = Vec::new();
        for Arm { pattern, guard, body: result } in arms {
            let taken = body(self, result);
            let taken = guard.as_ref().map_or(taken, |guard| self.condition(guard, taken, otherwise));
            let choices = match &pattern.kind {
                PatternKind::Either(choices) => choices,
                _ => std::slice::from_ref(pattern),
            };
            for pattern in choices {
                cases.push(Case { pattern, head: self.head(pattern), taken });
            }
        }
        self.cases(&mut cases, value, otherwise)
    }

    /// Lowers the tests of `cases`. The leading cases that have a single head can be sorted and searched, and the
    /// rest are tried in order.
    fn cases(&mut self, cases: &mut [Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        let count = cases.iter().take_while(|case| case.head.is_some()).count();
        let (with_heads, others) = cases.split_at_mut(count);
        let otherwise = self.linear_search(others, value, otherwise);
        with_heads.sort_by_key(Case::discriminant);
        self.binary_search(with_heads, value, otherwise)
    }

    /// Lowers a binary search of `cases`, which are sorted by their heads.
    fn binary_search(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        let middle = cases.get(cases.len() / 2).and_then(|case| case.head).unwrap_or(Value::Unknown);
        let (below, rest) =
            cases.split_at(cases.partition_point(|case| case.discriminant() < Some(middle.discriminant())));
        if cases.len() <= FEW_CASES || below.is_empty() {
            return self.linear_search(cases, value, otherwise);
        }
        let [yes, no] = [below, rest].map(|half| self.binary_search(half, value, otherwise));
        self.fork(NodeKind::BranchBelow(value, middle), rest[0].pattern.span, yes, no)
    }

    fn linear_search(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        cases.iter().rfold(otherwise, |rest, case| self.pattern(case.pattern, value, case.taken, rest))
    }

    /// Returns the `int` or the constructor that a pattern matches, if there is just one. Fields are left out.
    fn head(&self, pattern: &Pattern) -> Option<Value> {
        match &pattern.kind {
            PatternKind::Int(number) => Some(Value::Int(*number)),
            PatternKind::Bool(truth) => Some(Value::bool(*truth)),
            PatternKind::Named(path, _) => self
                .constant(&path.name)
                .filter(|value| matches!(value, Value::Int(_) | Value::Data(_, Interner::EMPTY))),
            _ => None,
        }
    }

    /// Lowers a pattern as a branch to `yes` if it matches `value`, and to `no` otherwise.
    pub(super) fn pattern(
        &mut self,
        pattern: &'a Pattern,
        value: Operand,
        mut yes: NodeId,
        no: NodeId,
    ) -> NodeId {
        self.budget.spend(STEP_COST);
        let head = self.head(pattern);
        match &pattern.kind {
            PatternKind::Either(choices) => {
                return choices.iter().rfold(no, |rest, choice| self.pattern(choice, value, yes, rest));
            }
            PatternKind::Range(range) => return self.range_pattern(range, value, yes, no),
            PatternKind::Variable(name) => return self.named(name, value, yes, no),
            PatternKind::Named(path, _) if head.is_none() => return self.named(&path.name, value, yes, no),
            _ => {}
        }
        for (index, field) in pattern.children().iter().enumerate().rev() {
            let part = self.temporary();
            let step = Projection::Field(index as u32);
            yes = self.pattern(field, Operand::Slot(part), yes, no);
            yes = self.compute(part, Computation::Part(value, step), field.span, yes);
        }
        head.map_or(yes, |case| self.fork(NodeKind::Branch(value, case), pattern.span, yes, no))
    }

    /// Lowers a name in a pattern: it binds a new variable, or compares the value with a compound constant.
    fn named(&mut self, name: &Name, value: Operand, yes: NodeId, no: NodeId) -> NodeId {
        match self.constant(name) {
            Some(constant) => self.comparison(
                ComparisonOperator::Equal,
                [value, Operand::Constant(constant)],
                name.span,
                yes,
                no,
            ),
            None => {
                let slot = self.slot_of(name);
                self.read(slot, value, name.span, yes)
            }
        }
    }

    /// Lowers a range pattern.
    fn range_pattern(&mut self, range: &Range, value: Operand, yes: NodeId, no: NodeId) -> NodeId {
        let Some((least, most)) = self.analysis.constants.bounds[range.id] else {
            return self.node(NodeKind::Invalid, range.span(), HALT);
        };
        let below = |end| NodeKind::BranchBelow(value, Value::Int(end));
        let yes = most.checked_add(1).map_or(yes, |end| self.fork(below(end), range.span(), yes, no));
        self.fork(below(least), range.span(), no, yes)
    }

    /// Lowers a comparison as a branch to `yes` or `no`.
    pub(super) fn comparison(
        &mut self,
        operator: ComparisonOperator,
        [left, right]: [Operand; 2],
        span: Span,
        yes: NodeId,
        no: NodeId,
    ) -> NodeId {
        let holds = self.temporary();
        let branch = self.fork(NodeKind::Branch(Operand::Slot(holds), Value::TRUE), span, yes, no);
        self.compute(holds, Computation::Compare(operator, left, right), span, branch)
    }
}
