//! The typing rules of expressions and patterns.

use std::collections::HashMap;

use super::{Checker, FieldId, exhaustive};
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic, MAX_ERRORS};
use crate::data::{Annotation, Base, Bounds, ConstructorId, Type};
use crate::names::{FunctionId, Storage, Symbol};
use crate::syntax::ast::*;

impl Checker<'_> {
    pub(super) fn operand(&mut self, expr: &Expr, wanted: Type, keyword: &str) {
        let found = self.expr(expr);
        self.require(found, wanted, expr.span, || format!("`{keyword}`"));
    }

    fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, wanted: Type, keyword: &str) {
        for expr in exprs {
            self.operand(expr, wanted, keyword);
        }
    }

    pub(super) fn variable(&self, name: &Name) -> Type {
        match self.names.symbol(name) {
            Symbol::Variable(id) => self.types.variables[id],
            Symbol::Param(_) => Type::INT,
            Symbol::Constructor(id) => Type::of(Base::Data(self.names.data.constructor(id).data)),
            _ => Type::ERROR,
        }
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::Int(_) => return Type::INT,
            ExprKind::Name(name) | ExprKind::Def(name) | ExprKind::Argument(name) => {
                return self.variable(name);
            }
            ExprKind::Arithmetic(first, rest) => return self.arithmetic(first, rest),
            ExprKind::List(items) => return self.common_type(items.iter().collect(), "this list").list(),
            ExprKind::Index(list, index) => return self.element(list, index),
            ExprKind::Field(base, name) => return self.field(base, name),
            ExprKind::Call(call) => return self.call(call),
            ExprKind::If(..) | ExprKind::Match(..) => return self.choice(expr),
            ExprKind::Error => return Type::ERROR,
            ExprKind::Block(block) => {
                self.block(block);
                return Type::NOTHING;
            }
            ExprKind::Bool(_) | ExprKind::Move | ExprKind::PickUp => {}
            ExprKind::Sense(place, cond) => {
                self.operand(place, Type::PLACE, "sense");
                self.operand(cond, Type::COND, "sense");
            }
            ExprKind::Flip(odds) => self.operand(odds, Type::INT, "flip"),
            ExprKind::Not(operand) => self.operand(operand, Type::BOOL, "not"),
            ExprKind::Logic(operator, terms) => self.operands(terms, Type::BOOL, operator.symbol()),
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, left, right) => {
                self.common_type(vec![left, right], "this comparison");
            }
            ExprKind::Compare(operator, left, right) => {
                self.operands([&**left, right], Type::INT, operator.symbol())
            }
        }
        Type::BOOL
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Type {
        self.operand(first, Type::INT, rest[0].0.symbol());
        for (operator, operand) in rest {
            self.operand(operand, Type::INT, operator.symbol());
        }
        Type::INT
    }

    /// The one type that all of `exprs` must have.
    fn common_type(&mut self, exprs: Vec<&Expr>, who: &str) -> Type {
        let common = self.unifier.fresh(false);
        for expr in exprs {
            let found = self.expr(expr);
            self.require(found, common, expr.span, || who.to_owned());
        }
        common
    }

    fn choice(&mut self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::If(arms, otherwise) => {
                self.operands(arms.iter().map(|(condition, _)| condition), Type::BOOL, "if");
                self.common_type(
                    arms.iter().map(|(_, it)| it).chain([&**otherwise]).collect(),
                    "each branch of this `if`",
                )
            }
            ExprKind::Match(value, arms) => {
                self.patterns(value, arms.iter().map(|(case, _)| case).collect());
                self.common_type(arms.iter().map(|(_, it)| it).collect(), "each arm of this `match`")
            }
            _ => Type::ERROR,
        }
    }

    fn element(&mut self, list: &Expr, index: &Expr) -> Type {
        let (found, item) = (self.expr(list), self.unifier.fresh(false));
        self.require(found, item.list(), list.span, || "indexing".to_owned());
        let position = self.expr(index);
        self.require(position, Type::INT, index.span, || "an index".to_owned());
        item
    }

    fn field(&mut self, base: &Expr, name: &Name) -> Type {
        let found = self.expr(base);
        let found = self.unifier.resolve(found);
        let Some((constructor, index)) = self.find_field(found, name) else { return Type::ERROR };
        self.types.fields.insert(name.id, (constructor, index));
        let constructor = self.names.data.constructor(constructor);
        self.unifier.unify(found, Type::of(Base::Data(constructor.data)));
        constructor.fields[index as usize].annotation.ty
    }

    fn find_field(&mut self, base: Type, name: &Name) -> Option<FieldId> {
        let (data, text) = (&self.names.data, name.text.as_str());
        let is_open = base.lists == 0 && matches!(base.base, Base::Variable(_));
        let all = self.owners.get(text).map_or(&[][..], Vec::as_slice);
        let candidates = match base {
            _ if is_open => all,
            Type { lists: 0, base: Base::Data(id) } => {
                let found = all.binary_search_by_key(&id, |&(owner, _)| data.constructor(owner).data);
                found.map_or(&[][..], |at| &all[at..=at])
            }
            _ => &[],
        };
        let error = match *candidates {
            [only] => return Some(only),
            _ if base.base == Base::Error || self.errors.len() >= MAX_ERRORS => return None,
            [(first, _), (second, _), ..] => {
                let (first, second) = (&data.constructor(first).name, &data.constructor(second).name);
                Diagnostic::error(
                    Code::TypeMismatch,
                    name.span,
                    format!("both `{first}` and `{second}` have a field `{text}`"),
                )
                .help(format!("annotate the variable with its type, such as `: {first}`"))
            }
            _ => {
                let lacks = if is_open {
                    "no struct has a".to_owned()
                } else {
                    format!("{} has no", self.show(base))
                };
                let mut error =
                    Diagnostic::error(Code::TypeMismatch, name.span, format!("{lacks} field `{text}`"));
                error.help = did_you_mean(text, self.owners.keys().copied());
                error
            }
        };
        self.errors.push(error);
        None
    }

    pub(super) fn call(&mut self, call: &Call) -> Type {
        match self.names.symbol(&call.name) {
            Symbol::Function(id) => self.function_call(id, call),
            Symbol::Constructor(id) => {
                for (argument, wanted) in call.arguments.iter().zip(self.field_types(id)) {
                    self.operand(argument, wanted, &call.name.text);
                }
                self.variable(&call.name)
            }
            Symbol::Len => {
                let list = self.unifier.fresh(false).list();
                self.operands(&call.arguments, list, "len");
                Type::INT
            }
            _ => {
                self.operands(&call.arguments, Type::ERROR, "");
                Type::ERROR
            }
        }
    }

    fn field_types(&self, constructor: ConstructorId) -> Vec<Type> {
        self.names.data.constructor(constructor).fields.iter().map(|it| it.annotation.ty).collect()
    }

    fn function_call(&mut self, id: FunctionId, call: &Call) -> Type {
        let mut copies = HashMap::new();
        let polymorphic = self.finished[id];
        let mut copy =
            |this: &mut Self, ty| if polymorphic { this.unifier.instantiate(ty, &mut copies) } else { ty };
        for (argument, &variable) in call.arguments.iter().zip(&self.names.functions[id].arguments) {
            let (found, wanted) = (self.expr(argument), copy(self, self.types.variables[variable]));
            self.check_argument(call, argument, variable, found, wanted);
        }
        copy(self, self.types.results[id])
    }

    fn check_argument(&mut self, call: &Call, argument: &Expr, variable: usize, found: Type, wanted: Type) {
        let declared = &self.names.variables[variable];
        let (name, function) = (declared.name, &call.name.text);
        if matches!(argument.kind, ExprKind::Block(_))
            && declared.storage == Storage::ByValue
            && self.names.is_read(declared)
        {
            let error = Diagnostic::error(
                Code::TypeMismatch,
                argument.span,
                format!("this is a block, but `{function}` reads `{name}` bare"),
            );
            self.errors.push(error.help(format!("a block is run, or passed on, as `[{name}]`")));
        } else if self.require(found, wanted, argument.span, || format!("argument `{name}` of `{function}`"))
        {
            return;
        }
        let label = (declared.span, crate::Label::Declaration(name.to_owned()));
        self.errors.last_mut().into_iter().for_each(|error| error.labels.push(label.clone()));
    }

    /// Checks the patterns of a `match` on `value`, and that they cover it.
    pub(super) fn patterns(&mut self, value: &Expr, patterns: Vec<&Pattern>) {
        let ty = self.expr(value);
        let faults = patterns.iter().filter(|pattern| !self.pattern(pattern, ty)).count();
        let ty = self.unifier.resolve(ty);
        if faults == 0 && ty.base != Base::Error {
            let declared = Annotation { ty, bounds: self.declared_bounds(value) };
            self.errors.extend(exhaustive::check(self.names, declared, &patterns, value.span));
        }
    }

    /// The range that a variable, a field or a result is declared with.
    fn declared_bounds(&self, value: &Expr) -> Option<Bounds> {
        match &value.kind {
            ExprKind::Field(_, name) => {
                let &(constructor, index) = self.types.fields.get(&name.id)?;
                self.names.data.constructor(constructor).fields[index as usize].annotation.bounds
            }
            ExprKind::Call(call) => match self.names.symbol(&call.name) {
                Symbol::Function(id) => self.names.functions[id].result?.bounds,
                _ => None,
            },
            ExprKind::Index(list, _) => self.declared_bounds(list),
            _ => self.names.variables[self.names.variable(value.name()?)?].bounds(),
        }
    }

    /// Whether the pattern is free of errors.
    fn pattern(&mut self, pattern: &Pattern, wanted: Type) -> bool {
        let (found, parts): (Type, Vec<_>) = match &pattern.kind {
            PatternKind::Any => return true,
            PatternKind::Int(_) => (Type::INT, vec![]),
            PatternKind::Bool(_) => (Type::BOOL, vec![]),
            PatternKind::Either(choices) => (wanted, choices.iter().map(|it| (it, wanted)).collect()),
            PatternKind::Named(name, fields) => match self.names.symbol(name) {
                Symbol::Constructor(id) => {
                    (self.variable(name), fields.iter().zip(self.field_types(id)).collect())
                }
                _ => (self.variable(name), fields.iter().map(|it| (it, Type::ERROR)).collect()),
            },
        };
        let faults = parts.into_iter().filter(|&(part, ty)| !self.pattern(part, ty)).count();
        let fits = self.require(found, wanted, pattern.span, || "this `match`".to_owned());
        fits && faults == 0 && found != Type::ERROR
    }
}
