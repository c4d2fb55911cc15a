//! The typing rules of expressions.

use super::TypeChecker;
use super::unify::Constraints;
use crate::analysis::data::{BaseType, Type, tuple};
use crate::analysis::names::{Storage, Symbol, is_detached_index};
use crate::syntax::ast::{Arithmetic, ComparisonOperator, Expr, ExprKind, Name};
use crate::syntax::parser::missing_semicolon;

impl TypeChecker<'_, '_> {
    pub(super) fn type_of_name(&self, name: &Name) -> Type {
        match self.names.symbol(name) {
            Symbol::Variable(id) => self.types.variables[id],
            Symbol::Constant(id) => self.types.constants[id],
            Symbol::Constructor(id) => Type::data(self.names.data.constructors[id].data),
            _ => Type::ERROR,
        }
    }

    /// Infers and records the type of an expression.
    pub(super) fn expr(&mut self, expr: &Expr) -> Type {
        if !self.must_stop(expr.span) {
            self.types.expressions[expr.id] = self.infer(expr);
        }
        self.types.expressions[expr.id]
    }

    fn infer(&mut self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::Int(_) => Type::INT,
            ExprKind::Name(path) | ExprKind::Def(path) => match self.names.symbol(&path.name) {
                Symbol::Function(id) => self.function_value(id, expr.span),
                _ => self.type_of_name(&path.name),
            },
            ExprKind::Argument(name) => self.type_of_name(name),
            ExprKind::Negate(operand) => self.arithmetic(operand, &[]),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            ExprKind::List(items) => self.list(items, self.types.expected[expr.id]),
            ExprKind::Repeat(item, count) => self.filled(item, count),
            ExprKind::Tuple(parts) => self.tuple(parts),
            ExprKind::Index(list, index) => self.element(list, index),
            ExprKind::Field(base, name) => self.field(base, name),
            ExprKind::Part(base, position) => self.part(base, *position, expr),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Apply(callee, arguments) => {
                let function = self.expr(callee);
                self.indirect_call(function, callee.span, arguments)
            }
            ExprKind::If(..) | ExprKind::Match(..) => self.conditional(expr),
            ExprKind::Block(block) => {
                self.block(block);
                Type::NOTHING
            }
            ExprKind::Error => Type::ERROR,
            _ => self.condition(expr),
        }
    }

    /// Checks the operands of an expression whose type is `bool`.
    fn condition(&mut self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::Sense(place, cond) => {
                self.operand(place, Type::PLACE, "sense");
                self.operand(cond, Type::COND, "sense");
            }
            ExprKind::Flip(odds) => self.operand(odds, Type::INT, "flip"),
            ExprKind::Not(operand) => self.operand(operand, Type::BOOL, "not"),
            ExprKind::Logic(operator, terms) => {
                for term in terms {
                    self.operand(term, Type::BOOL, operator.symbol());
                }
            }
            ExprKind::Compare(ComparisonOperator::Equal | ComparisonOperator::NotEqual, left, right) => {
                self.common_type(vec![left, right], Constraints::VALUE, "this comparison");
            }
            ExprKind::Compare(operator, left, right) => {
                self.operand(left, Type::INT, operator.symbol());
                self.operand(right, Type::INT, operator.symbol());
            }
            _ => {}
        }
        Type::BOOL
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Type {
        self.operand(first, Type::INT, rest.first().map_or("-", |(operator, _)| operator.symbol()));
        for (operator, operand) in rest {
            self.operand(operand, Type::INT, operator.symbol());
        }
        Type::INT
    }

    /// Returns the type that all of `exprs` must share.
    fn common_type(&mut self, exprs: Vec<&Expr>, constraints: Constraints, subject: &str) -> Type {
        let mut common = self.types.unifier.fresh(constraints);
        for expr in &exprs {
            self.expect(expr, common, || subject.to_owned());
            if self.log.quiet {
                common = self.types.expressions[exprs[0].id];
            }
        }
        common
    }

    /// Infers the type of `[a, b, c]`, whose context expects the type `expected`.
    fn list(&mut self, items: &[Expr], expected: Type) -> Type {
        let item_type = self.common_type(items.iter().collect(), Constraints::VALUE, "this list");
        // A half-typed item says nothing about its type, but an editor can still go by the context.
        let expected = self.resolve(expected);
        if self.resolve(item_type) == Type::ERROR && expected.list_depth > 0 {
            for item in items {
                self.types.expected[item.id] = Type { list_depth: expected.list_depth - 1, ..expected };
            }
        }
        item_type.list()
    }

    fn filled(&mut self, item: &Expr, count: &Expr) -> Type {
        let item = self.value(item, || "this list".to_owned());
        self.expect(count, Type::INT, || "the length of a list".to_owned());
        item.list()
    }

    fn tuple(&mut self, parts: &[Expr]) -> Type {
        let parts: Vec<_> = parts.iter().map(|part| self.value(part, || "this tuple".to_owned())).collect();
        tuple(&mut self.types.unifier.pairs, parts.into_iter(), Type::EMPTY_TUPLE)
    }

    /// Infers the type of an `if` or a `match` expression.
    fn conditional(&mut self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::If(arms, otherwise) => {
                for (condition, _) in arms {
                    self.operand(condition, Type::BOOL, "if");
                }
                let branches = arms.iter().map(|(_, branch)| branch).chain([&**otherwise]);
                self.common_type(branches.collect(), Constraints::default(), "each branch of this `if`")
            }
            ExprKind::Match(value, arms) => {
                self.arms(value, arms);
                self.common_type(
                    arms.iter().map(|arm| &arm.body).collect(),
                    Constraints::default(),
                    "each arm of this `match`",
                )
            }
            _ => Type::ERROR,
        }
    }

    /// Infers the type of `list[index]`.
    fn element(&mut self, list: &Expr, index: &Expr) -> Type {
        let found = self.expr(list);
        let found = self.resolve(found);
        if self.report_missing_semicolon(list, found, index) {
            return Type::ERROR;
        }
        let mut item = self.fresh_value();
        if !self.require(found, item.list(), list.span, || "indexing".to_owned()) || found == Type::ERROR {
            item = Type::ERROR;
        }
        self.expect(index, Type::INT, || "an index".to_owned());
        if found.list_depth > 0 { Type { list_depth: found.list_depth - 1, ..found } } else { item }
    }

    /// Reports an `[argument]` that was meant as the next command but was parsed as an index. Returns whether it
    /// did.
    fn report_missing_semicolon(&mut self, list: &Expr, found: Type, index: &Expr) -> bool {
        let argument = index.name().and_then(|name| self.names.variable(name));
        let Some(argument) = argument.filter(|&id| self.names.variables[id].storage.is_argument()) else {
            return false;
        };
        let is_no_list = found.list_depth == 0 && !matches!(found.base, BaseType::Variable(_));
        let is_misread = is_no_list || self.names.variables[argument].storage == Storage::ByName;
        if !is_misread || !is_detached_index(&self.program.sources, list, index) {
            return false;
        }
        self.log.push(missing_semicolon(list.outer));
        self.bind_to_error(self.types.variables[argument]);
        true
    }
}
