//! The typing rules of patterns.

use super::TypeChecker;
use crate::analysis::data::{Type, tuple};
use crate::analysis::names::Symbol;
use crate::syntax::ast::{Arm, Expr, Pattern, PatternKind};

impl TypeChecker<'_, '_> {
    /// Checks the patterns and guards of a `match` on `value`.
    pub(super) fn arms<Body>(&mut self, value: &Expr, arms: &[Arm<Body>]) {
        let ty = self.value(value, || "`match`".to_owned());
        for arm in arms {
            if !self.pattern(&arm.pattern, ty) {
                self.types.mismatched.insert(value.id);
            }
            if let Some(guard) = &arm.guard {
                self.operand(guard, Type::BOOL, "if");
            }
        }
    }

    /// Checks a pattern against the type `wanted`, and returns whether it has no errors.
    pub(super) fn pattern(&mut self, pattern: &Pattern, wanted: Type) -> bool {
        let (found, mut parts) = self.shape(pattern, wanted);
        let fits =
            self.require(found, wanted, pattern.span, || "a pattern here".to_owned()) && !self.log.quiet;
        let mut is_valid = fits && ![found, wanted].map(|ty| self.resolve(ty)).contains(&Type::ERROR);
        if !is_valid {
            self.bind_to_error(found);
            for &part in &parts {
                self.bind_to_error(part);
            }
        }
        parts.resize(pattern.children().len(), Type::ERROR);
        for (part, ty) in pattern.children().iter().zip(parts) {
            is_valid &= self.pattern(part, ty);
        }
        is_valid && !self.must_stop(pattern.span)
    }

    /// Returns the type that a pattern matches, and the types of its subpatterns.
    fn shape(&mut self, pattern: &Pattern, wanted: Type) -> (Type, Vec<Type>) {
        match &pattern.kind {
            PatternKind::Any => (wanted, vec![]),
            PatternKind::Int(_) | PatternKind::Range(_) => (Type::INT, vec![]),
            PatternKind::Bool(_) => (Type::BOOL, vec![]),
            PatternKind::Variable(name) => (self.type_of_name(name), vec![]),
            PatternKind::Named(path, _) => match self.names.symbol(&path.name) {
                Symbol::Constructor(id) => (self.type_of_name(&path.name), self.field_types(id)),
                _ => (self.type_of_name(&path.name), vec![]),
            },
            PatternKind::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(|_| self.fresh_value()).collect();
                (tuple(&mut self.types.unifier.pairs, parts.iter().copied(), Type::EMPTY_TUPLE), parts)
            }
            PatternKind::Either(choices) => (wanted, vec![wanted; choices.len()]),
            PatternKind::Error => (Type::ERROR, vec![]),
        }
    }
}
