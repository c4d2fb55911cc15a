//! Type variables, and making two types equal.

use std::collections::HashMap;

use crate::data::{Base, Type};

#[derive(Clone, Copy)]
enum Variable {
    /// `global` if a `def` or a top-level `let` has it, so that no function is polymorphic in it.
    Open {
        global: bool,
    },
    Solved(Type),
}

#[derive(Default)]
pub struct Unifier {
    variables: Vec<Variable>,
}

impl Unifier {
    pub fn fresh(&mut self, global: bool) -> Type {
        self.variables.push(Variable::Open { global });
        Type::of(Base::Variable(self.variables.len() - 1))
    }

    /// `ty` with every solved variable replaced.
    pub fn resolve(&mut self, mut ty: Type) -> Type {
        while let Some((id, next)) = self.solution(ty) {
            let mut next = next;
            // Halving the chain on the way keeps long ones from being walked twice.
            if let Some((_, after)) = self.solution(next) {
                next = Type { lists: next.lists.saturating_add(after.lists), ..after };
                self.variables[id] = Variable::Solved(next);
            }
            ty = Type { lists: ty.lists.saturating_add(next.lists), ..next };
        }
        ty
    }

    fn solution(&self, ty: Type) -> Option<(usize, Type)> {
        let Base::Variable(id) = ty.base else { return None };
        let Variable::Solved(solution) = self.variables[id] else { return None };
        Some((id, solution))
    }

    pub fn unify(&mut self, a: Type, b: Type) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        match (a.base, b.base) {
            _ if a.base == b.base && a.base != Base::Error => a == b,
            (Base::Variable(id), _) if a.lists <= b.lists => {
                self.solve(id, Type { lists: b.lists - a.lists, ..b })
            }
            (_, Base::Variable(id)) if b.lists <= a.lists => {
                self.solve(id, Type { lists: a.lists - b.lists, ..a })
            }
            _ => a.base == Base::Error || b.base == Base::Error,
        }
    }

    fn solve(&mut self, id: usize, solution: Type) -> bool {
        if let (Variable::Open { global: true }, Base::Variable(other)) = (self.variables[id], solution.base)
        {
            self.variables[other] = Variable::Open { global: true };
        }
        self.variables[id] = Variable::Solved(solution);
        true
    }

    /// A copy of `ty` for one call of a polymorphic function. `copies` is shared by the call's types.
    pub fn instantiate(&mut self, ty: Type, copies: &mut HashMap<usize, Base>) -> Type {
        let ty = self.resolve(ty);
        match ty.base {
            Base::Variable(id) if matches!(self.variables[id], Variable::Open { global: false }) => {
                Type { base: *copies.entry(id).or_insert_with(|| self.fresh(false).base), ..ty }
            }
            _ => ty,
        }
    }
}
