//! Type variables, and making two types equal.

use crate::analysis::data::{Base, MAX_TYPE_PARTS, Pairs, Type, TypeVariable, tuple};
use crate::base::{Map, PrimaryMap};
use crate::syntax::MAX_NESTING;

/// What an open type must be, whatever else it turns out to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// A global has it, so no function is polymorphic in it.
    pub is_global: bool,
    /// It is stored or compared, so it is not that of a block.
    pub is_value: bool,
}

impl Needs {
    pub const VALUE: Needs = Needs { is_global: false, is_value: true };
    pub const GLOBAL: Needs = Needs { is_global: true, is_value: true };
}

#[derive(Clone, Copy, Debug)]
enum Variable {
    Open(Needs),
    Solved(Type),
}

/// The type has more than [`MAX_TYPE_PARTS`], or is nested too deep.
pub struct TooLarge;

/// A tuple has a link for each of its parts, and two types are walked together.
const MAX_VISITS: usize = 4 * MAX_TYPE_PARTS;

#[derive(Debug)]
pub struct Unifier {
    variables: PrimaryMap<TypeVariable, Variable>,
    pub pairs: Pairs,
    /// The parts that have been looked at, since the count was last taken.
    pub visits: usize,
}

impl Unifier {
    pub fn new(pairs: Pairs) -> Self {
        Unifier { variables: PrimaryMap::new(), pairs, visits: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.variables.values().as_slice()) + size_of_val(self.pairs.values().as_slice())
    }

    pub fn fresh(&mut self, needs: Needs) -> Type {
        Type::of(Base::Variable(self.variables.push(Variable::Open(needs))))
    }

    fn solution(&self, ty: Type) -> Option<(TypeVariable, Type)> {
        let Base::Variable(id) = ty.base else { return None };
        let Variable::Solved(solution) = self.variables[id] else { return None };
        Some((id, solution))
    }

    /// `ty` with a solved variable at its head replaced. The parts of a tuple are left as they are.
    pub fn current(&self, mut ty: Type) -> Type {
        while let Some((_, next)) = self.solution(ty) {
            ty = Type { lists: ty.lists.saturating_add(next.lists), ..next };
        }
        ty
    }

    /// The same, and it shortens the chain so that a long one is not walked twice.
    pub fn resolve(&mut self, mut ty: Type) -> Type {
        let found = self.current(ty);
        let mut outer = 0_u32;
        while let Some((id, next)) = self.solution(ty) {
            outer = outer.saturating_add(ty.lists);
            self.variables[id] = Variable::Solved(Type { lists: found.lists.saturating_sub(outer), ..found });
            ty = next;
        }
        found
    }

    /// Once inference is over, makes [`Self::current`] take one step.
    pub fn shorten_all(&mut self) {
        for id in self.variables.keys() {
            self.resolve(Type::of(Base::Variable(id)));
        }
    }

    /// The known parts of a tuple, and what follows them: the end, or an open type.
    pub fn parts(&self, tuple: Type) -> (Vec<Type>, Type) {
        let (mut parts, mut rest) = (Vec::new(), self.current(tuple));
        while let Type { lists: 0, base: Base::Pair(id) } = rest {
            parts.push(self.pairs[id][0]);
            rest = self.current(self.pairs[id][1]);
        }
        (parts, rest)
    }

    /// What is left of a type when its lists and tuples are taken apart.
    pub fn leaves(&self, ty: Type) -> Result<Vec<Base>, TooLarge> {
        let (mut leaves, mut pending) = (Vec::new(), vec![ty]);
        for _ in 0..MAX_VISITS {
            match pending.pop().map(|ty| self.current(ty).base) {
                None => return Ok(leaves),
                Some(Base::Pair(id)) => pending.extend(self.pairs[id]),
                Some(leaf) => leaves.push(leaf),
            }
        }
        Err(TooLarge)
    }

    pub fn unify(&mut self, a: Type, b: Type) -> Result<bool, TooLarge> {
        let (mut next, mut pending) = ((a, b), Vec::new());
        for _ in 0..MAX_VISITS {
            self.visits += 1;
            let (a, b) = (self.resolve(next.0), self.resolve(next.1));
            let fits = match (a.base, b.base) {
                _ if a.base == b.base && a.base != Base::Error => a == b,
                (Base::Variable(id), _) if a.lists <= b.lists => {
                    self.solve(id, Type { lists: b.lists - a.lists, ..b })?
                }
                (_, Base::Variable(id)) if b.lists <= a.lists => {
                    self.solve(id, Type { lists: a.lists - b.lists, ..a })?
                }
                (Base::Pair(first), Base::Pair(second)) if a.lists == b.lists => {
                    pending.extend(self.pairs[first].into_iter().zip(self.pairs[second]).rev());
                    true
                }
                _ => a.base == Base::Error || b.base == Base::Error,
            };
            match pending.pop().filter(|_| fits) {
                Some(parts) => next = parts,
                None => return Ok(fits),
            }
        }
        Err(TooLarge)
    }

    fn solve(&mut self, id: TypeVariable, solution: Type) -> Result<bool, TooLarge> {
        let Variable::Open(needs) = self.variables[id] else { unreachable!("a resolved variable is open") };
        let leaves = self.leaves(solution)?;
        self.visits += leaves.len();
        if leaves.contains(&Base::Variable(id)) || needs.is_value && solution == Type::NOTHING {
            return Ok(false);
        }
        for leaf in leaves {
            if let Base::Variable(inner) = leaf
                && let Variable::Open(theirs) = &mut self.variables[inner]
            {
                theirs.is_global |= needs.is_global;
                theirs.is_value |= needs.is_value;
            }
        }
        self.variables[id] = Variable::Solved(solution);
        Ok(true)
    }

    /// A copy of `ty` for one call of a polymorphic function. `copies` is shared by the call's types.
    pub fn instantiate(&mut self, ty: Type, copies: &mut Map<TypeVariable, Base>) -> Result<Type, TooLarge> {
        self.visits += self.leaves(ty)?.len();
        self.copy(ty, copies, 0)
    }

    fn copy(
        &mut self,
        ty: Type,
        copies: &mut Map<TypeVariable, Base>,
        depth: usize,
    ) -> Result<Type, TooLarge> {
        let ty = self.resolve(ty);
        let base = match ty.base {
            Base::Variable(id) => match self.variables[id] {
                Variable::Open(needs) if !needs.is_global => {
                    *copies.entry(id).or_insert_with(|| self.fresh(needs).base)
                }
                _ => ty.base,
            },
            Base::Pair(_) if depth > MAX_NESTING => return Err(TooLarge),
            Base::Pair(_) => {
                let (mut parts, rest) = self.parts(Type::of(ty.base));
                for part in &mut parts {
                    *part = self.copy(*part, copies, depth + 1)?;
                }
                let rest = self.copy(rest, copies, depth + 1)?;
                tuple(&mut self.pairs, parts.into_iter(), rest).base
            }
            other => other,
        };
        Ok(Type { base, ..ty })
    }
}
