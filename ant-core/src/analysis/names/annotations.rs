//! Resolves type annotations and type aliases, and the constant expressions in them.

use std::sync::Arc;

use super::paths::Lookup;
use super::{AliasId, ConstantId, Resolver, Symbol};
use crate::analysis::data::{Annotation, ConstructorId, MAX_TYPE_PARTS, Ranges, Type, function_type, tuple};
use crate::analysis::modules::namespaces::Namespace;
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic};
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::{
    self, Command, CommandKind, Declaration, Expr, ExprKind, Name, Path, Range, TypeExpr, TypeKind,
};

/// How far a type alias has been resolved. Meeting an alias that is `InProgress` means that it is cyclic.
#[derive(Clone, Copy)]
pub(super) enum AliasState<'a> {
    Unresolved(&'a TypeExpr),
    InProgress,
    Resolved,
}

impl<'a> Resolver<'a, '_, '_> {
    /// Resolves the types that are written in `declarations`.
    pub(super) fn annotate_all(&mut self, mut declarations: Vec<&'a Command>) {
        // Aliases come first, so that a path such as `Alias::Variant` finds its alias resolved.
        let is_alias = |command: &Command| match &command.kind {
            CommandKind::Declare(declaration) => matches!(**declaration, Declaration::Alias(..)),
            _ => false,
        };
        declarations.sort_by_key(|command| !is_alias(command));
        for command in declarations {
            self.log.quiet = command.has_syntax_error;
            if let CommandKind::Declare(declaration) = &command.kind
                && !self.log.must_stop(command.span)
            {
                self.annotate(declaration);
            }
        }
        self.log.quiet = false;
    }

    fn annotate(&mut self, declaration: &'a Declaration) {
        match (declaration, self.names.symbol(declaration.name())) {
            (Declaration::Function(function), Symbol::Function(id)) => {
                let variables = self.names.functions[id].arguments.clone();
                for ((_, ty), variable) in function.arguments.iter().zip(variables) {
                    self.names.variables[variable].annotation = self.optional_annotation(ty);
                }
                self.names.functions[id].result = self.optional_annotation(&function.result);
            }
            (Declaration::Enum(_, variants), Symbol::Enum(data)) => {
                for (id, (_, fields)) in self.names.data.types[data].constructors().zip(variants) {
                    self.annotate_fields(id, fields.iter());
                }
            }
            (Declaration::Struct(_, fields), Symbol::Constructor(id)) => {
                self.annotate_fields(id, fields.iter().map(|(_, ty)| ty))
            }
            (Declaration::Alias(name, _), Symbol::Alias(id)) => {
                self.alias(id, name, 0);
            }
            (Declaration::Constant(constant), Symbol::Constant(id)) => self.annotate_constant(id, constant),
            _ => {}
        }
    }

    fn annotate_fields(&mut self, constructor: ConstructorId, types: impl Iterator<Item = &'a TypeExpr>) {
        for (index, ty) in types.enumerate() {
            self.names.data.constructors[constructor].fields[index].annotation = self.annotation(ty, 0);
        }
    }

    /// Resolves a constant's type and value, and records the constants that it depends on.
    fn annotate_constant(&mut self, id: ConstantId, syntax: &'a ast::Constant) {
        self.names.constants[id].annotation = self.optional_annotation(&syntax.ty);
        let range_ends = syntax.range.iter().flat_map(|range| range.ends());
        for expr in [&syntax.value].into_iter().chain(range_ends).chain(&syntax.choices) {
            self.names.constants[id].has_value &= self.constant_expr(expr);
            for name in expr.descendants().filter_map(Expr::name) {
                if let Symbol::Constant(used) = self.names.symbol(name) {
                    self.dependencies.constants.push((id, used));
                }
            }
        }
    }

    pub(super) fn optional_annotation(&mut self, ty: &'a Option<TypeExpr>) -> Option<Annotation> {
        ty.as_ref().map(|ty| self.annotation(ty, 0))
    }

    /// Resolves a type. `depth` counts the lists, tuples and aliases around it, and limits the recursion.
    fn annotation(&mut self, ty: &'a TypeExpr, depth: usize) -> Annotation {
        match &ty.kind {
            TypeKind::Named(path) => self.named_type(path, depth),
            TypeKind::Range(range) => {
                self.constant_range(range);
                Annotation::range(range.id)
            }
            TypeKind::List(item) => {
                let item = self.annotation(item, depth + 1);
                Annotation { ty: item.ty.list(), ..item }
            }
            TypeKind::Tuple(parts) => self.tuple_type(ty, parts, depth),
            TypeKind::Function(arguments, result) => {
                self.function_type(ty, arguments, result.as_deref(), depth)
            }
            TypeKind::Error => Type::ERROR.into(),
        }
    }

