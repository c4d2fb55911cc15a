//! Lowers expressions: into a slot, or as a choice between two ways on.

use super::*;
use crate::data::MARKER;
use crate::names::Symbol;
use crate::syntax::ast::{Call, Expr, ExprKind, Logic};

impl<'a> Lowering<'a> {
    pub(super) fn constant(&self, name: &Name) -> Option<Value> {
        match self.names.symbol(name) {
            Symbol::Param(index) => Some(Value::Int(self.names.params[index].value)),
            Symbol::Constructor(id) => Some(Value::constant(id)),
            _ => None,
        }
    }

    /// The operand that an expression is, if reading it takes no code.
    fn plain_operand(&mut self, expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            ExprKind::Int(value) => Some(Operand::Constant(Value::Int(*value))),
            ExprKind::Bool(value) => Some(Operand::Constant(Value::bool(*value))),
            ExprKind::Name(name) => match self.constant(name) {
                Some(value) => Some(Operand::Constant(value)),
                None if self.may_be_unset(self.variable(name)) => None,
                None => Some(Operand::Slot(self.slot_of(name))),
            },
            _ => None,
        }
    }

    /// The top level reads a `let` only after it, but a function may be called before.
    pub(super) fn may_be_unset(&self, variable: VariableId) -> bool {
        let storage = self.names.variables[variable].storage;
        storage == Storage::Def || storage == Storage::TopLevel && self.context.frame != MAIN
    }

    /// Evaluates `exprs` from left to right, then runs the code that `consume` makes from their values.
    pub(super) fn with_operands(
        &mut self,
        exprs: &[&'a Expr],
        consume: impl FnOnce(&mut Self, &[Operand]) -> NodeId,
    ) -> NodeId {
        let (mut operands, mut pending) = (Vec::new(), Vec::new());
        for &expr in exprs.iter().rev() {
            // A variable is copied if code that runs after it might change it.
            let plain = self
                .plain_operand(expr)
                .filter(|it| pending.is_empty() || matches!(it, Operand::Constant(_)));
            operands.push(plain.unwrap_or_else(|| {
                let slot = self.temporary();
                pending.push((expr, slot));
                Operand::Slot(slot)
            }));
        }
        operands.reverse();
        let mut next = consume(self, &operands);
        for (expr, slot) in pending {
            next = self.value(expr, slot, next);
        }
        next
    }

    fn computed(
        &mut self,
        expr: &'a Expr,
        target: Slot,
        next: NodeId,
        how: impl FnOnce(&[Operand]) -> Computation,
    ) -> NodeId {
        self.with_operands(&expr.children(), |it, operands| {
            it.compute(target, how(operands), expr.span, next)
        })
    }

    /// Evaluates `expr` into `target`, which is written last, so the expression may read it.
    pub(super) fn value(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        if let Some(operand) = self.plain_operand(expr) {
            return self.copy(target, operand, next);
        }
        match &expr.kind {
            ExprKind::Def(name) if self.may_hold_test(name) => self.truth(expr, target, next),
            ExprKind::Name(name) | ExprKind::Def(name) => self.read_global(name, expr.span, target, next),
            ExprKind::Argument(name) => self.read_argument(name, expr.span, target, next),
            ExprKind::Logic(operator, terms) => self.logic_value(*operator, terms, target, next),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, target, next),
            ExprKind::Compare(how, ..) => {
                self.computed(expr, target, next, |it| Computation::Compare(*how, it[0], it[1]))
            }
            ExprKind::List(_) => self.computed(expr, target, next, |it| Computation::List(it.to_vec())),
            ExprKind::Index(..) => {
                self.computed(expr, target, next, |it| Computation::Part(it[0], Step::Index(it[1])))
            }
            ExprKind::Field(_, name) => {
                let field = Step::Field(self.types.fields[&name.id].1);
                self.computed(expr, target, next, |it| Computation::Part(it[0], field))
            }
            ExprKind::Call(call) => match self.names.symbol(&call.name) {
                Symbol::Constructor(id) => self.construct(id, call, expr.span, target, next),
                Symbol::Len => self.computed(expr, target, next, |it| Computation::Len(it[0])),
                _ => self.call(call, expr.span, target, next),
            },
            ExprKind::If(arms, otherwise) => self.if_value(arms, otherwise, target, next),
            ExprKind::Match(value, arms) => {
                self.arms(value, arms, |it, result| it.value(result, target, next))
            }
            ExprKind::Block(block) => {
                let end = self.copy(target, Operand::Constant(Value::NOTHING), next);
                self.block(block, end)
            }
            _ => self.truth(expr, target, next),
        }
    }

    /// The value of an expression that only [`Self::condition`] can evaluate.
    fn truth(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        let [yes, no] = [Value::TRUE, Value::FALSE].map(|it| self.copy(target, Operand::Constant(it), next));
        self.condition(expr, yes, no)
    }

    pub(super) fn read_global(&mut self, name: &Name, span: Span, target: Slot, next: NodeId) -> NodeId {
        let slot = self.slot_of(name);
        let next = self.copy(target, Operand::Slot(slot), next);
        self.node(Kind::Check(Check::IsSet(slot)), span, next)
    }

    /// The last term gives the value directly, so that a call there is a last call.
    fn logic_value(&mut self, operator: Logic, terms: &'a [Expr], target: Slot, next: NodeId) -> NodeId {
        let (last, others) = terms.split_last().expect("an operator has operands");
        let decided = self.copy(target, Operand::Constant(Value::bool(operator == Logic::Or)), next);
        let undecided = self.value(last, target, next);
        self.short_circuit(operator, others, decided, undecided)
    }

    fn short_circuit(
        &mut self,
        operator: Logic,
        terms: &'a [Expr],
        decided: NodeId,
        mut undecided: NodeId,
    ) -> NodeId {
        for term in terms.iter().rev() {
            let (yes, no) = if operator == Logic::Or { (decided, undecided) } else { (undecided, decided) };
            undecided = self.condition(term, yes, no);
        }
        undecided
    }

    fn arithmetic(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Arithmetic, Expr)],
        mut target: Slot,
        mut next: NodeId,
    ) -> NodeId {
        for (operator, term) in rest[1..].iter().rev() {
            let so_far = self.temporary();
            next = self.with_operands(&[term], |it, right| {
                let step = Computation::Arithmetic(*operator, Operand::Slot(so_far), right[0]);
                it.compute(target, step, first.span.to(term.span), next)
            });
            target = so_far;
        }
        let (operator, second) = &rest[0];
        self.with_operands(&[first, second], |it, both| {
            it.compute(
                target,
                Computation::Arithmetic(*operator, both[0], both[1]),
                first.span.to(second.span),
                next,
            )
        })
    }

    fn construct(
        &mut self,
        id: ConstructorId,
        call: &'a Call,
        span: Span,
        target: Slot,
        next: NodeId,
    ) -> NodeId {
        self.with_operands(&call.arguments.iter().collect::<Vec<_>>(), |it, operands| {
            let mut next = it.compute(target, Computation::Construct(id, operands.to_vec()), span, next);
            for (index, (argument, &operand)) in call.arguments.iter().zip(operands).enumerate().rev() {
                next = match id {
                    MARKER => it.node(Kind::Check(Check::Marker(operand)), argument.span, next),
                    _ => it.check_range(it.field_range((id, index as u32)), operand, argument.span, next),
                };
            }
            next
        })
    }

    fn if_value(
        &mut self,
        arms: &'a [(Expr, Expr)],
        otherwise: &'a Expr,
        target: Slot,
        next: NodeId,
    ) -> NodeId {
        let mut rest = self.value(otherwise, target, next);
        for (condition, result) in arms.iter().rev() {
            let taken = self.value(result, target, next);
            rest = self.condition(condition, taken, rest);
        }
        rest
    }

    /// Evaluates a `bool`, and goes on to `yes` or to `no`.
    pub(super) fn condition(&mut self, expr: &'a Expr, yes: NodeId, no: NodeId) -> NodeId {
        match &expr.kind {
            ExprKind::Bool(true) => yes,
            ExprKind::Bool(false) => no,
            ExprKind::Not(operand) => self.condition(operand, no, yes),
            ExprKind::Logic(Logic::Or, terms) => self.short_circuit(Logic::Or, terms, yes, no),
            ExprKind::Logic(Logic::And, terms) => self.short_circuit(Logic::And, terms, no, yes),
            ExprKind::Def(name) => self.run_formula(name, expr.span, yes, no),
            _ if expr.is_test() => self.test(expr, |it, action| it.act(action, expr.span, yes, no)),
            _ => self.with_operands(&[expr], |it, value| {
                it.fork(Kind::Branch(value[0], Value::TRUE), expr.span, yes, no)
            }),
        }
    }

    /// Evaluates the operands of a test, then runs the code that `consume` makes from it.
    pub(super) fn test(
        &mut self,
        test: &'a Expr,
        consume: impl FnOnce(&mut Self, Action) -> NodeId,
    ) -> NodeId {
        self.with_operands(&test.children(), |it, operands| {
            let action = match test.kind {
                ExprKind::Sense(..) => Action::Sense(operands[0], operands[1]),
                ExprKind::Flip(_) => Action::Flip(operands[0]),
                ExprKind::Move => Action::Fixed(Op::Move),
                _ => Action::Fixed(Op::PickUp),
            };
            consume(it, action)
        })
    }
}
