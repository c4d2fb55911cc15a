//! Infers and checks types, in the manner of Hindley and Milner.
//!
//! Functions are inferred callees first, a recursive group at a time, and are then polymorphic in whatever
//! is still open. A constant, a `def` or a top-level `let` has one type for the whole program.

mod calls;
mod commands;
mod expressions;
mod fields;
mod flow;
mod patterns;
pub mod print;
mod unify;

use unify::{Needs, TooLarge, Unifier};

use super::data::{Annotation, Base, FieldId, MAX_TYPE_PARTS, Type};
use super::modules::Program;
use super::names::{ConstantId, FunctionId, Names, Reference, VariableId};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Log, Map, PrimaryMap, Set, Span, filled};
use crate::syntax::ast::{Expr, ExprId, NameId};

#[derive(Debug)]
pub struct Types {
    pub variables: PrimaryMap<VariableId, Type>,
    pub results: PrimaryMap<FunctionId, Type>,
    pub constants: PrimaryMap<ConstantId, Type>,
    pub expressions: PrimaryMap<ExprId, Type>,
    /// The type that the place of each expression asks for, or [`Type::ERROR`].
    pub expected: PrimaryMap<ExprId, Type>,
    /// What each `.name` selects.
    pub fields: Map<NameId, FieldId>,
    /// The expressions that are given to patterns which have errors.
    pub mismatched: Set<ExprId>,
    pub unifier: Unifier,
}

impl Types {
    pub fn of(&self, expr: &Expr) -> Type {
        self.unifier.current(self.expressions[expr.id])
    }

    /// Whether an error has left a part of the type unknown.
    pub fn is_unknown(&self, ty: Type) -> bool {
        self.unifier.leaves(ty).ok().is_none_or(|leaves| leaves.contains(&Base::Error))
    }
}

/// Also gives the references to fields, which only types can find.
pub fn infer(program: &Program, names: &Names, log: &mut Log) -> (Types, Vec<Reference>) {
    let mut unifier = Unifier::new(names.pairs.clone());
    let mut declared = |annotation: &Option<Annotation>, needs| match annotation {
        Some(annotation) => annotation.ty,
        None => unifier.fresh(needs),
    };
    let variables = names.variables.values().map(|variable| {
        let needs =
            Needs { is_global: variable.storage.is_global(), is_value: !variable.storage.is_argument() };
        declared(&variable.annotation, needs)
    });
    let types = Types {
        variables: variables.collect(),
        results: names
            .functions
            .values()
            .map(|function| declared(&function.result, Needs::default()))
            .collect(),
        constants: names
            .constants
            .values()
            .map(|constant| declared(&constant.annotation, Needs::GLOBAL))
            .collect(),
        expressions: filled(program.parsed.expressions, Type::ERROR),
        expected: filled(program.parsed.expressions, Type::ERROR),
        fields: Map::default(),
        mismatched: Set::default(),
        unifier,
    };
    let (structs, finished) = (fields::Structs::new(names), filled(names.functions.len(), false));
    let mut checker = Checker { program, names, types, structs, finished, function: None, charged: 0, log };
    names.constant_order.iter().for_each(|&id| checker.constant(id));
    names.ranges.iter().for_each(|range| checker.range(range));
    for group in &names.function_order {
        group.iter().for_each(|&id| checker.function(id));
        group.iter().for_each(|&id| checker.finished[id] = true);
    }
    checker.function = None;
    program.roots().for_each(|file| checker.block(&file.block));
    checker.types.unifier.shorten_all();
    (checker.types, checker.structs.references)
}

struct Checker<'a, 'b> {
    program: &'a Program,
    names: &'a Names,
    types: Types,
    structs: fields::Structs<'a>,
    /// The functions whose types are settled, and so polymorphic.
    finished: PrimaryMap<FunctionId, bool>,
    function: Option<FunctionId>,
    /// How much of the unifier's memory the budget knows of.
    charged: usize,
    log: &'a mut Log<'b>,
}

