//! Lowers expressions, either as a value that is stored in a slot or as a branch.

use super::{Lowering, Root, STEP_COST};
use crate::analysis::data::{ConstructorId, FieldId, MARKER, TUPLE};
use crate::analysis::names::{Storage, Symbol, VariableId};
use crate::analysis::values::Value;
use crate::base::Span;
use crate::brain::Op;
use crate::codegen::cfg::{Action, Check, Computation, MAIN, NodeId, NodeKind, Operand, Projection, Slot};
use crate::syntax::ast::{Arithmetic, Call, Expr, ExprKind, Logic, Name};

impl<'a> Lowering<'a> {
    /// Returns the value of `name` if it is a constant, a constructor or a function.
    pub(super) fn constant(&self, name: &Name) -> Option<Value> {
        match self.analysis.names.symbol(name) {
            Symbol::Constant(id) => self.analysis.constants.values[id],
            Symbol::Constructor(id) => Some(Value::constant(id)),
            Symbol::Function(id) => Some(Value::constant(self.analysis.names.function_values[&id])),
            _ => None,
        }
    }

    /// Returns `expr` as an operand, if reading it needs no node.
    fn plain_operand(&mut self, expr: &Expr) -> Option<Operand> {
        self.budget.spend(STEP_COST);
        match &expr.kind {
            ExprKind::Int(value) => Some(Operand::Constant(Value::Int(*value))),
            ExprKind::Bool(value) => Some(Operand::Constant(Value::bool(*value))),
            ExprKind::Name(path) => self.name_operand(&path.name),
            _ => None,
        }
    }

    /// Returns the value of a bare name as an operand, unless it is a global that may be unset.
    pub(super) fn name_operand(&mut self, name: &Name) -> Option<Operand> {
        match self.constant(name) {
            Some(value) => Some(Operand::Constant(value)),
            None if self.may_be_unset(self.variable(name)) => None,
            None => Some(Operand::Slot(self.slot_of(name))),
        }
    }

    /// Returns whether a read of `variable` must check that it is set. The top level reads a `let` only after it
    /// has run, but a function may be called earlier. A test has no `heading` or `carrying`.
    pub(super) fn may_be_unset(&self, variable: VariableId) -> bool {
        let storage = self.analysis.names.variables[variable].storage;
        match storage {
            Storage::Def => true,
            Storage::TopLevel => self.context.frame != MAIN,
            _ => storage == Storage::BuiltIn && matches!(self.root, Root::Test(_)),
        }
    }

