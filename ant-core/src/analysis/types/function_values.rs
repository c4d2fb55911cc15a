//! The typing rules of functions as values, and of the calls of such values.

use super::TypeChecker;
use super::unify::Constraints;
use crate::analysis::data::{BaseType, Type, function_type};
use crate::analysis::names::FunctionId;
use crate::base::wording::counted;
use crate::base::{Code, Diagnostic, Label, Map, Span};
use crate::syntax::ast::{Expr, ExprKind};

impl TypeChecker<'_, '_> {
    /// Infers the type of a function's name. Each use of a polymorphic function gets its own instance.
    pub(super) fn function_value(&mut self, id: FunctionId, span: Span) -> Type {
        let arguments = &self.names.functions[id].arguments;
        // Constants are inferred before any function. Taking the function's own type now would make it monomorphic.
        if self.function.is_none() && !self.is_generalised[id] {
            let ty = self.fresh_function(arguments.len());
            self.in_constants.entry(id).or_default().push((ty, span));
            return ty;
        }
        let copies = &mut Map::default();
        let mut types = Vec::new();
        for &argument in arguments {
            types.push(self.type_at_call(id, self.types.variables[argument], span, copies));
        }
        let result = self.type_at_call(id, self.types.results[id], span, copies);
        function_type(&mut self.types.unifier.pairs, &types, result)
    }

    /// Checks each use of a function in a constant, once the function's type is known.
    pub(super) fn check_uses_in_constants(&mut self, id: FunctionId) {
        for (wanted, span) in self.in_constants.swap_remove(&id).unwrap_or_default() {
            if !self.must_stop(span) {
                let found = self.function_value(id, span);
                self.require(found, wanted, span, || "this constant".to_owned());
            }
        }
    }

    fn fresh_function(&mut self, arity: usize) -> Type {
        let arguments: Vec<_> = (0..arity).map(|_| self.fresh_value()).collect();
        let result = self.types.unifier.fresh(Constraints::default());
        function_type(&mut self.types.unifier.pairs, &arguments, result)
    }

    /// Infers the type of a call of a value, which has the type `callee` and is written at `span`.
    pub(super) fn indirect_call(&mut self, callee: Type, span: Span, arguments: &[Expr]) -> Type {
        let unknown = || (vec![Type::ERROR; arguments.len()], Type::ERROR);
        let (wanted, result) = self.callee_signature(callee, span, arguments.len()).unwrap_or_else(unknown);
        let sources = &self.program.sources;
        for (position, (argument, wanted)) in (1..).zip(arguments.iter().zip(wanted)) {
            if let ExprKind::Block(_) = argument.kind {
                self.expr(argument);
                let error = Diagnostic::error(
                    Code::NoValue,
                    argument.span,
                    "a function value cannot be given a block",
                );
                self.log.push(error.help("put the commands in a `fun`, and pass its name"));
                continue;
            }
            // The argument is stored until the function is chosen, so it must have a value.
            let any_value = self.fresh_value();
            self.unify(wanted, any_value, argument.span);
            self.expect(argument, wanted, || format!("argument {position} of `{}`", sources.text(span)));
        }
        result
    }

    /// Returns the types of the arguments and the result of a value that is called, or reports why it cannot be called
    /// with `given` arguments.
    fn callee_signature(&mut self, callee: Type, span: Span, given: usize) -> Option<(Vec<Type>, Type)> {
        let text = self.program.sources.text(span);
        match self.resolve(callee) {
            Type::ERROR => return None,
            Type { list_depth: 0, base: BaseType::Variable(_) } if !self.log.quiet => {
                let function = self.fresh_function(given);
                self.unify(callee, function, span);
            }
            _ => {}
        }
        let Some((arguments, result)) = self.types.unifier.signature(callee) else {
            if self.log.accepts_diagnostics() {
                let message = format!("`{text}` is not a function: it has {}", self.describe(callee));
                self.log.error(Code::TypeMismatch, span, message);
            }
            return None;
        };
        self.types.unifier.visits += arguments.len();
        if arguments.len() != given {
            let message =
                format!("`{text}` takes {}, but is given {given}", counted(arguments.len(), "argument"));
            self.log.error(Code::WrongCount, span, message);
            return None;
        }
        Some((arguments, result))
    }

    /// Reports each call of a `fun` that looks like the call of a local, because a local of that name holds a function.
    /// Also reports each pattern that looks as if it matched one function, but is such a local.
    pub(super) fn report_passed_over_functions(&mut self) {
        for (&local, &call) in &self.names.passed_over {
            let unifier = &self.types.unifier;
            if !unifier.passed_over_functions.contains(&local)
                && !unifier.current(self.types.variables[local]).is_function()
            {
                continue;
            }
            let definition = self.names.definition_of(local);
            if definition.span == Some(call) {
                let message = format!(
                    "this pattern is a new variable, so it matches any function and not only `{}`",
                    definition.name
                );
                let help =
                    format!("to test for that function, write `other if other == {}`", definition.name);
                self.log.push(Diagnostic::error(Code::BadPattern, call, message).help(help));
                continue;
            }
            let message =
                format!("`{}` is both a `fun` and a variable that holds a function", definition.name);
            let error = Diagnostic::error(Code::AmbiguousName, call, message)
                .label(definition.span.unwrap_or_default(), Label::Declaration(definition.name.clone()))
                .help("give the variable another name");
            self.log.push(error);
        }
    }
}
