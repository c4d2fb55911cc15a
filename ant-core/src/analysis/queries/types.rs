//! Queries for the types of expressions and definitions.

use std::fmt;

use crate::analysis::data::{BaseType, FieldId, Type};
use crate::analysis::names::Symbol;
use crate::analysis::{Analysis, DefinitionId};
use crate::syntax::ast::Expr;

/// The type of a value. It displays in the language's syntax.
#[derive(Clone, Copy)]
pub struct Ty<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) ty: Type,
}

impl Ty<'_> {
    /// Returns whether this is the type of a block, or of a call with no result.
    pub fn is_nothing(self) -> bool {
        self.ty == Type::NOTHING
    }

    /// Returns whether this is a type variable, which can still be any type.
    pub fn is_open(self) -> bool {
        matches!(self.ty, Type { list_depth: 0, base: BaseType::Variable(_) })
    }

    /// Returns the types of the arguments, if this is the type of a function.
    pub fn arguments(self) -> Option<Vec<Self>> {
        let unifier = &self.analysis.types.unifier;
        let (arguments, _) = unifier.signature(self.ty)?;
        Some(arguments.into_iter().map(|ty| Ty { ty: unifier.current(ty), ..self }).collect())
    }

    /// Returns whether this is a list, a tuple or a struct.
    pub fn has_parts(self) -> bool {
        self.ty.list_depth > 0 || matches!(self.ty.base, BaseType::Pair(_)) || !self.fields().is_empty()
    }

    /// Returns the definition of the enum or struct. For a list, returns that of its elements.
    pub fn declaration(self) -> Option<DefinitionId> {
        let BaseType::Data(data) = self.ty.base else { return None };
        let names = &self.analysis.names;
        let constructor = Symbol::Constructor(names.data.types[data].first);
        let with = |symbol| names.definitions.keys().find(|&id| names.definitions[id].symbol == symbol);
        with(Symbol::Enum(data)).or_else(|| with(constructor))
    }

    /// Returns the variants of an enum, or the constructor of a struct.
    pub fn constructors(self) -> Vec<DefinitionId> {
        let names = &self.analysis.names;
        let builds_it = |symbol| match symbol {
            Symbol::Constructor(id) => Type::data(names.data.constructors[id].data) == self.ty,
            _ => false,
        };
        let mut found: Vec<_> =
            names.definitions.keys().filter(|&id| builds_it(names.definitions[id].symbol)).collect();
        found.retain(|&id| self.analysis.original(id) == id);
        found
    }

    /// Returns the fields of a struct.
    pub fn fields(self) -> Vec<DefinitionId> {
        let Type { list_depth: 0, base: BaseType::Data(data) } = self.ty else { return vec![] };
        let names = &self.analysis.names;
        let fields = |id| (0..).map_while(move |index| names.fields.get(&FieldId(id, index)).copied());
        names.data.types[data].constructors().flat_map(fields).collect()
    }

    /// Returns the known parts of a tuple.
    pub fn parts(self) -> Vec<Self> {
        let parts = self.analysis.types.unifier.parts(self.ty).0;
        parts.into_iter().map(|ty| Ty { ty: self.analysis.types.unifier.current(ty), ..self }).collect()
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.analysis.printer().ty(self.ty))
    }
}

impl fmt::Debug for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[doc(hidden)]
impl Analysis {
    fn known(&self, ty: Type) -> Option<Ty<'_>> {
        let ty = self.types.unifier.current(ty);
        (ty != Type::ERROR).then_some(Ty { analysis: self, ty })
    }

    /// Returns the type of an expression of this analysis, or `None` if an error has left it unknown.
    pub fn type_of(&self, expr: &Expr) -> Option<Ty<'_>> {
        self.known(self.types.expressions[expr.id])
    }

    /// Returns the type that the context of an expression expects, even if the expression itself is missing.
    pub fn expected_type(&self, expr: &Expr) -> Option<Ty<'_>> {
        self.known(self.types.expected[expr.id])
    }

    /// Returns the type of a value, the result type of a function or constructor, or the type that a type's name
    /// stands for.
    pub fn type_of_definition(&self, id: DefinitionId) -> Option<Ty<'_>> {
        self.known(match self.definition(id).symbol {
            Symbol::Variable(id) => self.types.variables[id],
            Symbol::Constant(id) => self.types.constants[id],
            Symbol::Function(id) => self.types.results[id],
            Symbol::Constructor(id) => Type::data(self.names.data.constructors[id].data),
            Symbol::Enum(id) => Type::data(id),
            Symbol::Alias(id) => self.names.aliases[id].ty,
            Symbol::Field(id) => self.names.data.field(id).annotation.ty,
            Symbol::Len | Symbol::Int => Type::INT,
            Symbol::Module(_) | Symbol::Label | Symbol::Unknown => Type::ERROR,
        })
    }
}
