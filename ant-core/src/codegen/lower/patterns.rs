//! Lowers `match`, as a command or as an expression, and the patterns of `let` and `for`.

use super::{Lowering, STEP_COST};
use crate::analysis::values::{Interner, Value};
use crate::base::Span;
use crate::codegen::cfg::{Computation, HALT, Kind, NodeId, Operand, Step};
use crate::syntax::ast::{Arm, ComparisonOperator, Expr, Name, Pattern, PatternKind, Range};

/// With more cases than this, a `match` halves them before it tries them in turn.
const FEW_CASES: usize = 8;

/// One choice of an arm's pattern.
struct Case<'a> {
    pattern: &'a Pattern,
    head: Option<Value>,
    /// The code of its arm.
    taken: NodeId,
}

impl Case<'_> {
    fn rank(&self) -> Option<i64> {
        self.head.map(Value::rank)
    }
}

impl<'a> Lowering<'a> {
    /// `body` lowers what is after each `=>`.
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
                rest = lowering.run_of_arms(run, value[0], &body, rest);
            }
            rest
        };
        if arms.iter().all(|arm| arm.guard.is_none()) {
            return self.with_operands(&[value], choose);
        }
        // A guard may change the variable that is matched.
        let copy = self.temporary();
        let next = choose(self, &[Operand::Slot(copy)]);
        self.value(value, copy, next)
    }

    /// One arm with a guard, which is tried once however many of its choices fit, or several arms with none.
    fn run_of_arms<T>(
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

    fn cases(&mut self, cases: &mut [Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        let count = cases.iter().take_while(|case| case.head.is_some()).count();
        let (with_heads, others) = cases.split_at_mut(count);
        let otherwise = self.in_turn(others, value, otherwise);
        with_heads.sort_by_key(Case::rank);
        self.by_halves(with_heads, value, otherwise)
    }

    /// A search of `cases`, which are sorted by their heads.
    fn by_halves(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        let middle = cases.get(cases.len() / 2).and_then(|case| case.head).unwrap_or(Value::Unknown);
        let (below, rest) = cases.split_at(cases.partition_point(|case| case.rank() < Some(middle.rank())));
        if cases.len() <= FEW_CASES || below.is_empty() {
            return self.in_turn(cases, value, otherwise);
        }
        let [yes, no] = [below, rest].map(|half| self.by_halves(half, value, otherwise));
        self.fork(Kind::Below(value, middle), rest[0].pattern.span, yes, no)
    }

    fn in_turn(&mut self, cases: &[Case<'a>], value: Operand, otherwise: NodeId) -> NodeId {
        cases.iter().rfold(otherwise, |rest, case| self.pattern(case.pattern, value, case.taken, rest))
    }

    /// The one `int` or constructor that a pattern takes, if there is just one.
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
            PatternKind::Range(range) => return self.within(range, value, yes, no),
            PatternKind::Variable(name) => return self.named(name, value, yes, no),
            PatternKind::Named(path, _) if head.is_none() => return self.named(&path.name, value, yes, no),
            _ => {}
        }
        for (index, field) in pattern.children().iter().enumerate().rev() {
            let (part, step) = (self.temporary(), Step::Field(index as u32));
            yes = self.pattern(field, Operand::Slot(part), yes, no);
            yes = self.compute(part, Computation::Part(value, step), field.span, yes);
        }
        head.map_or(yes, |case| self.fork(Kind::Branch(value, case), pattern.span, yes, no))
    }

    /// A new variable, or a constant that has parts.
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
                self.copy(slot, value, yes)
            }
        }
    }

    fn within(&mut self, range: &Range, value: Operand, yes: NodeId, no: NodeId) -> NodeId {
        let Some((least, most)) = self.analysis.constants.bounds[range.id] else {
            return self.node(Kind::Faulty, range.span(), HALT);
        };
        let below = |end| Kind::Below(value, Value::Int(end));
        let yes = most.checked_add(1).map_or(yes, |end| self.fork(below(end), range.span(), yes, no));
        self.fork(below(least), range.span(), no, yes)
    }

    pub(super) fn comparison(
        &mut self,
        how: ComparisonOperator,
        [left, right]: [Operand; 2],
        span: Span,
        yes: NodeId,
        no: NodeId,
    ) -> NodeId {
        let holds = self.temporary();
        let branch = self.fork(Kind::Branch(Operand::Slot(holds), Value::TRUE), span, yes, no);
        self.compute(holds, Computation::Compare(how, left, right), span, branch)
    }
}
