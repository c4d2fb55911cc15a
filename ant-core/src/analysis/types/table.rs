//! The result of type inference.

use super::unify::Unifier;
use crate::analysis::data::{BaseType, FieldId, Type};
use crate::analysis::names::{ConstantId, FunctionId, VariableId};
use crate::base::{Map, PrimaryMap, Set};
use crate::syntax::ast::{Expr, ExprId, NameId};

/// The inferred types. They may hold bound type variables, which [`Unifier::current`] substitutes.
#[derive(Debug)]
pub struct Types {
    pub variables: PrimaryMap<VariableId, Type>,
    pub results: PrimaryMap<FunctionId, Type>,
    pub constants: PrimaryMap<ConstantId, Type>,
    pub expressions: PrimaryMap<ExprId, Type>,
    /// The type that the context of each expression expects, or [`Type::ERROR`] if it expects none.
    pub expected: PrimaryMap<ExprId, Type>,
    /// The field that each `.name` selects.
    pub fields: Map<NameId, FieldId>,
    /// The expressions that are matched against a pattern that has an error, and the lists of choices that do not
    /// fit their `param`s.
    pub mismatched: Set<ExprId>,
    pub unifier: Unifier,
}

impl Types {
    pub fn of(&self, expr: &Expr) -> Type {
        self.unifier.current(self.expressions[expr.id])
    }

    /// Returns whether an error has left any part of `ty` unknown.
    pub fn is_unknown(&self, ty: Type) -> bool {
        self.unifier.leaves(ty).ok().is_none_or(|leaves| leaves.contains(&BaseType::Error))
    }
}