    /// Evaluates `exprs` from left to right, and then runs the code that `consume` lowers from their values.
    pub(super) fn with_operands(
        &mut self,
        exprs: &[&'a Expr],
        consume: impl FnOnce(&mut Self, &[Operand]) -> NodeId,
    ) -> NodeId {
        let mut operands = Vec::new();
        let mut pending = Vec::new();
        for &expr in exprs.iter().rev() {
            let operand = match self.plain_operand(expr) {
                Some(constant @ Operand::Constant(_)) => constant,
                // A variable is read in place only if no later operand runs code that might change it.
                Some(variable) if pending.is_empty() => variable,
                _ => {
                    let slot = self.temporary();
                    pending.push((expr, slot));
                    Operand::Slot(slot)
                }
            };
            operands.push(operand);
        }
        operands.reverse();
        let mut next = consume(self, &operands);
        for (expr, slot) in pending {
            next = self.value(expr, slot, next);
        }
        next
    }

    /// Lowers an expression that is a single computation on the values of its operands.
    fn computed(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        self.with_operands(&expr.children(), |lowering, operands| {
            let fields = &lowering.analysis.types.fields;
            let mut span = expr.span;
            let computation = match &expr.kind {
                ExprKind::Negate(_) => Computation::Arithmetic(
                    Arithmetic::Subtract,
                    Operand::Constant(Value::Int(0)),
                    operands[0],
                ),
                ExprKind::Compare(operator, ..) => Computation::Compare(*operator, operands[0], operands[1]),
                ExprKind::List(_) => Computation::List(operands.to_vec()),
                ExprKind::Repeat(_, count) => {
                    span = count.span;
                    Computation::Fill(operands[0], operands[1])
                }
                ExprKind::Tuple(_) => Computation::Construct(TUPLE, operands.to_vec()),
                ExprKind::Index(..) => Computation::Part(operands[0], Projection::Index(operands[1])),
                ExprKind::Field(_, name) => {
                    Computation::Part(operands[0], Projection::Field(fields[&name.id].1))
                }
                ExprKind::Part(_, position) => Computation::Part(operands[0], Projection::Field(*position)),
                ExprKind::Call(_) => Computation::Len(operands[0]),
                _ => unreachable!("a command with a syntax error is not lowered"),
            };
            lowering.compute(target, computation, span, next)
        })
    }

    /// Lowers `expr` into `target`. The target is written last, so the expression may read it.
    pub(super) fn value(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        if let Some(operand) = self.plain_operand(expr) {
            return self.read(target, operand, expr.span, next);
        }
        match &expr.kind {
            ExprKind::Def(path) if self.may_hold_test(&path.name) => self.condition_value(expr, target, next),
            ExprKind::Name(path) | ExprKind::Def(path) => {
                self.read_global(&path.name, expr.span, target, next)
            }
            ExprKind::Argument(name) => self.read_argument(name, expr.span, target, next),
            ExprKind::Logic(operator, terms) => self.logic_value(*operator, terms, target, next),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, target, next),
            ExprKind::Call(call) => match self.analysis.names.symbol(&call.callee.name) {
                Symbol::Constructor(id) => self.construct(id, call, expr.span, target, next),
                Symbol::Len => self.computed(expr, target, next),
                _ => self.call(expr, target, next),
            },
            ExprKind::Apply(..) => self.call(expr, target, next),
            ExprKind::If(arms, otherwise) => self.if_value(arms, otherwise, target, next),
            ExprKind::Match(value, arms) => {
                self.arms(value, arms, |lowering, result| lowering.value(result, target, next))
            }
            ExprKind::Block(block) => {
                let end = self.copy(target, Operand::Constant(Value::NOTHING), next);
                self.block(block, end)
            }
            ExprKind::Not(_) => self.condition_value(expr, target, next),
            _ if expr.is_test() => self.condition_value(expr, target, next),
            _ => self.computed(expr, target, next),
        }
    }

    /// Lowers a condition as a value: it branches, and stores `true` or `false` in `target`.
    fn condition_value(&mut self, expr: &'a Expr, target: Slot, next: NodeId) -> NodeId {
        let [yes, no] =
            [Value::TRUE, Value::FALSE].map(|truth| self.copy(target, Operand::Constant(truth), next));
        self.condition(expr, yes, no)
    }

    /// Lowers a read of a global, with the check that it is set.
    pub(super) fn read_global(&mut self, name: &Name, span: Span, target: Slot, next: NodeId) -> NodeId {
        let slot = self.slot_of(name);
        let next = self.read(target, Operand::Slot(slot), span, next);
        self.node(NodeKind::Check(Check::IsSet(slot)), span, next)
    }

    /// Lowers `and` or `or` as a value. The last term writes `target` directly, so that a call there is a tail
    /// call.
    fn logic_value(&mut self, operator: Logic, terms: &'a [Expr], target: Slot, next: NodeId) -> NodeId {
        let (last, others) = terms.split_last().expect("an operator has operands");
        let decided = self.copy(target, Operand::Constant(Value::bool(operator == Logic::Or)), next);
        let undecided = self.value(last, target, next);
        self.short_circuit(operator, others, decided, undecided)
    }

    /// Lowers `terms` as conditions that jump to `decided` as soon as one settles the result, and otherwise reach
    /// `undecided`.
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

    /// Lowers a chain of operators, which associate to the left.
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

    /// Lowers a call of a constructor, with the range checks of its fields.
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
                    MARKER => lowering.node(NodeKind::Check(Check::Marker(operand)), argument.span, next),
                    _ => {
                        let field = FieldId(id, index as u32);
                        let ranges = &lowering.analysis.names.data.field(field).annotation.ranges;
                        let checks = lowering.field_checks(field, ranges);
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

    /// Lowers a `bool` expression as a branch to `yes` or `no`.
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
                self.test(expr, |lowering, action| lowering.instruction(action, expr.span, yes, no))
            }
            _ => self.with_operands(&[expr], |lowering, value| {
                lowering.fork(NodeKind::Branch(value[0], Value::TRUE), expr.span, yes, no)
            }),
        }
    }

    /// Evaluates the operands of a test, and then runs the code that `consume` lowers from its instruction.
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
