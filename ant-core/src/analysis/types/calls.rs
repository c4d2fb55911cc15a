//! The typing rules of calls.

use std::iter::repeat;

use super::TypeChecker;
use super::unify::TooLarge;
use crate::analysis::data::{BaseType, ConstructorId, Type, TypeVariable};
use crate::analysis::names::{FunctionId, Storage, Symbol, VariableId};
use crate::base::{Code, Diagnostic, Label, Map, Span};
use crate::syntax::ast::{Call, Expr, ExprKind};

impl TypeChecker<'_, '_> {
    /// Infers the type of a call of a name.
    pub(super) fn call(&mut self, call: &Call) -> Type {
        let name = &call.callee.name;
        let (wanted, result) = match self.names.symbol(name) {
            Symbol::Function(id) => return self.function_call(id, call),
            Symbol::Constructor(id) => (self.field_types(id), self.type_of_name(name)),
            Symbol::Variable(_) | Symbol::Constant(_) => {
                return self.indirect_call(self.type_of_name(name), call.callee.span(), &call.arguments);
            }
            Symbol::Len => (vec![self.fresh_value().list()], Type::INT),
            _ => (vec![], Type::ERROR),
        };
        for (argument, wanted) in call.arguments.iter().zip(wanted.into_iter().chain(repeat(Type::ERROR))) {
            self.operand(argument, wanted, &name.text);
        }
        result
    }

    pub(super) fn field_types(&self, constructor: ConstructorId) -> Vec<Type> {
        self.names.data.constructors[constructor].fields.iter().map(|field| field.annotation.ty).collect()
    }

    fn function_call(&mut self, id: FunctionId, call: &Call) -> Type {
        let copies = &mut Map::default();
        for (index, argument) in call.arguments.iter().enumerate() {
            let Some(&variable) = self.names.functions[id].arguments.get(index) else {
                self.expr(argument);
                continue;
            };
            let wanted = self.type_at_call(id, self.types.variables[variable], call.callee.span(), copies);
            self.types.expected[argument.id] = wanted;
            let found = self.expr(argument);
            self.check_argument(call, argument, variable, [found, wanted]);
        }
        self.type_at_call(id, self.types.results[id], call.callee.span(), copies)
    }

    /// Returns `ty`, a type in the signature of function `id`, instantiated for one call. Inside its own recursive
    /// group a function is not polymorphic yet, so `ty` is returned unchanged.
    pub(super) fn type_at_call(
        &mut self,
        id: FunctionId,
        ty: Type,
        span: Span,
        copies: &mut Map<TypeVariable, BaseType>,
    ) -> Type {
        if !self.is_generalised[id] {
            return ty;
        }
        self.types.unifier.instantiate(ty, copies).unwrap_or_else(|TooLarge| {
            self.report_too_large(span);
            Type::ERROR
        })
    }

    fn check_argument(
        &mut self,
        call: &Call,
        argument: &Expr,
        variable: VariableId,
        [found, wanted]: [Type; 2],
    ) {
        let declared = self.names.definition_of(variable);
        let function = &call.callee;
        let name = &declared.name;
        let is_by_value = self.names.variables[variable].storage == Storage::ByValue;
        let is_read_bare = is_by_value && declared.is_used && !declared.has_syntax_error;
        let error = if matches!(argument.kind, ExprKind::Block(_))
            && is_read_bare
            && self.resolve(wanted) != Type::ERROR
        {
            let error = Diagnostic::error(
                Code::NoValue,
                argument.span,
                format!("this is a block, but `{function}` reads `{name}` bare"),
            );
            Some(error.help(format!("a block is run, or passed on, as `[{name}]`")))
        } else {
            self.mismatch(found, wanted, argument.span, &|| format!("argument `{name}` of `{function}`"))
        };
        if let Some(error) = error {
            self.log.push(error.label(declared.span.unwrap_or_default(), Label::Declaration(name.clone())));
        }
    }
}