impl Checker<'_, '_> {
    fn fresh_value(&mut self) -> Type {
        self.types.unifier.fresh(Needs::VALUE)
    }

    fn resolve(&mut self, ty: Type) -> Type {
        self.types.unifier.resolve(ty)
    }

    /// Charges for the unifier's work so far, and tells whether the budget is spent.
    fn must_stop(&mut self, span: Span) -> bool {
        let bytes = self.types.unifier.bytes();
        self.log.budget.keep(bytes - std::mem::replace(&mut self.charged, bytes));
        self.log.budget.spend(4 * std::mem::take(&mut self.types.unifier.visits));
        self.log.must_stop(span)
    }

    fn too_large(&mut self, span: Span) {
        let message = format!(
            "the type of this has more than {} parts, or is nested too deep",
            thousands(MAX_TYPE_PARTS)
        );
        self.log.error(Code::Limit, span, message);
    }

    /// A type that is too large is given up, so that it is not reported again.
    fn unify(&mut self, found: Type, wanted: Type, span: Span) -> bool {
        self.types.unifier.unify(found, wanted).unwrap_or_else(|TooLarge| {
            self.too_large(span);
            [found, wanted].into_iter().for_each(|ty| self.give_up_on(ty));
            true
        })
    }

    /// Makes a type that is still open fit everywhere.
    fn give_up_on(&mut self, ty: Type) {
        self.types.unifier.unify(ty, Type::ERROR).ok();
    }

    fn show(&self, ty: Type) -> String {
        match self.types.unifier.current(ty) {
            Type::NOTHING => "no value".to_owned(),
            ty => format!("`{}`", print::Printer::new(&self.types, self.names).ty(ty)),
        }
    }

    /// Requires `found` to be `wanted`. `who` is the subject of the message: "`turn`", "an index".
    fn mismatch(
        &mut self,
        found: Type,
        wanted: Type,
        span: Span,
        who: &dyn Fn() -> String,
    ) -> Option<Diagnostic> {
        // What did not parse says nothing about any type.
        if self.log.quiet || self.unify(found, wanted, span) {
            return None;
        }
        let (found, wanted) = (self.resolve(found), self.resolve(wanted));
        if found == Type::NOTHING && matches!(wanted, Type { lists: 0, base: Base::Variable(_) }) {
            self.give_up_on(wanted);
            let error =
                Diagnostic::error(Code::NoValue, span, format!("{} needs a value, but this has none", who()));
            return Some(error.help("only `return` gives a function its result"));
        }
        let described =
            |ty| if ty == Type::NOTHING { self.show(ty) } else { format!("type {}", self.show(ty)) };
        let message = format!("{} needs {}, but this has {}", who(), described(wanted), described(found));
        Some(Diagnostic {
            help: self.names.data.describe(wanted),
            ..Diagnostic::error(Code::TypeMismatch, span, message)
        })
    }

    /// The same, and reports it. Gives whether the types fit.
    fn require(&mut self, found: Type, wanted: Type, span: Span, who: impl Fn() -> String) -> bool {
        self.mismatch(found, wanted, span, &who).map(|error| self.log.push(error)).is_none()
    }

    /// Infers the type of an expression, which must be `wanted`.
    fn expect(&mut self, expr: &Expr, wanted: Type, who: impl Fn() -> String) {
        self.types.expected[expr.id] = wanted;
        let found = self.expr(expr);
        self.require(found, wanted, expr.span, who);
    }

    fn operand(&mut self, expr: &Expr, wanted: Type, keyword: &str) {
        self.expect(expr, wanted, || format!("`{keyword}`"));
    }

    /// Infers the type of an expression, which may be any but that of a block.
    fn value(&mut self, expr: &Expr, who: impl Fn() -> String) -> Type {
        let (found, any) = (self.expr(expr), self.fresh_value());
        self.require(found, any, expr.span, who);
        if self.log.quiet { found } else { any }
    }
}