    fn function_type(
        &mut self,
        whole: &TypeExpr,
        arguments: &'a [TypeExpr],
        result: Option<&'a TypeExpr>,
        depth: usize,
    ) -> Annotation {
        let annotations: Vec<_> =
            arguments.iter().chain(result).map(|part| self.annotation(part, depth + 1)).collect();
        let Some(parts) = self.count_parts(whole, &annotations) else { return Type::ERROR.into() };
        if annotations.iter().any(|part| !part.ranges.0.is_empty()) {
            let error = Diagnostic::error(
                Code::TypeMismatch,
                whole.span,
                "the type of a function cannot hold a range",
            );
            self.log.push(error.help("write `int`; each function checks the ranges in its own declaration"));
        }
        let types: Vec<_> = annotations.iter().map(|part| part.ty).collect();
        let (arguments, result) = types.split_at(arguments.len());
        let ty =
            function_type(&mut self.names.pairs, arguments, result.first().copied().unwrap_or(Type::NOTHING));
        Annotation { parts, ..ty.into() }
    }

    /// Returns the number of parts of a type that is made of `inner`, or reports that there are too many.
    fn count_parts(&mut self, whole: &TypeExpr, inner: &[Annotation]) -> Option<usize> {
        let parts = 1 + inner.iter().map(|part| part.parts).sum::<usize>();
        if parts > MAX_TYPE_PARTS {
            let message = format!("this type has more than {} parts", thousands(MAX_TYPE_PARTS));
            self.log.error(Code::Limit, whole.span, message);
            return None;
        }
        Some(parts)
    }

    fn tuple_type(&mut self, whole: &TypeExpr, parts: &'a [TypeExpr], depth: usize) -> Annotation {
        let annotations: Vec<_> = parts.iter().map(|part| self.annotation(part, depth + 1)).collect();
        let Some(parts) = self.count_parts(whole, &annotations) else { return Type::ERROR.into() };
        let ty = tuple(&mut self.names.pairs, annotations.iter().map(|part| part.ty), Type::EMPTY_TUPLE);
        Annotation { ty, ranges: Ranges::of_tuple(annotations.into_iter().map(|part| part.ranges)), parts }
    }

    fn named_type(&mut self, path: &Path, depth: usize) -> Annotation {
        let symbol = match self.look_up(Namespace::Type, path) {
            Lookup::Found(definition) => self.bind_use(&path.name, definition),
            Lookup::Reported => Symbol::Unknown,
            Lookup::Absent => {
                self.report_unknown(&path.name, "type", |resolver, error| {
                    let mut error = resolver.suggest(error, Namespace::Type, &path.name, |_| true);
                    let known =
                        "the built-in types are `int`, `bool`, `Side`, `Place`, `Cond`, `[T]` and `(T, U)`";
                    error.help.get_or_insert_with(|| known.to_owned());
                    error
                });
                Symbol::Unknown
            }
        };
        match symbol {
            Symbol::Int => Type::INT.into(),
            Symbol::Enum(data) => Type::data(data).into(),
            Symbol::Constructor(id) => Type::data(self.names.data.constructors[id].data).into(),
            Symbol::Alias(id) => self.alias(id, &path.name, depth),
            _ => Type::ERROR.into(),
        }
    }

    /// Returns the type that an alias stands for, and resolves the alias if needed. An error points at `name`.
    pub(super) fn alias(&mut self, id: AliasId, name: &Name, depth: usize) -> Annotation {
        match self.aliases[id] {
            AliasState::Resolved => {}
            AliasState::Unresolved(ty) if depth <= MAX_NESTING => {
                self.aliases[id] = AliasState::InProgress;
                self.names.aliases[id] = self.annotation(ty, depth + 1);
                self.aliases[id] = AliasState::Resolved;
            }
            _ => {
                let message =
                    format!("type `{}` is defined by itself, or through too many others", name.text);
                self.log.error(Code::Cycle, name.span, message);
            }
        }
        self.log.budget.keep(self.names.aliases[id].ranges.bytes());
        if self.log.must_stop(name.span) { Type::ERROR.into() } else { self.names.aliases[id].clone() }
    }

    /// Resolves the ends of a range, and queues it for evaluation if both are constant.
    pub(super) fn constant_range(&mut self, range: &'a Arc<Range>) {
        if range.ends().map(|end| self.constant_expr(end)) == [true; 2] {
            self.names.ranges.push(Arc::clone(range));
        }
    }

    /// Resolves an expression that must be constant. Reports an error and returns `false` if it is not.
    fn constant_expr(&mut self, expr: &'a Expr) -> bool {
        let was_inside = std::mem::replace(&mut self.scope.in_constant, true);
        self.expr(expr);
        self.scope.in_constant = was_inside;
        let non_constant = |part: &'a Expr| match &part.kind {
            _ if self.names.calls_function(part) => Some((part, "calls a function")),
            ExprKind::Match(..) => Some((part, "is a `match`")),
            ExprKind::Block(_) => Some((part, "is a block")),
            _ if part.is_test() => Some((part, "is a test")),
            _ => part.name().and_then(|name| self.names.variable(name)).map(|_| (part, "is a variable")),
        };
        let Some((part, reason)) = expr.descendants().find_map(non_constant) else { return true };
        let error = Diagnostic::error(
            Code::NotConstant,
            part.span,
            format!("expected a constant, but this {reason}"),
        );
        let help = "use values, operators, `if`, `len`, `const`s and `param`s; a `let` can hold anything";
        self.log.push(error.help(help));
        false
    }
}
