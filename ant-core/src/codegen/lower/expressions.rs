//! Lowers expressions: into a slot, or as a choice between two ways on.

use super::{Lowering, STEP_COST};
use crate::analysis::data::{ConstructorId, FieldId, MARKER, TUPLE};
use crate::analysis::names::{Storage, Symbol, VariableId};
use crate::analysis::values::Value;
use crate::base::Span;
use crate::brain::Op;
use crate::codegen::cfg::{Action, Check, Computation, Kind, MAIN, NodeId, Operand, Slot, Step};
use crate::syntax::ast::{Arithmetic, Call, Expr, ExprKind, Logic, Name};

impl<'a> Lowering<'a> {
    pub(super) fn constant(&self, name: &Name) -> Option<Value> {
        match self.analysis.names.symbol(name) {
            Symbol::Constant(id) => self.analysis.constants.values[id],
            Symbol::Constructor(id) => Some(Value::constant(id)),
            _ => None,
        }
    }

    /// The operand that an expression is, if reading it takes no code.
    fn plain_operand(&mut self, expr: &Expr) -> Option<Operand> {
        self.budget.spend(STEP_COST);
        match &expr.kind {
            ExprKind::Int(value) => Some(Operand::Constant(Value::Int(*value))),
            ExprKind::Bool(value) => Some(Operand::Constant(Value::bool(*value))),
            ExprKind::Name(path) => match self.constant(&path.name) {
                Some(value) => Some(Operand::Constant(value)),
                None if self.may_be_unset(self.variable(&path.name)) => None,
                None => Some(Operand::Slot(self.slot_of(&path.name))),
            },
            _ => None,
        }
    }

    /// The top level reads a `let` only after it, but a function may be called before.
    pub(super) fn may_be_unset(&self, variable: VariableId) -> bool {
        let storage = self.analysis.names.variables[variable].storage;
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
                .filter(|operand| pending.is_empty() || matches!(operand, Operand::Constant(_)));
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

    /// An expression that is one step, once its operands have their values.
    fn computed(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        self.with_operands(&expr.children(), |lowering, operands| {
            let (mut span, fields) = (expr.span, &lowering.analysis.types.fields);
            let computation = match &expr.kind {
                ExprKind::Negate(_) => Computation::Arithmetic(
                    Arithmetic::Subtract,
                    Operand::Constant(Value::Int(0)),
                    operands[0],
                ),
                ExprKind::Compare(how, ..) => Computation::Compare(*how, operands[0], operands[1]),
                ExprKind::List(_) => Computation::List(operands.to_vec()),
                ExprKind::Filled(_, count) => {
                    span = count.span;
                    Computation::Fill(operands[0], operands[1])
                }
                ExprKind::Tuple(_) => Computation::Construct(TUPLE, operands.to_vec()),
                ExprKind::Index(..) => Computation::Part(operands[0], Step::Index(operands[1])),
                ExprKind::Field(_, name) => Computation::Part(operands[0], Step::Field(fields[&name.id].1)),
                ExprKind::Part(_, position) => Computation::Part(operands[0], Step::Field(*position)),
                ExprKind::Call(_) => Computation::Len(operands[0]),
                _ => unreachable!("a command with a syntax error is not lowered"),
            };
            lowering.compute(target, computation, span, next)
        })
    }

    /// Evaluates `expr` into `target`, which is written last, so the expression may read it.
    pub(super) fn value(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        if let Some(operand) = self.plain_operand(expr) {
            return self.copy(target, operand, next);
        }
        match &expr.kind {
            ExprKind::Def(path) if self.may_hold_test(&path.name) => self.truth(expr, target, next),
            ExprKind::Name(path) | ExprKind::Def(path) => {
                self.read_global(&path.name, expr.span, target, next)
            }
            ExprKind::Argument(name) => self.read_argument(name, expr.span, target, next),
            ExprKind::Logic(operator, terms) => self.logic_value(*operator, terms, target, next),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, target, next),
            ExprKind::Call(call) => match self.analysis.names.symbol(&call.callee.name) {
                Symbol::Constructor(id) => self.construct(id, call, expr.span, target, next),
                Symbol::Len => self.computed(expr, target, next),
                _ => self.call(call, expr.span, target, next),
            },
            ExprKind::If(arms, otherwise) => self.if_value(arms, otherwise, target, next),
            ExprKind::Match(value, arms) => {
                self.arms(value, arms, |lowering, result| lowering.value(result, target, next))
            }
            ExprKind::Block(block) => {
                let end = self.copy(target, Operand::Constant(Value::NOTHING), next);
                self.block(block, end)
            }
            ExprKind::Not(_) => self.truth(expr, target, next),
            _ if expr.is_test() => self.truth(expr, target, next),
            _ => self.computed(expr, target, next),
        }
    }

