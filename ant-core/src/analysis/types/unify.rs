//! Unification: type variables in a union-find structure with path compression, and instantiation of polymorphic
//! types.

use crate::analysis::data::{BaseType, MAX_TYPE_PARTS, Pairs, Type, TypeVariable, tuple};
use crate::analysis::names::VariableId;
use crate::base::{Map, PrimaryMap, Set};
use crate::syntax::MAX_NESTING;

/// The constraints on an unbound type variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Constraints {
    /// Whether the variable is part of a global's type. No function is polymorphic in such a variable.
    pub is_global: bool,
    /// Whether values of the type are stored or compared. The type of a block is then not allowed.
    pub is_value: bool,
    /// A local that has this type, and whose name a call has [passed over](crate::analysis::names::Names::passed_over).
    pub passed_over: Option<VariableId>,
}

impl Constraints {
    pub const VALUE: Constraints = Constraints { is_global: false, is_value: true, passed_over: None };
    pub const GLOBAL: Constraints = Constraints { is_global: true, ..Constraints::VALUE };
}

#[derive(Clone, Copy, Debug)]
enum VariableState {
    Unbound(Constraints),
    Bound(Type),
}

/// The error for a type that has more than [`MAX_TYPE_PARTS`] parts, or is nested too deep.
pub struct TooLarge;

/// The most steps of one walk over a type. It is a multiple of the limit on parts, because a tuple has an extra
/// cell for each part and unification walks two types together.
const MAX_VISITS: usize = 4 * MAX_TYPE_PARTS;

#[derive(Debug)]
pub struct Unifier {
    variables: PrimaryMap<TypeVariable, VariableState>,
    pub pairs: Pairs,
    /// How many parts of types have been visited since the budget was last charged.
    pub visits: usize,
    /// The locals from [`Constraints::passed_over`] whose type, or an instance of it, has become a function.
    pub passed_over_functions: Set<VariableId>,
}

impl Unifier {
    pub fn new(pairs: Pairs) -> Self {
        Unifier { variables: PrimaryMap::new(), pairs, visits: 0, passed_over_functions: Set::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.variables.values().as_slice()) + size_of_val(self.pairs.values().as_slice())
    }

    pub fn fresh(&mut self, constraints: Constraints) -> Type {
        Type::of(BaseType::Variable(self.variables.push(VariableState::Unbound(constraints))))
    }

    /// Returns the type variable at the base of `ty` and the type that it is bound to, if it is bound.
    fn solution(&self, ty: Type) -> Option<(TypeVariable, Type)> {
        let BaseType::Variable(id) = ty.base else { return None };
        let VariableState::Bound(solution) = self.variables[id] else { return None };
        Some((id, solution))
    }

    /// Returns `ty` with any bound variable at its base substituted. The parts of a tuple are not substituted.
    pub fn current(&self, mut ty: Type) -> Type {
        while let Some((_, next)) = self.solution(ty) {
            ty = Type { list_depth: ty.list_depth.saturating_add(next.list_depth), ..next };
        }
        ty
    }

    /// Returns what [`Self::current`] returns, and compresses the chain of variables so that it is not walked
    /// again.
    pub fn resolve(&mut self, mut ty: Type) -> Type {
        let found = self.current(ty);
        let mut outer = 0_u32;
        while let Some((id, next)) = self.solution(ty) {
            outer = outer.saturating_add(ty.list_depth);
            self.variables[id] =
                VariableState::Bound(Type { list_depth: found.list_depth.saturating_sub(outer), ..found });
            ty = next;
        }
        found
    }

    /// Compresses every chain of variables, so that [`Self::current`] takes one step once inference is over.
    pub fn compress_paths(&mut self) {
        for id in self.variables.keys() {
            self.resolve(Type::of(BaseType::Variable(id)));
        }
    }

    /// Returns the known parts of a tuple, and its tail: the empty tuple, or a type variable if the length is not
    /// known.
    pub fn parts(&self, tuple: Type) -> (Vec<Type>, Type) {
        let mut parts = Vec::new();
        let mut rest = self.current(tuple);
        while let Type { list_depth: 0, base: BaseType::Pair(id) } = rest {
            parts.push(self.pairs[id][0]);
            rest = self.current(self.pairs[id][1]);
        }
        (parts, rest)
    }

    /// Returns the types of the arguments and of the result, if `ty` is a function.
    pub fn signature(&self, ty: Type) -> Option<(Vec<Type>, Type)> {
        let Type { list_depth: 0, base: BaseType::Function(id) } = self.current(ty) else { return None };
        let [arguments, result] = self.pairs[id];
        Some((self.parts(arguments).0, self.current(result)))
    }

