//! The names in patterns: new variables, constructors and constants.

use super::paths::Lookup;
use super::{Resolver, Storage, Symbol, VariableId};
use crate::analysis::data::{Annotation, Base};
use crate::analysis::modules::namespaces::Space;
use crate::base::{Code, Set, Span};
use crate::syntax::ast::{Arm, Let, Name, Path, Pattern, PatternKind};

fn is_constant(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Constructor(_) | Symbol::Constant(_))
}

/// What one arm's pattern has declared.
struct Bound<'a> {
    /// Any variable from this one on is the pattern's own.
    first: VariableId,
    /// The names that the current choice of each `|` binds.
    names: Set<&'a str>,
    span: Span,
}

impl<'a> Resolver<'a, '_, '_> {
    pub(super) fn let_command(&mut self, declared: &'a Let, span: Span) {
        let annotation = self.declared(&declared.ty);
        self.binding_pattern(&declared.pattern, span);
        if let Some(annotation) = annotation {
            self.annotate_variables(&declared.pattern, annotation.clone());
            self.names.annotated_lets.insert(declared.pattern.span, annotation);
        }
    }

    /// The pattern of a `let` or a `for`, whose variables are seen after `declaration`.
    pub(super) fn binding_pattern(&mut self, pattern: &'a Pattern, declaration: Span) {
        self.constructors(pattern);
        let names = pattern.variables();
        self.refuse_repeats(names.iter().copied());
        for name in names {
            if self.names.variable(name).is_some() {
                self.pass_top_level_let(name);
            } else {
                let variable = self.new_variable(name, Storage::Local, declaration);
                self.enter(name, variable, declaration);
            }
        }
    }

    fn constructors(&mut self, pattern: &Pattern) {
        if let PatternKind::Named(path, fields) = &pattern.kind {
            self.constant_pattern(path, fields.len());
        }
        pattern.children().iter().for_each(|part| self.constructors(part));
    }

    /// A variable keeps the range of its part of a declared tuple.
    fn annotate_variables(&mut self, pattern: &Pattern, whole: Annotation) {
        match &pattern.kind {
            PatternKind::Variable(name) => {
                self.names
                    .variable(name)
                    .into_iter()
                    .for_each(|id| self.names.variables[id].annotation = Some(whole.clone()));
            }
            PatternKind::Tuple(parts) => {
                let mut rest = whole.ty;
                for (position, part) in (0..).zip(parts) {
                    let (0, Base::Pair(pair)) = (rest.lists, rest.base) else { return };
                    let ty;
                    [ty, rest] = self.names.pairs[pair];
                    self.annotate_variables(
                        part,
                        Annotation { ty, ranges: whole.ranges.part(position), parts: 1 },
                    );
                }
            }
            _ => {}
        }
    }

    pub(super) fn arm<Body>(&mut self, arm: &'a Arm<Body>, end: Span, body: impl FnOnce(&mut Self)) {
        self.scoped(arm.pattern.span.to(end), |resolver| {
            let first = resolver.names.variables.next_key();
            resolver
                .pattern(&arm.pattern, &mut Bound { first, names: Set::default(), span: arm.pattern.span });
            arm.guard.iter().for_each(|guard| resolver.expr(guard));
            body(resolver);
        });
    }

    fn pattern(&mut self, pattern: &'a Pattern, bound: &mut Bound<'a>) {
        match &pattern.kind {
            PatternKind::Either(choices) => return self.choices(choices, bound),
            PatternKind::Range(range) => self.constant_range(range),
            PatternKind::Named(path, fields) if fields.is_empty() && self.is_new_variable(path) => {
                self.pattern_variable(&path.name, bound);
            }
            PatternKind::Named(path, fields) => self.constant_pattern(path, fields.len()),
            _ => {}
        }
        pattern.children().iter().for_each(|part| self.pattern(part, bound));
    }

    fn choices(&mut self, choices: &'a [Pattern], bound: &mut Bound<'a>) {
        let (outer, mut expected) = (std::mem::take(&mut bound.names), None);
        for choice in choices {
            self.pattern(choice, bound);
            let names = std::mem::take(&mut bound.names);
            let first = expected.get_or_insert_with(|| names.clone());
            if first.len() != names.len() || !names.iter().all(|name| first.contains(name)) {
                self.log.error(Code::BadPattern, choice.span, "each side of a `|` must bind the same names");
            }
        }
        bound.names = outer;
        for &name in expected.unwrap_or_default().iter() {
            self.bind_once(name, choices[0].span, bound);
        }
    }

    /// A misspelt variant must not become a variable that matches everything, so those start in lower case.
    fn is_new_variable(&self, path: &Path) -> bool {
        let is_plain = path.prefix.is_empty() && !path.name.text.starts_with(char::is_uppercase);
        is_plain && !self.peek(Space::Value, &path.name).is_some_and(is_constant)
    }

    fn pattern_variable(&mut self, name: &'a Name, bound: &mut Bound<'a>) {
        self.bind_once(&name.text, name.span, bound);
        match self.scope.find(&name.text).filter(|&id| id >= bound.first) {
            Some(id) => drop(self.bind(name, self.names.variables[id].definition)),
            None => {
                let variable = self.new_variable(name, Storage::Local, name.span);
                self.enter(name, variable, bound.span);
            }
        }
    }

    fn bind_once(&mut self, name: &'a str, span: Span, bound: &mut Bound<'a>) {
        if !bound.names.insert(name) {
            self.log.error(Code::BadPattern, span, format!("this pattern binds `{name}` twice"));
        }
    }

    fn constant_pattern(&mut self, path: &Path, fields: usize) {
        match self.look_up(Space::Value, path) {
            Lookup::Found(definition) if is_constant(self.names.definitions[definition].symbol) => {
                self.bind_use(&path.name, definition);
                self.check_count(&path.name, definition, fields);
            }
            Lookup::Reported => {}
            _ => self.report_unknown(&path.name, "variant or constant", |resolver, error| {
                resolver.suggest(error, Space::Value, &path.name, is_constant)
            }),
        }
    }
}
