//! Type inference: takes the resolved program, and returns [`Types`], with the type of every variable and
//! expression.
//!
//! The algorithm is Hindley-Milner inference by unification. Functions are inferred callees first, one group of
//! mutually recursive functions at a time, and are then polymorphic in the type variables that remain unbound. A
//! constant, a `def` or a top-level `let` has one type for the whole program.

mod calls;
mod commands;
mod expressions;
mod fields;
mod flow;
mod function_values;
mod overrides;
mod patterns;
pub(super) mod print;
mod table;
mod unify;

pub use table::Types;
use unify::{Constraints, TooLarge, Unifier};

use super::data::{Annotation, BaseType, MAX_TYPE_PARTS, Type};
use super::modules::ParsedProgram;
use super::names::{FunctionId, Names, Reference};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Fix, Log, Map, PrimaryMap, Set, Span, filled};
use crate::syntax::ast::{CommandKind, Expr, ExprKind};

const ONLY_RETURN: &str = "only `return` gives a function its result";

/// Infers every type. Also returns the references to fields, which cannot be resolved without types.
pub(super) fn infer(program: &ParsedProgram, names: &Names, log: &mut Log) -> (Types, Vec<Reference>) {
    let mut unifier = Unifier::new(names.pairs.clone());
    let mut declared = |annotation: &Option<Annotation>, constraints| match annotation {
        Some(annotation) => annotation.ty,
        None => unifier.fresh(constraints),
    };
    let variables = names.variables.iter().map(|(id, variable)| {
        let constraints = Constraints {
            is_global: variable.storage.is_global(),
            is_value: !variable.storage.is_argument(),
            passed_over: names.passed_over.contains_key(&id).then_some(id),
        };
        declared(&variable.annotation, constraints)
    });
    let variables = variables.collect();
    let results =
        names.functions.values().map(|function| declared(&function.result, Constraints::default())).collect();
    let constants = names
        .constants
        .values()
        .map(|constant| declared(&constant.annotation, Constraints::GLOBAL))
        .collect();
    let types = Types {
        variables,
        results,
        constants,
        expressions: filled(program.parsed.expressions, Type::ERROR),
        expected: filled(program.parsed.expressions, Type::ERROR),
        fields: Map::default(),
        mismatched: Set::default(),
        unifier,
    };
    let field_index = fields::FieldIndex::new(names);
    let is_generalised = filled(names.functions.len(), false);
    let mut checker = TypeChecker {
        program,
        names,
        types,
        field_index,
        is_generalised,
        in_constants: Map::default(),
        function: None,
        charged_bytes: 0,
        log,
    };
    for &id in &names.constant_order {
        checker.constant(id);
    }
    for range in &names.ranges {
        checker.range(range);
    }
    for group in &names.function_order {
        for &id in group {
            checker.function(id);
        }
        for &id in group {
            checker.fit_to_original(id);
        }
        for &id in group {
            checker.is_generalised[id] = true;
            checker.check_uses_in_constants(id);
        }
    }
    checker.function = None;
    program.roots().for_each(|file| checker.block(&file.block));
    program.test_blocks().for_each(|(_, test)| checker.block(&test.body));
    checker.report_passed_over_functions();
    checker.types.unifier.compress_paths();
    (checker.types, checker.field_index.references)
}

/// The state of type inference. Each submodule adds methods to it.
struct TypeChecker<'a, 'b> {
    program: &'a ParsedProgram,
    names: &'a Names,
    types: Types,
    field_index: fields::FieldIndex<'a>,
    /// Whether each function's type is fully inferred, which makes it polymorphic.
    is_generalised: PrimaryMap<FunctionId, bool>,
    /// The type and the span of each function's name in a constant, which is checked before the function is.
    in_constants: Map<FunctionId, Vec<(Type, Span)>>,
    /// The function that is being checked, or `None` at the top level.
    function: Option<FunctionId>,
    /// How much of the unifier's memory has been charged to the budget.
    charged_bytes: usize,
    log: &'a mut Log<'b>,
}

impl TypeChecker<'_, '_> {
    /// Returns a new type variable that can be any type except that of a block.
    fn fresh_value(&mut self) -> Type {
        self.types.unifier.fresh(Constraints::VALUE)
    }

    fn resolve(&mut self, ty: Type) -> Type {
        self.types.unifier.resolve(ty)
    }

    /// Charges the budget for the unifier's work so far, and returns whether the budget is spent.
    fn must_stop(&mut self, span: Span) -> bool {
        let bytes = self.types.unifier.bytes();
        self.log.budget.keep(bytes - std::mem::replace(&mut self.charged_bytes, bytes));
        self.log.budget.spend(4 * std::mem::take(&mut self.types.unifier.visits));
        self.log.must_stop(span)
    }

    fn report_too_large(&mut self, span: Span) {
        let message = format!(
            "the type of this has more than {} parts, or is nested too deep",
            thousands(MAX_TYPE_PARTS)
        );
        self.log.error(Code::Limit, span, message);
    }

