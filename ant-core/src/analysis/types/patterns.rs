//! The typing rules of patterns.

use super::Checker;
use crate::analysis::data::{Type, tuple};
use crate::analysis::names::Symbol;
use crate::syntax::ast::{Arm, Expr, Pattern, PatternKind};

impl Checker<'_, '_> {
    /// The patterns and guards of a `match` on `value`.
    pub(super) fn arms<Body>(&mut self, value: &Expr, arms: &[Arm<Body>]) {
        let ty = self.value(value, || "`match`".to_owned());
        for arm in arms {
            if !self.pattern(&arm.pattern, ty) {
                self.types.mismatched.insert(value.id);
            }
            arm.guard.iter().for_each(|guard| self.operand(guard, Type::BOOL, "if"));
        }
    }

    /// Whether the pattern is free of errors.
    pub(super) fn pattern(&mut self, pattern: &Pattern, wanted: Type) -> bool {
        let (found, mut parts) = self.shape(pattern, wanted);
        let fits =
            self.require(found, wanted, pattern.span, || "a pattern here".to_owned()) && !self.log.quiet;
        let is_sound = fits && ![found, wanted].map(|ty| self.resolve(ty)).contains(&Type::ERROR);
        if !is_sound {
            self.give_up_on(found);
            parts.iter().for_each(|&part| self.give_up_on(part));
        }
        parts.resize(pattern.children().len(), Type::ERROR);
        let faults =
            pattern.children().iter().zip(parts).filter(|&(part, ty)| !self.pattern(part, ty)).count();
        is_sound && faults == 0 && !self.must_stop(pattern.span)
    }

    /// The type of a pattern, and those of its parts.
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
                (tuple(&mut self.types.unifier.pairs, parts.iter().copied(), Type::END), parts)
            }
            PatternKind::Either(choices) => (wanted, vec![wanted; choices.len()]),
            PatternKind::Error => (Type::ERROR, vec![]),
        }
    }
}
