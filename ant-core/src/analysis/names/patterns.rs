//! Resolves the names in patterns: new variables, constructors and constants.

use super::paths::Lookup;
use super::{Resolver, Storage, Symbol, VariableId};
use crate::analysis::data::{Annotation, BaseType};
use crate::analysis::modules::namespaces::Namespace;
use crate::base::{Code, Set, Span};
use crate::syntax::ast::{Arm, Let, Name, Path, Pattern, PatternKind};

fn is_constant(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Constructor(_) | Symbol::Constant(_))
}

/// The variables that the pattern of one arm has declared so far.
struct PatternBindings<'a> {
    /// The first id that the pattern can declare. A lower id is a variable from outside the pattern.
    first: VariableId,
    /// The names that are bound in the current alternative of each `|`.
    names: Set<&'a str>,
    span: Span,
}

impl<'a> Resolver<'a, '_, '_> {
    pub(super) fn let_command(&mut self, declared: &'a Let, span: Span) {
        let annotation = self.optional_annotation(&declared.ty);
        self.binding_pattern(&declared.pattern, span);
        if let Some(annotation) = annotation {
            self.annotate_variables(&declared.pattern, annotation.clone());
            self.names.annotated_lets.insert(declared.pattern.span, annotation);
        }
    }

    /// Resolves the pattern of a `let` or a `for`. Its variables are visible after `declaration`.
    pub(super) fn binding_pattern(&mut self, pattern: &'a Pattern, declaration: Span) {
        self.constructors(pattern);
        let names = pattern.variables();
        self.report_duplicates(names.iter().copied());
        for name in names {
            // A top-level `let` has been declared already, as a global.
            if self.names.variable(name).is_some() {
                self.pass_top_level_let(name);
            } else {
                let variable = self.new_variable(name, Storage::Local, declaration);
                self.declare_local(name, variable, declaration);
            }
        }
    }

    /// Resolves the constructors and constants in the pattern of a `let` or a `for`.
    fn constructors(&mut self, pattern: &Pattern) {
        if let PatternKind::Named(path, fields) = &pattern.kind {
            self.constant_pattern(path, fields.len());
        }
        pattern.children().iter().for_each(|part| self.constructors(part));
    }

    /// Gives each variable of `pattern` its part of the declared type, so that it keeps its declared range.
    fn annotate_variables(&mut self, pattern: &Pattern, whole: Annotation) {
        match &pattern.kind {
            PatternKind::Variable(name) => {
                if let Some(id) = self.names.variable(name) {
                    self.names.variables[id].annotation = Some(whole);
                }
            }
            PatternKind::Tuple(parts) => {
                let mut rest = whole.ty;
                for (position, part) in (0..).zip(parts) {
                    let (0, BaseType::Pair(pair)) = (rest.list_depth, rest.base) else { return };
                    let [ty, tail] = self.names.pairs[pair];
                    rest = tail;
                    self.annotate_variables(
                        part,
                        Annotation { ty, ranges: whole.ranges.part(position), parts: 1 },
                    );
                }
            }
            _ => {}
        }
    }

    /// Resolves the pattern and guard of an arm, and then runs `body`, in a scope that extends to `end`.
    pub(super) fn arm<Body>(&mut self, arm: &'a Arm<Body>, end: Span, body: impl FnOnce(&mut Self)) {
        self.scoped(arm.pattern.span.to(end), |resolver| {
            let first = resolver.names.variables.next_key();
            let mut bindings = PatternBindings { first, names: Set::default(), span: arm.pattern.span };
            resolver.pattern(&arm.pattern, &mut bindings);
            if let Some(guard) = &arm.guard {
                resolver.expr(guard);
            }
            body(resolver);
        });
    }

    fn pattern(&mut self, pattern: &'a Pattern, bindings: &mut PatternBindings<'a>) {
        match &pattern.kind {
            PatternKind::Either(alternatives) => return self.alternatives(alternatives, bindings),
            PatternKind::Range(range) => self.constant_range(range),
            PatternKind::Named(path, fields) if fields.is_empty() && self.is_new_variable(path) => {
                self.pattern_variable(&path.name, bindings);
            }
            PatternKind::Named(path, fields) => self.constant_pattern(path, fields.len()),
            _ => {}
        }
        pattern.children().iter().for_each(|part| self.pattern(part, bindings));
    }

    /// Resolves the alternatives of `a | b`, which must all bind the same names.
    fn alternatives(&mut self, alternatives: &'a [Pattern], bindings: &mut PatternBindings<'a>) {
        let outer = std::mem::take(&mut bindings.names);
        let mut expected = None;
        for alternative in alternatives {
            self.pattern(alternative, bindings);
            let names = std::mem::take(&mut bindings.names);
            let first = expected.get_or_insert_with(|| names.clone());
            if first.len() != names.len() || !names.iter().all(|name| first.contains(name)) {
                self.log.error(
                    Code::BadPattern,
                    alternative.span,
                    "each side of a `|` must bind the same names",
                );
            }
        }
        bindings.names = outer;
        for &name in expected.unwrap_or_default().iter() {
            self.bind_once(name, alternatives[0].span, bindings);
        }
    }

    /// Returns whether a name in a pattern declares a variable. A capitalised name never does, so that a misspelt
    /// variant is an error and not a pattern that matches everything.
    fn is_new_variable(&self, path: &Path) -> bool {
        let is_plain = path.prefix.is_empty() && !path.name.text.starts_with(char::is_uppercase);
        is_plain && !self.peek(Namespace::Value, &path.name).is_some_and(is_constant)
    }

    /// Declares a variable of an arm, or reuses the variable that an earlier alternative of a `|` declared.
    fn pattern_variable(&mut self, name: &'a Name, bindings: &mut PatternBindings<'a>) {
        self.bind_once(&name.text, name.span, bindings);
        match self.scope.find(&name.text).filter(|&id| id >= bindings.first) {
            Some(id) => {
                self.bind(name, self.names.variables[id].definition);
            }
            None => {
                let variable = self.new_variable(name, Storage::Local, name.span);
                if matches!(self.peek(Namespace::Value, name), Some(Symbol::Function(_))) {
                    self.names.passed_over.insert(variable, name.span);
                }
                self.declare_local(name, variable, bindings.span);
            }
        }
    }

    fn bind_once(&mut self, name: &'a str, span: Span, bindings: &mut PatternBindings<'a>) {
        if !bindings.names.insert(name) {
            self.log.error(Code::BadPattern, span, format!("this pattern binds `{name}` twice"));
        }
    }

    /// Resolves a name in a pattern that must be a constructor with this many fields, or a constant.
    fn constant_pattern(&mut self, path: &Path, fields: usize) {
        match self.look_up(Namespace::Value, path) {
            Lookup::Found(definition) if is_constant(self.names.definitions[definition].symbol) => {
                self.bind_use(&path.name, definition);
                self.check_arity(&path.name, definition, fields);
            }
            Lookup::Reported => {}
            _ => self.report_unknown(&path.name, "variant or constant", |resolver, error| {
                resolver.suggest(error, Namespace::Value, &path.name, is_constant)
            }),
        }
    }
}