    /// Returns the base types that remain when all the lists, tuples and functions of `ty` are taken apart.
    pub fn leaves(&self, ty: Type) -> Result<Vec<BaseType>, TooLarge> {
        let mut leaves = Vec::new();
        let mut pending = vec![ty];
        for _ in 0..MAX_VISITS {
            match pending.pop().map(|ty| self.current(ty).base) {
                None => return Ok(leaves),
                Some(BaseType::Pair(id) | BaseType::Function(id)) => pending.extend(self.pairs[id]),
                Some(leaf) => leaves.push(leaf),
            }
        }
        Err(TooLarge)
    }

    /// Binds type variables to make `a` and `b` equal, and returns whether that is possible.
    pub fn unify(&mut self, a: Type, b: Type) -> Result<bool, TooLarge> {
        let mut next = (a, b);
        let mut pending = Vec::new();
        for _ in 0..MAX_VISITS {
            self.visits += 1;
            let a = self.resolve(next.0);
            let b = self.resolve(next.1);
            let fits = match (a.base, b.base) {
                _ if a.base == b.base && a.base != BaseType::Error => a == b,
                (BaseType::Variable(id), _) if a.list_depth <= b.list_depth => {
                    self.bind(id, Type { list_depth: b.list_depth - a.list_depth, ..b })?
                }
                (_, BaseType::Variable(id)) if b.list_depth <= a.list_depth => {
                    self.bind(id, Type { list_depth: a.list_depth - b.list_depth, ..a })?
                }
                (BaseType::Pair(first), BaseType::Pair(second))
                | (BaseType::Function(first), BaseType::Function(second))
                    if a.list_depth == b.list_depth =>
                {
                    pending.extend(self.pairs[first].into_iter().zip(self.pairs[second]).rev());
                    true
                }
                _ => a.base == BaseType::Error || b.base == BaseType::Error,
            };
            match pending.pop() {
                Some(parts) if fits => next = parts,
                _ => return Ok(fits),
            }
        }
        Err(TooLarge)
    }

    /// Binds a variable to `solution`, which inherits its constraints. Returns `false` if `solution`
    /// contains the variable (the occurs check) or breaks a constraint.
    fn bind(&mut self, id: TypeVariable, solution: Type) -> Result<bool, TooLarge> {
        let VariableState::Unbound(constraints) = self.variables[id] else {
            unreachable!("a resolved variable is unbound")
        };
        let leaves = self.leaves(solution)?;
        self.visits += leaves.len();
        if leaves.contains(&BaseType::Variable(id)) || constraints.is_value && solution == Type::NOTHING {
            return Ok(false);
        }
        for leaf in leaves {
            if let BaseType::Variable(inner) = leaf
                && let VariableState::Unbound(inner_constraints) = &mut self.variables[inner]
            {
                inner_constraints.is_global |= constraints.is_global;
                // The other constraints say nothing of a type's parts: a stored function may return no value.
                if solution == Type::of(leaf) {
                    inner_constraints.is_value |= constraints.is_value;
                    inner_constraints.passed_over = inner_constraints.passed_over.or(constraints.passed_over);
                }
            }
        }
        if solution.is_function() {
            self.passed_over_functions.extend(constraints.passed_over);
        }
        self.variables[id] = VariableState::Bound(solution);
        Ok(true)
    }

    /// Returns a copy of `ty` with fresh type variables, for one call of a polymorphic function. `copies` maps each
    /// variable to its copy, and is shared by all the types of the call.
    pub fn instantiate(
        &mut self,
        ty: Type,
        copies: &mut Map<TypeVariable, BaseType>,
    ) -> Result<Type, TooLarge> {
        self.visits += self.leaves(ty)?.len();
        self.copy(ty, copies, 0)
    }

    fn copy(
        &mut self,
        ty: Type,
        copies: &mut Map<TypeVariable, BaseType>,
        depth: usize,
    ) -> Result<Type, TooLarge> {
        let ty = self.resolve(ty);
        let base = match ty.base {
            BaseType::Variable(id) => match self.variables[id] {
                VariableState::Unbound(constraints) if !constraints.is_global => {
                    *copies.entry(id).or_insert_with(|| self.fresh(constraints).base)
                }
                _ => ty.base,
            },
            BaseType::Pair(_) | BaseType::Function(_) if depth > MAX_NESTING => return Err(TooLarge),
            BaseType::Function(id) => {
                let [arguments, result] = self.pairs[id];
                let arguments = self.copy(arguments, copies, depth + 1)?;
                let result = self.copy(result, copies, depth + 1)?;
                BaseType::Function(self.pairs.push([arguments, result]))
            }
            BaseType::Pair(_) => {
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