    /// Unifies two types, and returns whether they fit. If they are too large, this reports that and turns them
    /// into error types, so that it is reported only once.
    fn unify(&mut self, found: Type, wanted: Type, span: Span) -> bool {
        self.types.unifier.unify(found, wanted).unwrap_or_else(|TooLarge| {
            self.report_too_large(span);
            self.bind_to_error(found);
            self.bind_to_error(wanted);
            true
        })
    }

    /// Binds `ty` to the error type if it is still a type variable, so that it causes no further errors.
    fn bind_to_error(&mut self, ty: Type) {
        self.types.unifier.unify(ty, Type::ERROR).ok();
    }

    /// Returns a type as an error message shows it.
    fn show(&self, ty: Type) -> String {
        match self.types.unifier.current(ty) {
            Type::NOTHING => "no value".to_owned(),
            ty => format!("`{}`", print::Printer::new(&self.types, self.names).ty(ty)),
        }
    }

    /// Returns the words that follow "has" in a message about a type: "type `int`", or "no value".
    fn describe(&self, ty: Type) -> String {
        match self.types.unifier.current(ty) {
            Type::NOTHING => self.show(ty),
            _ => format!("type {}", self.show(ty)),
        }
    }

    /// Unifies `found` with `wanted`, and returns the error if they do not fit. `subject` gives the subject of the
    /// message, such as "`turn`" or "an index".
    fn mismatch(
        &mut self,
        found: Type,
        wanted: Type,
        span: Span,
        subject: &dyn Fn() -> String,
    ) -> Option<Diagnostic> {
        // Code that did not parse must not constrain any type.
        if self.log.quiet || self.unify(found, wanted, span) {
            return None;
        }
        let found = self.resolve(found);
        let wanted = self.resolve(wanted);
        if found == Type::NOTHING && matches!(wanted, Type { list_depth: 0, base: BaseType::Variable(_) }) {
            self.bind_to_error(wanted);
            let error = Diagnostic::error(
                Code::NoValue,
                span,
                format!("{} needs a value, but this has none", subject()),
            );
            return Some(error.help(ONLY_RETURN));
        }
        let message =
            format!("{} needs {}, but this has {}", subject(), self.describe(wanted), self.describe(found));
        let error = Diagnostic::error(Code::TypeMismatch, span, message);
        if found == Type::NOTHING {
            return Some(error.help(ONLY_RETURN));
        }
        let takes_nothing =
            self.types.unifier.signature(found).is_some_and(|(arguments, _)| arguments.is_empty());
        if takes_nothing && matches!(wanted.base, BaseType::Int | BaseType::Data(_)) {
            let call = format!("call it: `{}()`", self.program.sources.text(span));
            return Some(error.fix(Fix::new(call, span.after(), "()").guessed()));
        }
        Some(Diagnostic { help: self.names.data.describe(wanted), ..error })
    }

    /// Unifies `found` with `wanted`, and reports any mismatch. Returns whether the types fit.
    fn require(&mut self, found: Type, wanted: Type, span: Span, subject: impl Fn() -> String) -> bool {
        let Some(error) = self.mismatch(found, wanted, span, &subject) else { return true };
        self.log.push(error);
        false
    }

    /// Infers the type of an expression, which must be `wanted`.
    fn expect(&mut self, expr: &Expr, wanted: Type, subject: impl Fn() -> String) {
        self.types.expected[expr.id] = wanted;
        let found = self.expr(expr);
        self.require_of(expr, found, wanted, subject);
    }

    /// Unifies `found`, which is the type of `expr`, with `wanted`. If `expr` calls a function that ends with a test or a
    /// call and does not return its value, the error offers to add the `return`.
    fn require_of(&mut self, expr: &Expr, found: Type, wanted: Type, subject: impl Fn() -> String) {
        let Some(mut error) = self.mismatch(found, wanted, expr.span, &subject) else { return };
        if self.resolve(found) == Type::NOTHING
            && let ExprKind::Call(call) = &expr.kind
            && let Some(function) = self.names.function(call)
            && let Some(last) = self.names.functions[function].syntax.body.commands.last()
            && let CommandKind::Run(value) = &last.kind
            && self.resolve(self.types.expressions[value.id]) != Type::NOTHING
            && last.span.file == expr.span.file
        {
            error = error.label(last.span, "this value is not returned");
            error = error.fix(Fix::new("add `return`", last.span.before(), "return ").guessed());
        }
        self.log.push(error);
    }

    /// Infers the type of an operand of `keyword`, which must be `wanted`.
    fn operand(&mut self, expr: &Expr, wanted: Type, keyword: &str) {
        self.expect(expr, wanted, || format!("`{keyword}`"));
    }

    /// Infers the type of an expression that must have a value, and so cannot be a block.
    fn value(&mut self, expr: &Expr, subject: impl Fn() -> String) -> Type {
        let found = self.expr(expr);
        let any = self.fresh_value();
        self.require_of(expr, found, any, subject);
        if self.log.quiet { found } else { any }
    }
}