    /// The value of an expression that only [`Self::condition`] can evaluate.
    fn truth(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        let [yes, no] =
            [Value::TRUE, Value::FALSE].map(|truth| self.copy(target, Operand::Constant(truth), next));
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
            next = self.with_operands(&[term], |lowering, right| {
                let step = Computation::Arithmetic(*operator, Operand::Slot(so_far), right[0]);
                lowering.compute(target, step, first.outer.to(term.outer), next)
            });
            target = so_far;
        }
        let (operator, second) = &rest[0];
        self.with_operands(&[first, second], |lowering, both| {
            lowering.compute(
                target,
                Computation::Arithmetic(*operator, both[0], both[1]),
                first.outer.to(second.outer),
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
        self.with_operands(&call.arguments.iter().collect::<Vec<_>>(), |lowering, operands| {
            let mut next =
                lowering.compute(target, Computation::Construct(id, operands.to_vec()), span, next);
            for (index, (argument, &operand)) in call.arguments.iter().zip(operands).enumerate().rev() {
                next = match id {
                    MARKER => lowering.node(Kind::Check(Check::Marker(operand)), argument.span, next),
                    _ => {
                        let field = FieldId(id, index as u32);
                        let checks = lowering.field_checks(
                            field,
                            &lowering.analysis.names.data.field(field).annotation.ranges,
                        );
                        lowering.check_all(checks, operand, argument.span, next)
                    }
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
        self.budget.spend(STEP_COST);
        match &expr.kind {
            ExprKind::Bool(true) => yes,
            ExprKind::Bool(false) => no,
            ExprKind::Not(operand) => self.condition(operand, no, yes),
            ExprKind::Logic(Logic::Or, terms) => self.short_circuit(Logic::Or, terms, yes, no),
            ExprKind::Logic(Logic::And, terms) => self.short_circuit(Logic::And, terms, no, yes),
            ExprKind::Def(path) => self.run_formula(&path.name, expr.span, yes, no),
            _ if expr.is_test() => {
                self.test(expr, |lowering, action| lowering.act(action, expr.span, yes, no))
            }
            _ => self.with_operands(&[expr], |lowering, value| {
                lowering.fork(Kind::Branch(value[0], Value::TRUE), expr.span, yes, no)
            }),
        }
    }

    /// Evaluates the operands of a test, then runs the code that `consume` makes from it.
    pub(super) fn test(
        &mut self,
        test: &'a Expr,
        consume: impl FnOnce(&mut Self, Action) -> NodeId,
    ) -> NodeId {
        self.with_operands(&test.children(), |lowering, operands| {
            let action = match &test.kind {
                ExprKind::Sense(..) => Action::Sense(operands[0], operands[1]),
                ExprKind::Flip(odds) => Action::Flip(operands[0], odds.span),
                ExprKind::Move => Action::Fixed(Op::Move),
                _ => Action::Fixed(Op::PickUp),
            };
            consume(lowering, action)
        })
    }
}
